"""The picture of one face of a die."""

import pygame
from pygame import Surface

from game.ui.graphics.surface_cache import interface_cache
from game.ui.widgets.painter import rounded_rect
from game.ui.widgets.theme import BACKGROUND, DIM, FAINT, PANEL, TEXT

_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


@interface_cache
def die_picture(face: int, passed: bool | None, pixels: int) -> Surface:
    """A picture of a die. A pass is solid green, a failure is hollow, and a die that is only added up is ivory."""
    looks = {None: (TEXT, None, BACKGROUND), True: ((158, 218, 150), None, BACKGROUND), False: (PANEL, FAINT, DIM)}
    fill, border, ink = looks[passed]
    large = rounded_rect((96, 96), fill, border, 20, 6).copy()
    for pip in _PIPS[face]:
        pygame.draw.circle(large, ink, (24 + 24 * (pip % 3), 24 + 24 * (pip // 3)), 10)
    return pygame.transform.smoothscale(large, (pixels, pixels))
