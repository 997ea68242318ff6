import pygame
import pytest

from game.ui.widgets.theme import BODY, wrapped

CHAIN = "Las carbine at 183 m: 16 shots, hit 4+, wound 6+, save 5+, Feel No Pain 5+"


@pytest.mark.parametrize("width", range(200, 600, 40))
def test_no_line_parts_a_number_from_its_unit_or_a_roll_from_its_name(width):
    pygame.font.init()
    lines = wrapped(CHAIN, BODY, 1.0, width)
    assert " ".join(lines) == CHAIN
    assert all(any(part in line for line in lines) for part in ("183 m", "hit 4+", "save 5+", "Feel No Pain 5+"))
