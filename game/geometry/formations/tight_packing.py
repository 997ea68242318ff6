"""A slow, close search for room, used when models would otherwise be lost."""

from collections.abc import Callable, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.paths.ground import Ground
from game.geometry.shapes.bodies import shape_of
from game.geometry.shapes.free_space import FreeSpace
from game.geometry.shapes.points import EPSILON, Bools, Floats, Point, as_point, expand_box, heading

# Curves are drawn as chords, which cut inside them by less than this share of the radius.
_CHORDS = 1.005
_SWEEPS = 24


def edges_of_free_space(ground: Ground, space: FreeSpace, radius: float, area: BaseGeometry, spacing: float) -> Floats:
    """Points along the edges of the space that a base's centre has in the area. It misses no small pocket."""
    box = expand_box(area.bounds, 2 * radius)
    taken = [
        shape_of(body, (margin + radius + body.extent) * _CHORDS - body.extent)
        for body, margin in space.about(box).pairs
    ]
    walls = ground.solid_shape.intersection(shapely.box(*box)).buffer(radius * _CHORDS)
    table = shapely.box(radius, radius, ground.size[0] - radius, ground.size[1] - radius)
    free = area.intersection(table).difference(shapely.union_all([walls, *taken]))
    return shapely.get_coordinates(free.segmentize(spacing))


def pack_bases(spots: Floats, radii: Sequence[float], allowed: Callable[[Floats, float], Bools]) -> list[Point | None]:
    """A spot for as many bases as possible, preferring the first. A base gets None only if no spot is left for it."""
    room = {radius: allowed(spots, radius) for radius in set(radii)}
    best: list[Point | None] = [None] * len(radii)
    # Filling the room from one side packs it tightly, and which side does best depends on its shape.
    for sweep in range(_SWEEPS if len(spots) else 0):
        order = np.argsort((spots @ heading(360 * sweep / _SWEEPS)).round(6), kind="stable")
        found = _filled(spots[order], radii, {radius: fits[order] for radius, fits in room.items()})
        best = min(best, found, key=lambda places: (places.count(None), [place is None for place in places]))
        if None not in best:
            break
    return best


def _filled(spots: Floats, radii: Sequence[float], room: dict[float, Bools]) -> list[Point | None]:
    to_placed, places = np.full(len(spots), np.inf), list[Point | None]()
    for radius in radii:
        free = room[radius] & (to_placed >= radius - EPSILON / 2)
        first = int(free.argmax())
        places.append(as_point(spots[first]) if free[first] else None)
        if free[first]:
            to_placed = np.minimum(to_placed, np.hypot(*(spots - spots[first]).T) - radius)
    return places
