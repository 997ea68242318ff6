"""The ways between the edge of a hull and the ground about it."""

import math

import numpy as np
import shapely

from game.geometry.bodies import Body
from game.geometry.contact import against
from game.geometry.ground import Going
from game.geometry.memory import kept
from game.geometry.outline import shape_of
from game.geometry.points import EPSILON, Floats, Path, as_array, as_point, box_round, first_least
from game.geometry.reach import Reach


def ring_round_hull(hull: Body, metres: float, spacing: float) -> Floats:
    """Points all round the hull, so far from its edge."""
    return against(hull, shapely.get_coordinates(shape_of(hull, metres).segmentize(spacing))[:-1], metres)


class WaysOut:
    """The cheapest paths for a round base that starts anywhere against the hull, and pays no more than `most`."""

    def __init__(self, going: Going, hull: Body, most: float) -> None:
        self._hull, self._most = hull, most
        self._going = going.inside(box_round(as_array(hull.corners), most + going.radius + hull.extent))

    @kept
    def doors(self) -> Floats:
        """Places against the hull that have room for the base."""
        ring = ring_round_hull(self._hull, self._going.radius, self._going.radius)
        return np.asarray(ring[self._going.room_at(ring)])

    @kept
    def _reach(self) -> Reach:
        return Reach(self._going, self.doors, self._most)

    def _straight(self, spots: Floats) -> tuple[Floats, Floats]:
        """The nearest place against the hull for each spot, and what the line from there costs."""
        going, costs = self._going, np.full(len(spots), np.inf)
        starts = against(self._hull, spots, going.radius)
        if (possible := going.room_at(starts) & going.room_at(spots)).any():
            costs[possible] = going.costs(starts[possible], spots[possible])
        return starts, costs

    def costs(self, spots: Floats, enough: float) -> Floats:
        """Infinity where there is no way. It looks for nothing cheaper than a straight line that costs `enough`."""
        starts, costs = self._straight(spots)
        if len(self.doors) and (hindered := (costs > enough) & (np.hypot(*(spots - starts).T) <= self._most)).any():
            costs[hindered] = np.minimum(costs[hindered], self._reach.to(spots[hindered], self._most).costs.min(axis=0))
        return costs

    def paths(self, spots: Floats) -> list[Path | None]:
        starts, costs = self._straight(spots)
        found: list[Path | None] = [
            (as_point(start), as_point(spot)) if math.isfinite(cost) else None
            for start, spot, cost in zip(starts, spots, costs.tolist(), strict=True)
        ]
        if len(self.doors) and len(hindered := np.flatnonzero(costs > np.hypot(*(spots - starts).T) + EPSILON)):
            routes = self._reach.to(spots[hindered], self._most)
            for column, index in enumerate(hindered.tolist()):
                door = first_least(routes.costs[:, column])
                if routes.costs[door, column] < costs[index] - EPSILON:
                    found[index] = routes.path(door, column)
        return found
