"""The points at which a cheapest path may bend: round obstacles, and on the edges of slow ground."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from shapely import Polygon

from game.geometry.shapes.bodies import Body
from game.geometry.shapes.lines import Lines
from game.geometry.shapes.outline_arrays import OutlineArrays, outward_normals, ring_points
from game.geometry.shapes.points import EPSILON, Bools, Floats, Ints, distances, heading, rotated


class Bends(NamedTuple):
    """Points at which a path may bend.

    Each has the outward normal of the outline that it is on, and `slant`, the sine of half the outline's turn there.
    `fords` marks the points on the edge of slow ground, which a path may enter. The rest are beside obstacles.
    """

    points: Floats
    normals: Floats
    slant: Floats
    fords: Bools

    @classmethod
    def free(cls, points: Floats) -> "Bends":
        """Bends that a path may leave in any direction."""
        return cls.skirting(points, np.zeros_like(points), np.ones(len(points)))

    @classmethod
    def skirting(cls, points: Floats, normals: Floats, slant: Floats) -> "Bends":
        return cls(points, normals, slant, np.zeros(len(points), dtype=np.bool_))

    @classmethod
    def join(cls, parts: Sequence["Bends"]) -> "Bends":
        return cls(*map(np.concatenate, zip(_NONE, *parts, strict=True)))

    def only(self, kept: Bools | Ints) -> "Bends":
        rows = kept.nonzero()[0] if kept.dtype == np.bool_ else kept
        return Bends(
            self.points.take(rows, axis=0), self.normals.take(rows, axis=0), self.slant[rows], self.fords[rows]
        )

    def _outward(self, others: Floats) -> Floats:
        outward: Floats = self.normals @ others.T - (self.normals * self.points).sum(axis=1)[:, None]
        return outward

    def skirted(self, others: Floats, apart: Floats) -> Bools:
        """Whether a line from each bend (rows) to each other point (columns), `apart` metres off, can be taut.

        A taut path only grazes an obstacle.
        """
        taut: Bools = np.abs(self._outward(others)) <= apart * np.maximum(self.slant, self.fords)[:, None] + 1e-4
        return taut

    def linked(self, others: "Bends", apart: Floats) -> Bools:
        """Whether a cheapest path could go straight from each of these bends (rows) to each of the others.

        A line that enters slow ground at one end and arrives from open ground at the other cannot: it would bend
        between.
        """
        ours, theirs = self._ways(others.points, apart), others._ways(self.points, apart.T).T
        fits: Bools = ours * theirs >= 0
        return fits

    def _ways(self, others: Floats, apart: Floats) -> Floats:
        """For each line: 1 if it leaves slow ground's edge outward, -1 if inward, NaN if it cannot be taut, or 0."""
        outward = self._outward(others)
        clear = np.abs(outward) > apart * self.slant[:, None] + 1e-4
        return np.where(clear, np.sign(outward) * np.where(self.fords, 1.0, np.nan)[:, None], 0.0)


_NONE = Bends.free(np.empty((0, 2)))


def _arc(centre: Floats, radius: float | Floats, tangents: Floats) -> Bends:
    """The corners of a polygon whose sides touch a circle at these angles, so that it never cuts inside."""
    half, middle = np.diff(tangents) / 2, (tangents[:-1] + tangents[1:]) / 2
    normals = np.column_stack((np.cos(middle), np.sin(middle)))
    return Bends.skirting(centre + normals * (radius / np.cos(half))[:, None], normals, np.sin(half))


def bends_round_polygons(polygons: Sequence[Polygon], radius: float, turn: float, walls: OutlineArrays) -> Bends:
    """Bends `radius` out from every convex corner, at most `turn` radians apart, that fit narrow gaps to `walls`."""
    widest_pinch = 2 * radius / math.cos(turn / 2) + EPSILON
    parts = []
    for ring in (ring for polygon in polygons for ring in ring_points(polygon)):
        leaving = np.arctan2(*outward_normals(ring).T[::-1])
        arriving = np.roll(leaving, 1)
        sweeps = (leaving - arriving) % math.tau
        for index in np.flatnonzero((sweeps > 1e-9) & (sweeps < math.pi + 1e-9)):
            corner, start, sweep = ring[index], arriving[index], sweeps[index]
            tangents = np.linspace(0, sweep, math.ceil(sweep / turn - 1e-9) + 1)
            # A side that faces squarely across a narrow gap takes none of its width.
            near = walls.near((*(corner - widest_pinch), *(corner + widest_pinch)))
            dx, dy = (step[:, 0] for step in near.offsets(corner[None]))
            width = np.hypot(dx, dy)
            across = (np.arctan2(-dy, -dx) - start) % math.tau
            across = across[(width >= 2 * radius - EPSILON) & (width <= widest_pinch) & (across < sweep)]
            parts.append(_arc(corner, radius, start + np.union1d(tangents, across)))
    return Bends.join(parts)


_CIRCLE = _arc(np.zeros(2), 1.0, np.linspace(0, math.tau, 13))


def bends_round_discs(bodies: Sequence[Body], radius: float) -> Bends:
    """Bends round each round base. They start from its front, so that turning the whole table changes nothing."""
    rows = np.array([(*body.at, *heading(body.facing), body.base.radius + radius) for body in bodies]).reshape(-1, 1, 5)
    normals = rotated(_CIRCLE.normals, rows[:, 0, 2:4])
    points = rows[..., :2] + normals * (rows[..., 4:] * math.hypot(*_CIRCLE.points[0]))
    rings = Bends.skirting(points.reshape(-1, 2), normals.reshape(-1, 2), np.tile(_CIRCLE.slant, len(bodies)))
    gates = _between_discs(rows[:, 0, :2], rows[:, 0, 4])
    return Bends.join([rings, Bends.free(gates)]) if len(gates) else rings


def _between_discs(centres: Floats, radii: Floats) -> Floats:
    """A point before and behind each gap that is so tight that the bends round its two bases would shut it."""
    apart, least = distances(centres, centres), radii[:, None] + radii
    a, b = np.triu((apart >= least - EPSILON) & (apart <= least * math.hypot(*_CIRCLE.points[0]))).nonzero()
    across = (centres[b] - centres[a]) / apart[a, b, None]
    middles = centres[a] + across * (radii[a] + (apart - least)[a, b] / 2)[:, None]
    through = across[:, ::-1] * (1, -1) * least[a, b, None] / 4
    return np.concatenate((middles + through, middles - through))


@lru_cache(maxsize=512)
def bends_round_box(body: Body, radius: float) -> Bends:
    """Bends round the corners of a square base or a hull."""
    quarters = enumerate(body.corners, 2)
    tangents = np.radians(body.facing + np.arange(0, 91, 30))
    return Bends.join([_arc(np.array(corner), radius, tangents + turns * math.pi / 2) for turns, corner in quarters])


def bends_along_edges(polygons: Sequence[Polygon], spacing: float) -> Bends:
    """A bend at every corner, and others at most `spacing` apart on the edges between."""
    return Bends.join([bends for polygon in polygons for bends in _dotted(polygon, spacing)])


@lru_cache(maxsize=4096)
def _dotted(polygon: Polygon, spacing: float) -> list[Bends]:
    found = []
    for ring in ring_points(polygon.segmentize(spacing)):
        leaving = outward_normals(ring)
        arriving = np.roll(leaving, 1, axis=0)
        normals, slant = Lines.between(-arriving, leaving).directions, np.hypot(*(leaving - arriving).T) / 2
        found.append(Bends(ring, normals, slant, np.ones(len(ring), dtype=np.bool_)))
    return found
