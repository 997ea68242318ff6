"""What one model does to the standard enemy and what it withstands, by the rules' own rolls. Nothing here is fitted."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from game.geometry.shapes.points import Floats
from game.model.events import KindOfTest, MoveKind
from game.model.orders import Shoot
from game.model.profiles import INFANTRY_BASE, INFANTRY_MOVE, Profile, Weapon
from game.model.rolls import TargetNumber
from game.model.units import Face, Unit
from game.odds.averages import mean_wounds
from game.odds.chances import leadership_chance
from game.odds.estimates.crowding import crowding_of, models_per_hit
from game.odds.estimates.duels import DUEL_TARGETS, Striking, duel, one_model_unit
from game.pricing.standard_enemy import RIFLEMAN, STANDARD_ENEMY, Opponent
from game.rules.distance_rolls import distance_roll
from game.rules.melee.fear_and_impact import impacts_on
from game.rules.melee.melee_attacks import blows, supporting_ranks
from game.rules.morale.leadership import Leadership, leadership_rules
from game.rules.movement.move_distances import COMBAT_SPEED, flat_out, top_speed
from game.rules.shooting.sight_and_cover import cover_save
from game.rules.shooting.volleys import TargetView, volley_at
from game.rules.special.registry import rules_of
from game.rules.special.weapon_area import area_of
from game.rules.wounds.attacks import Attack

# Fire is measured at each of these ranges.
RANGES = np.arange(15.0, 901.0, 15.0)
DIRECT, AREA, INDIRECT = range(3)
_SHARES = np.array([opponent.share for opponent in STANDARD_ENEMY])
# A unit has so many models on infantry bases, and fewer on larger ones. A regiment of them is so many ranks deep.
_UNIT_SIZE, _RANKS = 8, 3
# The standard enemy shoots from this range, and its fighters strike in this share of the turns.
_ENEMY_RANGE, _ENEMY_IN_MELEE = 240.0, 0.3
# A vehicle can drive away from a fight.
_CATCHING_A_HULL = 0.4
_TOUGHEST = 500.0
# Beyond this, toughness is in proportion to W. Following every hit location would take too long.
_MOST_W = 8
_PER_INITIATIVE, _USUAL_INITIATIVE = 1.06, 3
_PINNING_OR_PRECISE, _JUMPING, _FINDING_PATHS, _HEAD_START = 1.1, 1.25, 1.15, 20.0


def against_the_enemy(values: Floats) -> Floats:
    """Averages over the first axis, which is the standard enemy. Targets are chosen, so large values count extra."""
    return np.asarray(np.sqrt(np.tensordot(_SHARES, values**2, 1)))


def unit_size(profile: Profile) -> float:
    """How many models a unit of them is likely to have. A character may always stand alone."""
    if profile.size and not profile.character:
        return math.sqrt(math.prod(profile.size))
    return 1.0 if profile.armour or any(rule.usually_alone for rule in rules_of(profile)) else _UNIT_SIZE


def _kills(attacks: Iterable[Attack], target: Unit) -> float:
    """How many models like the target's the attacks destroy, on average."""
    victim = target.models[0].profile
    count = 1 if victim.armour else round(_UNIT_SIZE * (INFANTRY_BASE / victim.base) ** 2)
    crowding = crowding_of(count, victim.stands_on.width, in_ranks=bool(victim.files))
    return math.fsum(mean_wounds([each], target) * models_per_hit(each, crowding) for each in attacks) / victim.W


def _volley(firer: Unit, target: Unit, metres: float, cover: int, face: Face = Face.FRONT) -> Sequence[Attack]:
    """All that the firer has, its weapons of one use and its grenades too."""
    grenade = next((key for key, weapon in firer.weapons.items() if weapon.thrown), None)
    order = Shoot(firer.id, target.id, spend=tuple(firer.weapons), grenade=grenade)
    return volley_at(firer, target, [TargetView(metres, face)], cover_save(cover, target), order).attacks


@lru_cache(maxsize=1024)
def fire(profile: Profile, guns: tuple[Weapon, ...]) -> Floats:
    """The points that a model with just these guns destroys in a turn.

    The axes are the opponent, standing or moving, the range, and DIRECT, AREA or INDIRECT fire.
    """
    still = one_model_unit(replace(profile, weapons=guns))
    limits = {limit for gun in guns for limit in (gun.range, gun.range / 2, gun.min_range - 1)}
    # Between two limits, every range gives the same volley.
    bands = np.searchsorted(sorted(limits), RANGES)
    table = np.zeros((len(STANDARD_ENEMY), 2, len(RANGES), 3))
    for row, opponent in enumerate(STANDARD_ENEMY):
        target = one_model_unit(opponent.profile, 1)
        for moved, firer in enumerate((still, replace(still, movers=(0,), metres=COMBAT_SPEED))):
            for band in np.unique(bands[bands < len(limits)]):
                for attack in _volley(firer, target, RANGES[bands == band][0], opponent.cover):
                    area = area_of(attack.weapon)
                    kind = DIRECT if not area else INDIRECT if area.indirect else AREA
                    extra = _PINNING_OR_PRECISE ** sum(rule.pins or rule.picks_out_models for rule in attack.rules)
                    table[row, moved, bands == band, kind] += extra * _kills([attack], target) * opponent.profile.points
    return table


