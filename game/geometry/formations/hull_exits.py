"""Paths from the edge of a hull or a building to the ground about it, for passengers who get out."""

import math
from abc import ABC, abstractmethod

import numpy as np

from game.cache import cached_property
from game.geometry.formations.enclosures import Enclosure
from game.geometry.paths.ground import MovementCosts
from game.geometry.paths.pathfinder import Pathfinder
from game.geometry.shapes.points import EPSILON, Bools, Floats, Path, as_point, first_minimum


class Entrances(ABC):
    """The ways to spots for a round base that may start anywhere along a line, and go at most `most` metres."""

    def __init__(self, movement_costs: MovementCosts, most: float) -> None:
        self._movement_costs, self._most = movement_costs, most

    @abstractmethod
    def _starts(self) -> Floats:
        """Places all along the line."""

    @abstractmethod
    def _nearest(self, spots: Floats) -> Floats:
        """The nearest place on the line to each spot."""

    def _usable(self, starts: Floats) -> Bools:
        return self._movement_costs.room_at(starts)

    @cached_property
    def doors(self) -> Floats:
        """The places on the line that have room for the base."""
        starts = self._starts()
        return np.asarray(starts[self._usable(starts)])

    @cached_property
    def _reach(self) -> Pathfinder:
        return Pathfinder(self._movement_costs, self.doors, self._most)

    def _straight(self, spots: Floats) -> tuple[Floats, Floats]:
        """The nearest place on the line for each spot, and what the line from there costs."""
        movement_costs, costs = self._movement_costs, np.full(len(spots), np.inf)
        starts = self._nearest(spots)
        if (possible := self._usable(starts) & movement_costs.room_at(spots)).any():
            costs[possible] = movement_costs.costs(starts[possible], spots[possible])
        return starts, costs

    def costs(self, spots: Floats, enough: float) -> Floats:
        """The cost of getting to each spot, or infinity.

        A straight line that costs at most `enough` is not bettered.
        """
        starts, costs = self._straight(spots)
        if len(self.doors) and (hindered := (costs > enough) & (np.hypot(*(spots - starts).T) <= self._most)).any():
            costs[hindered] = np.minimum(costs[hindered], self._reach.to(spots[hindered], self._most).costs.min(axis=0))
        return costs

    def paths(self, spots: Floats) -> list[Path | None]:
        """The cheapest path to each spot, or None if there is none."""
        starts, costs = self._straight(spots)
        found: list[Path | None] = [
            (as_point(start), as_point(spot)) if math.isfinite(cost) else None
            for start, spot, cost in zip(starts, spots, costs.tolist(), strict=True)
        ]
        if len(self.doors) and len(hindered := np.flatnonzero(costs > np.hypot(*(spots - starts).T) + EPSILON)):
            routes = self._reach.to(spots[hindered], self._most)
            for column, index in enumerate(hindered.tolist()):
                door = first_minimum(routes.costs[:, column])
                if routes.costs[door, column] < costs[index] - EPSILON:
                    found[index] = routes.path(door, column)
        return found


class HullExits(Entrances):
    """The ways out of a hull or a building, for a base that starts against it."""

    def __init__(self, movement_costs: MovementCosts, hull: Enclosure, most: float) -> None:
        super().__init__(movement_costs, most)
        self._hull = hull

    def _starts(self) -> Floats:
        return self._hull.ring(self._movement_costs.radius, self._movement_costs.radius)

    def _nearest(self, spots: Floats) -> Floats:
        return self._hull.touching(spots, self._movement_costs.radius)
