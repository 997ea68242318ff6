"""The points at which a cheapest path may bend: round obstacles, and on the edges of slow ground."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from shapely import Polygon

from game.geometry.points import EPSILON, Bools, Floats, Ints
from game.geometry.rings import Rings, outward_normals, ring_points


class Bends(NamedTuple):
    """A taut path only skirts an obstacle: the sine of its angle to the obstacle's side is at most `slant`."""

    points: Floats
    normals: Floats
    slant: Floats

    @classmethod
    def free(cls, points: Floats) -> "Bends":
        """Points that a path may leave in any direction."""
        return cls(points, np.zeros_like(points), np.ones(len(points)))

    @classmethod
    def join(cls, parts: Sequence["Bends"]) -> "Bends":
        return cls(*map(np.concatenate, zip(cls.free(np.empty((0, 2))), *parts, strict=True)))

    def only(self, kept: Bools | Ints) -> "Bends":
        return Bends(self.points[kept], self.normals[kept], self.slant[kept])

    def skirted(self, others: Floats, apart: Floats) -> Bools:
        """Whether a line from each bend (rows) to each other point (columns), `apart` metres off, can be taut."""
        outward = np.abs(self.normals @ others.T - (self.normals * self.points).sum(axis=1)[:, None])
        taut: Bools = outward <= apart * self.slant[:, None] + 1e-4
        return taut


def _arc(centre: Floats, radius: float | Floats, tangents: Floats) -> Bends:
    """The corners of a polygon whose sides touch a circle at these angles, so that it never cuts inside."""
    half, middle = np.diff(tangents) / 2, (tangents[:-1] + tangents[1:]) / 2
    normals = np.column_stack((np.cos(middle), np.sin(middle)))
    return Bends(centre + normals * (radius / np.cos(half))[:, None], normals, np.sin(half))


def round_polygons(polygons: Sequence[Polygon], radius: float, turn: float, walls: Rings) -> Bends:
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
            dx, dy = (step[0] for step in near.offsets(corner[None]))
            width = np.hypot(dx, dy)
            across = (np.arctan2(-dy, -dx) - start) % math.tau
            across = across[(width >= 2 * radius - EPSILON) & (width <= widest_pinch) & (across < sweep)]
            parts.append(_arc(corner, radius, start + np.union1d(tangents, across)))
    return Bends.join(parts)


def round_discs(centres: Floats, radii: Floats, turn: float) -> Bends:
    unit = _arc(np.zeros(2), 1.0, np.linspace(0, math.tau, math.ceil(math.tau / turn - 1e-9) + 1))
    points = (centres[:, None] + radii[:, None, None] * unit.points).reshape(-1, 2)
    return Bends(points, np.tile(unit.normals, (len(centres), 1)), np.tile(unit.slant, len(centres)))


def along_edges(polygons: Sequence[Polygon], spacing: float) -> Bends:
    """Every corner, and points at most `spacing` apart on the edges between them."""
    rings = [ring for polygon in polygons for ring in ring_points(polygon.segmentize(spacing))]
    return Bends.join([Bends.free(ring) for ring in rings])
