"""A map's own art, packed so that a save can do without the map."""

import io

import pygame

from game.files.maps import Map
from game.model.battlefield import Battlefield
from game.ui.art.preview import png_of
from game.ui.art.scenery import draw_scenery

_PIXELS_PER_METRE = 2.5
_LONGEST_SIDE = 3072


def scenery_png(map: Map) -> bytes | None:
    picture = draw_scenery(map, min(_PIXELS_PER_METRE, _LONGEST_SIDE / max(map.field.size)))
    return png_of(picture) if picture else None


def kept_scenery(png: bytes | None, field: Battlefield, pixels_per_metre: float) -> pygame.Surface | None:
    """As draw_scenery would give it. The art is only decoration, so a picture that will not load is left out."""
    picture = load_png(png)
    size = [max(1, round(side * pixels_per_metre)) for side in field.size]
    return pygame.transform.smoothscale(picture, size) if picture else None


def load_png(png: bytes | None) -> pygame.Surface | None:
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
