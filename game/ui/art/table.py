"""The picture of the whole table."""

import pygame
import shapely
from shapely import Polygon

from game.geometry.areas import merged, polygons_in
from game.model.battlefield import Battlefield, TerrainKind
from game.ui.art.ground import paint_ground
from game.ui.art.looks import Look, look_of
from game.ui.art.patch import Patch

_LOW_TO_HIGH = (
    TerrainKind.DIFFICULT,
    TerrainKind.DANGEROUS,
    TerrainKind.COVER,
    TerrainKind.RUINS,
    TerrainKind.WOODS,
    TerrainKind.CLIMBABLE,
    TerrainKind.IMPASSABLE,
    TerrainKind.BUILDING,
)
_OVERHANG = 30.0


def paint_table(field: Battlefield, pixels_per_metre: float, scenery: pygame.Surface | None = None) -> pygame.Surface:
    """The ground, then the author's scenery (which is already at this scale), then the terrain that asks for paint."""
    width, height = field.size
    pixels = max(1, round(width * pixels_per_metre)), max(1, round(height * pixels_per_metre))
    table = paint_ground(field.size, pixels, pixels_per_metre)
    if scenery is not None:
        table.blit(scenery)
    for look, polygon in _pieces(field):
        patch = Patch(polygon, table, pixels_per_metre)
        if patch.window:
            look(patch)
            patch.finish()
    return table


def _pieces(field: Battlefield) -> list[tuple[Look, Polygon]]:
    """Lowest first. Pieces that touch and look alike are painted as one, but each building keeps its own roof."""
    near = shapely.box(-_OVERHANG, -_OVERHANG, field.size[0] + _OVERHANG, field.size[1] + _OVERHANG)
    pieces: list[tuple[Look, Polygon]] = []
    for kind in _LOW_TO_HIGH:
        alike: dict[Look, list[Polygon]] = {}
        for piece in field.terrain:
            if piece.paint and piece.kind is kind:
                alike.setdefault(look_of(piece), []).extend(polygons_in(piece.area.polygon & near))
        for look, polygons in alike.items():
            pieces += [(look, part) for part in (polygons if kind is TerrainKind.BUILDING else merged(polygons))]
    return pieces
