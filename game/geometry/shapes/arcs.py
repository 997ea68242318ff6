"""Which side of a body a point is on, and what lies in an arc."""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from game.geometry.shapes.bodies import Body
from game.geometry.shapes.outline_arrays import ring_of_body
from game.geometry.shapes.outlines import Outlines
from game.geometry.shapes.points import EPSILON, Bools, Floats, Ints, Point, heading


class Quarter(IntEnum):
    """A side of a body.

    Each is a right angle clockwise from the last, and a dividing line belongs to the front or rear.
    """

    FRONT = 0
    RIGHT = 1
    REAR = 2
    LEFT = 3


def local_coordinates(body: Body, points: Floats) -> tuple[Floats, Floats]:
    """How far each point is to the body's right, and how far ahead of its centre."""
    dx, dy = heading(body.facing)
    x, y = points[:, 0] - body.at[0], points[:, 1] - body.at[1]
    return y * dx - x * dy, x * dx + y * dy


def right_and_ahead(east: Floats, south: Floats, facings: Floats) -> tuple[Floats, Floats]:
    """Like `local_coordinates`, for offsets from many bodies at once. Each row is seen from its own facing."""
    angles = np.radians(facings)[:, None]
    cos, sin = np.cos(angles), np.sin(angles)
    return east * cos + south * sin, east * sin - south * cos


def _quarters(right: Floats, ahead: Floats, sideways: Floats) -> Ints:
    return np.where(sideways > EPSILON, np.where(right > 0, 1, 3), np.where(ahead >= 0, 0, 2))


def quarter_by_corners(body: Body, points: Floats) -> Ints:
    """The quarter that each point is in, with dividing lines that run out from the corners at 45 degrees."""
    right, ahead = local_coordinates(body, points)
    return _quarters(right, ahead, np.abs(right) - np.abs(ahead) + (body.base.length - body.base.width) / 2)


def depth_in_quarter(body: Body, quarter: Quarter, points: Floats) -> Floats:
    """How far each point is inside the nearer of the lines that `quarter_by_corners` draws. Outside, it is negative."""
    right, ahead = local_coordinates(body, points)
    out, across = ((ahead, right), (right, ahead), (-ahead, right), (-right, ahead))[quarter]
    overhang = (body.base.length - body.base.width) / 2 * (1 if quarter % 2 else -1)
    depths: Floats = (out - np.abs(across) + overhang) / math.sqrt(2)
    return depths


def quarter_by_diagonals(body: Body, points: Floats) -> Ints:
    """The quarter that each point is in, with the body's diagonals as the dividing lines."""
    right, ahead = local_coordinates(body, points)
    return _quarters(right, ahead, np.abs(right) - np.abs(ahead) * body.base.width / body.base.length)


class Wedge(NamedTuple):
    """The ground between two facings from a point, clockwise from the `left` one. At most a half circle."""

    apex: Point
    left: float
    right: float

    def holds(self, points: Floats) -> Bools:
        """Whether each point is in the wedge or on its edge."""
        (x, y), (dx, dy), (ex, ey) = (points - self.apex).T, heading(self.left), heading(self.right)
        inside: Bools = (y * dx - x * dy >= -EPSILON) & (y * ex - x * ey <= EPSILON)
        return inside

    def grazing(self, body: Body) -> list[Point]:
        """The points at which the wedge's edges enter and leave the body."""
        (x, y), found = self.apex, []
        to_x, to_y = body.at[0] - x, body.at[1] - y
        for dx, dy in map(heading, (self.left, self.right)):
            along, aside = to_x * dx + to_y * dy, to_y * dx - to_x * dy
            if abs(aside) > body.extent + EPSILON or along < 0:
                continue
            if body.base.round:
                half = math.sqrt(max(body.extent**2 - aside**2, 0.0))
                metres = [along - half, along + half]
            else:
                outline, far = Outlines([ring_of_body(body, 0.0)]), along + body.extent
                metres = [at for at, _, _ in outline.cuts((x, y), (x + dx * far, y + dy * far))]
            found += [(x + dx * at, y + dy * at) for at in metres if at >= 0]
        return found
