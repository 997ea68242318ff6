"""The straight lines between bends, with their costs, and the cheapest ways along them."""

import math
from collections.abc import Iterator

import numpy as np

from game.geometry.corners import Bends
from game.geometry.ground import Going
from game.geometry.lines import Lines
from game.geometry.points import EPSILON, Floats, Ints, box_round, distances

# Each bend is joined to about this many of its nearest, so that a huge table costs in proportion to its size.
_NEIGHBOURS = 900


class Network:
    def __init__(self, going: Going, bends: Bends) -> None:
        self.going = going
        self._span = math.inf
        if len(bends.points) > _NEIGHBOURS:
            bends = self._with_stepping_stones(bends)
        self.bends = bends
        empty = np.empty(0, dtype=np.intp)
        low, high, cost = map(np.concatenate, zip((empty, empty, np.empty(0)), *self._links(), strict=True))
        ends = np.concatenate((high, low))
        order = np.argsort(ends, kind="stable")
        self._start, self._cost = np.concatenate((low, high))[order], np.concatenate((cost, cost))[order]
        self._bounds = np.searchsorted(ends[order], np.arange(len(bends.points) + 1))
        self._linked = np.flatnonzero(np.diff(self._bounds))

    def _with_stepping_stones(self, bends: Bends) -> Bends:
        """Limits the length of a link, and adds points so that open ground can still be crossed."""
        left, top, right, bottom = box_round(bends.points)
        self._span = 2 * math.sqrt((right - left + 1) * (bottom - top + 1) * _NEIGHBOURS / len(bends.points) / math.pi)
        x, y = np.meshgrid(np.arange(left, right, self._span / 6), np.arange(top, bottom, self._span / 6))
        stones = np.column_stack((x.ravel(), y.ravel()))
        return Bends.join([bends, Bends.free(stones[self.going.room_at(stones)])])

    def _links(self) -> Iterator[tuple[Ints, Ints, Floats]]:
        points = self.bends.points
        cells = np.floor(points * (3 / self._span)) @ (1.0, 1e6)
        for cell in np.unique(cells):
            own = np.flatnonzero(cells == cell)
            box = box_round(points[own], self._span)
            near = np.flatnonzero(((points >= box[:2]) & (points <= box[2:])).all(axis=1) & (cells >= cell))
            ours, theirs = self.bends.only(own), self.bends.only(near)
            apart = distances(ours.points, theirs.points)
            wanted = ours.linked(theirs, apart)
            wanted &= ((own[:, None] < near) | (cells[near] > cell)) & (apart > EPSILON) & (apart <= self._span)
            rows, columns = np.nonzero(wanted)
            going = self.going if math.isinf(self._span) else self.going.inside(box)
            cost = going.costs(Lines.between(ours.points[rows], theirs.points[columns]))
            open_ = np.isfinite(cost)
            yield own[rows[open_]], near[columns[open_]], cost[open_]

    def spread(self, costs: Floats) -> Floats:
        """Given the cost of going straight to each bend (columns) from each source (rows), the cheapest by any way."""
        costs = costs.copy()
        while len(self._linked):
            offers = np.minimum.reduceat(
                costs.take(self._start, axis=1) + self._cost, self._bounds[self._linked], axis=1
            )
            held = costs[:, self._linked]
            better = offers < held - EPSILON
            if not better.any():
                break
            costs[:, self._linked] = np.where(better, offers, held)
        return costs

    def before(self, bend: int, costs: Floats) -> int:
        """The bend from which the cheapest way arrives at this one."""
        links = slice(self._bounds[bend], self._bounds[bend + 1])
        starts = self._start[links]
        return int(starts[np.argmin(costs[starts] + self._cost[links])])
