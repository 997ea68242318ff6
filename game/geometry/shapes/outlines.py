"""Outlines and discs, tested against one straight line at a time. For a few lines that is quicker than any array."""

import math
from collections.abc import Sequence
from itertools import pairwise
from operator import is_
from typing import NamedTuple, Self, TypeAlias

from game.geometry.shapes.points import EPSILON, Box, Floats, Path, Point, bounds_of, box_intersection, expand_box

# A centre, and the room that a line must leave it.
Disc: TypeAlias = tuple[float, float, float]
# A few edges in a row: the centre and radius of a circle round them, their first point and the rest.
EdgeRun: TypeAlias = tuple[float, float, float, Point, Path]
_RUN = 8
# A ring of more runs than this is cropped to the box that is asked about, which is first rounded out to whole squares.
_LONG, _SQUARE = 5, 50.0
_MOST_CROPS = 200


class Ring(NamedTuple):
    """One closed outline of an area. `table` is its points as an array, and a long ring caches its `crops`.

    `value` is a weight for slow ground, and a clearance for a wall.
    """

    box: Box
    area: int
    value: float
    runs: tuple[EdgeRun, ...]
    table: Floats
    crops: dict[Box, "Ring"] | None

    @classmethod
    def of(cls, box: Box, area: int, value: float, runs: tuple[EdgeRun, ...], table: Floats) -> "Ring":
        return cls(box, area, value, runs, table, {} if len(runs) > _LONG else None)

    def cropped(self, box: Box) -> "Ring":
        """A ring that is the same inside the box, and may have far fewer edges outside it."""
        if self.crops is None:
            return self
        left, top, right, bottom = box_intersection(expand_box(box, EPSILON), self.box)
        squares = left // _SQUARE, top // _SQUARE, right // _SQUARE + 1, bottom // _SQUARE + 1
        if (ring := self.crops.get(squares)) is None:
            if len(self.crops) >= _MOST_CROPS:
                self.crops.clear()
            ring = self.crops[squares] = self._cut_short(*(side * _SQUARE for side in squares))
        return ring

    def _cut_short(self, left: float, top: float, right: float, bottom: float) -> "Ring":
        """Replaces consecutive runs of edges that lie beyond one side of the box with a single edge, also beyond it."""
        runs: list[EdgeRun] = []
        rows, row, shared = [0], 0, 0
        for run in self.runs:
            x, y, far, first, rest = run
            beyond = (x + far < left) | (y + far < top) << 1 | (x - far > right) << 2 | (y - far > bottom) << 3
            row += len(rest)
            if shared & beyond:
                runs[-1], rows[-1], shared = _run((runs[-1][3], rest[-1])), row, shared & beyond
            else:
                runs.append(_run((first, rest[-1])) if beyond else run)
                rows += range(row if beyond else row - len(rest) + 1, row + 1)
                shared = beyond
        return Ring(self.box, self.area, self.value, tuple(runs), self.table.take(rows, axis=0), None)


def _run(points: Path) -> EdgeRun:
    left, top, right, bottom = bounds_of(points)
    centre = (left + right) / 2, (top + bottom) / 2
    return *centre, max([math.dist(centre, point) for point in points]) + EPSILON, points[0], points[1:]


def edge_runs(points: Path) -> tuple[EdgeRun, ...]:
    """A ring's edges in short runs, each with a circle round it, so that most can be ruled out at once."""
    return tuple([_run(points[first : first + _RUN + 1]) for first in range(0, len(points) - 1, _RUN)])


