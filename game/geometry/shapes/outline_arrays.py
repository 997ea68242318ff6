"""Outlines as flat arrays, so that thousands of straight lines can be tested against them at once."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon

from game.cache import cached_property
from game.geometry.paths.cancellation import check_cancelled
from game.geometry.shapes.bodies import Base, Body
from game.geometry.shapes.lines import Lines
from game.geometry.shapes.outlines import Outlines, Ring, edge_runs
from game.geometry.shapes.points import EPSILON, Bools, Floats, Ints, Point, bounds_of, expand_box, homogeneous

# Outlines are drawn in by a hair, so that a line along an edge or through a corner is outside.
_HAIR = 1e-8
# Lines are tested in batches that fit the processor's cache.
_BATCH, _LEAST_BATCH = 60_000, 16
# So few points are sooner tested one at a time.
_FEW = 12
# The columns of a table of points: x, y and 1, then what each point carries.
_STARTS_EDGE, _AREA, _VALUE = 3, 4, 5


class Crossings(NamedTuple):
    """Where lines, extended without end, cross edges: `at` metres from their starts. `sign` is -1 going in.

    One line's crossings are in the order of the edges.
    """

    line: Ints
    edge: Ints
    at: Floats
    sign: Floats


@lru_cache(maxsize=4096)
def ring_points(polygon: Polygon) -> list[Floats]:
    """Each ring's points, without the repeated one, wound so that the inside is on the positive side."""
    rings = shapely.get_rings(shapely.orient_polygons(shapely.remove_repeated_points(polygon)))
    return [shapely.get_coordinates(ring)[:-1] for ring in rings]


def outward_normals(ring: Floats) -> Floats:
    """The outward normal of the edge that leaves each point."""
    directions = Lines.between(ring, np.roll(ring, -1, axis=0)).directions
    return np.column_stack((directions[:, 1], -directions[:, 0]))


@lru_cache(maxsize=4096)
def _rings(polygon: Polygon) -> list[Ring]:
    rings = []
    for ring in ring_points(polygon):
        leaving = outward_normals(ring)
        arriving = np.roll(leaving, 1, axis=0)
        ring = ring - _HAIR * (leaving + arriving) / np.maximum(1 + (leaving * arriving).sum(axis=1), 0.01)[:, None]
        rings.append(_ring([(x, y) for x, y in ring.tolist()], 1.0))
    return rings


def _ring(corners: Sequence[Point], value: float) -> Ring:
    points = (*corners, corners[0])
    table = np.array([(x, y, 1.0, 1.0, 0.0, value) for x, y in points])
    table[-1, _STARTS_EDGE] = 0
    return Ring.of(bounds_of(points), 0, value, edge_runs(points), table)


@lru_cache(maxsize=1024)
def ring_of_body(body: Body, value: float) -> Ring:
    """The outline of a square base or a hull."""
    inner = Base(body.base.width - 2 * _HAIR, body.base.length - 2 * _HAIR, round=False)
    return _ring(Body(inner, body.at, body.facing).corners, value)


def _metres(at: Floats, sign: Floats, lengths: Floats) -> Floats:
    # Each way out adds the length up to it and each way in takes it off, so only the stretches inside remain.
    return sign * np.minimum(np.maximum(at, 0.0), lengths)


