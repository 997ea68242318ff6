"""The order in which a unit's models take wounds."""

from collections.abc import Collection, Sequence

import numpy as np

from game.cache import cached
from game.model.profiles import UnitEntry
from game.model.units import Model, Unit


def allocation_order(target: Unit, attackers: Sequence[Unit], exposed: Collection[int] | None = None) -> list[Model]:
    """The order in which models take wounds, which holds for a whole volley or a whole round of a fight.

    `exposed` has the ids of the only ones that can be wounded. Among equals, a regiment loses its last rank first.
    """
    if target.block or len(target.models) == 1:
        away = [-float(model.place) for model in target.models]
    else:
        # Rounded, so that models which are as near as each other tie however the table is turned.
        away = np.vstack([unit.footprint.gaps(target.bases) for unit in attackers]).min(axis=0).round(4).tolist()
    metres = {model.id: gap for model, gap in zip(target.models, away, strict=True)}
    return sorted(exposed_models(target, exposed), key=lambda m: (_precedence(target, m), metres[m.id], -m.id))


def first_victim(target: Unit, exposed: Collection[int] | None = None) -> Model:
    """A model just like the one that takes the first wound, wherever the attackers stand."""
    return min(exposed_models(target, exposed), key=lambda model: _precedence(target, model))


def exposed_models(target: Unit, ids: Collection[int] | None) -> Sequence[Model]:
    """The target's living models that have these ids, or all of them for None."""
    return target.models if ids is None else [model for model in target.models if model.id in ids]


def _precedence(target: Unit, model: Model) -> tuple[bool, bool, int, int]:
    return model.character, not target.has_lost_wounds(model), model.profile.points, -_listed(target.entry)[model.id]


@cached
def _listed(entry: UnitEntry) -> list[int]:
    """For each model, how late in the unit its profile is listed."""
    last = {profile: index for index, profile in enumerate(entry.models)}
    return [last[profile] for profile in entry.models]
