"""Hills: a slope and a contour for each level. They light and shade whatever has been painted on them."""

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes.areas import polygons_in
from game.model.battlefield import Landscape, TerrainKind
from game.ui.art.terrain.patch import TerrainPatch
from game.ui.graphics.pixels import LIGHT_DIRECTION, Values, blurred, lit, mix, ramp
from game.ui.graphics.vector_shapes import rings_of

_DETAIL = 0.5
# In metres: the width of one level's slope, how far it rises, and the least gap between two contours.
_SLOPE, _RISE, _STEP = 26.0, 25.0, 11.0
_INK, _CHALK = (58, 42, 26), (244, 236, 206)
# How much each level brightens the red, green and blue of the ground, in parts of 100.
_PALING = {Landscape.GRASS: (10, 8, 7), Landscape.SNOW: (3, 2, 1), Landscape.ASH: (10, 9, 8), Landscape.TOWN: (9, 8, 6)}
# The same for the steepest slopes: shade is cool and light is warm. Snow is nearly white already.
_SHADE = (62, 58, 46)
_SUNLIGHT = dict.fromkeys(Landscape, (52, 48, 40)) | {Landscape.SNOW: (26, 22, 14)}
_MARKER = 20.0


def hill(patch: TerrainPatch) -> None:
    grid, contours = patch.grid_at(_DETAIL), _contours(patch)
    width = min(_SLOPE, 1.3 * patch.girth)
    level = np.sum([_slope(patch.coverage(contour, grid), width * grid.detail) for contour in contours], axis=0)
    steepness = ramp(np.hypot(*np.gradient(level)) * grid.detail * _SLOPE, 0, 1)
    gullies = steepness * (0.028 * grid.noise(24, seed=5) + 0.008 * grid.noise(8, seed=2))
    down, across = np.gradient((level + gullies) * grid.detail * _RISE)
    # Unlike true light, this brightens one slope as much as it darkens the other, which reads better from above.
    light = np.tanh(-across * LIGHT_DIRECTION[0] - down * LIGHT_DIRECTION[1])
    tone = mix(_SHADE, _SUNLIGHT[patch.field.landscape], ramp(light, -0.01, 0.01))
    patch.light(1 + (tone * light + lit(_PALING[patch.field.landscape], level)) / 100)

    for contour in contours:
        patch.sketch.stroke(rings_of(contour.buffer(-1.5)), _CHALK, 0.8, 0.3)
        patch.sketch.stroke(rings_of(contour.buffer(-0.6)), _INK, 1.0, 0.5)
    for height, (contour, higher) in enumerate(zip(contours, [*contours[1:], Polygon()], strict=True), 1):
        for summit in polygons_in(contour):
            if not summit.intersects(higher):
                _spot_height(patch, summit, height)


def _contours(patch: TerrainPatch) -> list[BaseGeometry]:
    """The ground above each level. Where the ground rises by several at once, their contours are set a step apart."""
    contours: list[BaseGeometry] = [patch.polygon]
    step = min(_STEP, patch.girth / 2.5)
    for level in range(1, max(piece.height for piece in patch.pieces)):
        lower = patch.outline_of(piece for piece in patch.pieces if piece.height > level)
        contours.append(lower & contours[-1].buffer(-step))
    return contours


def _slope(inside: Values, cells: float) -> Values:
    """For each cell: 0 outside a contour, rising steeply and then gently to 1 about so many cells inside it."""
    rising: Values = np.clip(2 * blurred(inside, cells * 0.5) - 1, 0, 1)
    return rising


def _spot_height(patch: TerrainPatch, summit: Polygon, height: int) -> None:
    """Marks a summit with a small peak for each level, where it is clear of other things."""
    field = patch.field
    things: list[BaseGeometry] = [
        each.area.polygon for each in field.terrain if each.kind is not TerrainKind.HILL and each.paint
    ]
    things += [shapely.Point(at).buffer(_MARKER) for at in (*field.objectives, *(label.at for label in field.labels))]
    room = summit & shapely.box(0, 0, *field.size)
    room -= shapely.union_all([thing for thing in things if thing.intersects(summit)])
    if not (parts := polygons_in(room)):
        return
    (x, y), edge = shapely.get_coordinates(shapely.maximum_inscribed_circle(shapely.MultiPolygon(parts), 2)).tolist()
    if np.hypot(edge[0] - x, edge[1] - y) < 4 * height:
        return
    middles = [x + 9 * (index - (height - 1) / 2) for index in range(height)]
    peaks = [
        [(middle - 3.8, y + 3), (middle, y - 3.6), (middle + 3.8, y + 3), (middle - 3.8, y + 3)] for middle in middles
    ]
    patch.sketch.stroke(peaks, _CHALK, 1.4, 0.55)
    patch.sketch.fill(peaks, _INK, 0.65)
