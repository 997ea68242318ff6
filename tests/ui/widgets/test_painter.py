import pygame
import pytest
from pygame import Rect, Surface

from game.ui.widgets.painter import Painter, rounded_rect
from game.ui.widgets.theme import BORDER, PANEL


@pytest.mark.parametrize("height", [1, 40, 115, 116, 117, 212, 213, 500])
def test_a_box_that_is_drawn_in_bands_is_the_same_as_one_drawn_whole(height):
    banded, whole = Surface((80, 520)), Surface((80, 520))
    Painter(banded, 1.0).box(Rect(5, 7, 60, height), PANEL, BORDER, 8)
    whole.blit(rounded_rect((60, height), PANEL, BORDER, 8), (5, 7))
    assert pygame.image.tobytes(banded, "RGB") == pygame.image.tobytes(whole, "RGB")
