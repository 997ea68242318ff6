"""Aimed shots: which models can be aimed at, with which weapons, and at what cost in BS."""

from collections.abc import Iterable

from game.model.battlefield import Battlefield
from game.model.orders import Aim
from game.model.profiles import Weapon
from game.model.refusals import Refusal, RefusalCode
from game.model.rolls import Reason
from game.model.units import Model, Unit
from game.rules.special.registry import rules_of
from game.rules.wounds.hit_locations import AIMING, uses_hit_locations

# What it takes off BS to aim at a model that has no hit locations.
PICKING_OUT = 1


def picks_out_models(weapon: Weapon) -> bool:
    """Whether the weapon may aim at a model that has no hit locations."""
    return any(rule.picks_out_models for rule in rules_of(weapon))


def models_to_aim_at(field: Battlefield, target: Unit, weapons: Iterable[Weapon]) -> list[Model]:
    """The target's models that any of these weapons may aim at."""
    if not target.vehicle and any(map(picks_out_models, weapons)):
        return list(target.models)
    return [model for model in target.models if uses_hit_locations(field, model)]


def check_aim(field: Battlefield, target: Unit, aim: Aim, weapons: Iterable[Weapon]) -> Refusal | None:
    """Why none of these weapons may take this aim. A part is named if and only if the model has hit locations."""
    model = next((model for model in models_to_aim_at(field, target, weapons) if model.id == aim.model), None)
    if not model or (aim.part and not uses_hit_locations(field, model)):
        return Refusal(RefusalCode.CANNOT_AIM_AT, target.name)
    if not aim.part and uses_hit_locations(field, model):
        return Refusal(RefusalCode.AIM_NEEDS_PART, model.profile.name)
    return None


def aiming_cost(weapon: Weapon, aim: Aim) -> int:
    """What this aim takes off BS."""
    if not aim.part:
        return PICKING_OUT
    return max(AIMING[aim.part] - sum(rule.aiming_bonus for rule in rules_of(weapon)), 0)


def aiming_reasons(weapon: Weapon) -> tuple[Reason, ...]:
    """The special rules that have a say in the weapon's aimed shots."""
    return tuple(rule.reason for rule in rules_of(weapon) if rule.aiming_bonus or rule.picks_out_models)
