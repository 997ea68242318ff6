"""Bases and hulls on the table: where they are, and the gaps between their edges."""

import math
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np
import pymunk
from msgspec import Struct

from game.geometry.points import EPSILON, Box, Floats, Path, Point, Pose, as_array, box_round, distances, heading


class Base(Struct, frozen=True):
    """The shape that a model stands on. Its length runs from front to back."""

    width: float
    length: float
    round: bool

    @classmethod
    def circle(cls, across: float) -> "Base":
        return cls(across, across, round=True)

    @classmethod
    def square(cls, across: float) -> "Base":
        return cls(across, across, round=False)

    @property
    def box(self) -> Box:
        """Left, back, right and front, from its centre."""
        return -self.width / 2, -self.length / 2, self.width / 2, self.length / 2

    @property
    def radius(self) -> float:
        """Half the width: the room that it needs on each side to pass."""
        return self.width / 2


class Body(Struct, frozen=True):
    """A base at a place, with a facing in degrees clockwise from the top of the table."""

    base: Base
    at: Point
    facing: float = 0.0

    def offset(self, right: float, forward: float) -> Point:
        """The point so far to its right and ahead of its centre."""
        dx, dy = heading(self.facing)
        return self.at[0] + dx * forward - dy * right, self.at[1] + dy * forward + dx * right

    @property
    def pose(self) -> Pose:
        return (*self.at, self.facing)

    @property
    def corners(self) -> Path:
        """Clockwise from the front left."""
        right, forward = self.base.width / 2, self.base.length / 2
        return tuple(self.offset(right * x, forward * y) for x, y in ((-1, 1), (1, 1), (1, -1), (-1, -1)))


@lru_cache(maxsize=4096)
def _solid(body: Body) -> pymunk.Poly:
    """A hair smaller than the body, so that another can stand flush against it."""
    inner = Body(Base(body.base.width - 1e-4, body.base.length - 1e-4, round=False), body.at, body.facing)
    shape = pymunk.Poly(pymunk.Body(body_type=pymunk.Body.STATIC), inner.corners)
    shape.cache_bb()
    return shape


def gap(a: Body, b: Body) -> float:
    """Between the nearest edges. It is negative where they overlap."""
    if a.base.round and b.base.round:
        return math.dist(a.at, b.at) - a.base.radius - b.base.radius
    return float(Crowd([a]).gaps(Crowd([b]))[0, 0])


class Crowd:
    """Many bodies, measured at once."""

    def __init__(self, bodies: Iterable[Body]) -> None:
        self.bodies = tuple(bodies)
        self.centres = as_array(body.at for body in self.bodies)
        self.radii = np.array([body.base.radius for body in self.bodies], dtype=np.float64)
        self.boxes = [index for index, body in enumerate(self.bodies) if not body.base.round]

    def __len__(self) -> int:
        return len(self.bodies)

    @cached_property
    def extents(self) -> Floats:
        """From each centre to the farthest point of its base."""
        extents = self.radii.copy()
        if self.boxes:
            extents[self.boxes] = np.hypot(*self._frames[4:])
        return extents

    @cached_property
    def box(self) -> Box:
        """A box that holds every base."""
        margin = float(self.extents.max())
        return box_round(self._corners) if len(self.boxes) == len(self) else box_round(self.centres, margin)

    def near(self, other: "Crowd", metres: float) -> bool:
        """False only if no gap between the two can be `metres` or less: a quick look before measuring."""
        a, b = self.box, other.box
        return max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]) <= metres + EPSILON

    @cached_property
    def _frames(self) -> Floats:
        boxes = (self.bodies[index] for index in self.boxes)
        return np.array([(*b.at, *heading(b.facing), b.base.width / 2, b.base.length / 2) for b in boxes]).T

    @cached_property
    def _corners(self) -> Floats:
        return as_array(corner for index in self.boxes for corner in self.bodies[index].corners)

    def _to_boxes(self, points: Floats) -> Floats:
        x, y, dx, dy, half_width, half_length = self._frames
        px, py = points[:, 0, None] - x, points[:, 1, None] - y
        across, along = np.abs(py * dx - px * dy) - half_width, np.abs(px * dx + py * dy) - half_length
        outside: Floats = np.hypot(np.maximum(across, 0), np.maximum(along, 0))
        outside += np.minimum(np.maximum(across, along), 0)
        return outside

    def from_points(self, points: Floats) -> Floats:
        """From each point (rows) to the edge of each body (columns)."""
        table = distances(points, self.centres) - self.radii
        if self.boxes:
            table[:, self.boxes] = self._to_boxes(points)
        return table

    def gaps(self, other: "Crowd") -> Floats:
        """Between each of these bodies (rows) and each of the other's (columns), as a read-only table."""
        return _gaps(self, other)

    def _measured(self, other: "Crowd") -> Floats:
        table = other.from_points(self.centres) - self.radii[:, None]
        if self.boxes:
            table[self.boxes] = (self._to_boxes(other.centres) - other.radii[:, None]).T
            if other.boxes:
                table[np.ix_(self.boxes, other.boxes)] = self._between_boxes(other)
        return table

    def _between_boxes(self, other: "Crowd") -> Floats:
        ours = other._to_boxes(self._corners).reshape(len(self.boxes), 4, -1).min(axis=1)
        theirs = self._to_boxes(other._corners).reshape(len(other.boxes), 4, -1).min(axis=1)
        table: Floats = np.minimum(ours, theirs.T)
        # Corners give the gap between boxes that are apart. Two that overlap with no corner inside cut a diagonal.
        reach = self.extents[self.boxes, None] + other.extents[other.boxes]
        close = distances(self.centres[self.boxes], other.centres[other.boxes]) < reach - 1e-9
        for row, column in np.argwhere(close & (table > -1e-3)).tolist():
            a, b = self.bodies[self.boxes[row]], other.bodies[other.boxes[column]]
            corners, solid = a.corners, _solid(b)
            if solid.segment_query(corners[0], corners[2]) or solid.segment_query(corners[1], corners[3]):
                table[row, column] = min(table[row, column], -1.0)
        return table


# The same units are measured against one another many times before either moves.
crowd_of = lru_cache(maxsize=256)(Crowd)


@lru_cache(maxsize=1024)
def _gaps(crowd: Crowd, other: Crowd) -> Floats:
    table = crowd._measured(other)
    table.flags.writeable = False
    return table
