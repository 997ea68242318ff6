"""A whole battle as plain text."""

from collections.abc import Iterator

from game.model.record import Record
from game.model.words.lines import Level, Line
from game.model.words.log import describe
from game.model.words.terms import side_name

_INDENTS = {Level.TURN: "", Level.PHASE: "  ", Level.ACTION: "    ", Level.DETAIL: "      "}


def prose(record: Record) -> Iterator[str]:
    """A phase in which nothing happened is left out."""
    opening = next(record.battles())
    yield f"{opening.field.title}: {side_name(opening, 0)} against {side_name(opening, 1)}"
    heading: Line | None = None
    for event, battle in zip(record.events, record.battles(), strict=False):
        line = describe(event, battle)
        if line.level is Level.TURN:
            yield ""
        elif heading and line.level is not Level.PHASE:
            yield _text(heading)
        heading = line if line.level is Level.PHASE else None
        if not heading:
            yield _text(line)


def _text(line: Line) -> str:
    throws = (": ".join(filter(None, (" ".join(map(str, throw.dice)), throw.why))) for throw in line.throws)
    return " ".join((_INDENTS[line.level] + line.text, *(f"[{throw}]" for throw in throws if throw)))
