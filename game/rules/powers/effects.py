"""What a power would do to a unit: the rules that fit it, whom it heals, and whether it does anything at all."""

from msgspec.structs import replace

from game.cache import cached
from game.model.events import Healed
from game.model.powers import BARE_HANDS, PowerEffect
from game.model.profiles import Power
from game.model.units import Model, Unit
from game.rules.special.grants import can_be_granted, goes_to
from game.rules.special.registry import find_rule
from game.rules.special.special_rule import Bearer
from game.rules.wounds.hit_locations import condition_of, risen


def is_under(unit: Unit, power: Power, side: int) -> bool:
    return any(effect.power.key == power.key and effect.side == side for effect in unit.powers)


@cached
def lasting_effect(unit: Unit, power: Power, side: int) -> PowerEffect | None:
    """The effect that the unit would come under, or None if it is under it already or nothing would change."""
    if is_under(unit, power, side):
        return None
    grants = [rule for rule in map(find_rule, power.grants) if rule and can_be_granted(rule)]
    rules = tuple(str(rule) for rule in grants if (Bearer.VEHICLE if unit.vehicle else Bearer.MODEL) in rule.bearers)
    weapons = *unit.entry.weapons.values(), *([] if unit.hull else [BARE_HANDS])
    weapon_rules = tuple((weapon.key, str(rule)) for weapon in weapons for rule in grants if goes_to(rule, weapon))
    effect = PowerEffect(power, side, rules, weapon_rules)
    after = unit.under((*unit.powers, effect))
    changes = any(old.profile != new.profile for old, new in zip(unit.models, after.models, strict=True))
    # An extra move is remembered too, so that the same power cannot give a unit two.
    return effect if changes or power.move else None


def with_effect(unit: Unit, power: Power, side: int) -> Unit:
    """The unit with the values and the rules that the power would leave it with."""
    effect = lasting_effect(unit, power, side)
    return unit.under((*unit.powers, effect)) if effect else unit


def healing(unit: Unit, points: int) -> list[Healed]:
    """What so many points of healing do. Each helps up a model that is down, or else gives the worst hurt 1 W."""
    if unit.vehicle or not points:
        return []
    conditions = {model.id: condition_of(model) for model in unit.models}

    def need(model: Model) -> tuple[bool, int, bool]:
        now = conditions[model.id]
        return bool(now.injuries.down), unit.entry.models[model.id].W - now.W, model.character

    events = []
    for _ in range(points):
        patient = max(unit.models, key=need)
        (down, lost, _), now = need(patient), conditions[patient.id]
        if not down and not lost:
            break
        conditions[patient.id] = risen(now) if down else replace(now, W=now.W + 1)
        events.append(Healed(unit.id, patient.id, conditions[patient.id]))
    return events
