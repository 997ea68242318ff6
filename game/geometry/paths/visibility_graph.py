"""The graph of straight lines between bends, which cheapest paths follow."""

import math
from collections.abc import Iterator

import numpy as np

from game.geometry.paths.bend_points import Bends
from game.geometry.paths.ground import MovementCosts
from game.geometry.shapes.points import EPSILON, Bools, Floats, Ints, bounds_of_array, distances

# Each bend is joined to about this many of its nearest, so that a huge table costs in proportion to its size.
_NEIGHBOURS = 900


class VisibilityGraph:
    """Joins each bend to those that it has a clear, taut line to, and finds the cheapest ways along those links."""

    def __init__(self, movement_costs: MovementCosts, bends: Bends) -> None:
        self.movement_costs = movement_costs
        self._span = math.inf
        if len(bends.points) > _NEIGHBOURS:
            bends = self._with_stepping_stones(bends)
        self.bends = bends
        low, high, cost = self._links()
        ends = np.concatenate((high, low))
        order = ends.argsort(kind="stable")
        self._start, self._cost = np.concatenate((low, high))[order], np.concatenate((cost, cost))[order]
        self._bounds = ends[order].searchsorted(np.arange(len(bends.points) + 1))
        self._linked = (self._bounds[1:] > self._bounds[:-1]).nonzero()[0]

    def _with_stepping_stones(self, bends: Bends) -> Bends:
        """Limits the length of a link, and adds points so that open ground can still be crossed."""
        left, top, right, bottom = bounds_of_array(bends.points)
        self._span = 2 * math.sqrt((right - left + 1) * (bottom - top + 1) * _NEIGHBOURS / len(bends.points) / math.pi)
        x, y = np.meshgrid(np.arange(left, right, self._span / 6), np.arange(top, bottom, self._span / 6))
        stones = np.column_stack((x.ravel(), y.ravel()))
        return Bends.join([bends, Bends.free(stones[self.movement_costs.room_at(stones)])])

    def _links(self) -> tuple[Ints, Ints, Floats]:
        """The two ends of each link, and its cost."""
        if math.isinf(self._span):
            every = np.arange(len(self.bends.points))
            return self._joined(self.movement_costs, every, every, every[:, None] < every)
        low, high, cost = map(np.concatenate, zip(*self._links_by_cell(), strict=True))
        return low, high, cost

    def _links_by_cell(self) -> Iterator[tuple[Ints, Ints, Floats]]:
        points = self.bends.points
        cells = np.floor(points * (3 / self._span)) @ (1.0, 1e6)
        for cell in np.unique(cells):
            own = np.flatnonzero(cells == cell)
            box = bounds_of_array(points[own], self._span)
            near = np.flatnonzero(((points >= box[:2]) & (points <= box[2:])).all(axis=1) & (cells >= cell))
            yield self._joined(self.movement_costs.inside(box), own, near, (own[:, None] < near) | (cells[near] > cell))

    def _joined(self, movement_costs: MovementCosts, own: Ints, near: Ints, pairs: Bools) -> tuple[Ints, Ints, Floats]:
        ours, theirs = self.bends.only(own), self.bends.only(near)
        apart = distances(ours.points, theirs.points)
        wanted = ours.linked(theirs, apart) & pairs & (apart > EPSILON) & (apart <= self._span)
        rows, columns = np.nonzero(wanted)
        cost = movement_costs.costs(ours.points.take(rows, axis=0), theirs.points.take(columns, axis=0))
        open_ = np.isfinite(cost)
        return own[rows[open_]], near[columns[open_]], cost[open_]

    def spread(self, costs: Floats) -> Floats:
        """The cheapest cost of each bend (columns) from each source (rows), given the cost of going straight there."""
        costs, firsts = costs.copy(), self._bounds[self._linked]
        held = costs.take(self._linked, axis=1)
        while len(firsts):
            offers = np.minimum.reduceat(costs.take(self._start, axis=1) + self._cost, firsts, axis=1)
            if not np.count_nonzero(better := offers < held - EPSILON):
                break
            costs[:, self._linked] = held = np.where(better, offers, held)
        return costs

    def before(self, bend: int, costs: Floats) -> int:
        """The bend from which the cheapest way arrives at this one."""
        links = slice(self._bounds[bend], self._bounds[bend + 1])
        starts = self._start[links]
        return int(starts[np.argmin(costs[starts] + self._cost[links])])
