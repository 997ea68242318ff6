"""A line of the log, and the dice that are shown under it."""

from enum import Enum, auto

from msgspec import Struct, UnsetType

from game.i18n import tr
from game.model.rolls import Roll
from game.rules.dice import PIP
from game.text.lists import join_with_commas
from game.text.quantities import metres_text, target_number_text
from game.text.roll_reasons import reason_text


class LogLevel(Enum):
    TURN = auto()
    PHASE = auto()
    ACTION = auto()
    DETAIL = auto()  # It belongs to the action above it.


class LoggedRoll(Struct, frozen=True):
    """Dice to show under a line. `passed` is one mark for each die, or None where they are simply added up.

    `needs` is what they had to roll, if anything, such as "4+", and `target` says so in full: "4+ on each die".
    `parts` is `why` as a list, if it has several reasons.
    """

    dice: tuple[int, ...]
    passed: tuple[bool, ...] | None = None
    why: str = ""
    target: str = ""
    parts: tuple[str, ...] = ()
    needs: str = ""


class LogLine(Struct, frozen=True):
    """One event in plain text, never markup. `side` is the side that it is about."""

    text: str
    level: LogLevel
    side: int | None = None
    rolls: tuple[LoggedRoll, ...] = ()


def action(text: str, *rolls: LoggedRoll, side: int | None = None) -> LogLine:
    """A line for something that a unit or a side does."""
    return LogLine(text, LogLevel.ACTION, side, rolls)


def detail(text: str, *rolls: LoggedRoll, side: int | None = None) -> LogLine:
    """A line for something that follows from the action above it."""
    return LogLine(text, LogLevel.DETAIL, side, rolls)


def logged_roll_of(roll: Roll, remark: str = "") -> LoggedRoll:
    """The dice of a roll, each marked as a pass or a failure, with the reasons for their target number."""
    passed = tuple(Roll(roll.needs, 1, (die,)).passes > 0 for die in roll.dice)
    parts = tuple(filter(None, (*map(reason_text, roll.needs.reasons), dropped_text(roll.dropped), remark)))
    if not roll.dice:
        return LoggedRoll((), (), join_with_commas(parts), parts=parts)
    needs = target_number_text(roll.needs)
    return LoggedRoll(roll.dice, passed, join_with_commas(parts), tr("{needs} on each die", needs=needs), parts, needs)


def dropped_text(dropped: tuple[int, ...] | UnsetType) -> str:
    """Names the dice that were rolled and did not count, if there were any."""
    return tr("lower dice dropped: {dice}", dice=" ".join(map(str, dropped))) if dropped else ""


def pip_distance_text() -> str:
    """How dice become a distance: "15 m a pip"."""
    # Translators: a pip is one spot on a die, so a roll of 3 gives three times the distance.
    return tr("{distance} a pip", distance=metres_text(PIP))
