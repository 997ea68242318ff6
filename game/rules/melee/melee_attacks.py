"""Who is in a fight, who may strike whom, and with what."""

import math
from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

from game.cache import cached
from game.geometry.shapes.points import EPSILON, expand_box
from game.model.battle import Battle
from game.model.blows import Blows, Circumstances
from game.model.profiles import Profile, Weapon, WeaponType
from game.model.rolls import Attempt, Reason, ReasonCode, TargetNumber
from game.model.units import Face, Model, TurnFlag, Unit, VehicleEffect
from game.rules.garrisons import fighters
from game.rules.movement.spacing import TOUCH, touching
from game.rules.special.registry import attack_rules, rules_of
from game.rules.vehicles.damage import hull_hits
from game.rules.wounds.attacks import Attack
from game.rules.wounds.target_numbers import most_common, to_harm, to_hit_melee

SUPPORT = 30.0
HAMMER_OF_WRATH = 10
SLOW_STEP = 1
AFRAID_WS = 1
_SUPPORTING = Blows(1, reasons=(Reason(ReasonCode.SUPPORTING),))
_HAMMER = Blows(1, reasons=(Reason(ReasonCode.HAMMER_OF_WRATH),))


def fight_of(battle: Battle, unit: Unit) -> tuple[int, ...]:
    """The unit and every other that is joined to it by a chain of locks."""
    found = [unit.id]
    for id in found:
        found += [foe for foe in battle.units[id].foes if foe not in found]
    return tuple(sorted(found))


def hulls_touched(battle: Battle, unit: Unit) -> tuple[int, ...]:
    """Enemy vehicles that cannot be locked, and that the unit may strike because it touches them."""
    if unit.hull or unit.fleeing or unit.holds:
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
    if TurnFlag.WITHDRAWING in unit.turn_flags:
        return Strikers({}, frozenset())
    direct: dict[int, tuple[int, ...]] = {}
    behind: dict[int, tuple[int, ...]] = {}
    beside = None if unit.block else unit.bases.gaps(unit.bases) <= SUPPORT + EPSILON
    for foe in (*unit.foes, *hulls_touched(battle, unit)):
        if unit.holds or battle.units[foe].holds:
            direct |= {id: (*direct.get(id, ()), foe) for id in _at_the_walls(battle, unit, battle.units[foe])}
            continue
        touches = unit.bases.gaps(battle.units[foe].footprint).min(axis=1) <= TOUCH + EPSILON
        able = [m for m, may in zip(unit.models, touches if beside is None else beside @ touches, strict=True) if may]
        direct |= {model.id: (*direct.get(model.id, ()), foe) for model in able}
        if (block := unit.block) and unit.face_to(foe) is Face.FRONT:
            files = {model.place for model in able if block.rank_of(model.place) == 0}
            in_line = (m for m in unit.models if m.place % block.files in files)
            supporting = (m for m in in_line if 0 < block.rank_of(m.place) <= supporting_ranks(m.profile))
            behind |= {m.id: (*behind.get(m.id, ()), foe) for m in supporting}
    choices = {m.id: foes for m in unit.models if m.profile.WS > 0 and (foes := direct.get(m.id) or behind.get(m.id))}
    return Strikers(choices, frozenset(behind.keys() - direct.keys()))


def _at_the_walls(battle: Battle, unit: Unit, foe: Unit) -> list[int]:
    """The unit's models that fight for a building, wherever they stand. Its attackers share their ten places."""
    side = [unit] if unit.holds else [unit if id == unit.id else battle.units[id] for id in foe.foes]
    able = (each for each in side if TurnFlag.WITHDRAWING not in each.turn_flags)
    return [model.id for owner, model in fighters(able) if owner is unit]


@cached
def melee_weapon(profile: Profile) -> Weapon | None:
    """The weapon that a model strikes with, which is the first that it lists."""
    return next((weapon for weapon in profile.weapons if weapon.type is WeaponType.MELEE), None)


@cached
def supporting_ranks(profile: Profile) -> int:
    """From how many ranks behind a regiment's first a model can strike to the front."""
    weapon = melee_weapon(profile)
    return 1 + max([rule.supporting_ranks() for rule in rules_of(weapon)] if weapon else [], default=0)


def fighting_ws(unit: Unit, profile: Profile) -> int:
    """The WS of one of the unit's models in this round."""
    afraid = TurnFlag.AFRAID in unit.turn_flags and not any(rule.causes_fear for rule in rules_of(profile))
    return min(profile.WS, AFRAID_WS) if afraid else profile.WS


def defending_ws(target: Unit) -> int:
    """The WS that blows at this unit are rolled against."""
    if not target.vehicle:
        return most_common([fighting_ws(target, model.profile) for model in target.models])
    return 0 if target.suffers(VehicleEffect.IMMOBILISED) else target.models[0].profile.WS or 1


def wounding_in_melee(S: int, target: Unit) -> TargetNumber:
    """What a hit in a fight needs to wound, or to glance a walker's front armour or any other vehicle's rear."""
    return to_harm(S, target.models, Face.REAR if target.hull else Face.FRONT)


class _Blow(NamedTuple):
    """All that blows at one step must have in common to be rolled together."""

    foe: int
    WS: int
    S: int
    weapon: Weapon | None
    bearer_rules: tuple[str, ...]
    slow: bool
    again: Reason | None
    extras: tuple[Reason, ...]


