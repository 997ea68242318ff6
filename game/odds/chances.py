"""The chance of a single roll, counted over the faces of the dice with the rules' own tests."""

from functools import cache
from itertools import product
from math import prod

from game.model.events import PursuitRoll
from game.model.rolls import TargetNumber
from game.rules.melee.break_tests_and_pursuit import catches
from game.rules.wounds.attacks import Attempt
from game.rules.wounds.target_numbers import chance_of_at_least, passes_characteristic, passes_leadership

DIE_FACES = (1, 2, 3, 4, 5, 6)
DICE_PAIRS = tuple(product(DIE_FACES, repeat=2))


def pass_chance(needs: TargetNumber | None) -> float:
    """One die, rolled once."""
    return chance_of_at_least(needs.value) if needs else 0.0


def penetrating_chance(attempt: Attempt) -> float:
    """Any die higher than the one that glances."""
    first, again = (chance_of_at_least(each.value + 1) if each and each.value is not None else 0.0 for each in attempt)
    return first + (1 - pass_chance(attempt.needs)) * again


def glancing_chance(attempt: Attempt) -> float:
    return attempt.chance - penetrating_chance(attempt)


@cache
def leadership_chance(limit: int) -> float:
    return sum(passes_leadership(dice, limit) for dice in DICE_PAIRS) / len(DICE_PAIRS)


@cache
def characteristic_chance(limit: int) -> float:
    return sum(passes_characteristic(die, limit) for die in DIE_FACES) / len(DIE_FACES)


@cache
def charge_chance(needs: int | None) -> float:
    return 0.0 if needs is None else sum(sum(dice) >= needs for dice in DICE_PAIRS) / len(DICE_PAIRS)


@cache
def catch_chance(initiative: int, quarry_initiative: int) -> float:
    return any_catch_chance((initiative,), quarry_initiative)


@cache
def any_catch_chance(initiatives: tuple[int, ...], quarry_initiative: int) -> float:
    """The quarry rolls once against all its pursuers."""
    escapes = 0.0
    for quarry in (PursuitRoll(1, die, quarry_initiative) for die in DIE_FACES):
        escapes += prod(
            sum(not catches(PursuitRoll(0, die, I), quarry) for die in DIE_FACES) / len(DIE_FACES) for I in initiatives
        )
    return 1 - escapes / len(DIE_FACES)