class Outlines:
    """Rings and discs to test a line against. It is false if it holds none."""

    def __init__(self, rings: Sequence[Ring] = (), discs: Sequence[Disc] = ()) -> None:
        self.rings, self.discs = rings, discs

    def __bool__(self) -> bool:
        return bool(self.rings or self.discs)

    def __add__(self, other: Self) -> Self:
        return type(self)([*self.rings, *other.rings], [*self.discs, *other.discs])

    def near(self, box: Box) -> Self:
        """The outlines that a line inside the box could meet. They are not valid outside it."""
        left, top, right, bottom = box
        rings = [
            r if r[5] is None else r.cropped(box)
            for r in self.rings
            if (b := r[0])[0] <= right and b[2] >= left and b[1] <= bottom and b[3] >= top
        ]
        discs = self.discs and [
            (x, y, r) for x, y, r in self.discs if left - r <= x <= right + r and top - r <= y <= bottom + r
        ]
        same = len(rings) == len(self.rings) and len(discs) == len(self.discs) and all(map(is_, rings, self.rings))
        return self if same else type(self)(rings, discs)

    def beside(self, start: Point, end: Point, metres: float) -> Self:
        """The rings that could come within so many metres of the line, if it were extended without end."""
        if not self.rings or not (apart := math.dist(start, end)):
            return self
        dx, dy = (end[0] - start[0]) / apart, (end[1] - start[1]) / apart
        level = start[1] * dx - start[0] * dy
        rings = [r for r in self.rings if any(abs(y * dx - x * dy - level) < far + metres for x, y, far, *_ in r.runs)]
        return self if len(rings) == len(self.rings) else type(self)(rings, self.discs)

    def cuts(self, start: Point, end: Point) -> list[tuple[float, float, Ring]]:
        """Where the extended line crosses rings: the metres from its start, -1 going in or else 1, and the ring."""
        x, y = start
        to_x, to_y = end
        left, right = (x, to_x) if x < to_x else (to_x, x)
        top, bottom = (y, to_y) if y < to_y else (to_y, y)
        metres = math.dist(start, end)
        dx, dy = ((to_x - x) / metres, (to_y - y) / metres) if metres else (1.0, 0.0)
        level, found = y * dx - x * dy, []
        for ring in self.rings:
            box = ring[0]
            if box[0] > right or box[2] < left or box[1] > bottom or box[3] < top:
                continue
            for cx, cy, radius, (ax, ay), rest in ring[3]:
                if -radius < cy * dx - cx * dy - level < radius:
                    before = ay * dx - ax * dy - level
                    for bx, by in rest:
                        after = by * dx - bx * dy - level
                        if (after > 0.0) is not (before > 0.0):
                            share = before / (before - after)
                            at = (ax + (bx - ax) * share - x) * dx + (ay + (by - ay) * share - y) * dy
                            found.append((at, 1.0 if after > 0.0 else -1.0, ring))
                        ax, ay, before = bx, by, after
        return found

    def weight(self, start: Point, end: Point) -> float:
        """The metres of the line that lie inside, each times its ring's value."""
        # Each way out adds the length up to it and each way in takes it off, so only the stretches inside remain.
        total, metres = 0.0, math.dist(start, end)
        for at, sign, ring in self.cuts(start, end):
            if at > 0.0:
                total += sign * (at if at < metres else metres) * ring[2]
        return total

    def met(self, start: Point, end: Point) -> list[tuple[int, bool, bool, bool]]:
        """Areas near the line, each with whether the line starts in it, passes through it and ends in it."""
        metres = math.dist(start, end)
        sums: dict[int, tuple[float, float, float]] = {}
        for at, sign, ring in self.cuts(start, end):
            if at > 0.0:
                first, middle, last = sums.get(ring[1], (0.0, 0.0, 0.0))
                beyond = at > metres
                sums[ring[1]] = first + sign, middle + sign * (metres if beyond else at), last + sign * beyond
        return [(area, first > 0, middle > EPSILON, last > 0) for area, (first, middle, last) in sums.items()]

    def areas_on(self, path: Path) -> list[int]:
        """The areas that the path passes through."""
        inside: dict[int, float] = {}
        for start, end in pairwise(path):
            for at, sign, ring in self.cuts(start, end):
                if at > 0.0:
                    inside[ring.area] = inside.get(ring.area, 0.0) + sign * min(at, math.dist(start, end))
        return [area for area, metres in inside.items() if metres > EPSILON]

    def entries(self, path: Path) -> list[tuple[float, int]]:
        """The metres along the path at which it goes into an area, and that area, in order."""
        found, gone = [], 0.0
        for start, end in pairwise(path):
            leg = math.dist(start, end)
            found += [(gone + at, ring.area) for at, sign, ring in self.cuts(start, end) if sign < 0 <= at < leg]
            gone += leg
        return sorted(found)

    def count_at(self, point: Point) -> int:
        """How many areas the point is inside."""
        cuts = self.cuts(point, point)
        return int(math.fsum([sign for at, sign, _ in cuts if at > 0.0])) if cuts else 0

    def holds(self, point: Point) -> bool:
        """Whether the point is inside any area."""
        return self.count_at(point) > 0

    def blocks(self, start: Point, end: Point) -> bool:
        """Whether the line crosses an edge, or passes a corner or a disc within its clearance.

        That is an exact sweep of a round base, provided that the base has room at both ends.
        """
        if not (metres := math.dist(start, end)):
            return False
        x, y = start
        dx, dy = (end[0] - x) / metres, (end[1] - y) / metres
        level, behind = y * dx - x * dy, x * dx + y * dy
        for cx, cy, room in self.discs:
            if abs(cy * dx - cx * dy - level) < room - EPSILON and 0.0 < cx * dx + cy * dy - behind < metres:
                return True
        close = False
        for ring in self.rings:
            room = ring[2] - EPSILON
            for cx, cy, radius, _, points in ring[3]:
                if abs(cy * dx - cx * dy - level) < radius + ring[2]:
                    close = True
                    for px, py in points:
                        if -room < py * dx - px * dy - level < room and 0.0 < px * dx + py * dy - behind < metres:
                            return True
        return close and any(0.0 < at < metres for at, _, _ in self.cuts(start, end))

    def leaves_room(self, point: Point) -> bool:
        """Whether the point is outside every ring and disc, by at least its clearance."""
        x, y = point
        for cx, cy, room in self.discs:
            if -room < x - cx < room and math.hypot(x - cx, y - cy) < room - EPSILON:
                return False
        close = False
        for (left, top, right, bottom), _, room, runs, _, _ in self.rings:
            if left - room <= x <= right + room and top - room <= y <= bottom + room:
                close = True
                if any(_within(run, x, y, room - EPSILON) for run in runs):
                    return False
        return not (close and self.holds(point))

    def enclose(self, point: Point) -> bool:
        """Whether the point is inside, and at least each ring's clearance from it."""
        edges = (_within(run, *point, ring.value - EPSILON) for ring in self.rings for run in ring.runs)
        return self.holds(point) and not any(edges)


def _within(run: EdgeRun, x: float, y: float, room: float) -> bool:
    cx, cy, radius, (ax, ay), rest = run
    if math.hypot(x - cx, y - cy) < radius + room:
        for bx, by in rest:
            dx, dy, px, py = bx - ax, by - ay, x - ax, y - ay
            along, whole = px * dx + py * dy, dx * dx + dy * dy
            share = 0.0 if along <= 0.0 else 1.0 if along >= whole else along / whole
            if math.hypot(px - dx * share, py - dy * share) < room:
                return True
            ax, ay = bx, by
    return False
