"""Outlines as flat arrays, so that thousands of straight lines can be tested against them at once."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon

from game.geometry.bodies import Base, Body
from game.geometry.borders import Borders, Ring, runs_of
from game.geometry.lines import Lines
from game.geometry.memory import kept
from game.geometry.points import EPSILON, Bools, Floats, Ints, Point, box_of

# Outlines are drawn in by a hair, so that a line along an edge or through a corner is outside.
_HAIR = 1e-8
# Lines are tested in batches that fit the processor's cache.
_BATCH = 30_000
# So few points are sooner tested one at a time.
_FEW = 12
# The rows of a table of points: x, y and 1, then what each point carries.
_STARTS_EDGE, _AREA, _VALUE = 3, 4, 5


class Crossings(NamedTuple):
    """Where lines, drawn on without end, cross edges: `at` metres from their starts. `sign` is -1 going in."""

    line: Ints
    edge: Ints
    at: Floats
    sign: Floats


@lru_cache(maxsize=4096)
def ring_points(polygon: Polygon) -> list[Floats]:
    """Each ring of a polygon, without its repeated point, turning so that the inside is on the positive side."""
    rings = shapely.get_rings(shapely.orient_polygons(shapely.remove_repeated_points(polygon)))
    return [shapely.get_coordinates(ring)[:-1] for ring in rings]


def outward_normals(ring: Floats) -> Floats:
    """Of the edge that leaves each point."""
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
    table = np.array([(x, y, 1.0, 1.0, 0.0, value) for x, y in points]).T
    table[_STARTS_EDGE, -1] = 0
    return Ring(box_of(points), 0, value, runs_of(points), table)


@lru_cache(maxsize=1024)
def ring_round(body: Body, value: float) -> Ring:
    """The outline of a square base or a hull."""
    inner = Base(body.base.width - 2 * _HAIR, body.base.length - 2 * _HAIR, round=False)
    return _ring(Body(inner, body.at, body.facing).corners, value)


class Rings(Borders):
    """In the table of points each ring repeats its first, and a disc is one point.

    Every point carries the number of its area, and its ring's value or its disc's room.
    """

    @classmethod
    def of(cls, polygons: Sequence[Polygon], value: float = 1.0) -> "Rings":
        rings = []
        for area, polygon in enumerate(polygons):
            for ring in _rings(polygon):
                table = ring.table.copy()
                table[_AREA], table[_VALUE] = area, value
                rings.append(Ring(ring.box, area, value, ring.runs, table))
        return cls(rings)

    def __len__(self) -> int:
        return self._size

    @kept
    def _size(self) -> int:
        return sum([ring.table.shape[1] for ring in self.rings]) + len(self.discs)

    @kept
    def _table(self) -> Floats:
        discs = np.array([(x, y, 1.0, 0.0, 0.0, room) for x, y, room in self.discs]).reshape(-1, 6).T
        return np.concatenate([*[ring.table for ring in self.rings], discs], axis=1)

    @kept
    def points(self) -> Floats:
        return self._table[:2].T

    @kept
    def value(self) -> Floats:
        values: Floats = self._table[_VALUE]
        return values

    @kept
    def starts_edge(self) -> Bools:
        return np.array(self._table[_STARTS_EDGE], dtype=np.bool_)

    @kept
    def area(self) -> Ints:
        return np.array(self._table[_AREA], dtype=np.intp)

    @kept
    def areas(self) -> int:
        return max([ring.area for ring in self.rings], default=-1) + 1

    def _framed(self, lines: Lines) -> Iterator[tuple[int, Floats, Floats]]:
        """How far each point (columns) is to the side of each line (rows) and along it, a batch of lines at a time."""
        batch = max(1, _BATCH // self._size)
        for first in range(0, len(lines.lengths), batch):
            sideways, ahead = lines.frames[:, first : first + batch] @ self._table[:3]
            yield first, sideways, ahead

    def _crossed(self, first: int, sideways: Floats, ahead: Floats) -> Crossings:
        side, across, along = (sideways > 0).ravel(), sideways.ravel(), ahead.ravel()
        changes = np.empty(sideways.shape, dtype=np.bool_)
        np.not_equal(side[:-1], side[1:], out=changes.ravel()[:-1])
        changes &= self.starts_edge
        index = changes.ravel().nonzero()[0]
        line, following = index // self._size, index + 1
        before, start = across[index], along[index]
        drop = before - across[following]
        at = start + (along[following] - start) * (before / drop)
        return Crossings(line + first, index - line * self._size, at, np.copysign(1.0, -drop))

    def crossings(self, lines: Lines) -> Crossings:
        if not self._size or not len(lines.lengths):
            return Crossings(np.empty(0, dtype=np.intp), np.empty(0, dtype=np.intp), np.empty(0), np.empty(0))
        batches = [self._crossed(*batch) for batch in self._framed(lines)]
        return batches[0] if len(batches) == 1 else Crossings(*map(np.concatenate, zip(*batches, strict=True)))

    def _metres(self, lines: Lines, crossings: Crossings) -> Floats:
        # Each way out adds the length up to it and each way in takes it off, so only the stretches inside remain.
        return crossings.sign * np.minimum(np.maximum(crossings.at, 0), lines.lengths[crossings.line])

    def inside(self, lines: Lines) -> Floats:
        """The metres of each line that lie inside, each times its ring's value."""
        if not self._size:
            return np.zeros(len(lines.lengths))
        found = self.crossings(lines)
        metres = self._metres(lines, found) * self.value[found.edge]
        return np.bincount(found.line, metres, len(lines.lengths)).astype(np.float64, copy=False)

    def _by_area(self, found: Crossings, amounts: Floats, rows: Ints, count: int) -> Bools:
        areas = self.areas
        return np.bincount(rows * areas + self.area[found.edge], amounts, count * areas).reshape(count, areas) > EPSILON

    def areas_crossed(self, lines: Lines) -> Bools:
        """Whether each line (rows) passes through each area (columns)."""
        found = self.crossings(lines)
        return self._by_area(found, self._metres(lines, found), found.line, len(lines.lengths))

    def areas_met(self, lines: Lines) -> tuple[Bools, Bools, Bools]:
        """Whether each line (rows) starts in, passes through and ends in each area (columns)."""
        found, count = self.crossings(lines), len(lines.lengths)
        starts, ends = (found.sign * (found.at > mark) for mark in (0.0, lines.lengths[found.line]))
        first, middle, last = (
            self._by_area(found, each, found.line, count) for each in (starts, self._metres(lines, found), ends)
        )
        return first, middle, last

    def areas_holding(self, points: Floats) -> Bools:
        """Whether each point (rows) is inside each area (columns)."""
        found = self.crossings(Lines.rays(points))
        return self._by_area(found, found.sign * (found.at > 0), found.line, len(points))

    def hold(self, points: Floats) -> Bools:
        """Whether each point is inside any area."""
        if not self.rings:
            return np.zeros(len(points), dtype=np.bool_)
        found = self.crossings(Lines.rays(points))
        return np.bincount(found.line, found.sign * (found.at > 0), len(points)) > 0

    def obstruct(self, lines: Lines) -> Bools:
        """Whether it `blocks` each line."""
        blocked = np.zeros(len(lines.lengths), dtype=np.bool_)
        room = self.value - EPSILON
        for first, sideways, ahead in self._framed(lines) if self._size else ():
            if self.rings:
                found = self._crossed(first, sideways, ahead)
                blocked[found.line[(found.at > 0) & (found.at < lines.lengths[found.line])]] = True
            close = (np.abs(sideways) < room).ravel().nonzero()[0]
            line, at = close // self._size + first, ahead.ravel()[close]
            blocked[line[(at > 0) & (at < lines.lengths[line])]] = True
        return blocked

    @kept
    def _edges(self) -> Floats:
        """What turns a point into its offset from each edge: across it, and along it from its middle."""
        ends = self.points[np.arange(self._size) + self.starts_edge]
        lines = Lines.between(self.points, ends)
        frames = lines.frames.transpose(0, 2, 1).copy()
        frames[1, 2] -= lines.lengths / 2
        return np.concatenate((frames.reshape(6, -1), [lines.lengths / 2]))

    def offsets(self, points: Floats) -> tuple[Floats, Floats]:
        """The x and y of the shortest step to each point (rows) from each edge or disc's centre (columns)."""
        across, along = self._beside(points)
        return across * self._edges[0] + along * self._edges[3], across * self._edges[1] + along * self._edges[4]

    def _beside(self, points: Floats) -> tuple[Floats, Floats]:
        edges = self._edges
        across, along = points @ edges[:2] + edges[2], points @ edges[3:5] + edges[5]
        return across, along - np.minimum(np.maximum(along, -edges[6]), edges[6])

    def leave_room(self, points: Floats) -> Bools:
        """Whether each point is outside, and at least each ring's value away from it."""
        if not self:
            return np.ones(len(points), dtype=np.bool_)
        if len(points) <= _FEW:
            return np.array([self.leaves_room(point) for point in points.tolist()], dtype=np.bool_)
        clear = ~self.hold(points)
        room, batch = np.maximum(self.value - EPSILON, 0) ** 2, max(1, _BATCH // max(self._size, 1))
        for first in range(0, len(points) if self._size else 0, batch):
            across, along = self._beside(points[first : first + batch])
            clear[first : first + batch] &= (across * across + along * along >= room).all(axis=1)
        return clear
