"""Bases and hulls on the table: where they are, and the gaps between their edges."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import pymunk
import shapely
from msgspec import Struct
from shapely import Polygon

from game.cache import cached_property
from game.geometry.shapes.areas import buffered
from game.geometry.shapes.points import (
    EPSILON,
    Box,
    Floats,
    Path,
    Point,
    Pose,
    as_array,
    bounds_of,
    distances,
    expand_box,
    heading,
)

# So few pairs are sooner measured one at a time.
_FEW, _FEW_ROUND = 8, 100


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
        """Its left, back, right and front edges, measured from its centre."""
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
        """Its corners, clockwise from the front left."""
        (x, y), (dx, dy), right, forward = self.at, heading(self.facing), self.base.width / 2, self.base.length / 2
        ax, ay, rx, ry = dx * forward, dy * forward, -dy * right, dx * right
        return (
            (x + ax - rx, y + ay - ry),
            (x + ax + rx, y + ay + ry),
            (x - ax + rx, y - ay + ry),
            (x - ax - rx, y - ay - ry),
        )

    @property
    def extent(self) -> float:
        """The distance from its centre to its farthest point."""
        base = self.base
        return base.width / 2 if base.round else math.hypot(base.width, base.length) / 2


@lru_cache(maxsize=4096)
def _solid(body: Body) -> pymunk.Poly:
    """The body as a pymunk shape, a hair smaller so that another can stand flush against it."""
    inner = Body(Base(body.base.width - 1e-4, body.base.length - 1e-4, round=False), body.at, body.facing)
    # A shape holds its body only weakly, and needs it until its bounds are cached.
    holder = pymunk.Body(body_type=pymunk.Body.STATIC)
    shape = pymunk.Poly(holder, inner.corners)
    shape.cache_bb()
    return shape


def gap(a: Body, b: Body) -> float:
    """The distance between the nearest edges of two bodies. It is negative where they overlap."""
    if a.base.round and b.base.round:
        return math.dist(a.at, b.at) - a.base.width / 2 - b.base.width / 2
    if a.base.round or b.base.round:
        disc, box = (a, b) if a.base.round else (b, a)
        return _to_box(box, (disc.at,)) - disc.base.radius
    ours, theirs = a.corners, b.corners
    least = min(_to_box(a, theirs), _to_box(b, ours))
    # Corners give the gap between boxes that are apart. Two that overlap with no corner inside cut a diagonal.
    if least > -1e-3 and math.dist(a.at, b.at) < a.extent + b.extent - 1e-9 and _cuts(ours, b):
        return -1.0
    return least


def _to_box(body: Body, points: Path) -> float:
    """The distance from the nearest of the points to a rectangle's edge. It is negative inside."""
    (x, y), (dx, dy), half_width, half_length = body.at, heading(body.facing), body.base.width / 2, body.base.length / 2
    least = math.inf
    for px, py in points:
        across = abs((py - y) * dx - (px - x) * dy) - half_width
        along = abs((px - x) * dx + (py - y) * dy) - half_length
        metres = math.hypot(across, along) if across > 0.0 and along > 0.0 else across if across > along else along
        if metres < least:
            least = metres
    return least


def distance_to_box(across: Floats, along: Floats) -> Floats:
    """The distance to a rectangle from points that are so far beyond its side and its end. It is negative inside."""
    metres: Floats = np.maximum(across, along)
    return np.hypot(across, along, out=metres, where=np.minimum(across, along) > 0.0)


def _cuts(corners: Path, body: Body) -> bool:
    solid = _solid(body)
    return bool(solid.segment_query(corners[0], corners[2]) or solid.segment_query(corners[1], corners[3]))


