"""The route that a squad as a whole takes to a point."""

import math
from collections.abc import Iterator

import numpy as np

from game.cache import cached_property
from game.geometry.formations.squad_formation import hex_grid
from game.geometry.formations.squad_mover import SquadMover
from game.geometry.paths.cheapest_path import refract
from game.geometry.paths.ground import MovementCosts
from game.geometry.paths.pathfinder import Pathfinder
from game.geometry.shapes.points import (
    Bools,
    Floats,
    Path,
    Point,
    as_array,
    bounds_of,
    bounds_of_array,
    centre_of,
    distances,
)

# How far from a point that has no room a squad will look for one that has.
_BESIDE = 45.0


class SquadRoute:
    """Finds routes for the model in the middle of a squad, which the others then gather round."""

    def __init__(self, squad: SquadMover) -> None:
        bodies, limits = squad.bases.bodies, squad.limits
        middle = centre_of([body.at for body in bodies])
        off_centre = [math.dist(b.at, middle) + 1e6 * (limit <= 0) for b, limit in zip(bodies, limits, strict=True)]
        model = off_centre.index(min(off_centre))
        self.start, self.allowance, self._radius = bodies[model].at, float(limits[model]), bodies[model].base.radius
        self._ground, self._blockers, self._prepared = squad.ground, squad.blockers, False

    @cached_property
    def _movement_costs(self) -> MovementCosts:
        return MovementCosts(self._ground, self._radius, self._blockers)

    @cached_property
    def _reach(self) -> Pathfinder:
        return Pathfinder(self._movement_costs, as_array([self.start]), 1.2 * self.allowance)

    def prepare(self) -> None:
        self._reach.prepare()
        self._prepared = True

    def can_reach(self, points: Floats) -> Bools:
        return np.isfinite(self._reach.to(points, self.allowance).costs[:1]).ravel()

    def _on_table(self, point: Point) -> Point:
        radius, (width, height) = self._radius, self._ground.size
        return float(min(max(point[0], radius), width - radius)), float(min(max(point[1], radius), height - radius))

    def straight(self, point: Point) -> Path:
        """As much of the straight line to the point as the allowance pays for. It ignores obstacles."""
        return self._ground.afford((self.start, self._on_table(point)), self.allowance)

    def toward(self, point: Point) -> Path:
        """As much of the route as the allowance pays for, to the point or to the nearest place that can be reached."""
        line = self.start, (point := self._on_table(point))
        if MovementCosts(self._ground, self._radius, self._blockers, bounds_of(line)).open(*line):
            return self.straight(point)
        reach = self._reach
        if not self._prepared:
            # For one question, the rest of the table is not worth a look.
            box = bounds_of(line, max(1.4 * self.allowance, _BESIDE) + 7.5)
            reach = Pathfinder(self._movement_costs.inside(box), reach.sources, 1.2 * self.allowance)
        for ends in self._goals(point):
            routes = reach.to(ends)
            if len(found := np.flatnonzero(np.isfinite(routes.costs[0]))):
                path = refract(self._movement_costs, routes.path(0, int(found[0])), rounds=2)
                return self._ground.afford(path, self.allowance)
        return (self.start,)

    def _goals(self, point: Point) -> Iterator[Floats]:
        yield as_array([point])
        beside = hex_grid(point, 7.5, _BESIDE)
        yield beside[self._movement_costs.inside(bounds_of_array(beside)).room_at(beside)][:4]
        around = hex_grid(self.start, self.allowance / 5 + 1, self.allowance)
        yield around[np.argsort(distances(around, as_array([point]))[:, 0], kind="stable")]
