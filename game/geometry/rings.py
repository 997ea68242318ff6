"""Outlines as flat arrays, so that thousands of straight lines can be tested against them at once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon

from game.geometry.points import EPSILON, Bools, Box, Floats, Ints, Path, as_array

# Outlines are drawn in by a hair, so that a line along an edge or through a corner is outside.
_HAIR = 1e-8
# Lines are tested in batches that fit the processor's cache.
_BATCH = 60_000


class Lines(NamedTuple):
    """Straight lines, by their starts, their directions as unit vectors, and their lengths."""

    starts: Floats
    directions: Floats
    lengths: Floats

    @classmethod
    def between(cls, starts: Floats, ends: Floats) -> "Lines":
        spans = ends - starts
        lengths = np.sqrt(spans[:, 0] ** 2 + spans[:, 1] ** 2)
        # A line with no length still needs a direction, to tell whether it is inside an area.
        spans[lengths == 0, 0] = 1e-300
        return cls(starts, spans / np.maximum(lengths, 1e-300)[:, None], lengths)

    @classmethod
    def along(cls, paths: Sequence[Path]) -> tuple["Lines", Ints]:
        """The legs of these paths, and the path that each belongs to."""
        starts = as_array(point for path in paths for point in path[:-1])
        ends = as_array(point for path in paths for point in path[1:])
        return cls.between(starts, ends), np.repeat(np.arange(len(paths)), [len(path) - 1 for path in paths])

    @classmethod
    def joining(cls, starts: Floats, ends: Floats) -> "Lines":
        """From every start to every end, start by start."""
        return cls.between(np.repeat(starts, len(ends), axis=0), np.tile(ends, (len(starts), 1)))


class Crossings(NamedTuple):
    """Where lines, drawn on without end, cross edges: `at` metres from their starts. `sign` is -1 going in."""

    line: Ints
    edge: Ints
    at: Floats
    sign: Floats


def ring_points(polygon: Polygon) -> Iterator[Floats]:
    """Each ring of a polygon, without its repeated point, turning so that the inside is on the positive side."""
    for ring in shapely.get_rings(shapely.orient_polygons(shapely.remove_repeated_points(polygon))):
        yield shapely.get_coordinates(ring)[:-1]


def outward_normals(ring: Floats) -> Floats:
    """Of the edge that leaves each point."""
    directions = Lines.between(ring, np.roll(ring, -1, axis=0)).directions
    return np.column_stack((directions[:, 1], -directions[:, 0]))


def _drawn_in(ring: Floats) -> Floats:
    leaving = outward_normals(ring)
    arriving = np.roll(leaving, 1, axis=0)
    mitre = (leaving + arriving) / np.maximum(1 + (leaving * arriving).sum(axis=1), 0.01)[:, None]
    inner: Floats = ring - _HAIR * mitre
    return inner


class Rings:
    """Closed rings, one after another. Each repeats its first point, and a ring of one point stands for a disc.

    Every point carries the number of its area, the box round its ring, and a value whose meaning is the caller's.
    """

    def __init__(self, points: Floats, starts_edge: Bools, area: Ints, boxes: Floats, value: Floats) -> None:
        self.points, self.starts_edge, self.area, self.boxes, self.value = points, starts_edge, area, boxes, value
        self._columns = np.ones((3, len(points)))
        self._columns[:2] = points.T

    def __len__(self) -> int:
        return len(self.points)

    @classmethod
    def of(cls, polygons: Sequence[Polygon], value: float = 1.0) -> "Rings":
        rings = [(area, _drawn_in(ring)) for area, polygon in enumerate(polygons) for ring in ring_points(polygon)]
        sizes = [len(ring) + 1 for _, ring in rings]
        points = np.concatenate([np.empty((0, 2)), *(np.vstack((ring, ring[:1])) for _, ring in rings)])
        starts_edge = np.ones(len(points), dtype=np.bool_)
        starts_edge[np.cumsum(sizes, dtype=np.intp) - 1] = False
        area = np.repeat(np.array([area for area, _ in rings], dtype=np.intp), sizes)
        boxes = np.array([(*ring.min(axis=0), *ring.max(axis=0)) for _, ring in rings]).reshape(-1, 4)
        return cls(points, starts_edge, area, np.repeat(boxes, sizes, axis=0), np.full(len(points), value))

    @classmethod
    def discs(cls, centres: Floats, value: Floats) -> "Rings":
        count = len(centres)
        return cls(centres, np.zeros(count, dtype=np.bool_), np.arange(count), np.hstack((centres, centres)), value)

    def _arrays(self) -> tuple[Floats, Bools, Ints, Floats, Floats]:
        return self.points, self.starts_edge, self.area, self.boxes, self.value

    def __add__(self, other: "Rings") -> "Rings":
        return Rings(*(np.concatenate(pair) for pair in zip(self._arrays(), other._arrays(), strict=True)))

    def near(self, box: Box) -> "Rings":
        """The rings that could meet a line which stays in the box."""
        left, top, right, bottom = self.boxes.T
        kept = np.flatnonzero((left <= box[2]) & (right >= box[0]) & (top <= box[3]) & (bottom >= box[1]))
        if len(kept) == len(self):
            return self
        return Rings(self.points[kept], self.starts_edge[kept], self.area[kept], self.boxes[kept], self.value[kept])

    def _sideways(self, lines: Lines) -> Iterator[tuple[int, Floats]]:
        """How far each point (columns) lies to the side of each line (rows), a batch of lines at a time."""
        (x, y), (dx, dy) = lines.starts.T, lines.directions.T
        rows = np.empty((len(x), 3))
        rows[:, 0], rows[:, 1], rows[:, 2] = -dy, dx, dy * x - dx * y
        batch = max(1, _BATCH // len(self))
        for first in range(0, len(rows), batch):
            yield first, rows[first : first + batch] @ self._columns

    def _ahead(self, lines: Lines, line: Ints, points: Floats) -> Floats:
        steps: Floats = (points - lines.starts.take(line, axis=0)) * lines.directions.take(line, axis=0)
        return steps[:, 0] + steps[:, 1]

    def _crossed(self, lines: Lines, first: int, sideways: Floats) -> Crossings:
        flat = sideways.ravel()
        side = flat > 0
        index = np.flatnonzero(side[:-1] != side[1:])
        line, edge = np.divmod(index, len(self))
        real = np.flatnonzero(self.starts_edge[edge])
        index, line, edge = index[real], line[real] + first, edge[real]
        before, after = flat[index], flat[index + 1]
        start, end = self.points.take(edge, axis=0), self.points.take(edge + 1, axis=0)
        met = start + (end - start) * (before / (before - after))[:, None]
        return Crossings(line, edge, self._ahead(lines, line, met), np.where(after > 0, 1.0, -1.0))

    def crossings(self, lines: Lines) -> Crossings:
        if not len(self) or not len(lines.lengths):
            return Crossings(np.empty(0, dtype=np.intp), np.empty(0, dtype=np.intp), np.empty(0), np.empty(0))
        batches = [self._crossed(lines, first, sideways) for first, sideways in self._sideways(lines)]
        return batches[0] if len(batches) == 1 else Crossings(*map(np.concatenate, zip(*batches, strict=True)))

    def _metres(self, lines: Lines, crossings: Crossings) -> Floats:
        # Each way out adds the length up to it and each way in takes it off, so only the stretches inside remain.
        return crossings.sign * np.minimum(np.maximum(crossings.at, 0), lines.lengths[crossings.line])

    def inside(self, lines: Lines) -> Floats:
        """The metres of each line that lie inside, each times its ring's value."""
        found = self.crossings(lines)
        metres = self._metres(lines, found) * self.value[found.edge]
        return np.bincount(found.line, metres, len(lines.lengths)).astype(np.float64, copy=False)

    @property
    def areas(self) -> int:
        return int(self.area.max(initial=-1)) + 1

    def _by_area(self, found: Crossings, amounts: Floats, rows: Ints, count: int) -> Bools:
        areas = self.areas
        return np.bincount(rows * areas + self.area[found.edge], amounts, count * areas).reshape(count, areas) > EPSILON

    def areas_crossed(self, lines: Lines) -> Bools:
        """Whether each line (rows) passes through each area (columns)."""
        found = self.crossings(lines)
        return self._by_area(found, self._metres(lines, found), found.line, len(lines.lengths))

    def areas_on(self, paths: Sequence[Path]) -> Bools:
        """Whether each path (rows) passes through each area (columns)."""
        legs, owner = Lines.along(paths)
        found = self.crossings(legs)
        return self._by_area(found, self._metres(legs, found), owner[found.line], len(paths))

    def areas_holding(self, points: Floats) -> Bools:
        """Whether each point (rows) is inside each area (columns)."""
        found = self.crossings(Lines.between(points, points))
        return self._by_area(found, found.sign * (found.at > 0), found.line, len(points))

    def entries(self, paths: Sequence[Path]) -> list[list[tuple[float, int]]]:
        """For each path, the metres along it at which it goes into an area, and that area, in order."""
        legs, owner = Lines.along(paths)
        found = self.crossings(legs)
        before = np.cumsum(legs.lengths) - legs.lengths
        before -= before[np.searchsorted(owner, owner)]
        going_in = np.flatnonzero((found.sign < 0) & (found.at >= 0) & (found.at < legs.lengths[found.line]))
        entries: list[list[tuple[float, int]]] = [[] for _ in paths]
        for index in going_in:
            leg = found.line[index]
            entries[owner[leg]].append((float(before[leg] + found.at[index]), int(self.area[found.edge[index]])))
        return [sorted(each) for each in entries]

    def hold(self, points: Floats) -> Bools:
        """Whether each point is inside any area."""
        found = self.crossings(Lines.between(points, points))
        return np.bincount(found.line, found.sign * (found.at > 0), len(points)) > 0

    def obstruct(self, lines: Lines) -> Bools:
        """Whether each line crosses an edge, or passes a point at less than that point's value.

        That is an exact sweep of a disc, provided that the disc has room at both ends.
        """
        blocked = np.zeros(len(lines.lengths), dtype=np.bool_)
        if not len(self):
            return blocked
        room = self.value - EPSILON
        for first, sideways in self._sideways(lines):
            found = self._crossed(lines, first, sideways)
            blocked[found.line[(found.at > 0) & (found.at < lines.lengths[found.line])]] = True
            line, point = np.divmod(np.flatnonzero(np.abs(sideways) < room), len(self))
            line += first
            ahead = self._ahead(lines, line, self.points.take(point, axis=0))
            blocked[line[(ahead > 0) & (ahead < lines.lengths[line])]] = True
        return blocked

    def offsets(self, points: Floats) -> tuple[Floats, Floats]:
        """The x and y of the shortest step to each point (rows) from each edge or disc's centre (columns)."""
        spans = np.zeros_like(self.points)
        spans[:-1] = self.points[1:] - self.points[:-1]
        sx, sy = spans.T * self.starts_edge
        dx, dy = points[:, 0, None] - self._columns[0], points[:, 1, None] - self._columns[1]
        share = np.minimum(np.maximum((dx * sx + dy * sy) / np.maximum(sx * sx + sy * sy, 1e-18), 0), 1)
        return dx - share * sx, dy - share * sy

    def leave_room(self, points: Floats) -> Bools:
        """Whether each point is outside, and at least each ring's value away from it."""
        if not len(self):
            return np.ones(len(points), dtype=np.bool_)
        clear = ~self.hold(points)
        room, batch = np.maximum(self.value - EPSILON, 0) ** 2, max(1, _BATCH // len(self))
        for first in range(0, len(points), batch):
            dx, dy = self.offsets(points[first : first + batch])
            clear[first : first + batch] &= (dx * dx + dy * dy >= room).all(axis=1)
        return clear
