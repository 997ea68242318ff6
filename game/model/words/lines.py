"""A line of the log."""

from enum import Enum, auto
from typing import TypeAlias

from msgspec import Struct

from game.model.rolls import Roll
from game.model.words.terms import needs, reasons


class Level(Enum):
    TURN = auto()
    PHASE = auto()
    ACTION = auto()
    DETAIL = auto()  # It belongs to the action above it.


class Throw(Struct, frozen=True):
    """Dice to show under a line. `passed` is one mark for each die, or None where they are simply added up."""

    dice: tuple[int, ...]
    passed: tuple[bool, ...] | None = None
    why: str = ""


class Line(Struct, frozen=True):
    """Plain text, never markup. `side` is the one that it is about."""

    text: str
    level: Level
    side: int | None = None
    throws: tuple[Throw, ...] = ()


Said: TypeAlias = tuple[str, Level, list[Throw]]


def throw_of(roll: Roll, extra: str = "") -> Throw:
    passed = tuple(roll.needs.value is not None and die >= roll.needs.value for die in roll.dice)
    return Throw(roll.dice, passed, ", ".join(filter(None, (reasons(roll.needs.reasons), extra))))


def on(roll: Roll) -> str:
    return f"on {needs(roll.needs)}" if roll.dice else "automatically"
