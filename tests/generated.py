"""Seeded battlefields that nothing was tuned on."""

import random

import shapely
from shapely import affinity

from game.geometry.areas import Area
from game.model.battlefield import Terrain, TerrainKind
from tests.tables import field


def piece(chance, kind, x, y):
    if chance.random() < 0.4:
        shape = shapely.Point(x, y).buffer(chance.uniform(15, 55), quad_segs=3)
    else:
        width, depth = chance.uniform(30, 120), 6 if kind == "climbable" else chance.uniform(20, 80)
        shape = shapely.box(x, y, x + width, y + depth)
        if chance.random() < 0.3:
            shape = shape.difference(shapely.box(x + 10, y + 10, x + width - 10, y + depth))
        shape = affinity.rotate(shape, chance.uniform(0, 360))
    return Terrain.usual(kind, Area.of(shape))


def battlefield(seed, pieces=24, clear=(), **values):
    """Terrain of every kind between the zones, and none that is solid near the `clear` points."""
    chance = random.Random(seed)
    kinds = list(TerrainKind)
    found = [
        piece(chance, kinds[n % len(kinds)], chance.uniform(0, 1080), chance.uniform(170, 500)) for n in range(pieces)
    ]
    found = [each for each in found if not any(each.area.polygon.dwithin(shapely.Point(at), 70) for at in clear)]
    return field(*found, objectives=((540.0, 360.0), (200.0, 360.0), (880.0, 360.0)), **values)