class OutlineArrays(Outlines):
    """Outlines with one table of all their points, in which a ring repeats its first point and a disc is one point.

    Every point carries the number of its area, and its ring's value or its disc's radius.
    """

    @classmethod
    def of(cls, polygons: Sequence[Polygon], value: float = 1.0) -> "OutlineArrays":
        rings = []
        for area, polygon in enumerate(polygons):
            for ring in _rings(polygon):
                table = ring.table.copy()
                table[:, _AREA], table[:, _VALUE] = area, value
                rings.append(Ring.of(ring.box, area, value, ring.runs, table))
        return cls(rings)

    def __len__(self) -> int:
        return self._size

    @cached_property
    def _corners(self) -> int:
        return sum([len(ring.table) for ring in self.rings])

    @cached_property
    def _size(self) -> int:
        return self._corners + len(self.discs)

    @cached_property
    def _table(self) -> Floats:
        tables = [ring.table for ring in self.rings]
        if self.discs or not tables:
            tables.append(np.array([(x, y, 1.0, 0.0, 0.0, room) for x, y, room in self.discs]).reshape(-1, 6))
        return np.concatenate(tables)

    @cached_property
    def points(self) -> Floats:
        return self._table[:, :2]

    @cached_property
    def value(self) -> Floats:
        return self._table[:, _VALUE].copy()

    @cached_property
    def starts_edge(self) -> Bools:
        return self._table[:, _STARTS_EDGE].astype(np.bool_)

    @cached_property
    def _seams(self) -> Ints:
        """The last point of each ring but the last, from which no edge runs to the next point."""
        return np.array(list(accumulate([len(ring.table) for ring in self.rings[:-1]], initial=-1))[1:], dtype=np.intp)

    @cached_property
    def area(self) -> Ints:
        return self._table[:, _AREA].astype(np.intp)

    @cached_property
    def areas(self) -> int:
        return max([ring.area for ring in self.rings], default=-1) + 1

    def _batches(self, lines: Lines) -> Iterator[slice]:
        batch = max(_LEAST_BATCH, _BATCH // self._size)
        for first in range(0, len(lines.lengths), batch):
            check_cancelled()
            yield slice(first, first + batch)

    def _crossed(self, sideways: Floats, ahead: Floats) -> Crossings:
        """The crossings, given how far each point (rows) is beside each line (columns) and along it."""
        count, side = sideways.shape[1], sideways[: self._corners] > 0.0
        changes = side[:-1] != side[1:]
        changes[self._seams] = False
        index = changes.ravel().nonzero()[0]
        edge, following = index // count, index + count
        before, start = sideways.take(index), ahead.take(index)
        rise = sideways.take(following) - before
        at = start - (ahead.take(following) - start) * (before / rise)
        return Crossings(index - edge * count, edge, at, np.sign(rise))

    def crossings(self, lines: Lines) -> Crossings:
        if not self.rings or not len(lines.lengths):
            return Crossings(np.empty(0, dtype=np.intp), np.empty(0, dtype=np.intp), np.empty(0), np.empty(0))
        batches = []
        for some in self._batches(lines):
            framed = self._table[: self._corners, :3] @ lines.frames[:, :, some]
            batches.append(found := self._crossed(framed[0], framed[1]))
            if some.start:
                np.add(found.line, some.start, out=found.line)
        return batches[0] if len(batches) == 1 else Crossings(*map(np.concatenate, zip(*batches, strict=True)))

    def tolls(self, lines: Lines, soft: int) -> Floats:
        """The extra cost of each line: its weighted length in the first `soft` points' rings, or infinity if the rest
        block it.
        """
        if not self._size or not len(lines.lengths):
            return np.zeros(len(lines.lengths))
        found = [self._tolls(lines.frames[:, :, some], lines.lengths[some], soft) for some in self._batches(lines)]
        return found[0] if len(found) == 1 else np.concatenate(found)

    def _tolls(self, frames: Floats, lengths: Floats, soft: int) -> Floats:
        framed, count = self._table[:, :3] @ frames, len(lengths)
        sideways, ahead, tolls = framed[0], framed[1], np.zeros(count)
        if self.rings:
            line, edge, at, sign = self._crossed(sideways, ahead)
            ends, hard = lengths.take(line), edge.searchsorted(soft)
            if hard:
                metres = _metres(at[:hard], sign[:hard], ends[:hard]) * self.value.take(edge[:hard])
                tolls += np.bincount(line[:hard], metres, count)
            if hard < len(line):
                tolls[line[hard:][(at[hard:] > 0.0) & (at[hard:] < ends[hard:])]] = np.inf
        if soft < self._size:
            close = (np.abs(sideways[soft:]) < self._room[soft:]).ravel().nonzero()[0]
            if len(close):
                line, at = close % count, ahead[soft:].take(close)
                tolls[line[(at > 0.0) & (at < lengths.take(line))]] = np.inf
        return tolls

    @cached_property
    def _room(self) -> Floats:
        return self._table[:, _VALUE:] - EPSILON

    def inside(self, lines: Lines) -> Floats:
        """The metres of each line that lie inside, each times its ring's value."""
        return self.tolls(lines, self._size)

    def obstruct(self, lines: Lines) -> Bools:
        """Whether each line is blocked, as `blocks` judges one."""
        return self.tolls(lines, 0) > 0.0

    def _by_area(self, found: Crossings, count: int, *amounts: Floats) -> list[Bools]:
        """Whether each amount, summed by line (rows) and area (columns), is above zero."""
        cells, areas = self.area.take(found.edge) * count + found.line, self.areas
        return [(np.bincount(cells, each, count * areas) > EPSILON).reshape(areas, count).T for each in amounts]

    def areas_crossed(self, lines: Lines) -> Bools:
        """Whether each line (rows) passes through each area (columns)."""
        return self.areas_met(lines)[1]

    def areas_met(self, lines: Lines) -> list[Bools]:
        """Whether each line (rows) starts in, passes through and ends in each area (columns)."""
        line, _, at, sign = found = self.crossings(lines)
        ends = lines.lengths.take(line)
        return self._by_area(found, len(lines.lengths), sign * (at > 0.0), _metres(at, sign, ends), sign * (at > ends))

    def areas_holding(self, points: Floats) -> Bools:
        """Whether each point (rows) is inside each area (columns)."""
        found = self.crossings(Lines.rays(points))
        return self._by_area(found, len(points), found.sign * (found.at > 0.0))[0]

    def count_holding(self, points: Floats) -> Ints:
        """How many areas each point is inside."""
        if len(points) <= _FEW:
            return np.array([self.count_at(point) for point in points.tolist()], dtype=np.intp)
        found = self.crossings(Lines.rays(points))
        return np.bincount(found.line, found.sign * (found.at > 0), len(points)).astype(np.intp)

    def hold(self, points: Floats) -> Bools:
        """Whether each point is inside any area."""
        return self.count_holding(points) > 0

    @cached_property
    def _edges(self) -> tuple[Floats, Floats]:
        """Matrices that turn (x, y, 1) into its offset across and along each edge, and half of each edge's length."""
        lines = Lines.between(self.points, self.points[np.arange(self._size) + self.starts_edge])
        half = lines.lengths / 2
        lines.frames[1, 2] -= half
        return lines.frames.transpose(0, 2, 1), half[:, None]

    def beside_edges(self, points: Floats) -> tuple[Floats, Floats]:
        """How far each point (columns) is to the side of each edge or disc's centre (rows), and beyond its ends."""
        frames, half = self._edges
        framed = frames @ homogeneous(points)
        along = framed[1]
        along -= np.minimum(np.maximum(along, -half), half)
        return framed[0], along

    def directions(self, edges: Ints) -> Floats:
        """A unit vector along each of these edges."""
        return self._edges[0][1, edges, :2]

    def offsets(self, points: Floats) -> tuple[Floats, Floats]:
        """The x and y of the shortest step to each point (columns) from each edge or disc's centre (rows)."""
        (across, along), frames = self.beside_edges(points), self._edges[0]
        dx, dy = frames[1, :, :1], frames[1, :, 1:2]
        return along * dx - across * dy, across * dx + along * dy

    def pushed_out(self, points: Floats) -> Floats:
        """Each point, moved straight away from the edge or disc that it overlaps most."""
        x, y = self.offsets(points)
        apart = np.sqrt(x * x + y * y) + EPSILON
        wall = (self._room - apart).argmax(axis=0)
        worst = wall * len(points) + np.arange(len(points))
        stretch = np.maximum((self.value[wall] + 0.01) / apart.take(worst) - 1, 0)
        pushed: Floats = points + (np.array((x.take(worst), y.take(worst))) * stretch).T
        return pushed

    @cached_property
    def _bounds(self) -> Floats:
        """Left, top, right and bottom of what each ring and disc takes up, as columns."""
        boxes = [expand_box(ring.box, ring.value) for ring in self.rings]
        boxes += [(x - room, y - room, x + room, y + room) for x, y, room in self.discs]
        return np.array(boxes).reshape(-1, 4).T[:, :, None]

    def close_to(self, points: Floats) -> Ints:
        """The indices of the points that might overlap an outline."""
        bounds, (x, y) = self._bounds, np.ascontiguousarray(points.T)
        return np.flatnonzero(((x >= bounds[0]) & (y >= bounds[1]) & (x <= bounds[2]) & (y <= bounds[3])).any(axis=0))

    def leave_room(self, points: Floats) -> Bools:
        """Whether each point is outside, and at least each ring's value away from it."""
        if not self:
            return np.ones(len(points), dtype=np.bool_)
        if len(points) <= _FEW:
            return np.array([self.leaves_room(point) for point in points.tolist()], dtype=np.bool_)
        clear = ~self.hold(points)
        room, batch = np.maximum(self._room, 0) ** 2, max(_LEAST_BATCH, _BATCH // self._size)
        for first in range(0, len(points), batch):
            across, along = self.beside_edges(points[first : first + batch])
            clear[first : first + batch] &= (across * across + along * along >= room).all(axis=0)
        return clear
