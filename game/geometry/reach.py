"""The cheapest paths from a few sources to any number of targets."""

import math
from typing import NamedTuple

import numpy as np

from game.geometry.ground import Going
from game.geometry.lines import Lines
from game.geometry.memory import kept
from game.geometry.network import Network
from game.geometry.points import EPSILON, Bools, Floats, Ints, Path, as_point, box_round, distances

_STRAIGHT = -1


class Routes(NamedTuple):
    """`costs` is by source (rows) and target (columns), and infinite where there is no way within the limit."""

    reach: "Reach"
    targets: Floats
    costs: Floats
    last_bend: Ints

    def path(self, source: int, target: int) -> Path:
        return (*self.reach.path_to(source, int(self.last_bend[source, target])), as_point(self.targets[target]))


class Reach:
    """Paths bend only within `radius` of a source. The network of bends is not built while straight lines will do."""

    def __init__(self, going: Going, sources: Floats, radius: float = math.inf, network: Network | None = None) -> None:
        self.going, self.sources, self._radius, self._network = going, sources, radius, network

    @kept
    def _nearby(self) -> Going:
        box = box_round(self.sources, self._radius)
        return self.going if math.isinf(self._radius) or box == self.going.box else self.going.inside(box)

    @property
    def network(self) -> Network:
        if self._network is None:
            going = self._nearby
            near = distances(going.bends.points, self.sources).min(axis=1) <= self._radius
            self._network = Network(going, going.bends.only(near))
        return self._network

    def prepare(self) -> None:
        """Does now the work that would otherwise delay the first path that has to bend."""
        _ = self._at_bends

    def _taut(self, points: Floats, apart: Floats) -> Bools:
        """Which lines from bends (rows) to these points are worth trying. Hard by a corner, all are."""
        return self.network.bends.skirted(points, apart) | (apart < 2 * self.going.radius)

    @staticmethod
    def _straight(going: Going, starts: Floats, ends: Floats, wanted: Bools) -> Floats:
        rows, columns = np.nonzero(wanted)
        costs = np.full(wanted.shape, np.inf)
        costs[rows, columns] = going.costs(Lines.between(starts.take(rows, axis=0), ends.take(columns, axis=0)))
        return costs

    @kept
    def _first_legs(self) -> Floats:
        points = self.network.bends.points
        apart = distances(points, self.sources)
        wanted = self._taut(self.sources, apart) & (apart <= self._radius)
        return self._straight(self.network.going, self.sources, points, wanted.T)

    @kept
    def _at_bends(self) -> Floats:
        return self.network.spread(self._first_legs)

    def directly(self, targets: Floats, limits: Floats) -> Floats:
        """What a straight line costs from each source (rows) to each target (columns): infinity, past its limit."""
        possible = (distances(self.sources, targets) <= limits[:, None]) & self.going.room_at(targets)
        costs = self._straight(self.going, self.sources, targets, possible)
        return np.where(costs <= limits[:, None], costs, np.inf)

    def to(self, targets: Floats, limits: Floats | float = math.inf) -> Routes:
        """`limits` is the most that a path may cost, for all sources or for each."""
        limit = np.reshape(limits, (-1, 1)) + EPSILON / 2
        apart = distances(self.sources, targets)
        possible = (apart <= limit) & self.going.room_at(targets)
        costs = self._straight(self.going, self.sources, targets, possible)
        hindered = np.flatnonzero((possible & (costs > apart + EPSILON)).any(axis=0))
        bounds = np.minimum(costs[:, hindered], limit)
        if len(hindered) and self._network is None and np.isfinite(bounds).all():
            return self.only_for(targets[hindered], bounds.max(axis=1))._bent(targets, costs, hindered, limit)
        return self._bent(targets, costs, hindered, limit)

    def only_for(self, targets: Floats, longest: Floats) -> "Reach":
        """With just those bends that lie on some way to a target no longer than the `longest` for its source."""
        going = self._nearby
        points = going.bends.points
        out, onward = distances(points, self.sources), distances(points, targets)
        useful = (out - longest).min(axis=1) + onward.min(axis=1) <= 0
        bends = going.bends.only(useful & (out.min(axis=1) <= self._radius))
        return Reach(self.going, self.sources, self._radius, Network(going, bends))

    def _bent(self, targets: Floats, costs: Floats, hindered: Ints, limit: Floats) -> Routes:
        """Betters the straight `costs` of the targets that are hindered."""
        last_bend = np.full(costs.shape, _STRAIGHT)
        if len(hindered) and (bends := len(self.network.bends.points)):
            for some in np.array_split(hindered, 1 + len(hindered) * bends * len(self.sources) // 500_000):
                ends, straight = targets[some], costs[:, some]
                apart = distances(self.network.bends.points, ends)
                hopeful = self._at_bends[:, :, None] + apart < np.minimum(straight - EPSILON, limit)[:, None]
                wanted = hopeful.any(axis=0) & self._taut(ends, apart)
                totals = self._at_bends[:, :, None] + self._straight(
                    self.going, self.network.bends.points, ends, wanted
                )
                best = totals.min(axis=1)
                better = best < straight - EPSILON
                costs[:, some] = np.where(better, best, straight)
                last_bend[:, some] = np.where(better, totals.argmin(axis=1), _STRAIGHT)
        costs[costs > limit] = np.inf
        return Routes(self, targets, costs, last_bend)

    def path_to(self, source: int, bend: int) -> Path:
        points = []
        while bend != _STRAIGHT:
            points.append(as_point(self.network.bends.points[bend]))
            costs = self._at_bends[source]
            bend = _STRAIGHT if costs[bend] >= self._first_legs[source, bend] else self.network.before(bend, costs)
        return (as_point(self.sources[source]), *reversed(points))
