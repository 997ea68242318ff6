"""The small shapes that stand for the two sides."""

import pygame
from pygame import Surface

from game.ui.art.palettes import SIDE_COLOURS
from game.ui.graphics.surface_cache import interface_cache
from game.ui.widgets.painter import Painter


def side_mark(painter: Painter, side: int, x: float, y: float) -> None:
    """Draws a disc for the first side or a diamond for the second, so that colour is never the only sign."""
    painter.image(side_icon(side, round(14 * painter.scale)), x, y)


@interface_cache
def side_icon(side: int, pixels: int) -> Surface:
    large = Surface((64, 64), pygame.SRCALPHA)
    large.fill((*SIDE_COLOURS[side], 0))
    if side:
        pygame.draw.polygon(large, SIDE_COLOURS[side], ((32, 0), (63, 32), (32, 63), (0, 32)))
    else:
        pygame.draw.circle(large, SIDE_COLOURS[side], (32, 32), 27)
    return pygame.transform.smoothscale(large, (pixels, pixels))
