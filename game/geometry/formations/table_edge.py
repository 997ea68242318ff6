"""One edge of the table, and the ways by which a round base comes on over it."""

import math
from typing import NamedTuple

import numpy as np
import shapely

from game.geometry.formations.hull_exits import Entrances
from game.geometry.paths.ground import MovementCosts
from game.geometry.shapes.points import EPSILON, Bools, Floats, Point, as_point


class TableEdge(NamedTuple):
    """An edge of a table of this `size`. `axis` runs across it, and it is at the `far` end of that axis or at 0.

    A place is so many metres `along` the edge, and so many `deep` into the table.
    """

    size: Point
    axis: int
    far: bool

    @property
    def length(self) -> float:
        return self.size[1 - self.axis]

    def along(self, point: Point) -> float:
        return point[1 - self.axis]

    def depth(self, point: Point) -> float:
        return self.size[self.axis] - point[self.axis] if self.far else point[self.axis]

    def points(self, along: Floats, depth: float) -> Floats:
        across = np.full(len(along), self.size[self.axis] - depth if self.far else depth)
        return np.column_stack((along, across) if self.axis else (across, along))

    def point(self, along: float, depth: float) -> Point:
        return as_point(self.points(np.array([along]), depth)[0])


class EdgeEntrances(Entrances):
    """The ways from just inside an edge to the spots that lie between `first` and `last` metres along it."""

    def __init__(self, movement_costs: MovementCosts, edge: TableEdge, first: float, last: float, most: float) -> None:
        super().__init__(movement_costs, most)
        self._edge, self._span = edge, (max(first - most, 0.0), min(last + most, edge.length))

    def _starts(self) -> Floats:
        """They lie on one grid whatever the span, so that a spot's cost does not depend on the other spots."""
        radius = self._movement_costs.radius
        steps = np.arange(math.floor(self._span[0] / radius), math.ceil(self._span[1] / radius) + 1.0)
        return self._edge.points(radius * steps, radius)

    def _usable(self, starts: Floats) -> Bools:
        """The base must also pass between any walls that stand on the edge itself."""
        radius, solid = self._movement_costs.radius, self._movement_costs.ground.solid_shape
        outside = self._edge.points(starts[:, 1 - self._edge.axis], -radius)
        steps = shapely.linestrings(np.stack((outside, starts), axis=1))
        return np.asarray(super()._usable(starts) & ~shapely.dwithin(solid, steps, radius - EPSILON))

    def _nearest(self, spots: Floats) -> Floats:
        return self._edge.points(spots[:, 1 - self._edge.axis], self._movement_costs.radius)
