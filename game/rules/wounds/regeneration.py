"""Regeneration: in its Rally phase, a hurt model may regain 1 W or mend a limb."""

from functools import reduce

from msgspec.structs import replace

from game.model.events import Condition, RegenerationRolled
from game.model.profiles import Profile
from game.model.rolls import TargetNumber
from game.model.units import ARMS, LEGS, BodyPart, Injuries, Model, Unit
from game.rules.dice import Purpose
from game.rules.special.registry import rules_in, rules_of
from game.rules.umpire import Umpire
from game.rules.wounds.hit_locations import after_hit, condition_of


def to_regenerate(profile: Profile) -> TargetNumber | None:
    """What a model needs to regenerate, or None if it cannot."""
    rolls = [TargetNumber(value, (rule.reason,)) for rule in rules_of(profile) if (value := rule.regenerates_on())]
    return max(rolls, key=lambda needs: needs.chance, default=None)


def regenerate(umpire: Umpire, id: int) -> None:
    """Rolls for each of the unit's models that can regenerate and has something to regain."""
    unit = umpire.unit(id)
    if not any(rule.regenerates_on() for rule in rules_in(unit)):
        return
    for model in unit.models:
        if (needs := to_regenerate(model.profile)) and (healing := _healing(unit, model)):
            limb, healed = healing
            roll = umpire.attempt(1, needs, Purpose.REGENERATION)
            umpire.record(RegenerationRolled(id, model.id, roll, limb, healed if roll.passes else condition_of(model)))


def _healing(unit: Unit, model: Model) -> tuple[BodyPart | None, Condition] | None:
    """What a success would mend, and how it would leave the model. W come first, then legs, and then arms."""
    now = condition_of(model)
    if unit.has_lost_wounds(model):
        return None, replace(now, W=now.W + 1)
    limb = next((limb for limb in LEGS + ARMS if limb in now.injuries.hit and limb not in now.injuries.lost), None)
    return (limb, _mended(unit.entry.models[model.id], now, limb)) if limb else None


def _mended(listed: Profile, now: Condition, limb: BodyPart) -> Condition:
    """WS and BS rise to what one hit on each part that is still hurt would leave. A lost limb's 0 stays."""
    injuries = replace(now.injuries, hit=tuple(part for part in now.injuries.hit if part is not limb))
    fresh = Condition(listed.WS, listed.BS, listed.I, listed.W, Injuries.at_the_start(listed))
    left = reduce(after_hit, (part for part in injuries.hit if part not in listed.missing), fresh)
    WS, BS = (
        max(value, mended) if value or injuries.lost == listed.missing else 0
        for value, mended in ((now.WS, left.WS), (now.BS, left.BS))
    )
    return replace(now, WS=WS, BS=BS, injuries=injuries)
