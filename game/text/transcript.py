"""A whole battle as plain text."""

from collections.abc import Iterator

from game.model.record import Record
from game.text.events import describe_event
from game.text.log_line import LogLevel, LogLine
from game.text.phrases import side_name

_INDENTS = {LogLevel.TURN: "", LogLevel.PHASE: "  ", LogLevel.ACTION: "    ", LogLevel.DETAIL: "      "}


def transcript(record: Record) -> Iterator[str]:
    """A phase in which nothing happened is left out."""
    opening = next(record.battles())
    yield f"{opening.field.title}: {side_name(opening, 0)} against {side_name(opening, 1)}"
    heading: LogLine | None = None
    for event, battle in zip(record.events, record.battles(), strict=False):
        line = describe_event(event, battle)
        if line.level is LogLevel.TURN:
            yield ""
        elif heading and line.level is not LogLevel.PHASE:
            yield _text(heading)
        heading = line if line.level is LogLevel.PHASE else None
        if not heading:
            yield _text(line)


def _text(line: LogLine) -> str:
    rolls = (
        ": ".join(filter(None, (" ".join(map(str, logged_roll.dice)), logged_roll.why))) for logged_roll in line.rolls
    )
    return " ".join((_INDENTS[line.level] + line.text, *(f"[{logged_roll}]" for logged_roll in rolls if logged_roll)))
