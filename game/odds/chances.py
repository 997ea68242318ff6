"""The chance of a single roll, counted over the faces of the dice with the rules' own tests."""

from functools import cache
from itertools import product
from math import prod

from game.model.events import Dash
from game.model.rolls import Needs
from game.rules.aftermath import catches
from game.rules.attacks import Attempt
from game.rules.tables import of_at_least, passes_characteristic, passes_leadership

FACES = (1, 2, 3, 4, 5, 6)
PAIRS = tuple(product(FACES, repeat=2))


def of_passing(needs: Needs | None) -> float:
    """One die, rolled once."""
    return of_at_least(needs.value) if needs else 0.0


def of_penetrating(attempt: Attempt) -> float:
    """Any die higher than the one that glances."""
    first, again = (of_at_least(each.value + 1) if each and each.value is not None else 0.0 for each in attempt)
    return first + (1 - of_passing(attempt.needs)) * again


def of_glancing(attempt: Attempt) -> float:
    return attempt.chance - of_penetrating(attempt)


@cache
def of_leadership(limit: int) -> float:
    return sum(passes_leadership(dice, limit) for dice in PAIRS) / len(PAIRS)


@cache
def of_characteristic(limit: int) -> float:
    return sum(passes_characteristic(die, limit) for die in FACES) / len(FACES)


@cache
def of_charge(needs: int | None) -> float:
    return 0.0 if needs is None else sum(sum(dice) >= needs for dice in PAIRS) / len(PAIRS)


@cache
def of_catching(initiative: int, quarry_initiative: int) -> float:
    return of_any_catching((initiative,), quarry_initiative)


@cache
def of_any_catching(initiatives: tuple[int, ...], quarry_initiative: int) -> float:
    """The quarry rolls once against all its pursuers."""
    escapes = 0.0
    for quarry in (Dash(1, die, quarry_initiative) for die in FACES):
        escapes += prod(sum(not catches(Dash(0, die, I), quarry) for die in FACES) / len(FACES) for I in initiatives)
    return 1 - escapes / len(FACES)
