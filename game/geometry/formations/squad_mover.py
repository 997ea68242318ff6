"""Where each of a squad's round bases can get to, and where it may stop."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from game.cache import cached_property
from game.geometry.paths.ground import Ground, MovementCosts
from game.geometry.paths.pathfinder import Pathfinder, Routes
from game.geometry.shapes.bodies import BodyGroup
from game.geometry.shapes.free_space import FreeSpace
from game.geometry.shapes.lines import Lines
from game.geometry.shapes.points import (
    EPSILON,
    Bools,
    Floats,
    Ints,
    Path,
    as_array,
    as_point,
    bounds_of,
    bounds_of_array,
    bounds_of_paths,
    distances,
    none_by_row,
    path_length,
)


class SpotCosts(NamedTuple):
    """What it costs each model (rows) to reach each spot (columns). It is infinite where the model cannot go."""

    spots: Floats
    costs: Floats
    routes: list[tuple[Routes, int]]

    def path(self, model: int, spot: int) -> Path:
        routes, source = self.routes[model]
        return routes.path(source, spot)


class SquadMover:
    """Finds paths for a squad's models, each within its own allowance.

    No path passes through `blockers`, and none ends where `space` is not free.
    """

    def __init__(
        self, ground: Ground, bases: BodyGroup, allowances: Sequence[float], blockers: BodyGroup, space: FreeSpace
    ) -> None:
        self.ground, self.bases, self.blockers, self.space = ground, bases, blockers, space
        self.limits, self.radius = allowances, float(max(allowances))

    @cached_property
    def allowances(self) -> Floats:
        return np.array(self.limits, dtype=np.float64)

    def __len__(self) -> int:
        return len(self.bases)

    @property
    def still(self) -> tuple[Path, ...]:
        """The paths of models that stay where they are."""
        return tuple((body.at,) for body in self.bases.bodies)

    @cached_property
    def sizes(self) -> list[tuple[float, Ints]]:
        """Each radius of base, with the models that have it."""
        radii = self.bases.radii
        return [(radius, np.flatnonzero(radii == radius)) for radius in sorted(set(radii.tolist()))]

    def _reaches(self, ground: Ground) -> list[Pathfinder]:
        box = bounds_of_array(self.bases.centres, self.radius)
        return [
            Pathfinder(MovementCosts(ground, radius, self.blockers, box), self.bases.centres[models], self.radius)
            for radius, models in self.sizes
        ]

    @cached_property
    def reaches(self) -> list[Pathfinder]:
        return self._reaches(self.ground)

    def movement_costs_of(self, model: int) -> MovementCosts:
        radius = self.bases.bodies[model].base.radius
        return next(reach.movement_costs for reach in self.reaches if reach.movement_costs.radius == radius)

    @cached_property
    def _wary_reaches(self) -> list[Pathfinder]:
        return self._reaches(self.ground.avoiding_risks)

    def prepare(self) -> None:
        """Builds the search graphs now, so that the first path that has to bend is not delayed."""
        for reach in self.reaches:
            reach.prepare()
            if self.ground.risky:
                self.ground.avoiding_risks.bends(reach.movement_costs.radius)

    def worth_trying(self, spots: Floats) -> Floats:
        """The spots that are free and within some model's allowance in a straight line."""
        spots = spots[(distances(self.bases.centres, spots) <= self.allowances[:, None] + EPSILON).any(axis=0)]
        return spots[self.space.free(spots, self.sizes[0][0])]

    def spot_costs(self, spots: Floats, limits: Floats | None = None) -> SpotCosts:
        """The cost of each spot for each model. `limits` replaces the allowances, if given."""
        limits = self.allowances if limits is None else limits
        costs = np.empty((len(self), len(spots)))
        routes: dict[int, tuple[Routes, int]] = {}
        for (radius, models), reach in zip(self.sizes, self.reaches, strict=True):
            # A spot that is taken is put off the table, where no time is spent on it.
            found = reach.to(np.where(self.space.free(spots, radius)[:, None], spots, -1.0), limits[models])
            costs[models] = found.costs
            routes.update({model: (found, source) for source, model in enumerate(models.tolist())})
        return SpotCosts(spots, costs, [routes[model] for model in range(len(self))])

    def safest(self, paths: Sequence[Path], allowances: Sequence[float] | None = None) -> tuple[Path, ...]:
        """Paths with the same ends that go round risky ground, for each model that can afford the detour."""
        paths = list(paths)
        if not self.ground.risky or not any(risks := self._risks(paths)):
            return tuple(paths)
        for (_, models), reach in zip(self.sizes, self._wary_reaches, strict=True):
            exposed = [(source, model) for source, model in enumerate(models.tolist()) if risks[model]]
            if not exposed:
                continue
            ends = as_array(paths[model][-1] for _, model in exposed)
            routes = reach.only_for(ends, np.array(allowances or self.limits)[models] + EPSILON).to(ends)
            detours = [
                routes.path(source, end) if np.isfinite(routes.costs[source, end]) else paths[model]
                for end, (source, model) in enumerate(exposed)
            ]
            judged = zip(exposed, detours, self.ground.costs(detours), self._risks(detours), strict=True)
            for (_, model), detour, cost, risk in judged:
                if cost <= (allowances or self.allowances)[model] and risk < risks[model]:
                    paths[model] = detour
        return tuple(paths)

    def _risks(self, paths: Sequence[Path]) -> list[int]:
        risks = self.ground.risks.near(bounds_of_paths(paths))
        return [len(risks.areas_on(path)) if risks else 0 for path in paths]

    def halt(self, paths: Sequence[Path]) -> tuple[Path, ...]:
        """Cuts each path at the farthest point at which its model has room to stop."""
        if self._all_can_finish(paths):
            return tuple(paths)
        stops = [_stops(path) for path in paths]
        held, taken = self.bases.centres.copy(), [len(points) for points, _ in stops]
        radii, result = self.bases.radii, list(self.still)
        free = [self.space.free(points, radius) for (points, _), radius in zip(stops, radii.tolist(), strict=True)]
        # A model that moves on makes room for those behind it, so go round until nobody gains.
        gained = True
        while gained:
            gained = False
            for model, (points, legs) in enumerate(stops):
                room = free[model][: taken[model]] & clear_of(points[: taken[model]], model, held, radii)
                if room.any():
                    best = taken[model] = int(room.argmax())
                    held[model], gained = points[best], True
                    result[model] = (*paths[model][: legs[best] + 1], as_point(points[best]))
        return tuple(result)

    def _all_can_finish(self, paths: Sequence[Path]) -> bool:
        """Whether each has room at the end of its path, clear of where any other starts or ends."""
        bodies, ends = self.bases.bodies, [path[-1] for path in paths]
        apart = 2 * self.bases.extent
        if min(map(path_length, paths)) <= EPSILON or any(math.dist(end, b.at) < apart for end in ends for b in bodies):
            return False
        free = self.space.about(bounds_of(ends, apart)).free(as_array(ends), self.bases.extent)
        return bool(free.all()) and all(math.dist(*pair) >= apart for pair in combinations(ends, 2))


def clear_of(points: Floats, model: int, held: Floats, radii: Floats) -> Bools:
    """Whether the model's base at each point is clear of the others, which are at `held`. NaN means not placed."""
    overlaps = distances(points, held) - (radii + radii[model]) < -EPSILON / 2
    overlaps[:, model] = False
    return none_by_row(overlaps)


def _stops(path: Path) -> tuple[Floats, Ints]:
    """Points a metre apart along a path, from its end backward, and the leg that each is on."""
    legs, _ = Lines.along([path])
    ends = np.cumsum(legs.lengths)
    metres = np.arange(ends[-1] if len(ends) else 0.0, EPSILON, -1.0)
    leg = np.searchsorted(ends, metres)
    return legs.starts[leg] + legs.directions[leg] * (metres - ends[leg] + legs.lengths[leg])[:, None], leg
