import math

import numpy as np
import pygame
import shapely

from game.ui.graphics.vector_shapes import VectorDrawing


def inked(lines, width, dash, size):
    """The middles of the pixels that the lines mostly cover."""
    sketch = VectorDrawing()
    sketch.stroke(lines, (255, 255, 255), width, dash=dash)
    return np.argwhere(pygame.surfarray.array_alpha(sketch.render(pygame.Rect((0, 0), size), 1)) > 127) + 0.5


def test_a_gap_is_half_as_long_as_a_dash_and_a_dash_turns_a_corner():
    ink = inked([[(0, 10), (35, 10), (35, 40)]], 2, 10, (50, 50))
    assert ink[ink[:, 1] == 9.5, 0].astype(int).tolist()[:25] == [*range(10), *range(15, 25), *range(30, 35)]
    assert ink[ink[:, 0] == 34.5, 1].astype(int).tolist() == [*range(9, 15), *range(20, 30), *range(35, 40)]


def test_no_ink_strays_from_a_dashed_curve():
    """SDL's dashes drew a bar across some of these pictures, and not the same ones each time."""
    for length in range(100, 260, 2):
        bows = [
            [
                (20 + far * step / 24, 120 - 0.1 * far * math.sin(math.pi * step / 24) + step * slope)
                for step in range(25)
            ]
            for far, slope in ((length / 2, -3), (length, -0.25))
        ]
        assert shapely.contains_xy(shapely.MultiLineString(bows).buffer(3), inked(bows, 4, 10, (300, 200))).all()
