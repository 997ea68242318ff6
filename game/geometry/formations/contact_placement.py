"""Gives charging models their spots one after another, each taking the best that is left."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from game.geometry.formations.squad_mover import SquadMover, clear_of
from game.geometry.shapes.points import EPSILON, Bools, Floats, Ints, Path, as_array, as_point, distances, first_minimum


class SpotPreferences(NamedTuple):
    """How each model (rows) ranks each spot (columns). The lowest rank is best.

    A rank is the spot's `faults` plus the cost of getting there divided by `stride`, and must be below the model's
    `worst`. A spot that is out of the chain then adds `unlinked`.
    """

    spots: Floats
    faults: Floats
    stride: float
    worst: Floats
    unlinked: float

    def only(self, columns: Ints) -> "SpotPreferences":
        return self._replace(spots=self.spots.take(columns, axis=0), faults=self.faults.take(columns, axis=1))


class ContactPlacement:
    """Places a squad's models in turn.

    A `placed` model moves no more, and the rest prefer to be within `link` of one.
    """

    def __init__(self, squad: SquadMover, allowances: Sequence[float], link: float, placed: Bools) -> None:
        self._squad, self._allowances, self._link = squad, np.array(allowances, dtype=np.float64), link
        self.paths, self.placed, self._held = list(squad.still), placed, squad.bases.centres.copy()

    def offer(self, model: int, path: Path) -> None:
        """Gives the model this path, unless another model stands at its end."""
        if clear_of(as_array(path[-1:]), model, self._held, self._squad.bases.radii)[0]:
            self._settle(model, path)

    def choose(self, models: list[int], preferences: SpotPreferences) -> None:
        """Gives each of these models in turn the best spot that it can reach, if there is one.

        No path costs less than a straight line in the open. So if a model's first choice by that measure is a clear
        line, it needs no search. The search runs only for the models and spots that are then left.
        """
        preferences, ranks = self._hopes(models, preferences)
        for model, spot in self._turns(models, preferences, ranks):
            line = self._squad.bases.bodies[model].at, as_point(preferences.spots[spot])
            if not self._squad.movement_costs_of(model).open(*line):
                self._search(models[models.index(model) :], preferences)
                return
            self._settle(model, line)

    def _search(self, models: list[int], preferences: SpotPreferences) -> None:
        preferences, ranks = self._hopes(models, preferences)
        spot_costs = self._squad.spot_costs(
            preferences.spots, np.where(np.isfinite(ranks).any(axis=1), self._allowances, -1.0)
        )
        for model, spot in self._turns(models, preferences, self._ranks(preferences, spot_costs.costs)):
            self._settle(model, spot_costs.path(model, spot))

    def _settle(self, model: int, path: Path) -> None:
        self.paths[model], self._held[model], self.placed[model] = path, path[-1], True

    def _ranks(self, preferences: SpotPreferences, costs: Floats) -> Floats:
        ranks = preferences.faults + costs / preferences.stride
        possible = (costs <= self._allowances[:, None] + EPSILON / 2) & (ranks < preferences.worst[:, None])
        return np.where(possible, ranks, np.inf)

    def _hopes(self, models: list[int], preferences: SpotPreferences) -> tuple[SpotPreferences, Floats]:
        """The spots that any of these models might yet take, and their ranks if every way were straight and open."""
        squad, spots, radii = self._squad, preferences.spots, self._squad.bases.radii
        ranks = np.full(preferences.faults.shape, np.inf)
        ranks[models] = self._ranks(preferences, distances(squad.bases.centres, spots))[models]
        room = (distances(self._held[self.placed], spots) - radii[self.placed, None]).min(axis=0, initial=np.inf)
        for radius, alike in squad.sizes:
            free = (room >= radius - EPSILON) & squad.space.free(spots, radius)
            ranks[alike] += np.where(free, 0.0, np.inf)
        columns = np.isfinite(ranks.min(axis=0)).nonzero()[0]
        return preferences.only(columns), ranks.take(columns, axis=1)

    def _turns(self, models: list[int], preferences: SpotPreferences, ranks: Floats) -> Iterator[tuple[int, int]]:
        """Yields each model with its best free spot. The caller must place it before asking for the next."""
        spots, radii, hopeful = (
            preferences.spots,
            self._squad.bases.radii,
            np.isfinite(ranks.min(axis=1, initial=np.inf)),
        )
        apart = distances(self._held, spots)
        for model in (model for model in models if hopeful[model]):
            gaps = apart - (radii + radii[model])[:, None]
            gaps[model] = np.inf
            rank = ranks[model] + preferences.unlinked * (gaps[self.placed].min(axis=0, initial=np.inf) > self._link)
            rank[gaps.min(axis=0) < -EPSILON / 2] = np.inf
            if rank[spot := first_minimum(rank)] < np.inf:
                yield model, spot
                apart[model] = distances(spots[spot : spot + 1], spots)[0]
