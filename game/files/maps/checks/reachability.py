"""Where on the bare table a base can get to from its deployment zone, and at what cost."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.cache import cached_property
from game.files.maps.terrain_polygons import terrain_polygons
from game.geometry.paths.bend_points import Bends
from game.geometry.paths.cheapest_path import refract
from game.geometry.paths.ground import Ground, MovementCosts
from game.geometry.paths.pathfinder import Pathfinder
from game.geometry.paths.visibility_graph import VisibilityGraph
from game.geometry.shapes.areas import mitred, polygons_in
from game.geometry.shapes.points import Floats, Point, as_point, distances
from game.model.battlefield import SLOW, SOLID, Battlefield, TerrainKind

# Grown corners are drawn with straight sides, which fall this far short of the true curve.
_CHORD = 0.02
_STARTS_APART = 10.0
_STARTS_AT_ONCE = 40
_MAX_ENDS = 16
_MIN_BENDS, _MAX_BENDS = 150, 700
# Work is lines tested times corners of terrain. One search aims at the first figure, and a side stops at the second.
_USUAL_WORK, _MAX_WORK = 5e7, 1e9
_MAX_CORNERS = 6000


class TerrainTooComplex(Exception):
    """Finding the ways across this ground would take more than a few seconds."""


class WalkableArea:
    """Where a base of this radius can stand. `free` is everywhere its centre can be, and `regions` are its parts."""

    def __init__(self, field: Battlefield, radius: float, solid: Sequence[TerrainKind] = SOLID) -> None:
        self.field, self.radius, self.solid = field, radius, terrain_polygons(field, *solid)
        grown = shapely.buffer(np.array(self.solid, dtype=object), radius - _CHORD, quad_segs=12)
        walls = shapely.disjoint_subset_union_all(grown)
        self.free = shapely.box(0, 0, *field.size).buffer(_CHORD - radius) - walls
        self.regions = np.array(polygons_in(self.free), dtype=object)

    @cached_property
    def corners(self) -> int:
        return int(shapely.get_num_coordinates([*self.solid, *terrain_polygons(self.field, *SLOW)]).sum())


class ZoneReachability:
    """Where a base can go from one zone. `start` is where its centre can deploy, and `range` all that it can reach."""

    def __init__(self, walkable: WalkableArea, zone: BaseGeometry) -> None:
        self._walkable, self._radius, self._work = walkable, walkable.radius, 0.0
        self.start = mitred(zone, -walkable.radius) & walkable.free
        shapely.prepare(self.start)
        self._reached = shapely.intersects(self.start, walkable.regions)
        self.range = shapely.MultiPolygon(list(walkable.regions[self._reached]))

    def meets(self, other: "ZoneReachability") -> bool:
        """Whether there is a way from this zone to the other."""
        return bool((self._reached & other._reached).any())

    def cut_off_from(self, other: "ZoneReachability") -> BaseGeometry:
        """The part of `start` from which there is no way to the other's."""
        return self.start & shapely.MultiPolygon(list(self._walkable.regions[self._reached & ~other._reached]))

    @property
    def _ground(self) -> Ground:
        """The ground is slow to build, so only a search asks for it."""
        return self._walkable.field.ground

    @cached_property
    def _movement_costs(self) -> MovementCosts:
        return MovementCosts(self._ground, self._radius)

    def straight_to(self, goals: Sequence[Point], within: float) -> list[float | None]:
        """How far each goal is in a straight line, or None if there is no way to it."""
        return [
            self.start.distance(goal) if self.range.dwithin(goal, within + self._radius) else None
            for goal in map(shapely.Point, goals)
        ]

    def costs_to(self, goals: Sequence[Point], within: float) -> list[float | None]:
        """The cost of the cheapest way to each goal, or to as near as a base can stand. Raises TerrainTooComplex.

        It is None unless the base's edge is then `within` so many metres of the goal.
        """
        if not goals:
            return []
        if self._walkable.corners > _MAX_CORNERS:
            raise TerrainTooComplex
        clear = self.range.buffer(-2 * _CHORD)
        starts = self.start & clear
        return [None if starts.is_empty else self._cost(starts, clear, shapely.Point(goal), within) for goal in goals]

    def _cost(self, starts: BaseGeometry, clear: BaseGeometry, goal: shapely.Point, within: float) -> float | None:
        if clear.distance(goal) > within + self._radius:
            return None
        ends = _nearest_places(clear, goal)
        line = shapely.shortest_line(starts, shapely.MultiPoint(ends))
        if line.length == 0:
            return 0.0
        straight = tuple(map(as_point, shapely.get_coordinates(line)))
        best = self._ground.cost(straight) if self._movement_costs.passable([straight]) else math.inf
        if best > line.length + _CHORD:
            best = min(best, self._by_a_detour(starts, line, ends, best))
        return None if math.isinf(best) else best

    def _by_a_detour(self, starts: BaseGeometry, line: BaseGeometry, ends: Floats, to_beat: float) -> float:
        edge = shapely.multipolygons(polygons_in(starts)).boundary
        spread = shapely.get_coordinates(edge.segmentize(_STARTS_APART))
        spread = spread[distances(spread, ends).min(axis=1) <= to_beat]
        points = np.concatenate((shapely.get_coordinates(line)[:1], spread[:: 1 + len(spread) // _STARTS_AT_ONCE]))
        # Trying the short ways first keeps the work small on a large table.
        limit = min(to_beat, 1.3 * line.length + 4 * self._radius)
        while True:
            reach = Pathfinder(self._movement_costs, ends, graph=self._visibility_graph(ends, starts, limit))
            costs = reach.to(points, to_beat).costs.min(axis=0)
            cost = float(costs.min())
            if cost <= limit or limit >= min(to_beat, 2 * math.hypot(*self._ground.size)):
                break
            limit = min(cost, to_beat, 2 * limit)
        if math.isinf(cost):
            return cost
        # The starts tried so far were far apart, so look closely round the best.
        best = points[[costs.argmin()]]
        close = spread[distances(spread, best).ravel().argsort()[:_STARTS_AT_ONCE]]
        routes = reach.to(np.concatenate((best, close)), cost)
        path = routes.path(*divmod(int(routes.costs.argmin()), len(routes.targets)))
        return self._ground.cost(refract(self._movement_costs, path))

    def _visibility_graph(self, ends: Floats, starts: BaseGeometry, limit: float) -> VisibilityGraph:
        """A graph of the bends that a way within the limit could use. On very ragged slow ground, it has only some."""

        def useful(bends: Bends) -> Bends:
            onward = shapely.distance(starts, shapely.points(bends.points))
            return bends.only(distances(bends.points, ends).min(axis=1) + onward <= limit)

        bends = useful(self._movement_costs.bends)
        most = min(max(math.isqrt(int(2 * _USUAL_WORK / (1 + self._walkable.corners))), _MIN_BENDS), _MAX_BENDS)
        if (count := len(bends.points)) > most and self._ground.slow:
            round_walls = useful(self._ground.unslowed.bends(self._radius))
            bends = Bends.join([round_walls, bends.only(np.arange(count) % (1 + count // most) == 0)])
        # Few of the lines from a bend beside a wall are taut, and only those are tested.
        count, tested = len(bends.points), np.where(bends.fords, 1.0, 0.1).sum()
        self._work += tested * (min(count, _MAX_BENDS) / 2 + 2 * _STARTS_AT_ONCE) * self._walkable.corners
        if self._work > _MAX_WORK:
            raise TerrainTooComplex
        return VisibilityGraph(self._movement_costs, bends)


def _nearest_places(clear: BaseGeometry, goal: shapely.Point) -> Floats:
    """The goal, or else each of the nearest places to it: the middle of a house is as near to two of its walls."""
    if clear.intersects(goal):
        return shapely.get_coordinates(goal)
    regions = shapely.get_parts(clear.boundary & goal.buffer(clear.distance(goal) + 1))
    return shapely.get_coordinates(shapely.shortest_line(regions[:_MAX_ENDS], goal))[::2]
