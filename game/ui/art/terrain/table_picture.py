"""The picture of the whole table."""

import zlib

import pygame

from game.model.battlefield import Battlefield, Landscape
from game.ui.art.terrain.ground import paint_ground
from game.ui.art.terrain.layout import painted_shapes
from game.ui.art.terrain.patch import Dust, TerrainPatch
from game.ui.art.terrain.styles import UNDUSTED

_DUSTS = {Landscape.SNOW: Dust((112, 120, 134), 0.15, 0.9), Landscape.ASH: Dust((6, 2, 0), 0.7, 0.95)}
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
    for style, polygon, pieces in painted_shapes(field):
        dust = None if style in UNDUSTED else _DUSTS.get(field.landscape)
        patch = TerrainPatch(polygon, pieces, field, table, pixels_per_metre, dust)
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
