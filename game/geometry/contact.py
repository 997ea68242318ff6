"""Bringing a squad's models base to base with other bodies."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from game.geometry.bodies import Body, Crowd
from game.geometry.lines import Lines
from game.geometry.memory import kept
from game.geometry.points import (
    EPSILON,
    Bools,
    Floats,
    Path,
    as_array,
    as_point,
    distances,
    heading,
    length,
    none_by_row,
)
from game.geometry.routes import refract
from game.geometry.squads import Offers, Squad, gaps_to

_COMPASS = as_array(heading(angle) for angle in range(0, 360, 15))


def against(body: Body, points: Floats, radius: float) -> Floats:
    """For each point, the nearest place from which a round base just touches the body."""
    if body.base.round:
        return _out_from(np.full(points.shape, body.at), points, radius + body.base.radius)
    return _against_boxes([body], points[None], radius).reshape(-1, 2)


def _out_from(cores: Floats, points: Floats, metres: float) -> Floats:
    spots: Floats = cores + Lines.between(cores, points).directions * metres
    return spots


def _against_boxes(bodies: Sequence[Body], points: Floats, radius: float) -> Floats:
    """The same for rectangles, each with its own table of points."""
    rows = [(*b.at, b.base.width / 2, b.base.length / 2, -(h := heading(b.facing))[1], h[0], *h) for b in bodies]
    table = np.array(rows).reshape(-1, 4, 2)
    at, half, axes = table[:, :1], table[:, 1:2], table[:, 2:]
    cores = np.minimum(np.maximum((points - at) @ axes.transpose(0, 2, 1), -half), half) @ axes + at
    return _out_from(cores.reshape(-1, 2), points.reshape(-1, 2), radius).reshape(points.shape)


def _ring(targets: Crowd, radius: float, every: int = 1) -> Floats:
    """Places all round the targets that are `radius` from the nearest of them."""
    around = targets.centres[:, None] + _COMPASS[::every] * (targets.extents + radius)[:, None, None]
    if boxes := targets.boxes:
        around[boxes] = _against_boxes([targets.bodies[index] for index in boxes], around[boxes], radius)
    spots = around.reshape(-1, 2)
    return spots[none_by_row(targets.from_points(spots) < radius - EPSILON)]


class Approach:
    """The ways into contact with `targets` for a squad, as far as its allowances go and where `allowed`."""

    def __init__(self, squad: Squad, targets: Crowd, allowed: Callable[[Floats], Bools] | None = None) -> None:
        self._squad, self._targets, self._allowed = squad, targets, allowed

    def _permitted(self, spots: Floats) -> Floats:
        return spots[self._allowed(spots)] if self._allowed else spots

    @kept
    def _places(self) -> tuple[Floats, Floats]:
        """Where a base would touch a target, and the radius of the base that each is for."""
        squad, targets = self._squad, self._targets
        spots, sizes = [], []
        for radius, models in squad.sizes:
            starts = squad.crowd.centres[models]
            nearest = np.unique(np.argsort(targets.from_points(starts), axis=1, kind="stable")[:, :2])
            head_on = [against(targets.bodies[index], starts, radius) for index in nearest.tolist()]
            spots.append(self._permitted(np.concatenate((*head_on, _ring(targets, radius)))))
            sizes.append(np.full(len(spots[-1]), radius))
        return np.concatenate(spots), np.concatenate(sizes)

    def _contacts(self, limits: Floats) -> Offers:
        spots, sizes = self._places
        offers = self._squad.offers(spots, np.minimum(limits, self._squad.allowances))
        offers.costs[self._squad.crowd.radii[:, None] != sizes] = np.inf
        return offers

    def cheapest(self, shares: Sequence[float]) -> tuple[int, Path] | None:
        """The model that gets into contact on the shortest roll, when each moves its share of it, and its path."""
        squad, scale = self._squad, np.maximum(shares, 1e-9)[:, None]
        # Nothing beats the narrowest gap if it is open ground, and then no other way need be measured.
        gaps = squad.crowd.gaps(self._targets)
        model, target = divmod(int((gaps / scale).argmin()), gaps.shape[1])
        if shares[model] and (path := self._straight(model, self._targets.bodies[target])):
            return model, path
        contacts = self._contacts(np.minimum(self._to_beat(scale) * scale[:, 0] + 1e-3, squad.allowances))
        needs = contacts.costs / scale
        if not np.isfinite(needs).any():
            return None
        model, spot = divmod(int(needs.argmin()), needs.shape[1])
        routes, _ = contacts.routes[model]
        return model, refract(routes.reach.going, contacts.path(model, spot))

    def _to_beat(self, scale: Floats) -> float:
        """The shortest roll that some straight way into contact needs. No longer way need be searched for."""
        squad, (spots, sizes), least = self._squad, self._places, math.inf
        for (radius, models), reach in zip(squad.sizes, squad.reaches, strict=True):
            ends = spots[(sizes == radius) & squad.space.free(spots, radius)]
            needs = reach.directly(ends, squad.allowances[models]) / scale[models]
            least = min(least, float(needs.min(initial=np.inf)))
        return least

    def _straight(self, model: int, target: Body) -> Path | None:
        squad = self._squad
        start, radius = squad.crowd.centres[model : model + 1], float(squad.crowd.radii[model])
        end = self._permitted(against(target, start, radius))
        going = next(reach.going for reach in squad.reaches if reach.going.radius == radius)
        if not len(end) or not (squad.space.free(end, radius) & going.room_at(end))[0]:
            return None
        line = as_point(start[0]), as_point(end[0])
        return line if going.costs(start, end)[0] <= min(length(line), squad.limits[model]) + EPSILON / 2 else None

    def paths(
        self, allowances: Sequence[float], touch: float, link: float, first: tuple[int, Path] | None
    ) -> list[Path]:
        """Every model goes into contact if it can, and otherwise as near as it can. `first` is already settled."""
        squad = self._squad
        paths, held, radii = list(squad.still), squad.crowd.centres.copy(), squad.crowd.radii
        apart = squad.crowd.gaps(self._targets).min(axis=1)
        placed = (apart <= touch + EPSILON) | (np.array(allowances) <= 0)

        def settle(model: int, path: Path) -> None:
            paths[model], held[model], placed[model] = path, path[-1], True

        def take(model: int, offers: Offers, rank: Floats, unlinked: float, worst: float) -> None:
            gaps = gaps_to(offers.spots, model, held, radii)
            usable = (offers.costs[model] <= allowances[model] + EPSILON / 2) & ~(gaps < -EPSILON / 2).any(axis=1)
            rank = np.where(usable & (rank < worst), rank + unlinked * ~(gaps[:, placed] <= link).any(axis=1), np.inf)
            if np.isfinite(rank).any():
                settle(model, offers.path(model, int(rank.argmin())))

        if first and not (gaps_to(as_array(first[1][-1:]), first[0], held, radii) < -EPSILON / 2).any():
            settle(*first)
        order = np.argsort(apart, kind="stable").tolist()
        if not placed.all():
            # Those that are settled need no ways found for them.
            contacts = self._contacts(np.where(placed, -1.0, allowances))
            for model in (model for model in order if not placed[model]):
                take(model, contacts, contacts.costs[model], unlinked=1e4, worst=math.inf)
        if rest := [model for model in order if not placed[model]]:
            offers = squad.offers(self._short_of_contact(rest, allowances), np.where(placed, -1.0, allowances))
            to_targets = self._targets.from_points(offers.spots).min(axis=1)
            for model in rest:
                rank = to_targets - radii[model] + offers.costs[model] / 20
                take(model, offers, rank, unlinked=link, worst=apart[model])
        return paths

    def _short_of_contact(self, models: list[int], allowances: Sequence[float]) -> Floats:
        """Two rows behind the fighting, and a fan ahead of each model for those who cannot get that far."""
        squad, targets = self._squad, self._targets
        radius = float(squad.crowd.radii[models].max())
        spots = [self._permitted(_ring(targets, radius * rows, every=2)) for rows in (2.8, 4.6)]
        for model in models:
            start = squad.crowd.centres[model]
            x, y = as_point(targets.centres[distances(start[None], targets.centres).argmin()] - start)
            angles = math.atan2(y, x) + np.radians((0, -20, 20, -50, 50))
            fan = np.column_stack((np.cos(angles), np.sin(angles)))
            spots += [start + fan * allowances[model] * share for share in (1.0, 0.75, 0.5, 0.25)]
        return np.concatenate(spots)
