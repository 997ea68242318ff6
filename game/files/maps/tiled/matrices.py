"""3 by 3 matrices that move, scale and turn points. In `a @ b`, b is applied first."""

import math
from typing import TypeAlias

import numpy as np

from game.geometry.shapes.points import Floats

Matrix: TypeAlias = Floats


def translation_matrix(x: float, y: float) -> Matrix:
    return np.array([[1.0, 0, x], [0, 1, y], [0, 0, 1]])


def scale_matrix(x: float, y: float) -> Matrix:
    return np.diag([x, y, 1.0])


def rotation_matrix(degrees: float) -> Matrix:
    """A turn that is clockwise on the screen, as in Tiled."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def transform_points(matrix: Matrix, points: Floats) -> Floats:
    return points @ matrix[:2, :2].T + matrix[:2, 2]
