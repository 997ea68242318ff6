"""Who is in a fight, who may strike whom, and with what."""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

from game.geometry.shapes.points import EPSILON, expand_box
from game.model.battle import Battle
from game.model.profiles import Profile, Weapon, WeaponType
from game.model.rolls import Reason, ReasonCode
from game.model.units import Face, Model, TurnFlag, Unit, VehicleEffect
from game.rules.movement.spacing import TOUCH, touching
from game.rules.vehicles.damage import hull_hits
from game.rules.wounds.attacks import Attack
from game.rules.wounds.target_numbers import most_common, to_harm, to_hit_melee

SUPPORT = 30.0
HAMMER_OF_WRATH = 10


def fight_of(battle: Battle, unit: Unit) -> tuple[int, ...]:
    """The unit and every other that is joined to it by a chain of locks."""
    found = [unit.id]
    for id in found:
        found += [foe for foe in battle.units[id].foes if foe not in found]
    return tuple(sorted(found))


def hulls_touched(battle: Battle, unit: Unit) -> tuple[int, ...]:
    """Enemy vehicles that cannot be locked, and that the unit may strike because it touches them."""
    if unit.hull or unit.fleeing:
        return ()
    near = battle.about(expand_box(unit.footprint.box, TOUCH + EPSILON))
    return tuple(foe.id for foe in near if foe.hull and foe.side != unit.side and not foe.flyer and touching(unit, foe))


def fights(battle: Battle, among: Collection[int] | None = None) -> list[tuple[int, ...]]:
    """The fights on the table, each as its units' ids, in the order in which they are fought.

    The generals' fights come last, so that each steadies the others first. A unit that is locked with nobody but
    touches a vehicle is a fight by itself.
    """
    units = [unit for unit in battle.standing() if among is None or unit.id in among]
    hulls = (unit for unit in battle.standing() if unit.hull)
    by_hulls = {unit.id for hull in hulls for unit in battle.about(expand_box(hull.box, TOUCH + EPSILON))}
    fighting = (unit for unit in units if unit.foes or (unit.id in by_hulls and hulls_touched(battle, unit)))

    def turn(fight: tuple[int, ...]) -> tuple[bool, bool, list[tuple[bool, str]]]:
        members = [battle.units[id] for id in fight]
        led = {unit.side for unit in members if unit.generals}
        return 1 - battle.side in led, battle.side in led, sorted([acting_order(battle, unit) for unit in members])

    return sorted({fight_of(battle, unit) for unit in fighting}, key=turn)


def acting_order(battle: Battle, unit: Unit) -> tuple[bool, str]:
    """A key to sort by: the active side first, and then by key, so that the order in an army file decides nothing."""
    return unit.side != battle.side, unit.entry.key


class Strikers(NamedTuple):
    """For each model that may strike, the units that it may strike at. Those `supporting` have one attack only."""

    choices: dict[int, tuple[int, ...]]
    supporting: frozenset[int]


def strikers(battle: Battle, unit: Unit) -> Strikers:
    """Which of the unit's models may strike, and at whom, as they stand."""
    direct: dict[int, tuple[int, ...]] = {}
    behind: dict[int, tuple[int, ...]] = {}
    beside = None if unit.block else unit.bases.gaps(unit.bases) <= SUPPORT + EPSILON
    for foe in (*unit.foes, *hulls_touched(battle, unit)):
        touches = unit.bases.gaps(battle.units[foe].footprint).min(axis=1) <= TOUCH + EPSILON
        able = [m for m, may in zip(unit.models, touches if beside is None else beside @ touches, strict=True) if may]
        direct |= {model.id: (*direct.get(model.id, ()), foe) for model in able}
        if (block := unit.block) and unit.face_to(foe) is Face.FRONT:
            second_rank = {model.place + block.files for model in able if block.rank_of(model.place) == 0}
            behind |= {m.id: (*behind.get(m.id, ()), foe) for m in unit.models if m.place in second_rank}
    choices = {m.id: foes for m in unit.models if m.profile.WS > 0 and (foes := direct.get(m.id) or behind.get(m.id))}
    return Strikers(choices, frozenset(behind.keys() - direct.keys()))


