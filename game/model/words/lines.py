"""A line of the log."""

from enum import Enum, auto
from typing import TypeAlias

from msgspec import Struct

from game.model.rolls import Roll
from game.model.words.terms import needs, reason


class Level(Enum):
    TURN = auto()
    PHASE = auto()
    ACTION = auto()
    DETAIL = auto()  # It belongs to the action above it.


class Throw(Struct, frozen=True):
    """Dice to show under a line. `passed` is one mark for each die, or None where they are simply added up.

    `target` is what they had to roll, if anything, and `parts` is `why` as a list, if it has several reasons.
    """

    dice: tuple[int, ...]
    passed: tuple[bool, ...] | None = None
    why: str = ""
    target: str = ""
    parts: tuple[str, ...] = ()


class Line(Struct, frozen=True):
    """Plain text, never markup. `side` is the one that it is about."""

    text: str
    level: Level
    side: int | None = None
    throws: tuple[Throw, ...] = ()


Said: TypeAlias = tuple[str, Level, list[Throw]]


def throw_of(roll: Roll, extra: str = "") -> Throw:
    passed = tuple(roll.needs.value is not None and die >= roll.needs.value for die in roll.dice)
    parts = tuple(filter(None, (*map(reason, roll.needs.reasons), extra)))
    return Throw(roll.dice, passed, ", ".join(parts), f"{needs(roll.needs)} on each die" if roll.dice else "", parts)


def on(roll: Roll) -> str:
    return f"on {needs(roll.needs)}" if roll.dice else "automatically"
