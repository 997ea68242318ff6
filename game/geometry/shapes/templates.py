"""The shapes that a weapon lays on the table, and the bases that they touch."""

import math

import numpy as np
from msgspec import Struct

from game.geometry.shapes.bodies import Body, BodyGroup
from game.geometry.shapes.points import EPSILON, Bools, Floats, Path, Point, heading

# Half a wedge's width, for each metre of its length.
_SPREAD = 1 / 6


class Circle(Struct, frozen=True):
    at: Point
    radius: float


class FlameWedge(Struct, frozen=True):
    """A triangle that runs from its `apex` along a facing, and is a third as wide at its end as it is long."""

    apex: Point
    facing: float
    length: float

    @classmethod
    def from_base(cls, body: Body, facing: float, length: float) -> "FlameWedge":
        """The wedge that starts on the edge of a base, and points away from its centre."""
        (dx, dy), out = heading(facing), float(_to_edge(body, np.array([facing]))[0])
        return cls((body.at[0] + dx * out, body.at[1] + dy * out), facing % 360, length)

    @property
    def corners(self) -> Path:
        """The apex, and then the left and the right of its end."""
        (x, y), (dx, dy), half = self.apex, heading(self.facing), self.length * _SPREAD
        end_x, end_y = x + dx * self.length, y + dy * self.length
        return self.apex, (end_x + dy * half, end_y - dx * half), (end_x - dy * half, end_y + dx * half)

    def touches(self, bases: BodyGroup) -> Bools:
        touched: Bools = _wedges_touch(np.array([self.apex]), np.array([heading(self.facing)]), self.length, bases)[0]
        return touched


def circles_touch(centres: Floats, radius: float, bases: BodyGroup) -> Bools:
    """Whether the circle at each centre (rows) touches each base (columns)."""
    return bases.from_points(centres) <= radius + EPSILON


def wedges_touch(body: Body, facings: Floats, length: float, bases: BodyGroup) -> Bools:
    """Whether the wedge from a base along each facing (rows) touches each of the `bases` (columns)."""
    angles = np.radians(facings)
    ways = np.column_stack((np.sin(angles), -np.cos(angles)))
    return _wedges_touch(np.array(body.at) + ways * _to_edge(body, facings)[:, None], ways, length, bases)


def lines_through(circle: Circle, starts: Floats, ends: Floats) -> Bools:
    """Whether any part of the line from each start (rows) to each end (columns) is inside the circle."""
    inside: Bools = circles_cut(np.array([circle.at]), circle.radius, starts, ends)[0]
    return inside


def circles_cut(centres: Floats, radius: float, starts: Floats, ends: Floats) -> Bools:
    """`lines_through` for the circle at each of many centres, which are the first axis."""
    x, y = (centres[:, None] - starts).transpose(2, 0, 1)[..., None]
    dx, dy = ends[:, 0] - starts[:, :1], ends[:, 1] - starts[:, 1:]
    share = ((x * dx + y * dy) / np.maximum(dx * dx + dy * dy, EPSILON)).clip(0.0, 1.0)
    inside: Bools = np.hypot(x - share * dx, y - share * dy) < radius - EPSILON
    return inside


def _to_edge(body: Body, facings: Floats) -> Floats:
    """The distance from a base's centre to its edge, along each facing."""
    if body.base.round:
        return np.full(len(facings), body.base.radius)
    turned = np.radians(facings - body.facing)
    metres: Floats = 0.5 / np.maximum(abs(np.sin(turned)) / body.base.width, abs(np.cos(turned)) / body.base.length)
    return metres


def _wedges_touch(apexes: Floats, ways: Floats, length: float, bases: BodyGroup) -> Bools:
    if bases.walls:
        return np.tile(_wedges_touch(apexes, ways, length, bases.walls).any(axis=1, keepdims=True), len(bases))
    half, (dx, dy) = length * _SPREAD, ways.T[:, :, None]
    x, y = bases.centres[:, 0] - apexes[:, :1], bases.centres[:, 1] - apexes[:, 1:]
    ahead, aside = x * dx + y * dy, abs(y * dx - x * dy)
    share = ((ahead * length + aside * half) / (length**2 + half**2)).clip(0.0, 1.0)
    to_side = np.hypot(ahead - share * length, aside - share * half)
    to_end = np.hypot(ahead - length, np.maximum(aside - half, 0.0))
    inside = (ahead <= length) & (aside <= ahead * _SPREAD)
    touched: Bools = inside | (np.minimum(to_side, to_end) <= bases.radii + EPSILON)
    if bases.boxes:
        touched[:, bases.boxes] = _wedges_touch_boxes(apexes, ways, length, bases).T
    return touched


def _wedges_touch_boxes(apexes: Floats, ways: Floats, length: float, bases: BodyGroup) -> Bools:
    """Whether each rectangle (rows) touches each wedge (columns). They do unless an edge of one separates them."""
    x, y, dx, dy, half_width, half_length = bases.frames
    # Everything is measured from each rectangle: to its right, and ahead of it.
    east, south = apexes[:, 0] - x, apexes[:, 1] - y
    right, ahead = south * dx - east * dy, east * dx + south * dy
    way_right, way_ahead = ways[:, 1] * dx - ways[:, 0] * dy, ways[:, 0] * dx + ways[:, 1] * dy
    apart = np.zeros(right.shape, dtype=np.bool_)
    for start, along, across, half in (
        (right, way_right, way_ahead, half_width),
        (ahead, way_ahead, way_right, half_length),
    ):
        end, spread = start + along * length, abs(across) * length * _SPREAD
        apart |= (np.minimum(start, end - spread) > half + EPSILON) | (
            np.maximum(start, end + spread) < -half - EPSILON
        )
    slant = math.hypot(1.0, _SPREAD)
    # Each edge of the wedge: the parts of its outward normal along the wedge and across it, and how far out it lies.
    edges = (1.0, 0.0, length), (-_SPREAD / slant, 1 / slant, 0.0), (-_SPREAD / slant, -1 / slant, 0.0)
    for forward, sideways, out in edges:
        to_right, to_ahead = forward * way_right + sideways * way_ahead, forward * way_ahead - sideways * way_right
        nearest = -(right * to_right + ahead * to_ahead) - abs(to_right) * half_width - abs(to_ahead) * half_length
        apart |= nearest > out + EPSILON
    return ~apart
