"""The cheapest paths from a few sources to any number of targets."""

import math
from typing import NamedTuple

import numpy as np

from game.cache import cached_property
from game.geometry.paths.bend_points import Bends
from game.geometry.paths.ground import MovementCosts
from game.geometry.paths.visibility_graph import VisibilityGraph
from game.geometry.shapes.points import (
    EPSILON,
    Bools,
    Floats,
    Ints,
    Path,
    as_point,
    bounds_of_array,
    bounds_of_boxes,
    box_intersection,
    distances,
    expand_box,
)

_STRAIGHT = -1
# Ways from a source by a bend to a target that are weighed at once.
_MOST_WAYS = 500_000


class Routes(NamedTuple):
    """The result of a search. `costs` is by source (rows) and target (columns), and infinite where there is no way."""

    reach: "Pathfinder"
    targets: Floats
    costs: Floats
    last_bend: Ints

    def path(self, source: int, target: int) -> Path:
        return (*self.reach.path_to(source, int(self.last_bend[source, target])), as_point(self.targets[target]))


class Pathfinder:
    """Finds the cheapest paths from some sources. A path bends only within `radius` of a source.

    It tries straight lines first, and builds the visibility graph only when one is blocked or slowed.
    """

    def __init__(
        self,
        movement_costs: MovementCosts,
        sources: Floats,
        radius: float = math.inf,
        graph: VisibilityGraph | None = None,
    ) -> None:
        self.movement_costs, self.sources, self._radius, self._graph = movement_costs, sources, radius, graph

    @cached_property
    def _nearby(self) -> MovementCosts:
        box = bounds_of_array(self.sources, self._radius)
        return (
            self.movement_costs
            if box_intersection(box, self.movement_costs.box) == self.movement_costs.box
            else self.movement_costs.inside(box)
        )

    def _toward(self, targets: Floats) -> MovementCosts:
        """The costs, limited to the ground that a path to any of the targets could cross."""
        if self._nearby is self.movement_costs:
            return self.movement_costs
        box = bounds_of_boxes(self._nearby.box, box_intersection(bounds_of_array(targets), self.movement_costs.box))
        return self._nearby if box == self._nearby.box else self.movement_costs.inside(box)

    @property
    def graph(self) -> VisibilityGraph:
        if self._graph is None:
            bends = self._nearby.bends_where(lambda points: distances(self.sources, points).min(axis=0) <= self._radius)
            self._graph = VisibilityGraph(self._nearby, bends)
        return self._graph

    def prepare(self) -> None:
        """Builds the graph now, so that the first path that has to bend is not delayed."""
        _ = self._at_bends

    def _taut(self, bends: Bends, points: Floats, apart: Floats) -> Bools:
        """Which lines from bends (rows) to these points are worth trying. Very near a corner, all are."""
        return bends.skirted(points, apart) | (apart < 2 * self.movement_costs.radius)

    @staticmethod
    def _straight(movement_costs: MovementCosts, starts: Floats, ends: Floats, wanted: Bools) -> Floats:
        rows, columns = np.nonzero(wanted)
        costs = np.full(wanted.shape, np.inf)
        costs[rows, columns] = movement_costs.costs(starts.take(rows, axis=0), ends.take(columns, axis=0))
        return costs

    @cached_property
    def _first_legs(self) -> Floats:
        bends = self.graph.bends
        apart = distances(bends.points, self.sources)
        wanted = self._taut(bends, self.sources, apart) & (apart <= self._radius)
        return self._straight(self.graph.movement_costs, self.sources, bends.points, wanted.T)

    @cached_property
    def _at_bends(self) -> Floats:
        return self.graph.spread(self._first_legs)

    @staticmethod
    def _with_room(movement_costs: MovementCosts, targets: Floats, in_range: Bools) -> Bools:
        """Those pairs of a source (rows) and a target (columns) whose target has room for a base."""
        room = np.logical_or.reduce(in_range)
        room[room] = movement_costs.room_at(targets[room])
        possible: Bools = in_range & room
        return possible

    def directly(self, targets: Floats, limits: Floats) -> Floats:
        """What a straight line costs from each source (rows) to each target (columns), or infinity past its limit."""
        movement_costs = self._toward(targets)
        possible = self._with_room(movement_costs, targets, distances(self.sources, targets) <= limits[:, None])
        costs = self._straight(movement_costs, self.sources, targets, possible)
        return np.where(costs <= limits[:, None], costs, np.inf)

    def to(self, targets: Floats, limits: Floats | float = math.inf) -> Routes:
        """The cheapest routes to the targets.

        `limits` is the most that a path may cost, for all sources or for each.
        """
        limit = np.reshape(limits, (-1, 1)) + EPSILON / 2
        movement_costs, apart = self._toward(targets), distances(self.sources, targets)
        possible = self._with_room(movement_costs, targets, apart <= limit)
        costs = self._straight(movement_costs, self.sources, targets, possible)
        hindered = np.flatnonzero((possible & (costs > apart + EPSILON)).any(axis=0))
        bounds = np.minimum(costs[:, hindered], limit)
        if len(hindered) and self._graph is None and np.isfinite(bounds).all():
            narrow = self.only_for(targets[hindered], bounds.max(axis=1))
            return narrow._bent(narrow.movement_costs, targets, costs, hindered, limit)
        return self._bent(movement_costs, targets, costs, hindered, limit)

    def only_for(self, targets: Floats, longest: Floats) -> "Pathfinder":
        """A pathfinder with only the bends that could lie on a path to a target no longer than `longest`."""
        ours, theirs, half = bounds_of_array(self.sources), bounds_of_array(targets), float(longest.max()) / 2 + EPSILON
        # No such way strays farther than half its length from the point midway between its ends.
        left, top, right, bottom = ((a + b) / 2 for a, b in zip(ours, theirs, strict=True))
        box = box_intersection(expand_box((left, top, right, bottom), half), self._nearby.box)
        movement_costs = self.movement_costs.inside(bounds_of_boxes(box, ours, theirs))

        def useful(points: Floats) -> Bools:
            out, onward = distances(self.sources, points), distances(targets, points)
            spare = (longest[:, None] - out).max(axis=0)
            on_a_way: Bools = (onward.min(axis=0) <= spare) & (out.min(axis=0) <= self._radius)
            return on_a_way

        return Pathfinder(
            movement_costs,
            self.sources,
            self._radius,
            VisibilityGraph(movement_costs, movement_costs.bends_where(useful)),
        )

    def _bent(
        self, movement_costs: MovementCosts, targets: Floats, costs: Floats, hindered: Ints, limit: Floats
    ) -> Routes:
        """Replaces the straight `costs` of the hindered targets wherever a bent path is cheaper."""
        last_bend = np.full(costs.shape, _STRAIGHT)
        if len(hindered) and len(live := np.flatnonzero((self._at_bends < limit).any(axis=0))):
            batch = 1 + _MOST_WAYS // (len(live) * len(self.sources))
            for some in (hindered[first : first + batch] for first in range(0, len(hindered), batch)):
                straight = costs.take(some, axis=1)
                ends, bends, totals = self._last_legs(movement_costs, live, targets.take(some, axis=0), straight, limit)
                if not len(ends):
                    continue
                counts = np.bincount(ends)
                reached = counts.nonzero()[0]
                some, straight, counts = some[reached], straight.take(reached, axis=1), counts[reached]
                firsts = counts.cumsum() - counts
                best = np.minimum.reduceat(totals, firsts, axis=1)
                winners = np.where(totals == best.repeat(counts, axis=1), bends, live[-1])
                better = best < straight - EPSILON
                costs[:, some] = np.where(better, best, straight)
                last_bend[:, some] = np.where(better, np.minimum.reduceat(winners, firsts, axis=1), _STRAIGHT)
        costs[costs > limit] = np.inf
        return Routes(self, targets, costs, last_bend)

    def _last_legs(
        self, movement_costs: MovementCosts, live: Ints, targets: Floats, straight: Floats, limit: Floats
    ) -> tuple[Ints, Ints, Floats]:
        """The lines from `live` bends that could better a `straight` cost, in the order of their targets.

        Each has its target, its bend, and what the whole way by it costs each source (rows).
        """
        bends, at_bends = self.graph.bends.only(live), self._at_bends.take(live, axis=1)
        apart = distances(bends.points, targets)
        bounds = np.minimum(straight - EPSILON, limit)
        likely = (at_bends.min(axis=0)[:, None] + apart < bounds.max(axis=0)) & self._taut(bends, targets, apart)
        ends, starts = likely.T.nonzero()
        hopeful = (at_bends.take(starts, axis=1) + apart[starts, ends] < bounds.take(ends, axis=1)).any(axis=0)
        ends, starts = ends[hopeful], starts[hopeful]
        legs = movement_costs.costs(bends.points.take(starts, axis=0), targets.take(ends, axis=0))
        return ends, live.take(starts), at_bends.take(starts, axis=1) + legs

    def path_to(self, source: int, bend: int) -> Path:
        points = []
        while bend != _STRAIGHT:
            points.append(as_point(self.graph.bends.points[bend]))
            costs = self._at_bends[source]
            bend = _STRAIGHT if costs[bend] >= self._first_legs[source, bend] else self.graph.before(bend, costs)
        return (as_point(self.sources[source]), *reversed(points))
