"""Buildings: a hipped roof over any outline, or a flat one."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from game.ui.art.terrain.patch import TerrainPatch
from game.ui.graphics.noise import NoiseGrid
from game.ui.graphics.pixels import LIGHT_DIRECTION, Colour, Values, lit, mix, ramp, shade
from game.ui.graphics.vector_shapes import rings_of

_EAVES = (44, 38, 36)
_CHALK = (226, 216, 190)
_MOST_WORK = 6_000_000


def _mirrored(*right: tuple[float, float]) -> list[tuple[float, float]]:
    return [*right, *((-x, y) for x, y in reversed(right))]


_SHIELD = _mirrored((0.8, -0.85), (0.8, 0.15), (0.68, 0.5), (0.4, 0.8), (0, 1))
_TOWER = _mirrored(
    *((0.11, -0.6), (0.11, -0.4), (0.27, -0.4), (0.27, -0.6), (0.49, -0.6), (0.49, -0.2), (0.35, -0.08)),
    *((0.35, 0.5), (0.12, 0.5), (0.12, 0.18), (0, 0.08)),
)


class _Slopes(NamedTuple):
    """For each cell: how far it is up its slope and along it, how near a ridge, and how squarely the lamp lights it."""

    up: Values
    along: Values
    ridge: Values
    light: Values


def _grid(patch: TerrainPatch) -> NoiseGrid:
    """The grid for a roof. Every wall is measured from every cell, so a vast or many-sided roof's is coarser."""
    walls = shapely.count_coordinates(patch.polygon.simplify(0.4))
    return patch.grid_at(min(4, math.sqrt(_MOST_WORK / walls / patch.polygon.envelope.area)))


def _slopes(patch: TerrainPatch, grid: NoiseGrid) -> _Slopes:
    up = np.full(grid.size[::-1], 1e6, dtype=np.float32)
    second, along, light = up.copy(), np.zeros_like(up), np.zeros_like(up)
    for (x0, y0), (x1, y1) in (edge for ring in rings_of(patch.polygon.simplify(0.4)) for edge in pairwise(ring)):
        length = math.hypot(x1 - x0, y1 - y0) or 1.0
        dx, dy = (x1 - x0) / length, (y1 - y0) / length
        x, y = grid.xs - x0, grid.ys[:, None] - y0
        run, inward = x * dx + y * dy, y * dx - x * dy
        # A slope spreads past its wall's ends at 45 degrees, which makes the valleys at inside corners.
        past = np.maximum(-run, run - length)
        rise = np.where(inward > -1, np.where(past > np.abs(inward) + 0.3, 2 * past + 1, np.abs(inward)), 1e6)
        nearest = rise < up
        second = np.minimum(second, np.maximum(rise, up))
        up = np.minimum(up, rise)
        along[nearest] = run[nearest]
        light[nearest] = dy * LIGHT_DIRECTION[0] - dx * LIGHT_DIRECTION[1]
    return _Slopes(up, along, second - up, light)


def _pitched(patch: TerrainPatch, colour: Colour, course: float, piece: float, joints: float) -> None:
    patch.rise(11)
    grid = _grid(patch)
    up, along, ridge, light = _slopes(patch, grid)
    row = np.floor(up / course)
    column = along / piece + row * 0.5
    tones = np.sin(np.floor(column) * 12.99 + row * 78.23) * 437.5 % 1
    texture = 0.93 + 0.14 * tones - 0.24 * ramp(up / course % 1, 0.65, 1) - joints * ramp(column % 1, 0.25, 0)
    texture += (1.17 - texture) * ramp(ridge, 1.3, 0.8) - 0.2 * ramp(np.abs(ridge - 1.6), 0.6, 0)
    weathered = mix(colour, (104, 110, 76), 0.3 * ramp(grid.noise(15, seed=3) + 0.4 * grid.noise(3), 0.5, 2))
    patch.tint(weathered * texture * (0.96 + 0.46 * light), np.ones_like(up), rough=False)
    patch.sketch.stroke(rings_of(patch.polygon), _EAVES, 1.3, 0.85)
    patch.rise(3.5)
    for x, y, _ in patch.scatter(9, 7, 8).tolist()[:1]:
        for tone, half in ((_EAVES, 2.7), ((176, 166, 150), 2.3), (_EAVES, 1.2)):
            patch.sketch.fill([_square(patch, x, y, half)], tone)
    _garrison_sign(patch)


def _garrison_sign(patch: TerrainPatch) -> None:
    """Hangs a shield with a tower on it on the roof of a building that a squad can hold."""
    if not patch.pieces[0].capacity:
        return
    middle, edge = shapely.get_coordinates(shapely.maximum_inscribed_circle(patch.polygon, 0.5))
    size = min(9.0, 0.72 * math.dist(middle, edge))
    for outline, share, colour in ((_SHIELD, 1.1, _EAVES), (_SHIELD, 0.98, _CHALK), (_TOWER, 1, _EAVES)):
        patch.sketch.fill([(middle + np.array(outline) * size * share).tolist()], colour)


def _square(patch: TerrainPatch, x: float, y: float, half: float) -> list[tuple[float, float]]:
    """The corners of a square that is in line with the longest wall."""
    (x0, y0), (x1, y1) = max(pairwise(patch.polygon.exterior.coords), key=lambda edge: math.dist(*edge))
    angles = (math.atan2(y1 - y0, x1 - x0) + math.tau * (corner + 0.5) / 4 for corner in range(4))
    return [(x + math.cos(angle) * half * math.sqrt(2), y + math.sin(angle) * half * math.sqrt(2)) for angle in angles]


def tiled(patch: TerrainPatch) -> None:
    _pitched(patch, (146, 100, 82), 2.6, 2.4, 0.14)


def slated(patch: TerrainPatch) -> None:
    _pitched(patch, (110, 116, 124), 2.6, 3.2, 0.14)


def thatched(patch: TerrainPatch) -> None:
    _pitched(patch, (152, 134, 98), 5.5, 0.6, 0.03)


def house(patch: TerrainPatch) -> None:
    (tiled, slated, tiled)[patch.rng.integers(3)](patch)


def bunker(patch: TerrainPatch) -> None:
    patch.rise(8)
    grid, concrete = _grid(patch), (146, 146, 138)
    up, _, _, light = _slopes(patch, grid)
    bevel = ramp(up, 3.4, 3) - 0.8 * ramp(np.abs(up - 6), 0.9, 0.4)
    patch.tint(lit(concrete, 1 + 0.55 * light * bevel + 0.035 * grid.clouds(14)), np.ones_like(up))
    patch.sketch.stroke(rings_of(patch.polygon), _EAVES, 1.3, 0.85)
    patch.rise(1.5)
    hatches = patch.scatter(19, 11, 12).tolist()[:12]
    for tone, half in ((_EAVES, 3.6), (shade(concrete, 0.7), 3.1), (shade(concrete, 0.5), 1.8)):
        patch.sketch.fill((_square(patch, x, y, half) for x, y, _ in hatches), tone)
    _garrison_sign(patch)
