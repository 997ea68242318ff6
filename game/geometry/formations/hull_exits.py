"""Paths from the edge of a hull to the ground about it, for passengers who get out."""

import math

import numpy as np
import shapely

from game.cache import cached_property
from game.geometry.formations.contact_paths import touching_points
from game.geometry.paths.ground import MovementCosts
from game.geometry.paths.pathfinder import Pathfinder
from game.geometry.shapes.bodies import Body, shape_of
from game.geometry.shapes.points import EPSILON, Floats, Path, as_array, as_point, bounds_of_array, first_minimum


def points_round_hull(hull: Body, metres: float, spacing: float) -> Floats:
    """Points all round the hull, `metres` from its edge and at most `spacing` apart."""
    return touching_points(hull, shapely.get_coordinates(shape_of(hull, metres).segmentize(spacing))[:-1], metres)


class HullExits:
    """The cheapest paths for a round base that starts anywhere against the hull, and pays no more than `most`."""

    def __init__(self, movement_costs: MovementCosts, hull: Body, most: float) -> None:
        self._hull, self._most = hull, most
        self._movement_costs = movement_costs.inside(
            bounds_of_array(as_array(hull.corners), most + movement_costs.radius + hull.extent)
        )

    @cached_property
    def doors(self) -> Floats:
        """The places against the hull that have room for the base."""
        ring = points_round_hull(self._hull, self._movement_costs.radius, self._movement_costs.radius)
        return np.asarray(ring[self._movement_costs.room_at(ring)])

    @cached_property
    def _reach(self) -> Pathfinder:
        return Pathfinder(self._movement_costs, self.doors, self._most)

    def _straight(self, spots: Floats) -> tuple[Floats, Floats]:
        """The nearest place against the hull for each spot, and what the line from there costs."""
        movement_costs, costs = self._movement_costs, np.full(len(spots), np.inf)
        starts = touching_points(self._hull, spots, movement_costs.radius)
        if (possible := movement_costs.room_at(starts) & movement_costs.room_at(spots)).any():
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
