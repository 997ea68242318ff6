"""Outlines as flat arrays, so that thousands of straight lines can be tested against them at once."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon

from game.geometry.lines import Lines
from game.geometry.points import EPSILON, Bools, Box, Floats, Ints, Path

# Outlines are drawn in by a hair, so that a line along an edge or through a corner is outside.
_HAIR = 1e-8
# Lines are tested in batches that fit the processor's cache.
_BATCH = 30_000
# The rows of a table of points: x, y and 1, then what each point carries.
_STARTS_EDGE, _AREA, _VALUE, _BOX = 3, 4, 5, slice(6, 10)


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
def _table(polygon: Polygon) -> Floats:
    tables = []
    for ring in ring_points(polygon):
        leaving = outward_normals(ring)
        arriving = np.roll(leaving, 1, axis=0)
        ring = ring - _HAIR * (leaving + arriving) / np.maximum(1 + (leaving * arriving).sum(axis=1), 0.01)[:, None]
        table = np.ones((10, len(ring) + 1))
        table[:2, :-1], table[:2, -1], table[_STARTS_EDGE, -1] = ring.T, ring[0], 0
        table[_BOX] = np.concatenate((ring.min(axis=0), -ring.max(axis=0)))[:, None]
        tables.append(table)
    return np.concatenate(tables, axis=1)


class Rings:
    """Closed rings, one after another. Each repeats its first point, and a ring of one point stands for a disc.

    Every point carries the number of its area, the box round its ring, and a value whose meaning is the caller's.
    """

    def __init__(self, table: Floats) -> None:
        self._table, self._size = table, int(table.shape[1])
        self.points, self.value = table[:2].T, table[_VALUE]

    def __len__(self) -> int:
        return self._size

    @classmethod
    def of(cls, polygons: Sequence[Polygon], value: float = 1.0) -> "Rings":
        tables = [_table(polygon) for polygon in polygons]
        table = np.concatenate([np.empty((10, 0)), *tables], axis=1)
        table[_AREA], table[_VALUE] = np.repeat(np.arange(len(tables)), [each.shape[1] for each in tables]), value
        return cls(table)

    @classmethod
    def discs(cls, centres: Floats, value: Floats) -> "Rings":
        table = np.zeros((10, len(centres)))
        table[:2], table[2], table[_VALUE], table[6:8], table[8:] = centres.T, 1, value, centres.T, -centres.T
        return cls(table)

    def __add__(self, other: "Rings") -> "Rings":
        return Rings(np.concatenate((self._table, other._table), axis=1))

    @cached_property
    def starts_edge(self) -> Bools:
        return np.array(self._table[_STARTS_EDGE], dtype=np.bool_)

    @cached_property
    def area(self) -> Ints:
        return np.array(self._table[_AREA], dtype=np.intp)

    @cached_property
    def areas(self) -> int:
        return int(self.area.max(initial=-1)) + 1

    def near(self, box: Box) -> "Rings":
        """The rings that could meet a line which stays in the box."""
        if not self._size:
            return self
        left, top, right, bottom = self._table[_BOX]
        kept = ((left <= box[2]) & (top <= box[3]) & (right <= -box[0]) & (bottom <= -box[1])).nonzero()[0]
        return self if len(kept) == self._size else Rings(self._table.take(kept, axis=1))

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

    def areas_on(self, paths: Sequence[Path]) -> Bools:
        """Whether each path (rows) passes through each area (columns)."""
        legs, owner = Lines.along(paths)
        found = self.crossings(legs)
        return self._by_area(found, self._metres(legs, found), owner[found.line], len(paths))

    def areas_holding(self, points: Floats) -> Bools:
        """Whether each point (rows) is inside each area (columns)."""
        found = self.crossings(Lines.rays(points))
        return self._by_area(found, found.sign * (found.at > 0), found.line, len(points))

    def entries(self, paths: Sequence[Path]) -> list[list[tuple[float, int]]]:
        """For each path, the metres along it at which it goes into an area, and that area, in order."""
        legs, owner = Lines.along(paths)
        found = self.crossings(legs)
        going_in = ((found.sign < 0) & (found.at >= 0) & (found.at < legs.lengths[found.line])).nonzero()[0]
        entries: list[list[tuple[float, int]]] = [[] for _ in paths]
        for index in going_in:
            leg = found.line[index]
            before = legs.lengths[np.searchsorted(owner, owner[leg]) : leg].sum()
            entries[owner[leg]].append((float(before + found.at[index]), int(self.area[found.edge[index]])))
        return [sorted(each) for each in entries]

    def hold(self, points: Floats) -> Bools:
        """Whether each point is inside any area."""
        if not self._size:
            return np.zeros(len(points), dtype=np.bool_)
        found = self.crossings(Lines.rays(points))
        return np.bincount(found.line, found.sign * (found.at > 0), len(points)) > 0

    def obstruct(self, lines: Lines) -> Bools:
        """Whether each line crosses an edge, or passes a point at less than that point's value.

        That is an exact sweep of a disc, provided that the disc has room at both ends.
        """
        blocked = np.zeros(len(lines.lengths), dtype=np.bool_)
        room = self.value - EPSILON
        for first, sideways, ahead in self._framed(lines) if self._size else ():
            found = self._crossed(first, sideways, ahead)
            blocked[found.line[(found.at > 0) & (found.at < lines.lengths[found.line])]] = True
            close = (np.abs(sideways) < room).ravel().nonzero()[0]
            line, at = close // self._size + first, ahead.ravel()[close]
            blocked[line[(at > 0) & (at < lines.lengths[line])]] = True
        return blocked

    @cached_property
    def _edges(self) -> Floats:
        """What turns a point into its offset from each edge: across it, and along it from its middle."""
        ends = np.where(self.starts_edge[:, None], np.roll(self.points, -1, axis=0), self.points)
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
        clear = ~self.hold(points)
        room, batch = np.maximum(self.value - EPSILON, 0) ** 2, max(1, _BATCH // max(self._size, 1))
        for first in range(0, len(points) if self._size else 0, batch):
            across, along = self._beside(points[first : first + batch])
            clear[first : first + batch] &= (across * across + along * along >= room).all(axis=1)
        return clear
