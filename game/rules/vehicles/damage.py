"""What a hit that gets through does to a vehicle or a building."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from game.model.battle import NEUTRAL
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
from game.model.rolls import DIE_FACES, Reason, ReasonCode, TargetNumber
from game.model.units import Unit, VehicleEffect
from game.rules.dice import Purpose
from game.rules.special.registry import rules_in
from game.rules.special.special_rule import SpecialRule
from game.rules.umpire import Umpire
from game.rules.wounds.attacks import Attack

STAYS_ALOFT = TargetNumber(3, (Reason(ReasonCode.CRASH),))
_PENETRATING_IN_MELEE = 2
# What each AP that is made to open armour adds on the damage table.
_OPENS_ARMOUR = {1: 2, 2: 1}
_TABLE = {4: DamageResult.STUNNED, 5: DamageResult.WEAPON_DESTROYED, 6: DamageResult.IMMOBILISED}


class HullHit(NamedTuple):
    """A glancing or a penetrating hit: the chance that a hit becomes it, and what it does unless it is saved.

    Each of its `results` on the damage table is as likely as the next. None stands for no roll on the table.
    """

    chance: float
    hull_points: int
    results: tuple[DamageResult | None, ...]


def hull_hits(attack: Attack, target: Unit) -> tuple[HullHit, HullHit]:
    """The glancing hit and the penetrating hit that one of the attack's hits on a vehicle or a building may be."""
    attempt = attack.to_wound
    beats = [replace(each, value=each.value + 1).chance if each and each.value is not None else 0.0 for each in attempt]
    penetrates = beats[0] + (1 - attempt.needs.chance) * beats[1]
    glancing = HullHit(attempt.chance - penetrates, 1, (None,))
    if target.side == NEUTRAL:
        return glancing, glancing._replace(chance=penetrates)
    results = _damage_results(rules_in(target), damage_table_ap(attack)[0])
    return glancing, HullHit(penetrates, _PENETRATING_IN_MELEE if attack.melee else 1, results)


def damage_table_ap(attack: Attack) -> tuple[int | None, SpecialRule | None]:
    """The AP that the attack counts as on the damage table, and the rule that makes it better than its own."""
    for rule in attack.rules:
        if rule.damage_table_AP and (attack.AP is None or rule.damage_table_AP < attack.AP):
            return rule.damage_table_AP, rule
    return attack.AP, None


def damage_table(vehicle: Unit, die: int, AP: int | None, rule: SpecialRule | None = None) -> DamageRolled:
    """What this die comes to on the damage table, with the reasons. `rule` is one that gave the attack this AP."""
    total, reasons, damage = _look_up(rules_in(vehicle), die, AP)
    if rule:
        reasons = tuple(replace(r, rule=str(rule)) if r.why is ReasonCode.ARMOUR_PIERCING else r for r in reasons)
    return DamageRolled(vehicle.id, die, total, reasons, damage)


def _look_up(rules: tuple[SpecialRule, ...], die: int, AP: int | None) -> tuple[int, tuple[Reason, ...], DamageResult]:
    bonuses: tuple[Reason, ...] = ()
    if AP in _OPENS_ARMOUR:
        bonuses = (Reason(ReasonCode.ARMOUR_PIERCING, (_OPENS_ARMOUR[AP], AP)),)
    for rule in rules:
        bonuses = rule.damage_bonuses(bonuses)
    total = die + sum(bonus.values[0] for bonus in bonuses)
    if total < 7:
        return total, bonuses, _TABLE.get(total, DamageResult.SHAKEN)
    if AP in _OPENS_ARMOUR:
        return total, bonuses, DamageResult.EXPLODES
    return total, (*bonuses, Reason(ReasonCode.CANNOT_EXPLODE)), _TABLE[6]


@lru_cache(maxsize=256)
def _damage_results(rules: tuple[SpecialRule, ...], AP: int | None) -> tuple[DamageResult, ...]:
    return tuple(_look_up(rules, die, AP)[2] for die in DIE_FACES)


def damage_effect(damage: DamageResult, armed: bool, flyer: bool) -> DamageResult | None:
    """What a result comes to for a vehicle that survives the hit. None is a flyer's test to stay aloft."""
    if damage is DamageResult.WEAPON_DESTROYED and not armed:
        damage = DamageResult.IMMOBILISED
    return None if flyer and damage is DamageResult.IMMOBILISED else damage


def take_hit(umpire: Umpire, attack: Attack, penetrates: bool) -> None:
    """The attack's target takes a glancing or penetrating hit that it did not save."""
    target = umpire.unit(attack.target)
    hit, damage = hull_hits(attack, target)[penetrates], None
    if any(hit.results):
        umpire.record(rolled := damage_table(target, umpire.dice.roll(1, Purpose.DAMAGE)[0], *damage_table_ap(attack)))
        damage = rolled.damage
    if damage is DamageResult.EXPLODES:
        wreck(umpire, target.id, exploded=True)
    elif lose_hull_points(umpire, target.id, hit.hull_points) and damage:
        _suffer(umpire, umpire.unit(target.id), damage)


def lose_hull_points(umpire: Umpire, id: int, lost: int) -> bool:
    """Takes HP off a vehicle or a building, and returns whether it has any left."""
    if lost < umpire.unit(id).models[0].profile.W:
        umpire.record(Wounded(id, 0, lost))
        return True
    if piece := umpire.battle.building(id):
        umpire.record(BuildingDestroyed(id))
        umpire.fresh_ruins.append(piece)
    else:
        wreck(umpire, id, exploded=False)
    return False


def wreck(umpire: Umpire, id: int, exploded: bool) -> None:
    umpire.record(event := Wrecked(id, umpire.unit(id).models[0].body, exploded))
    umpire.fresh_wrecks.append(event)


def apply_effect(umpire: Umpire, id: int, effect: VehicleEffect) -> None:
    """Hampers a vehicle until the end of its next turn, or for good if the effect immobilises it."""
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
