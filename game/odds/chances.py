"""The chance of a single roll, counted over the faces of the dice with the rules' own tests."""

from functools import lru_cache
from itertools import product
from math import prod

from game.model.events import MoveKind, PursuitRoll
from game.model.rolls import DIE_FACES, RollLimit, TargetNumber
from game.rules.distance_rolls import distance_roll
from game.rules.melee.fleeing_and_pursuit import catches
from game.rules.melee.score_and_break_test import Fighter, break_test
from game.rules.wounds.target_numbers import passes_characteristic, passes_leadership


def pass_chance(needs: TargetNumber | None) -> float:
    """The chance that one die passes, which is 0 where no roll is allowed."""
    return needs.chance if needs else 0.0


@lru_cache(maxsize=1024)
def leadership_chance(test: RollLimit) -> float:
    """The chance that a Leadership test is passed, at the second roll if it has one."""
    once = sum(passes_leadership(dice, test.value) for dice in product(DIE_FACES, repeat=2)) / len(DIE_FACES) ** 2
    return once + (1 - once) * once if test.again else once


@lru_cache(maxsize=8192)
def break_chance(loser: Fighter, winners_ranks: int, lost_by: int) -> float:
    """The chance that a unit which loses a fight by so much fails its break test."""
    test = break_test(loser, winners_ranks, lost_by)
    return 1 - leadership_chance(test) if test else 0.0


@lru_cache(maxsize=64)
def characteristic_chance(limit: int | None) -> float:
    """The chance that a Strength, Toughness or Initiative test is passed."""
    return sum(passes_characteristic(die, limit) for die in DIE_FACES) / len(DIE_FACES)


@lru_cache(maxsize=64)
def charge_chance(needs: int | None) -> float:
    """The chance that a charge rolls the pips that it `needs`. None means that no roll would do."""
    if needs is None:
        return 0.0
    distance = distance_roll(MoveKind.CHARGE)
    return sum(distance.pips(dice) >= needs for dice in distance.outcomes) / len(distance.outcomes)


def catch_chance(initiative: int, quarry_initiative: int) -> float:
    """The chance that one pursuer catches a fleeing unit."""
    return any_catch_chance((initiative,), quarry_initiative)


@lru_cache(maxsize=1024)
def any_catch_chance(initiatives: tuple[int, ...], quarry_initiative: int) -> float:
    """The chance that any of several pursuers catches a fleeing unit, which rolls once against them all."""
    escapes = 0.0
    for quarry in (PursuitRoll(1, die, quarry_initiative) for die in DIE_FACES):
        escapes += prod(
            sum(not catches(PursuitRoll(0, die, I), quarry) for die in DIE_FACES) / len(DIE_FACES) for I in initiatives
        )
    return 1 - escapes / len(DIE_FACES)