class BodyGroup:
    """Many bodies, with arrays for measuring them all at once."""

    # What stands between these bodies and everything else. See `WalledGroup`.
    walls: "BodyGroup | None" = None

    def __init__(self, bodies: Iterable[Body]) -> None:
        self.bodies = tuple(bodies)

    def __len__(self) -> int:
        return len(self.bodies)

    @cached_property
    def centres(self) -> Floats:
        return as_array([body.at for body in self.bodies])

    @cached_property
    def radii(self) -> Floats:
        return np.array([body.base.width / 2 for body in self.bodies], dtype=np.float64)

    @cached_property
    def boxes(self) -> list[int]:
        """The indices of the bodies that are not round."""
        return [index for index, body in enumerate(self.bodies) if not body.base.round]

    @cached_property
    def extents(self) -> Floats:
        """The distance from each centre to the farthest point of its base."""
        return np.array([body.extent for body in self.bodies], dtype=np.float64)

    @cached_property
    def extent(self) -> float:
        """The greatest of the `extents`."""
        return max([body.extent for body in self.bodies], default=0.0)

    @cached_property
    def box(self) -> Box:
        """A box that holds every base."""
        if len(self.boxes) == len(self.bodies):
            return bounds_of([corner for body in self.bodies for corner in body.corners])
        return bounds_of([body.at for body in self.bodies], self.extent)

    def about(self, box: Box) -> list[Body]:
        """The bodies that could reach into the box."""
        left, top, right, bottom = expand_box(box, self.extent)
        return [body for body in self.bodies if left <= body.at[0] <= right and top <= body.at[1] <= bottom]

    def near(self, other: "BodyGroup", metres: float) -> bool:
        """A quick test that is False only if no gap between the two groups can be `metres` or less."""
        a, b = self.box, other.box
        metres += EPSILON
        return a[0] - b[2] <= metres and b[0] - a[2] <= metres and a[1] - b[3] <= metres and b[1] - a[3] <= metres

    def gap(self, other: "BodyGroup") -> float:
        """The smallest gap between a body of this group and one of the other."""
        other = other.walls or other
        pairs = len(self.bodies) * len(other.bodies)
        if _FEW < pairs <= _FEW_ROUND and not self.boxes and not other.boxes:
            theirs = [(body.at, body.base.width / 2) for body in other.bodies]
            return min([min([math.dist(a.at, at) - far for at, far in theirs]) - a.base.radius for a in self.bodies])
        if pairs <= _FEW:
            return min([gap(a, b) for a in self.bodies for b in other.bodies], default=math.inf)
        return float(self.gaps(other).min())

    @cached_property
    def discs(self) -> Floats:
        """The x, y and radius of each round body."""
        return np.array([(*body.at, body.base.width / 2) for body in self.bodies if body.base.round]).reshape(-1, 3)

    @cached_property
    def frames(self) -> tuple[Floats, ...]:
        """Columns for the rectangles: x, y, the heading's two parts, half the width and half the length."""
        boxes = (self.bodies[index] for index in self.boxes)
        table = np.array([(*b.at, *heading(b.facing), b.base.width / 2, b.base.length / 2) for b in boxes])
        return tuple(table.T[:, :, None])

    @cached_property
    def _corners(self) -> Floats:
        return as_array(corner for index in self.boxes for corner in self.bodies[index].corners)

    def _to_boxes(self, points: Floats) -> Floats:
        x, y, dx, dy, half_width, half_length = self.frames
        px, py = points[:, 0] - x, points[:, 1] - y
        return distance_to_box(np.abs(py * dx - px * dy) - half_width, np.abs(px * dx + py * dy) - half_length).T

    def from_points(self, points: Floats) -> Floats:
        """The distance from each point (rows) to the edge of each body (columns)."""
        if self.boxes and len(self.boxes) == len(self.bodies):
            return self._to_boxes(points)
        table = distances(points, self.centres) - self.radii
        if self.boxes:
            table[:, self.boxes] = self._to_boxes(points)
        return table

    def gaps(self, other: "BodyGroup") -> Floats:
        """The gap between each of these bodies (rows) and each of the other's (columns), as a read-only table."""
        return _gaps(self, other)

    def _measured(self, other: "BodyGroup") -> Floats:
        if self.boxes and 0 < len(self.bodies) * len(other.bodies) <= _FEW:
            return np.array([[gap(a, b) for b in other.bodies] for a in self.bodies])
        table = other.from_points(self.centres) - self.radii[:, None]
        if self.boxes:
            table[self.boxes] = (self._to_boxes(other.centres) - other.radii[:, None]).T
            if other.boxes:
                table[np.ix_(self.boxes, other.boxes)] = self._between_boxes(other)
        return table

    def _between_boxes(self, other: "BodyGroup") -> Floats:
        ours = other._to_boxes(self._corners).reshape(len(self.boxes), 4, -1).min(axis=1)
        theirs = self._to_boxes(other._corners).reshape(len(other.boxes), 4, -1).min(axis=1)
        table: Floats = np.minimum(ours, theirs.T)
        reach = self.extents[self.boxes, None] + other.extents[other.boxes]
        close = distances(self.centres[self.boxes], other.centres[other.boxes]) < reach - 1e-9
        for row, column in np.argwhere(close & (table > -1e-3)).tolist():
            if _cuts(self.bodies[self.boxes[row]].corners, other.bodies[other.boxes[column]]):
                table[row, column] = -1.0
        return table


class CombinedGroup(BodyGroup):
    """Several groups as one. A question about a place looks only at the groups near it."""

    def __init__(self, groups: Sequence[BodyGroup]) -> None:
        self._groups = groups

    @cached_property
    def bodies(self) -> tuple[Body, ...]:
        return tuple([body for bases in self._groups for body in bases.bodies])

    def about(self, box: Box) -> list[Body]:
        left, top, right, bottom = box
        return [
            body
            for bases in self._groups
            if (b := bases.box)[0] <= right and b[2] >= left and b[1] <= bottom and b[3] >= top
            for body in bases.about(box)
        ]


# The same units are measured against one another many times before either moves.
group_of = lru_cache(maxsize=256)(BodyGroup)


@lru_cache(maxsize=1024)
def _gaps(bases: BodyGroup, other: BodyGroup) -> Floats:
    table = other._measured(bases).T if other.walls and not bases.walls else bases._measured(other)
    table.flags.writeable = False
    return table


def shape_of(body: Body, margin: float = 0.0) -> Polygon:
    """The body as a polygon, grown by the margin."""
    if body.base.round:
        return buffered(shapely.Point(body.at), body.base.radius + margin)
    return buffered(Polygon(body.corners), margin) if margin else Polygon(body.corners)
