"""Where on the bare table a base can get to from its deployment zone, and at what cost."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.areas import polygons_in
from game.geometry.ground import Going, Ground
from game.geometry.points import Floats, Point, as_point
from game.geometry.reach import Reach
from game.geometry.routes import refract

# Grown corners are drawn with straight sides, which fall this far short of the true curve.
_CHORD = 0.02
_STARTS_APART = 10.0
_MOST_STARTS = 400


class Access:
    """`start` is where in the zone a base's centre can be, and `range` is everywhere that it can go from there."""

    def __init__(self, ground: Ground, radius: float, zone: BaseGeometry) -> None:
        self._going = Going(ground, radius)
        self._radius = radius
        walls = shapely.union_all(shapely.buffer(np.array(ground.solid, dtype=object), radius - _CHORD, quad_segs=12))
        free = shapely.box(0, 0, *ground.size).buffer(_CHORD - radius) - walls
        self.start = zone.buffer(-radius, join_style="mitre") & free
        self.range = shapely.MultiPolygon([part for part in polygons_in(free) if part.intersects(self.start)])

    def costs_to(self, goals: Sequence[Point], within: float) -> list[float | None]:
        """To each goal, or as near as a base can stand. None unless its edge is then `within` so many metres."""
        clear = self.range.buffer(-2 * _CHORD) if goals else self.range
        starts = self.start & clear
        return [None if starts.is_empty else self._cost(starts, clear, shapely.Point(goal), within) for goal in goals]

    def _cost(self, starts: BaseGeometry, clear: BaseGeometry, goal: shapely.Point, within: float) -> float | None:
        if clear.distance(goal) > within + self._radius:
            return None
        end = _nearest(clear, goal)
        nearest = _nearest(starts, shapely.Point(end[0]))
        straight = as_point(nearest[0]), as_point(end[0])
        if (apart := math.dist(*straight)) == 0:
            return 0.0
        best = self._going.ground.cost(straight) if self._going.passable([straight]) else math.inf
        if best > apart + _CHORD:
            best = min(best, self._by_a_detour(starts, nearest, end, best))
        return None if math.isinf(best) else best

    def _by_a_detour(self, starts: BaseGeometry, nearest: Floats, end: Floats, to_beat: float) -> float:
        edge = shapely.multipolygons(polygons_in(starts)).boundary
        spread = shapely.get_coordinates(edge.segmentize(_STARTS_APART))
        points = np.concatenate((nearest, spread[:: 1 + len(spread) // _MOST_STARTS]))
        # Looking near the goal first keeps the work small on a large table.
        limit = min(to_beat, 1.3 * math.dist(nearest[0], end[0]) + 4 * self._radius)
        while True:
            routes = Reach(self._going, end, limit).to(points)
            cost = float(routes.costs.min())
            if cost <= limit or limit >= min(to_beat, math.hypot(*self._going.ground.size)):
                break
            limit = min(cost, to_beat, 2 * limit)
        if math.isinf(cost):
            return cost
        return self._going.ground.cost(refract(self._going, routes.path(0, int(routes.costs.argmin()))))


def _nearest(shape: BaseGeometry, point: shapely.Point) -> Floats:
    return shapely.get_coordinates(shapely.shortest_line(shape, point))[:1]
