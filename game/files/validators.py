"""Validators for single values from a file. Each returns the checked value or raises BadValue."""

import math
import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import TypeVar

from game.files.errors import BadValue, quoted
from game.files.spelling import key_of, suggestion
from game.i18n import tr, tr_plural

T = TypeVar("T")
Name = TypeVar("Name", bound=str)

MAX_NAME_LENGTH = 200
NONE_WORDS = ("", "-", "–", "—", "none")
METRE_WORDS = ("m", "metre", "metres", "meter", "meters")
BOOLEAN_WORDS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def _as_number(value: object) -> float:
    """The value as a float. If it is not a number, returns NaN, which fails every test of range."""
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal | str):
        return math.nan
    try:
        return float(value)
    except (ValueError, OverflowError):
        return math.nan


def _not_allowed(value: object, cure: str) -> BadValue:
    if isinstance(value, str) and re.fullmatch(r"\s*\d+,\d+\s*", value):
        cause = tr("{value} has a comma in it", value=quoted(value))
        cure = tr("Write decimals with a point, and thousands with nothing.")
        return BadValue(cause, cure)
    return BadValue(tr("{value} is not allowed here", value=quoted(value)), cure)


def number(least: float, most: float) -> Callable[[object], float]:
    def read(value: object) -> float:
        if not least <= (found := _as_number(value)) <= most:
            raise _not_allowed(value, tr("Write a number from {least:,} to {most:,}.", least=least, most=most))
        return found

    return read


def integer(least: int, most: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        if not (least <= (found := _as_number(value)) <= most and found.is_integer()):
            raise _not_allowed(value, tr("Write a whole number from {least:,} to {most:,}.", least=least, most=most))
        return int(found)

    return read


def metres(least: float, most: float) -> Callable[[object], float]:
    """A validator for a length, which may be written with its unit."""

    def read(value: object) -> float:
        if isinstance(value, str) and (found := re.fullmatch(r"([\d.,]+)\s*([^\d\s.,]+)\.?", value.strip())):
            if found[2].lower() not in METRE_WORDS:
                raise BadValue(tr("{value} is not in metres", value=quoted(value)), tr("Write it in metres."))
            value = found[1]
        return number(least, most)(value)

    return read


def unambiguous(read: Callable[[object], T]) -> Callable[[object], T]:
    """Makes a validator refuse a number such as 1.200 if both 1.2 and 1200 are allowed: countries differ on it."""

    def read_one_way(value: object) -> T:
        if not (found := re.fullmatch(r"([1-9]\d{0,2})\.(\d{3})\D*", quoted(value).strip('" '))):
            return read(value)
        thousands, decimal = found[1] + found[2], f"{found[1]}.{found[2]}".rstrip("0").rstrip(".")
        try:
            read(thousands)
        except BadValue:
            return read(value)
        cause = tr(
            "{value} could mean {decimal} or {thousands}", value=quoted(value), decimal=decimal, thousands=thousands
        )
        cure = tr("Write the one that you mean.")
        raise BadValue(cause, cure)

    return read_one_way


def save_roll(value: object) -> int:
    """Reads a save from 2 to 6, written as 5 or "5+"."""
    found = _as_number(value.strip().removesuffix("+") if isinstance(value, str) else value)
    if found not in (2, 3, 4, 5, 6):
        cause = tr("{value} is not a save", value=quoted(value))
        cure = tr('Write 2 to 6, as 5 or "5+", or "-" for none.')
        raise BadValue(cause, cure)
    return int(found)


def or_none(read: Callable[[object], T]) -> Callable[[object], T | None]:
    """Makes a validator read a dash or "none" as None, as in a profile that has no save."""
    return lambda value: None if isinstance(value, str) and value.strip().lower() in NONE_WORDS else read(value)


def boolean(value: object) -> bool:
    found = BOOLEAN_WORDS.get(str(value).strip().lower())
    if found is None:
        raise BadValue(tr("{value} is neither true nor false", value=quoted(value)), tr("Write true or false."))
    return found


def text(longest: int = MAX_NAME_LENGTH) -> Callable[[object], str]:
    def read(value: object) -> str:
        if not isinstance(value, str):
            raise BadValue(tr("{value} is not text", value=quoted(value)), tr("Write it in quotation marks."))
        if len(value) > longest:
            cause = tr_plural("the text has {count:,} character", "the text has {count:,} characters", len(value))
            cure = tr("Shorten it to {most:,}.", most=longest)
            raise BadValue(cause, cure)
        return value.strip()

    return read


def one_of(cause: str, choices: Iterable[Name]) -> Callable[[object], Name]:
    """A validator for one of these names, in any spelling. `cause` is a translatable message with the field {value}."""
    by_key = {key_of(choice): choice for choice in choices}

    def read(value: object) -> Name:
        typed = text()(value)
        if key_of(typed) not in by_key:
            raise BadValue(tr(cause, value=quoted(typed)), suggestion(typed, by_key.values()))
        return by_key[key_of(typed)]

    return read


def list_of(read: Callable[[object], T], most: int) -> Callable[[object], tuple[T, ...]]:
    """A validator for a list of at most so many values. A list of one may be written without its brackets."""

    def read_all(value: object) -> tuple[T, ...]:
        items = value if isinstance(value, list) else [value]
        if len(items) > most:
            cause = tr_plural("the list has {count:,} entry", "the list has {count:,} entries", len(items))
            cure = tr("Keep it to {most}.", most=most)
            raise BadValue(cause, cure)
        return tuple(read(item) for item in items)

    return read_all
