"""A map's own art, packed so that a save can do without the map."""

import io
from typing import TypeAlias

import pygame
from msgspec import Struct

from game.files.maps.loader import Map
from game.model.battlefield import Battlefield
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


def scenery_png(scene: AnyMap) -> bytes | None:
    if isinstance(scene, SavedMap):
        return scene.png
    picture = draw_scenery(scene, min(_PIXELS_PER_METRE, _LONGEST_SIDE / max(scene.field.size)))
    if not picture:
        return None
    draw_captions(picture, scene.scenery)
    return png_of(picture, coarse=True)


def scenery_of(scene: AnyMap, pixels_per_metre: float) -> pygame.Surface | None:
    """The art is only decoration, so a kept picture that will not load is left out."""
    if isinstance(scene, Map):
        return draw_scenery(scene, pixels_per_metre)
    picture = load_png(scene.png)
    size = [max(1, round(side * pixels_per_metre)) for side in scene.field.size]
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
