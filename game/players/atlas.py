"""How far it really is to distant places, round the terrain."""

from functools import lru_cache

import numpy as np

from game.geometry.formations import honeycomb
from game.geometry.ground import Going, Ground
from game.geometry.network import Network
from game.geometry.points import Floats, Point, as_array, distances
from game.geometry.reach import Reach

_GRID = 15.0


class Atlas:
    """Routes over the bare table for one size of base."""

    def __init__(self, ground: Ground, radius: float) -> None:
        self._going = Going(ground.roughly, radius)
        self._network = Network(self._going, self._going.bends)
        self._from = lru_cache(maxsize=64)(self._reach)

    def _reach(self, goal: Point) -> Reach:
        around = honeycomb(goal, _GRID, 4 * _GRID)
        source = np.concatenate((around[self._going.room_at(around)], around))[:1]
        return Reach(self._going, source, network=self._network)

    def cost_to(self, goal: Point, points: Floats) -> Floats:
        """From each point. Where there is no way, a straight line counts three times over."""
        goal = round(goal[0] / _GRID) * _GRID, round(goal[1] / _GRID) * _GRID
        costs = self._from(goal).to(points).costs.ravel()
        return np.where(np.isfinite(costs), costs, 3 * distances(as_array([goal]), points).ravel())


@lru_cache(maxsize=24)
def atlas(ground: Ground, radius: float) -> Atlas:
    """Shared by every battle on the same ground."""
    return Atlas(ground, radius)
