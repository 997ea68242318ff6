"""The chance of a single roll, counted over the faces of the dice with the rules' own tests."""

from functools import lru_cache
from itertools import product
from math import fsum, prod

from game.model.events import MoveKind
from game.model.rolls import DIE_FACES, RollLimit, TargetNumber
from game.model.units import Unit
from game.rules.distance_rolls import DistanceRoll, distance_roll
from game.rules.melee.fleeing_and_pursuit import PursuitDice, catches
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


def charge_chance(needs: int | None, unit: Unit | None = None) -> float:
    """The chance that a charge, by this unit or a plain one, rolls the pips that it `needs`. None is too many."""
    return reach_chance(distance_roll(MoveKind.CHARGE, unit), needs)


@lru_cache(maxsize=256)
def reach_chance(distance: DistanceRoll, needs: int | None) -> float:
    """The chance that a roll for distance gives so many pips or more."""
    if needs is None:
        return 0.0
    return sum(distance.pips(dice) >= needs for dice in distance.outcomes) / len(distance.outcomes)


def catch_chance(pursuer: PursuitDice, quarry: PursuitDice) -> float:
    """The chance that one pursuer catches a fleeing unit."""
    return any_catch_chance((pursuer,), quarry)


@lru_cache(maxsize=1024)
def any_catch_chance(pursuers: tuple[PursuitDice, ...], quarry: PursuitDice) -> float:
    """The chance that any of several pursuers catches a fleeing unit, which rolls once against them all."""
    *chasing, fleeing = (
        [dice.result(0, faces) for faces in product(DIE_FACES, repeat=1 + dice.extra)] for dice in (*pursuers, quarry)
    )
    escapes = (
        prod(sum(not catches(roll, flight) for roll in rolls) / len(rolls) for rolls in chasing) for flight in fleeing
    )
    return 1 - fsum(escapes) / len(fleeing)
