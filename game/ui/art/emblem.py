"""The game's emblem, the window's icon and the title picture. The surfaces are cached and shared."""

import pygame

from game.ui.graphics.surface_cache import SurfaceCache
from game.ui.graphics.svg_assets import picture_of, svg_assets


def window_icon(pixels: int = 64) -> pygame.Surface:
    """The emblem's shield alone, which stays clear down to 16 pixels."""
    return _covering("icon", pixels, pixels)


def emblem(pixels: int) -> pygame.Surface:
    """The square emblem: ranks holding against a charge, on a shield over crossed arms."""
    return _covering("emblem", pixels, pixels)


def title_picture(size: tuple[int, int]) -> pygame.Surface:
    """A battle line at dusk, cropped to fill any window. Its upper half is dark and empty, to take lettering."""
    return _covering("title", *size)


@SurfaceCache(pictures=4)
def _covering(name: str, width: int, height: int) -> pygame.Surface:
    drawing, size = svg_assets("interface")[name], (max(1, width), max(1, height))
    scale = max(size[0] / drawing.width, size[1] / drawing.height)
    left, top = (size[0] / scale - drawing.width) / 2, size[1] / scale - drawing.height
    return picture_of(f'<g transform="translate({left:.3f} {top:.3f})">{drawing.markup()}</g>', size, scale)
