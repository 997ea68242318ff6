"""Small signs for the states of a unit."""

import pygame
from pygame.typing import ColorLike

from game.ui.graphics.surface_cache import interface_cache
from game.ui.graphics.svg_assets import picture_of, svg_assets


def icon(name: str, pixels: int, colour: ColorLike) -> pygame.Surface:
    """A square icon in one colour. The name is a file's in assets/icons, with spaces or hyphens."""
    return _icon(name.lower().replace(" ", "-").replace("_", "-"), max(1, pixels), tuple(pygame.Color(colour)))


@interface_cache
def _icon(name: str, pixels: int, colour: tuple[int, ...]) -> pygame.Surface:
    drawing = svg_assets("icons")[name]
    picture = picture_of(drawing.markup(), (pixels, pixels), pixels / drawing.width)
    picture.fill("white", special_flags=pygame.BLEND_RGB_MAX)
    picture.fill(colour, special_flags=pygame.BLEND_RGBA_MULT)
    return picture
