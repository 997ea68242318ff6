"""A whole battle as plain text."""

from collections.abc import Iterator

from game.i18n import tr, tr_name
from game.model.record import Record
from game.text.descriptions.units import side_name
from game.text.log.events import describe_event
from game.text.log.lines import LoggedRoll, LogLevel, LogLine

_INDENTS = {LogLevel.TURN: "", LogLevel.PHASE: "  ", LogLevel.ACTION: "    ", LogLevel.DETAIL: "      "}


def transcript(record: Record) -> Iterator[str]:
    """Yields a title and then each line of the log with its dice, leaving out the phases in which nothing happened."""
    opening = next(record.battles())
    first, second = side_name(opening, 0), side_name(opening, 1)
    yield tr("{map}: {first} against {second}", map=tr_name(opening.field.title), first=first, second=second)
    heading: LogLine | None = None
    for event, battle in zip(record.events, record.battles(), strict=False):
        line = describe_event(event, battle)
        if line.level is LogLevel.PHASE:
            heading = line
            continue
        if line.level is LogLevel.TURN:
            yield ""
        elif heading:
            yield _line_text(heading)
        heading = None
        yield _line_text(line)


def _line_text(line: LogLine) -> str:
    rolls = (f"[{_roll_text(roll)}]" for roll in line.rolls if roll.dice or roll.why)
    return " ".join((_INDENTS[line.level] + line.text, *rolls))


def _roll_text(roll: LoggedRoll) -> str:
    dice = " ".join(map(str, roll.dice))
    return ": ".join(filter(None, (dice, roll.why)))
