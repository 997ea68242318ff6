"""The picture of the whole table."""

import zlib

import pygame
import shapely
from shapely import Polygon

from game.geometry.shapes.areas import merge_polygons, polygons_in
from game.model.battlefield import Battlefield, Landscape, TerrainKind
from game.ui.art.terrain.ground import paint_ground
from game.ui.art.terrain.patch import Dust, TerrainPatch
from game.ui.art.terrain.styles import UNDUSTED, TerrainStyle, style_of

_LOW_TO_HIGH = (
    TerrainKind.HILL,
    TerrainKind.DIFFICULT,
    TerrainKind.DANGEROUS,
    TerrainKind.COVER,
    TerrainKind.RUINS,
    TerrainKind.WOODS,
    TerrainKind.CLIMBABLE,
    TerrainKind.ROAD,
    TerrainKind.IMPASSABLE,
    TerrainKind.BRIDGE,
    TerrainKind.BUILDING,
)
_DUSTS = {Landscape.SNOW: Dust((112, 120, 134), 0.15, 0.9), Landscape.ASH: Dust((6, 2, 0), 0.7, 0.95)}
_OVERHANG = 30.0
_FINEST = 10.0  # Pixels to the metre.


def paint_table(field: Battlefield, pixels_per_metre: float, scenery: pygame.Surface | None = None) -> pygame.Surface:
    """Paints the ground, then the map's scenery (already at this scale), then the terrain that asks for paint."""
    if pixels_per_metre > _FINEST:
        # There is no more detail to show, and single trees would grow larger than the picture.
        smaller = scenery and pygame.transform.smoothscale_by(scenery, _FINEST / pixels_per_metre)
        return pygame.transform.smoothscale(paint_table(field, _FINEST, smaller), table_pixels(field, pixels_per_metre))
    table = bare_table(field, pixels_per_metre, scenery)
    paint_terrain(table, field, pixels_per_metre)
    return table


def table_pixels(field: Battlefield, pixels_per_metre: float) -> tuple[int, int]:
    """The size of the table's picture at this scale."""
    return max(1, round(field.size[0] * pixels_per_metre)), max(1, round(field.size[1] * pixels_per_metre))


def bare_table(field: Battlefield, pixels_per_metre: float, scenery: pygame.Surface | None) -> pygame.Surface:
    """Paints the ground and the scenery, with no terrain."""
    pixels = table_pixels(field, pixels_per_metre)
    table = paint_ground(field.size, pixels, pixels_per_metre, zlib.crc32(field.title.encode()) % 100, field.landscape)
    if scenery is not None:
        table.blit(scenery)
    return table


def paint_terrain(
    table: pygame.Surface, field: Battlefield, pixels_per_metre: float, within: pygame.Rect | None = None
) -> None:
    """Paints the terrain on the table. With `within`, it paints only the pieces that reach into that part."""
    _wipe_removed_art(table, field, pixels_per_metre)
    for style, polygon in _pieces(field):
        patch = TerrainPatch(
            polygon, table, pixels_per_metre, None if style in UNDUSTED else _DUSTS.get(field.landscape)
        )
        if patch.window and (within is None or patch.window.colliderect(within)):
            style(patch)
            patch.finish()


def _wipe_removed_art(table: pygame.Surface, field: Battlefield, pixels_per_metre: float) -> None:
    """Paints open ground over each removed piece that the map's own art shows."""
    if not (areas := [piece.area for piece in field.terrain if piece.removed and not piece.paint]):
        return
    patch = pygame.Surface(table.size, pygame.SRCALPHA)
    for area in areas:
        for index, ring in enumerate((area.outline, *area.holes)):
            corners = [(x * pixels_per_metre, y * pixels_per_metre) for x, y in ring]
            pygame.draw.polygon(patch, (0, 0, 0, 0) if index else "white", corners)
    patch.blit(bare_table(field, pixels_per_metre, None), special_flags=pygame.BLEND_RGB_MULT)
    table.blit(patch)


def _pieces(field: Battlefield) -> list[tuple[TerrainStyle, Polygon]]:
    """The shapes to paint, lowest first. Pieces that touch and look alike are merged, but buildings are not."""
    table = shapely.box(0, 0, *field.size)
    pieces: list[tuple[TerrainStyle, Polygon]] = []
    for kind in _LOW_TO_HIGH:
        alike: dict[TerrainStyle, list[Polygon]] = {}
        for piece in field.terrain:
            if piece.paint and piece.kind is kind and not piece.removed:
                alike.setdefault(style_of(piece), []).extend(polygons_in(piece.area.polygon & table))
        for style, parts in alike.items():
            if kind is not TerrainKind.BUILDING:
                parts = merge_polygons([*parts, *_overhangs(parts, table)])
            pieces += [(style, part) for part in parts]
    return pieces


def _overhangs(parts: list[Polygon], table: Polygon) -> list[Polygon]:
    """Extensions past the table's edge, so that a wood or a river which meets it is painted with no border there."""
    cuts = [part & table.exterior for part in parts if part.intersects(table.exterior)]
    return [beyond for cut in cuts if cut.length for beyond in polygons_in(cut.buffer(_OVERHANG, quad_segs=1) - table)]
