"""What is wrong with a file, in words that let its author put it right."""

import errno
import unicodedata
from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from game.i18n import tr, tr_plural, translatable

MAX_SHOWN = 50
MAX_QUOTE_LENGTH = 60
JOINERS = "\u200c\u200d"
# Python refuses to write a much longer number in decimal.
_MAX_DECIMAL_BITS = 14_000
# The system's own words for these are English, whatever the player reads.
_SYSTEM_REASONS = {
    errno.ENOENT: translatable("No such file or directory"),
    errno.EACCES: translatable("Permission denied"),
    errno.EPERM: translatable("Operation not permitted"),
    errno.EEXIST: translatable("File exists"),
    errno.EISDIR: translatable("Is a directory"),
    errno.ENOTDIR: translatable("Not a directory"),
    errno.ENAMETOOLONG: translatable("File name too long"),
    errno.ENOSPC: translatable("No space left on device"),
    errno.EROFS: translatable("Read-only file system"),
    errno.EADDRINUSE: translatable("Address already in use"),
}


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


class Problem(Struct, frozen=True):
    """An error or a warning about a file. Its texts are already translated.

    `place` is where in the file, and is empty when the whole file is meant. `cause` says what is wrong, with no capital
    or full stop, and `cure` says in whole sentences what to do about it.
    """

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
        explanation = tr("{cause}. {cure}", cause=self.cause, cure=self.cure)
        return printable(": ".join(filter(None, (self.file, self.place, explanation))))


class BadFile(Exception):
    """A file that cannot be used. It carries every error that was found, and prints one a line."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    @classmethod
    def at(cls, file: Path | str, place: str, cause: str, cure: str) -> "BadFile":
        """The exception for a single error."""
        return cls(Problem.error(file, place, cause, cure))

    def __str__(self) -> str:
        lines = [str(problem) for problem in self.problems[:MAX_SHOWN]]
        if len(self.problems) > MAX_SHOWN:
            lines.append(tr_plural("...and {count} more.", "...and {count} more.", len(self.problems) - MAX_SHOWN))
        return "\n".join(lines)


class BadValue(Exception):
    """One value is wrong. Whoever catches this knows the file and the place."""

    def __init__(self, cause: str, cure: str) -> None:
        super().__init__(cause, cure)
        self.cause = cause
        self.cure = cure

    def at(self, file: Path | str, place: str) -> Problem:
        """This error as a problem at a place in a file."""
        return Problem.error(file, place, self.cause, self.cure)


def printable(text: str) -> str:
    """The text on one line, with control characters escaped so that it cannot steer a terminal."""
    return "".join(letter if _harmless(letter) else repr(letter)[1:-1] for letter in text)


def _harmless(letter: str) -> bool:
    """Python counts neither other spaces nor the joiners of Persian and of emoji as printable."""
    return letter.isprintable() or letter in JOINERS or unicodedata.category(letter) == "Zs"


def quoted(value: object) -> str:
    """A value as its author would recognise it, cut short if it is long."""
    if isinstance(value, dict | list):
        return "{...}" if isinstance(value, dict) else "[...]"
    if isinstance(value, int) and value.bit_length() > _MAX_DECIMAL_BITS:
        return hex(value)[:MAX_QUOTE_LENGTH] + "..."
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if len(text) > MAX_QUOTE_LENGTH:
        text = text[:MAX_QUOTE_LENGTH] + "..."
    return f'"{text}"' if isinstance(value, str) else text


def system_reason(error: Exception) -> str:
    """Why the system refused something. The usual reasons are in the player's language."""
    if not isinstance(error, OSError):
        return str(error)
    return tr(_SYSTEM_REASONS[error.errno]) if error.errno in _SYSTEM_REASONS else error.strerror or str(error)