def defending_ws(target: Unit) -> int:
    """The WS that blows at this unit are rolled against."""
    if not target.vehicle:
        return most_common(model.profile.WS for model in target.models)
    return 0 if target.suffers(VehicleEffect.IMMOBILISED) else target.models[0].profile.WS or 1


class _Blow(NamedTuple):
    """All that blows must have in common to be rolled together."""

    foe: int
    initiative: int
    WS: int
    S: int
    weapon: Weapon | None
    extras: tuple[Reason, ...]


def _attack(unit: Unit, blow: _Blow, target: Unit, counts: dict[int, int]) -> Attack:
    """`counts` has the number of these blows that each model strikes."""
    return Attack(
        unit=unit.id,
        target=target.id,
        models=tuple(counts),
        weapon=blow.weapon,
        count=sum(counts.values()),
        hit=to_hit_melee(blow.WS, defending_ws(target)),
        wound=to_harm(blow.S, target.models, Face.REAR if target.hull else Face.FRONT),
        initiative=blow.initiative,
        extras=blow.extras,
    )


def _blow(unit: Unit, model: Model, target: Unit, supporting: bool) -> tuple[_Blow, int]:
    """What a model strikes with, and how many times. Against a vehicle it uses a grenade if that would do more."""
    own = model.profile
    held = [weapon for weapon in own.weapons if weapon.type in (WeaponType.MELEE, WeaponType.PISTOL)]
    weapon = next((weapon for weapon in held if weapon.type is WeaponType.MELEE), None)
    extras = []
    if TurnFlag.CHARGED in unit.turn_flags:
        extras.append(Reason(ReasonCode.CHARGING))
    if len(held) >= 2:
        extras.append(Reason(ReasonCode.TWO_WEAPONS))
    count, extras = (1, [Reason(ReasonCode.SUPPORTING)]) if supporting else (own.A + len(extras), extras)
    usual = _Blow(target.id, own.I, own.WS, own.S + (weapon.S if weapon else 0), weapon, tuple(extras)), count
    if not target.vehicle or not (grenades := [each for each in own.weapons if each.type is WeaponType.GRENADE]):
        return usual

    def hull_points(way: tuple[_Blow, int]) -> float:
        hits = hull_hits(_attack(unit, way[0], target, {}), target)
        # Rounded, so that two ways that do as much tie exactly.
        return round(way[1] * math.fsum(hit.chance * hit.hull_points for hit in hits), 9)

    return max(usual, *((_Blow(target.id, own.I, own.WS, each.S, each, ()), 1) for each in grenades), key=hull_points)


def blows(
    battle: Battle, unit: Unit, foes: Mapping[int, int], initiative: int | None = None, supporting: Collection[int] = ()
) -> list[Attack]:
    """The attacks of the unit's living models, at one Initiative step or at all. `foes` gives each one's target."""
    groups: dict[_Blow, dict[int, int]] = {}
    alike: dict[tuple[Profile, int, bool], tuple[dict[int, int], int]] = {}
    for model in unit.models:
        own = model.profile
        if model.id not in foes or own.WS <= 0 or not (target := battle.units[foes[model.id]]).models:
            continue
        if own.walker and initiative in (None, HAMMER_OF_WRATH):
            extras = (Reason(ReasonCode.HAMMER_OF_WRATH),)
            groups[_Blow(target.id, HAMMER_OF_WRATH, own.WS, own.S, None, extras)] = {model.id: 1}
        if initiative in (None, own.I):
            if (kind := (own, target.id, model.id in supporting)) not in alike:
                blow, count = _blow(unit, model, target, model.id in supporting)
                alike[kind] = groups.setdefault(blow, {}) if count else {}, count
            group, count = alike[kind]
            group[model.id] = count
    return [_attack(unit, blow, battle.units[blow.foe], counts) for blow, counts in groups.items()]
