"""The one formula for a profile's fair price. docs/prices.md explains it."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from game.model.profiles import Power, PowerTarget, Profile, Weapon, WeaponType
from game.odds.estimates.duels import Striking, duel, one_model_unit
from game.odds.powers import cast_chance
from game.pricing import measures
from game.pricing.coefficients import FITTED, Coefficients
from game.pricing.standard_enemy import BRAWLER, RIFLEMAN
from game.rules.powers.effects import with_effect
from game.rules.shooting.volleys import has_one_use
from game.rules.special.registry import rules_of
from game.rules.special.weapon_area import lays_smoke

_TABLE_DEPTH = 720.0
# The share of the turns in which a weapon of one use, or a thrown one, is fired.
_SELDOM = 0.2
# What each of fear, hit and run, and disrupting regiments adds to a model's melee.
_PER_TRICK = 1.1
_RAMMING = 1.03
# Support is given to a unit of so many models. What no roll measures is worth these shares of that unit's price.
_FRIENDS = 12
_BANNER, _ARMY_BANNER, _MUSICIAN, _SMOKE, _RALLY, _HEALING = 0.06, 0.15, 0.03, 0.03, 0.06, 0.06
# A model tries one power a turn, so each but its best counts for only this share.
_SPARE_POWER = 0.3
# A power's weapon is worth what it destroys in so many turns.
_TURNS_OF_CASTING = 3.5


def fair_price(profile: Profile) -> int:
    """What one model of this profile should cost. Its own `points` have no part in it."""
    return max(round(exact_price(profile)), 1)


def exact_price(profile: Profile, fit: Coefficients = FITTED) -> float:
    """The fair price before it is rounded: the model's worth, and its share of what any separate unit is worth."""
    return model_worth(profile, fit) + fit.scale * fit.unit / measures.unit_size(profile)


@lru_cache(maxsize=4096)
def model_worth(profile: Profile, fit: Coefficients = FITTED) -> float:
    """The points that one more model of this profile adds to a unit."""
    return _own_price(profile, fit) + fit.support * _support(profile, fit)


@lru_cache(maxsize=4096)
def _own_price(profile: Profile, fit: Coefficients) -> float:
    """The price of what a model does by itself: fighting, holding objectives and carrying passengers."""
    rules, pace, toughness = rules_of(profile), measures.pace(profile), measures.toughness(profile)
    tricks = sum(rule.causes_fear or rule.hits_and_runs or rule.disrupts for rule in rules)
    attack = _firepower(profile, fit) + fit.melee * measures.melee(profile) * pace**fit.closing * _PER_TRICK**tricks
    presence = (0.0 if profile.flyer else fit.body) + fit.seat * profile.capacity / math.sqrt(toughness)
    worth = (attack**fit.attack + presence) * toughness**fit.toughness
    kinds = (
        (fit.vehicle, profile.armour),
        (fit.flyer, profile.flyer),
        (_RAMMING, any(rule.ram_bonus for rule in rules)),
        (fit.regiment, profile.files),
        (fit.character, profile.character),
        (fit.monster, not profile.character and any(rule.uses_hit_locations for rule in rules)),
    )
    kind = math.prod(factor for factor, applies in kinds if applies)
    return float(fit.scale * worth * pace**fit.pace * measures.nerve(profile) ** fit.nerve * kind)


def _firepower(profile: Profile, fit: Coefficients) -> float:
    """The points that a model's guns destroy in an average turn."""
    guns = [gun for gun in profile.guns if not lays_smoke(gun)]
    seldom = [gun for gun in guns if gun.thrown or has_one_use(gun)]
    usual = tuple(gun for gun in guns if gun not in seldom)
    # Troops may hold back their first gun to fire a better one.
    choices = {usual} if profile.armour else {usual, *((gun,) for gun in usual)}
    extras = math.fsum(_best_fire(profile, {(gun,)}, fit) for gun in seldom)
    return _best_fire(profile, choices, fit) + _SELDOM * extras


def _best_fire(profile: Profile, choices: set[tuple[Weapon, ...]], fit: Coefficients) -> float:
    """What the best choice of guns for each target and range destroys, averaged over both."""
    best = np.max([measures.fire(profile, guns) @ (1.0, fit.area, fit.indirect) for guns in choices], axis=0)
    chances = np.diff(np.minimum(measures.RANGES / _TABLE_DEPTH, 1) ** fit.range, prepend=0.0)
    standing, moving = measures.against_the_enemy(best) @ chances
    return float(standing + fit.moving * moving) / (1 + fit.moving)


def _support(profile: Profile, fit: Coefficients) -> float:
    """The points by which a model's powers, rules and leadership raise the price of its friends."""
    best, *spare = sorted((_power_price(profile, power, fit) for power in profile.powers), reverse=True) or [0.0]
    total = best + _SPARE_POWER * math.fsum(spare) + _unit_price(fit) * math.fsum(_unmeasured_shares(profile))
    if pain := min((needs for rule in rules_of(profile) if (needs := rule.unit_feel_no_pain())), default=None):
        total += max(_changes_in_price(lambda friend: replace(friend, feel_no_pain=pain), fit))
    if profile.character:
        total += max(_changes_in_price(lambda friend: replace(friend, Ld=max(friend.Ld, profile.Ld)), fit))
    return total


def _unmeasured_shares(profile: Profile) -> Iterator[float]:
    for rule in rules_of(profile):
        yield _BANNER * rule.is_banner + _ARMY_BANNER * bool(rule.steadies_within)
        yield _MUSICIAN * bool(rule.move_after_reform)
    yield _SMOKE * any(map(lays_smoke, profile.guns))


def _power_price(caster: Profile, power: Power, fit: Coefficients) -> float:
    def changed(profile: Profile) -> Profile:
        under = with_effect(one_model_unit(profile), power, 0).models[0].profile
        return replace(under, move=under.move + power.move)

    sign = 1 if power.target is PowerTarget.FRIEND else -1
    points = max(0.0, *(sign * change for change in _changes_in_price(changed, fit)))
    points += _unit_price(fit) * (_RALLY * power.rally + _HEALING * math.sqrt(power.heal))
    if power.weapon:
        # It hits with no roll, whether or not the caster has moved. The best BS comes within 3% of that.
        weapon = replace(power.weapon, range=power.reach, type=WeaponType.ASSAULT)
        points += _TURNS_OF_CASTING * _best_fire(replace(RIFLEMAN, BS=10), {(weapon,)}, fit)
    battle = duel(caster, RIFLEMAN, Striking())
    return points * cast_chance(battle, battle.units[0], power)


def _unit_price(fit: Coefficients) -> float:
    return _FRIENDS * _own_price(RIFLEMAN, fit)


def _changes_in_price(change: Callable[[Profile], Profile], fit: Coefficients) -> list[float]:
    """What a change adds to the price of a unit that shoots, and of one that fights."""
    return [
        _FRIENDS * (_own_price(change(each), fit) - _own_price(each, fit)) + _support(change(each), fit)
        for each in (RIFLEMAN, BRAWLER)
    ]
