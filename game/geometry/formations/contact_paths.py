"""Paths that bring a squad's models base to base with other bodies, in a charge or when closing in."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from game.cache import cached, cached_property
from game.geometry.formations.contact_placement import ContactPlacement, SpotPreferences
from game.geometry.formations.squad_mover import SquadMover
from game.geometry.paths.cheapest_path import refract
from game.geometry.shapes.bodies import Body, BodyGroup
from game.geometry.shapes.lines import Lines
from game.geometry.shapes.points import (
    EPSILON,
    Bools,
    Floats,
    Path,
    as_array,
    as_point,
    distances,
    first_minimum,
    heading,
    path_length,
    rotated,
)

_COMPASS = as_array(heading(angle) for angle in range(0, 360, 15))
# The ways that a model tries if it cannot get into contact: so far to the side of the enemy, for so much of its move.
_SLANTS, _SHARES = np.radians((0, -20, 20, -50, 50)), np.array((1.0, 0.75, 0.5, 0.25))


def touching_points(body: Body, points: Floats, radius: float) -> Floats:
    """For each point, the nearest place from which a round base just touches the body."""
    return touching_each([body], points[None], radius).reshape(-1, 2)


def touching_each(bodies: Sequence[Body], points: Floats, radius: float) -> Floats:
    """`touching_points` for several bodies, each with its own table of points."""
    rows = [(*b.at, b.base.width / 2, b.base.length / 2, -(h := heading(b.facing))[1], h[0], *h) for b in bodies]
    table, round_ = np.array(rows).reshape(-1, 4, 2), np.array([body.base.round for body in bodies])[:, None, None]
    # A disc is a rectangle of no size with a rim round it.
    at, half, rim, axes = table[:, :1], table[:, 1:2] * ~round_, table[:, 1:2, :1] * round_, table[:, 2:]
    cores = np.minimum(np.maximum((points - at) @ axes.transpose(0, 2, 1), -half), half) @ axes + at
    outward = Lines.between(cores.reshape(-1, 2), points.reshape(-1, 2)).directions.reshape(points.shape)
    spots: Floats = cores + outward * (radius + rim)
    return spots


# A charge and the closing in after it go for the same targets.
@cached
def _ring(targets: BodyGroup, radius: float, every: int) -> Floats:
    """Places all round the targets that are `radius` from the nearest of them."""
    # Each is ringed from its own front, so that turning the whole table changes nothing.
    ways = rotated(_COMPASS[::every], as_array(heading(body.facing) for body in targets.bodies))
    around = targets.centres[:, None] + ways * (targets.extents + radius)[:, None, None]
    if boxes := targets.boxes:
        around[boxes] = touching_each([targets.bodies[index] for index in boxes], around[boxes], radius)
    spots = around.reshape(-1, 2)
    return np.asarray(spots[targets.from_points(spots).min(axis=1) >= radius - EPSILON])


class ContactPaths:
    """Finds a squad's paths into contact with `targets`. `allowed` limits where its models may end."""

    def __init__(self, squad: SquadMover, targets: BodyGroup, allowed: Callable[[Floats], Bools] | None = None) -> None:
        self._squad, self._targets, self._allowed = squad, targets, allowed

    def _permitted(self, spots: Floats) -> Floats:
        return spots[self._allowed(spots)] if self._allowed else spots

    @cached_property
    def _places(self) -> tuple[Floats, Floats]:
        """Where a base would touch a target, and the radius of the base that each is for."""
        squad, targets = self._squad, self._targets
        spots, sizes = [], []
        for radius, models in squad.sizes:
            starts = squad.bases.centres[models]
            nearest = np.argsort(targets.from_points(starts).round(6), axis=1, kind="stable")[:, :2]
            bodies = [targets.bodies[index] for index in sorted(set(nearest.ravel().tolist()))]
            head_on = touching_each(bodies, starts[None].repeat(len(bodies), axis=0), radius).reshape(-1, 2)
            spots.append(self._permitted(np.concatenate((head_on, _ring(targets, radius, 1)))))
            sizes.append(np.full(len(spots[-1]), radius))
        return np.concatenate(spots), np.concatenate(sizes)

    def cheapest(self, shares: Sequence[float]) -> tuple[int, Path] | None:
        """The model that needs the shortest roll to get into contact, and its path.

        Each model moves its own share of the roll.
        """
        squad, scale = self._squad, np.maximum(shares, 1e-9)[:, None]
        # Nothing beats the narrowest gap if it is open ground, and then no other way need be measured.
        gaps = squad.bases.gaps(self._targets)
        model, target = divmod(first_minimum(gaps / scale), gaps.shape[1])
        if shares[model] and (path := self._straight(model, self._targets.bodies[target])):
            return model, path
        spots, sizes = self._places
        contacts = squad.spot_costs(spots, np.minimum(self._to_beat(scale) * scale[:, 0] + 1e-3, squad.allowances))
        needs = np.where(squad.bases.radii[:, None] == sizes, contacts.costs / scale, np.inf)
        if not np.isfinite(needs).any():
            return None
        model, spot = divmod(first_minimum(needs), needs.shape[1])
        movement_costs = squad.movement_costs_of(model)
        path = refract(movement_costs, contacts.path(model, spot))
        return model, path if (aimed := self._aimed(model, path)) is path else refract(movement_costs, aimed)

    def _aimed(self, model: int, path: Path) -> Path:
        """The path, or a cheaper one that leaves it at a bend and goes straight at the same target."""
        movement_costs, radius = self._squad.movement_costs_of(model), float(self._squad.bases.radii[model])
        target = self._targets.bodies[first_minimum(self._targets.from_points(as_array(path[-1:])))]
        best, least = path, movement_costs.ground.cost(path) - EPSILON
        for bend in range(len(path) - 1):
            end = self._permitted(touching_points(target, as_array([path[bend]]), radius))
            if not len(end) or not self._squad.space.free(end, radius)[0]:
                continue
            aimed = (*path[: bend + 1], as_point(end[0]))
            if (cost := movement_costs.ground.cost(aimed)) < least and movement_costs.passable([aimed[-2:]]):
                best, least = aimed, cost
        return best

    def _to_beat(self, scale: Floats) -> float:
        """The shortest roll that any straight path into contact needs, which bounds the search."""
        squad, (spots, sizes), least = self._squad, self._places, math.inf
        for (radius, models), reach in zip(squad.sizes, squad.reaches, strict=True):
            ends = spots[(sizes == radius) & squad.space.free(spots, radius)]
            needs = reach.directly(ends, squad.allowances[models]) / scale[models]
            least = min(least, float(needs.min(initial=np.inf)))
        return least

    def _straight(self, model: int, target: Body) -> Path | None:
        squad = self._squad
        start, radius = squad.bases.centres[model : model + 1], float(squad.bases.radii[model])
        end = self._permitted(touching_points(target, start, radius))
        if not len(end) or not squad.space.free(end, radius)[0]:
            return None
        line = as_point(start[0]), as_point(end[0])
        return (
            line
            if path_length(line) <= squad.limits[model] + EPSILON / 2 and squad.movement_costs_of(model).open(*line)
            else None
        )

    def paths(
        self, allowances: Sequence[float], touch: float, link: float, first: tuple[int, Path] | None
    ) -> list[Path]:
        """Every model's path into contact, or as near as it can get.

        `first` is a model whose path is already chosen.
        """
        squad, radii = self._squad, self._squad.bases.radii[:, None]
        apart = squad.bases.gaps(self._targets).min(axis=1)
        placement = ContactPlacement(squad, allowances, link, (apart <= touch + EPSILON) | (np.array(allowances) <= 0))
        if first:
            placement.offer(*first)
        order = [model for model in np.argsort(apart.round(6), kind="stable").tolist() if not placement.placed[model]]
        if near := [model for model in order if apart[model] <= allowances[model] + touch]:
            spots, sizes = self._places
            faults, worst = np.where(radii == sizes, 0.0, np.inf), np.full(len(squad), np.inf)
            placement.choose(near, SpotPreferences(spots, faults, stride=1.0, worst=worst, unlinked=1e4))
        if rest := [model for model in order if not placement.placed[model]]:
            spots = self._short_of_contact(rest, allowances)
            gaps = self._targets.from_points(spots).min(axis=1) - radii
            placement.choose(rest, SpotPreferences(spots, gaps, stride=20.0, worst=apart, unlinked=link))
        return placement.paths

    def _short_of_contact(self, models: list[int], allowances: Sequence[float]) -> Floats:
        """Spots for models that cannot get into contact: two rows behind the fighting, and a fan ahead of each."""
        targets, starts = self._targets, self._squad.bases.centres[models]
        radius = float(self._squad.bases.radii[models].max())
        rows = self._permitted(np.concatenate([_ring(targets, radius * back, 2) for back in (2.8, 4.6)]))
        ways = targets.centres[distances(starts, targets.centres).round(6).argmin(axis=1)] - starts
        angles = np.array([math.atan2(y, x) for x, y in ways.tolist()])[:, None] + _SLANTS
        fans = np.stack((np.cos(angles), np.sin(angles)), axis=-1) * np.take(allowances, models)[:, None, None]
        return np.concatenate((rows, (starts[:, None, None] + fans[:, None] * _SHARES[:, None, None]).reshape(-1, 2)))