def _kills_in_melee(profile: Profile, victim: Profile) -> float:
    """What a model kills in a round, if it charges in every second one. In a regiment, only the first ranks strike."""
    if profile.hull or victim.flyer:
        return 0.0

    def kills(charging: bool, supporting: bool) -> float:
        battle = duel(profile, victim, Striking(charging, first_round=charging))
        striker, target = battle.units
        attacks = blows(battle, striker, DUEL_TARGETS, supporting=(0,) if supporting else ())
        struck = math.fsum(_kills([each], target) * _for_striking_at(each.initiative or 0) for each in attacks)
        return struck + (_kills(impacts_on(battle, striker, DUEL_TARGETS), target) if charging > supporting else 0.0)

    front = (kills(True, False) + kills(False, False)) / 2
    if profile.files and profile.base <= INFANTRY_BASE:
        behind = min(supporting_ranks(profile), _RANKS - 1) * (kills(True, True) + kills(False, True)) / 2
        front = (front + behind) / _RANKS
    return front * _CATCHING_A_HULL if victim.hull else front


def _for_striking_at(initiative: int) -> float:
    return _PER_INITIATIVE ** (min(initiative, 2 * _USUAL_INITIATIVE) - _USUAL_INITIATIVE)


@lru_cache(maxsize=1024)
def melee(profile: Profile) -> float:
    """The points that a model destroys in a round of a fight."""
    points = [_kills_in_melee(profile, each.profile) * each.profile.points for each in STANDARD_ENEMY]
    return float(against_the_enemy(np.array(points)))


@lru_cache(maxsize=1024)
def toughness(profile: Profile) -> float:
    """How many times as long a model lasts against the standard enemy as a plain rifleman does."""
    if profile.W > _MOST_W:
        return toughness(replace(profile, W=_MOST_W)) * profile.W / _MOST_W
    chances = [TargetNumber(needs).chance for rule in rules_of(profile) if (needs := rule.regenerates_on())]
    # A model regains W only while it is hurt and alive, which is for longer the more W it has.
    regained = 2 * max(chances, default=0.0) * (1 - 1 / profile.W)
    usual = _danger(RIFLEMAN)
    return (1 + regained / profile.W) * usual / (_danger(profile) + usual / _TOUGHEST)


@lru_cache(maxsize=1024)
def _danger(profile: Profile) -> float:
    """The share of a model that each point of the standard enemy destroys in a turn."""
    return float(against_the_enemy(np.array([_harm(each, profile) / each.profile.points for each in STANDARD_ENEMY])))


def _harm(opponent: Opponent, victim: Profile) -> float:
    if not opponent.profile.guns:
        return _ENEMY_IN_MELEE * _kills_in_melee(opponent.profile, victim)
    firer, target = one_model_unit(opponent.profile), one_model_unit(victim, 1)
    faces = (Face.FRONT, Face.FLANK) if victim.armour else (Face.FRONT,)
    volleys = (_volley(firer, target, _ENEMY_RANGE, opponent.cover, face) for face in faces)
    return math.fsum(_kills(attacks, target) for attacks in volleys) / len(faces)


@lru_cache(maxsize=1024)
def nerve(profile: Profile) -> float:
    """The mean chance to pass a morale test, and a break test after losing by 2."""
    if profile.armour:
        return 1.0
    leadership = Leadership(profile.Ld, leadership_rules([profile]))
    tests = leadership.test(KindOfTest.MORALE), leadership.test(KindOfTest.BREAK, -2)
    return math.fsum(map(leadership_chance, tests)) / len(tests)


@lru_cache(maxsize=1024)
def pace(profile: Profile) -> float:
    """How quickly a model gets to where it is needed, where 1 is infantry. A flyer is everywhere, and counts as 1."""
    if profile.flyer:
        return 1.0
    unit, rules = one_model_unit(profile), rules_of(profile)
    metres = (top_speed(unit) + flat_out(unit)) / 2 if profile.hull else profile.move
    if any(rule.jumps or rule.can_jink for rule in rules):
        metres *= _JUMPING
    elif any(rule.finds_paths for rule in rules):
        metres *= _FINDING_PATHS
    metres += distance_roll(MoveKind.CHARGE, unit).mean - distance_roll(MoveKind.CHARGE).mean
    metres += _HEAD_START * sum(rule.scouts or rule.drops for rule in rules)
    run = distance_roll(MoveKind.RUN).mean
    return (metres + run) / (INFANTRY_MOVE + run)
