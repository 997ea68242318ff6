"""A map's own art, packed so that a save can do without the map."""

import io
from typing import TypeAlias

import pygame
from msgspec import Struct

from game.files.maps.loader import Map
from game.model.battlefield import Battlefield
from game.ui.art.terrain.table_picture import table_pixels
from game.ui.art.tiled.scenery import draw_scenery
from game.ui.art.tiled.text_objects import draw_captions
from game.ui.graphics.png import png_of

_PIXELS_PER_METRE = 2.0
_LONGEST_SIDE = 3072


class SavedMap(Struct, frozen=True, eq=False):
    """All of a map that a save holds."""

    field: Battlefield
    png: bytes | None


AnyMap: TypeAlias = Map | SavedMap


def scenery_png(map: AnyMap) -> bytes | None:
    """The map's art as a save keeps it, or None if it has none."""
    if isinstance(map, SavedMap):
        return map.png
    picture = draw_scenery(map, min(_PIXELS_PER_METRE, _LONGEST_SIDE / max(map.field.size)))
    if not picture:
        return None
    draw_captions(picture, map.scenery)
    return png_of(picture, coarse=True)


def scenery_of(map: AnyMap, pixels_per_metre: float) -> pygame.Surface | None:
    """The map's art at this scale. It is only decoration, so a save's picture that will not load is left out."""
    if isinstance(map, Map):
        return draw_scenery(map, pixels_per_metre)
    picture = load_png(map.png)
    return pygame.transform.smoothscale(picture, table_pixels(map.field, pixels_per_metre)) if picture else None


def load_png(png: bytes | None) -> pygame.Surface | None:
    """The picture in a PNG file, or None if it is damaged or too large."""
    # A PNG gives its size first, so one that would fill the memory need not be unpacked.
    if (
        not png
        or not png.startswith(b"\x89PNG")
        or max(int.from_bytes(png[16:20]), int.from_bytes(png[20:24])) > 2 * _LONGEST_SIDE
    ):
        return None
    try:
        loaded = pygame.image.load(io.BytesIO(png), "png")
    except pygame.error:
        return None
    picture = pygame.Surface(loaded.size, pygame.SRCALPHA)
    picture.blit(loaded)
    return picture
