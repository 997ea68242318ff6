"""What a hit that gets through does to a vehicle or a building."""

from game.model.events import (
    BuildingDestroyed,
    CrashRolled,
    DamageResult,
    DamageRolled,
    EffectBegan,
    WeaponLost,
    Wounded,
    Wrecked,
)
from game.model.rolls import Reason, ReasonCode, TargetNumber
from game.model.units import Unit, VehicleEffect
from game.rules.dice import Purpose
from game.rules.special.registry import rules_in
from game.rules.umpire import Umpire

STAYS_ALOFT = TargetNumber(3, (Reason(ReasonCode.CRASH),))
_OPENS_ARMOUR = {1: 2, 2: 1}
_TABLE = {4: DamageResult.STUNNED, 5: DamageResult.WEAPON_DESTROYED, 6: DamageResult.IMMOBILISED}


def hull_points_for(penetrates: bool, melee: bool) -> int:
    return 2 if penetrates and melee else 1


def damage_table(vehicle: Unit, die: int, AP: int | None) -> DamageRolled:
    reasons = [Reason(ReasonCode.ARMOUR_PIERCING, (_OPENS_ARMOUR[AP], AP))] if AP in _OPENS_ARMOUR else []
    for rule in rules_in(vehicle):
        reasons = list(rule.damage_bonuses(tuple(reasons)))
    total = die + sum(reason.values[0] for reason in reasons)
    if total >= 7 and AP in _OPENS_ARMOUR:
        return DamageRolled(vehicle.id, die, total, tuple(reasons), DamageResult.EXPLODES)
    reasons += [Reason(ReasonCode.CANNOT_EXPLODE)] * (total >= 7)
    return DamageRolled(vehicle.id, die, total, tuple(reasons), _TABLE.get(min(total, 6), DamageResult.SHAKEN))


def damage_effect(damage: DamageResult, armed: bool, flyer: bool) -> DamageResult | None:
    """What a result comes to for a vehicle that survives the hit. None is a flyer's test to stay aloft."""
    if damage is DamageResult.WEAPON_DESTROYED and not armed:
        damage = DamageResult.IMMOBILISED
    return None if flyer and damage is DamageResult.IMMOBILISED else damage


def take_hit(umpire: Umpire, id: int, penetrates: bool, AP: int | None, melee: bool) -> None:
    """A glancing or penetrating hit that was not saved."""
    if umpire.battle.building(id):
        lose_hull_points(umpire, id, 1)
        return
    damage = None
    if penetrates:
        umpire.record(rolled := damage_table(umpire.unit(id), umpire.dice.roll(1, Purpose.DAMAGE)[0], AP))
        damage = rolled.damage
    if damage is DamageResult.EXPLODES:
        wreck(umpire, id, exploded=True)
    elif lose_hull_points(umpire, id, hull_points_for(penetrates, melee)) and damage:
        _suffer(umpire, umpire.unit(id), damage)


def lose_hull_points(umpire: Umpire, id: int, lost: int) -> bool:
    """Returns whether it has any left."""
    if lost < umpire.unit(id).models[0].profile.W:
        umpire.record(Wounded(id, 0, lost))
        return True
    if umpire.battle.building(id):
        umpire.record(BuildingDestroyed(id))
    else:
        wreck(umpire, id, exploded=False)
    return False


def wreck(umpire: Umpire, id: int, exploded: bool) -> None:
    umpire.record(event := Wrecked(id, umpire.unit(id).models[0].body, exploded))
    umpire.fresh_wrecks.append(event)


def apply_effect(umpire: Umpire, id: int, effect: VehicleEffect) -> None:
    """Until the end of its next turn, or for good if it is immobilised."""
    unit = umpire.unit(id)
    until = None if effect is VehicleEffect.IMMOBILISED else umpire.battle.next_turn_of(unit.side)
    if (effect, until) not in unit.effects:
        umpire.record(EffectBegan(id, effect, until))


def _suffer(umpire: Umpire, vehicle: Unit, damage: DamageResult) -> None:
    weapons = vehicle.models[0].profile.weapons
    result = damage_effect(damage, bool(weapons), vehicle.flyer)
    if result is DamageResult.WEAPON_DESTROYED:
        umpire.record(WeaponLost(vehicle.id, umpire.dice.pick(len(weapons), Purpose.WEAPON)))
    elif result:
        apply_effect(umpire, vehicle.id, VehicleEffect(result.value))
    else:
        umpire.record(crash := CrashRolled(vehicle.id, umpire.attempt(1, STAYS_ALOFT, Purpose.CRASH)))
        if crash.roll.passes:
            apply_effect(umpire, vehicle.id, VehicleEffect.STUNNED)
        else:
            wreck(umpire, vehicle.id, exploded=False)
