"""A line of the log."""

from enum import Enum, auto
from typing import TypeAlias

from msgspec import Struct

from game.model.rolls import Roll
from game.text.phrases import reason_text, target_number_text


class LogLevel(Enum):
    TURN = auto()
    PHASE = auto()
    ACTION = auto()
    DETAIL = auto()  # It belongs to the action above it.


class LoggedRoll(Struct, frozen=True):
    """Dice to show under a line. `passed` is one mark for each die, or None where they are simply added up.

    `target` is what they had to roll, if anything, and `parts` is `why` as a list, if it has several reasons.
    """

    dice: tuple[int, ...]
    passed: tuple[bool, ...] | None = None
    why: str = ""
    target: str = ""
    parts: tuple[str, ...] = ()


class LogLine(Struct, frozen=True):
    """Plain text, never markup. `side` is the one that it is about."""

    text: str
    level: LogLevel
    side: int | None = None
    rolls: tuple[LoggedRoll, ...] = ()


LineParts: TypeAlias = tuple[str, LogLevel, list[LoggedRoll]]


def logged_roll_of(roll: Roll, extra: str = "") -> LoggedRoll:
    passed = tuple(roll.needs.value is not None and die >= roll.needs.value for die in roll.dice)
    parts = tuple(filter(None, (*map(reason_text, roll.needs.reasons), extra)))
    return LoggedRoll(
        roll.dice, passed, ", ".join(parts), f"{target_number_text(roll.needs)} on each die" if roll.dice else "", parts
    )


def on_target_text(roll: Roll) -> str:
    return f"on {target_number_text(roll.needs)}" if roll.dice else "automatically"