def _attack(unit: Unit, blow: _Blow, initiative: int, target: Unit, counts: dict[int, int]) -> Attack:
    """`counts` has the number of these blows that each model strikes."""
    hit = to_hit_melee(blow.WS, defending_ws(target))
    return Attack(
        unit=unit.id,
        target=target.id,
        models=tuple(counts),
        weapon=blow.weapon,
        count=sum(counts.values()),
        hit=hit,
        second=Attempt(hit).rolled_again(blow.again).again if blow.again else None,
        wound=wounding_in_melee(blow.S, target),
        initiative=initiative,
        extras=blow.extras,
        bearer_rules=blow.bearer_rules,
    )


def _with_rules(
    unit: Unit, own: Profile, target: Unit, weapon: Weapon | None, usual: Blows, single: bool
) -> tuple[_Blow, int]:
    """Some blows as the special rules of the model and its weapon leave them, and how many there are."""
    charged = unit.charging
    # Nothing is locked with a hull, so against one the first round is that of the charge.
    when = Circumstances(charged, first_round=not unit.has_fought and (charged or unit.locked), single=single)
    struck = usual
    for rule in (*rules_of(own), *(rules_of(weapon) if weapon else ())):
        if str(rule) not in unit.lost_rules:
            struck = rule.blows(struck, when)
    if (WS := fighting_ws(unit, own)) < own.WS:
        struck = struck.because(Reason(ReasonCode.AFRAID))
    S = struck.extra_S + (weapon.S if weapon else 0) + (0 if weapon and weapon.type is WeaponType.GRENADE else own.S)
    return _Blow(target.id, WS, S, weapon, attack_rules(own), struck.slow, struck.again, struck.reasons), struck.attacks


def _blow(unit: Unit, own: Profile, target: Unit, supporting: bool) -> tuple[_Blow, int]:
    """What a model strikes with, and how many times. Against a vehicle it uses a grenade if that would do more."""
    extras = []
    if unit.charging:
        extras.append(Reason(ReasonCode.CHARGING))
    if sum(weapon.type in (WeaponType.MELEE, WeaponType.PISTOL) for weapon in own.weapons) >= 2:
        extras.append(Reason(ReasonCode.TWO_WEAPONS))
    plain = _SUPPORTING if supporting else Blows(own.A + len(extras), reasons=tuple(extras))
    usual = _with_rules(unit, own, target, melee_weapon(own), plain, single=supporting)
    if not target.vehicle or not (grenades := [each for each in own.weapons if each.type is WeaponType.GRENADE]):
        return usual

    def hull_points(way: tuple[_Blow, int]) -> float:
        attack = _attack(unit, way[0], own.I, target, {})
        each = math.fsum(hit.chance * hit.hull_points for hit in hull_hits(attack, target))
        # Rounded, so that two ways that do as much tie exactly.
        return round(way[1] * attack.to_hit.chance * each, 9)

    ways = (_with_rules(unit, own, target, each, Blows(1), single=True) for each in grenades)
    return max(usual, *ways, key=hull_points)


def slow_strikers(battle: Battle, unit: Unit, foes: Mapping[int, int], supporting: Collection[int]) -> frozenset[int]:
    """The models that will strike with a slow weapon. Like their targets, this is settled as the round begins."""
    is_slow = cache(lambda own, foe, supports: _blow(unit, own, battle.units[foe], supports)[0].slow)
    able = (m for m in unit.models if m.id in foes and any(weapon.rules for weapon in m.profile.weapons))
    return frozenset(
        m.id for m in able if battle.units[foes[m.id]].models and is_slow(m.profile, foes[m.id], m.id in supporting)
    )


def step_of(model: Model, slow: Collection[int]) -> int:
    """The Initiative step at which a model strikes. `slow` has its unit's `slow_strikers`."""
    return min(model.profile.I, SLOW_STEP) if model.id in slow else model.profile.I


def blows(
    battle: Battle,
    unit: Unit,
    foes: Mapping[int, int],
    initiative: int | None = None,
    supporting: Collection[int] = (),
    slow: Collection[int] | None = None,
) -> list[Attack]:
    """The attacks of the unit's living models, at one Initiative step or at all. `foes` gives each one's target.

    Once the round is under way, give the `slow_strikers` that it began with.
    """
    slow = slow_strikers(battle, unit, foes, supporting) if slow is None else slow
    groups: dict[tuple[_Blow, int], dict[int, int]] = {}
    alike: dict[tuple[Profile, int, int, bool], tuple[dict[int, int], int]] = {}
    for model in unit.models:
        own = model.profile
        if model.id not in foes or own.WS <= 0 or not (target := battle.units[foes[model.id]]).models:
            continue
        if own.walker and initiative in (None, HAMMER_OF_WRATH):
            blow, count = _with_rules(unit, own, target, None, _HAMMER, single=True)
            groups[blow, HAMMER_OF_WRATH] = {model.id: count}
        if initiative in (None, step := step_of(model, slow)):
            if (kind := (own, step, target.id, model.id in supporting)) not in alike:
                blow, count = _blow(unit, own, target, model.id in supporting)
                alike[kind] = groups.setdefault((blow, step), {}) if count else {}, count
            group, count = alike[kind]
            group[model.id] = count
    return [_attack(unit, blow, step, battle.units[blow.foe], counts) for (blow, step), counts in groups.items()]
