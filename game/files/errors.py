"""What is wrong with a file, in words that let its author put it right."""

import unicodedata
from enum import StrEnum
from pathlib import Path

from msgspec import Struct

MAX_SHOWN = 50
MAX_QUOTE_LENGTH = 60
JOINERS = "\u200c\u200d"


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


class Problem(Struct, frozen=True):
    """`place` is where in the file, and is empty when the whole file is meant."""

    severity: Severity
    file: str
    place: str
    cause: str
    cure: str

    @classmethod
    def error(cls, file: Path | str, place: str, cause: str, cure: str) -> "Problem":
        return cls(Severity.ERROR, str(file), place, cause, cure)

    @classmethod
    def warning(cls, file: Path | str, place: str, cause: str, cure: str) -> "Problem":
        return cls(Severity.WARNING, str(file), place, cause, cure)

    def __str__(self) -> str:
        return printable(": ".join(filter(None, (self.file, self.place, f"{self.cause}. {self.cure}"))))


class BadFile(Exception):
    """A file that cannot be used. It carries every error that was found, and prints one a line."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    @classmethod
    def at(cls, file: Path | str, place: str, cause: str, cure: str) -> "BadFile":
        return cls(Problem.error(file, place, cause, cure))

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:MAX_SHOWN]]
        if len(self.problems) > MAX_SHOWN:
            lines.append(f"...and {len(self.problems) - MAX_SHOWN} more.")
        return "\n".join(lines)


class BadValue(Exception):
    """One value is wrong. Whoever catches this knows the file and the place."""

    def __init__(self, cause: str, cure: str) -> None:
        super().__init__(cause, cure)
        self.cause = cause
        self.cure = cure

    def at(self, file: Path | str, place: str) -> Problem:
        return Problem.error(file, place, self.cause, self.cure)


def printable(text: str) -> str:
    """One line that cannot steer a terminal."""
    return "".join(letter if _harmless(letter) else repr(letter)[1:-1] for letter in text)


def _harmless(letter: str) -> bool:
    """Python counts neither other spaces nor the joiners of Persian and of emoji as printable."""
    return letter.isprintable() or letter in JOINERS or unicodedata.category(letter) == "Zs"


def quoted(value: object) -> str:
    """A value as its author would recognise it, cut short if it is long."""
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and abs(value) > 10**MAX_QUOTE_LENGTH:
        return "a huge number"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if len(text) > MAX_QUOTE_LENGTH:
        text = text[:MAX_QUOTE_LENGTH] + "..."
    return f'"{text}"' if isinstance(value, str) else text
