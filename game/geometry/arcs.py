"""Which side of a body a point is on."""

from enum import IntEnum

import numpy as np

from game.geometry.bodies import Body
from game.geometry.points import EPSILON, Floats, Ints, heading


class Quarter(IntEnum):
    """Each is a right angle clockwise from the last. A point on a dividing line is to the front or the rear."""

    FRONT = 0
    RIGHT = 1
    REAR = 2
    LEFT = 3


def local(body: Body, points: Floats) -> tuple[Floats, Floats]:
    """How far each point is to the body's right, and how far ahead of its centre."""
    dx, dy = heading(body.facing)
    x, y = points[:, 0] - body.at[0], points[:, 1] - body.at[1]
    return y * dx - x * dy, x * dx + y * dy


def _quarters(right: Floats, ahead: Floats, sideways: Floats) -> Ints:
    return np.where(sideways > EPSILON, np.where(right > 0, 1, 3), np.where(ahead >= 0, 0, 2))


def by_corners(body: Body, points: Floats) -> Ints:
    """Divided by lines that run out from the corners at 45 degrees."""
    right, ahead = local(body, points)
    return _quarters(right, ahead, np.abs(right) - np.abs(ahead) + (body.base.length - body.base.width) / 2)


def by_diagonals(body: Body, points: Floats) -> Ints:
    right, ahead = local(body, points)
    return _quarters(right, ahead, np.abs(right) - np.abs(ahead) * body.base.width / body.base.length)
