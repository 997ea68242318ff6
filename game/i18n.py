"""Translation. Every sentence that a player sees goes through one of these functions, where Babel finds it.

Write a whole sentence with named fields, and never join pieces: `tr("{unit} rallies.", unit=unit.name)`. Translate when
the text is shown and not when a module is imported, so that the language can change while the game runs.
"""

import functools
import gettext
import re
import string
from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")

# What gettext puts between a message's context and its text.
_AFTER_CONTEXT = "\x04"
NAME_CONTEXT = "name"
# The context of the words that a random map's places are named with.
PLACE_CONTEXT = "part of a place's name"
# Namesakes are numbered, and a model's name lists its wargear in brackets.
_EXTRA = re.compile(r" (?:\d+|\((?P<wargear>[^()]+)\))$")
_PART = "{name}"
# No shipped name comes near this, and taking apart a very long one from a damaged file would be slow.
_LONGEST_NAME = 300

_catalog = gettext.NullTranslations()
_clear_caches: list[Callable[[], None]] = []


def use_catalog(catalog: gettext.NullTranslations) -> None:
    """From now on, translates with this catalog. An empty one gives English."""
    global _catalog
    _catalog = catalog
    forget_cached_text()


def forget_cached_text() -> None:
    """Empties every `cached_per_language`, because the way in which text is written has changed."""
    for clear in _clear_caches:
        clear()


def current_catalog() -> gettext.NullTranslations:
    """The catalog in use. Whatever keeps translated text from one frame to the next compares it to notice a change."""
    return _catalog


def cached_per_language(function: Callable[P, T]) -> Callable[P, T]:
    """Like `functools.cache`, for results that hold translated text. They are dropped when the language changes."""
    cached = functools.cache(function)
    _clear_caches.append(cached.cache_clear)
    return cast(Callable[P, T], cached)


def tr(message: str, /, **fields: object) -> str:
    """The message in the player's language, with its fields filled in. With no fields, braces are plain text."""
    if _AFTER_CONTEXT in message:
        return _filled(_catalog.pgettext(*message.split(_AFTER_CONTEXT, 1)), fields)
    return _filled(_catalog.gettext(message) if message else "", fields)


def tr_plural(one: str, many: str, count: int, /, **fields: object) -> str:
    """The form of a message that suits the number, which it may show as `{count}`."""
    return _filled(_catalog.ngettext(one, many, count), {"count": count, **fields})


def tr_context(context: str, message: str, /, **fields: object) -> str:
    """For a short text that has several meanings in English, such as "Save". The context is for translators."""
    return _filled(_catalog.pgettext(context, message), fields)


@cached_per_language
def tr_name(name: str, /) -> str:
    """The name of a unit, a weapon or a place in the player's language. One that the catalog lacks stays as it is.

    Battles, saves and the network hold names as their files give them, so each player reads their own language.
    """
    if len(name) > _LONGEST_NAME:
        return name
    extras = ""
    while not (known := _known_name(name) or _pieced_name(name)) and (extra := _EXTRA.search(name)):
        items = [_known_name(item) or item for item in (extra["wargear"] or "").split(", ")]
        extras = (f" ({', '.join(items)})" if extra["wargear"] else extra[0]) + extras
        name = name[: extra.start()]
    return (known or name) + extras


def _translation(context: str, message: str) -> str:
    """The message's translation, or "" if it has none."""
    translation = _catalog.pgettext(context, message)
    # A translation may be spelt like the English. gettext hands back the very same string only when it has none.
    return "" if translation is message else translation


def _known_name(name: str) -> str:
    """The catalog holds each name with a capital letter. One that is given without keeps its small letter."""
    capitalised = name[:1].upper() + name[1:]
    known = _translation(NAME_CONTEXT, capitalised)
    return known if name == capitalised else known[:1].lower() + known[1:]


def _pieced_name(name: str) -> str:
    """A name that the game has put together, such as "Rifleman squad", "Gallows Hill" or "Old Ashbury"."""
    (head, _, last), (first, _, tail) = name.rpartition(" "), name.partition(" ")
    for pattern, part in ((f"{_PART} {last}", head), (f"{first} {_PART}", tail)):
        whole = _translation(NAME_CONTEXT, pattern)
        if whole and (known := _translation(PLACE_CONTEXT, part) or _known_name(part) or _village(part)):
            return whole.replace(_PART, known)
    return _village(name)


def _village(name: str) -> str:
    """The catalog holds the two halves of a random map's village, such as "Ash-" and "-bury"."""
    for cut in range(1, len(name)):
        stem = _translation(PLACE_CONTEXT, f"{name[:cut]}-")
        if stem and (ending := _translation(PLACE_CONTEXT, f"-{name[cut:]}")):
            return stem.removesuffix("-") + ending.removeprefix("-")
    return ""


def translatable(message: str, /) -> str:
    """Marks a message in a table or a constant. Pass it to `tr` when it is shown."""
    return message


def translatable_context(context: str, message: str, /) -> str:
    """Marks a message with a context in a table or a constant. Pass the result to `tr` when it is shown."""
    return context + _AFTER_CONTEXT + message


def translatable_name(name: str, /) -> str:
    """Marks a name that the code gives, or a pattern for one such as "{name} squad". Show it with `tr_name`."""
    return name


class _Formatter(string.Formatter):
    """Writes numbers with the language's marks. A decimal point changes only in a field such as `{width:g}`."""

    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        if not format_spec or isinstance(value, str):
            return text
        # Translators: write this number as your language does, with one mark for thousands and one for decimals.
        _, thousands, *_, decimal, _ = list(tr_context("number", "1,000.5"))
        return text.translate({ord(","): thousands, ord("."): decimal if format_spec[-1] in "fg" else "."})


def _filled(message: str, fields: dict[str, object]) -> str:
    return _Formatter().vformat(message, (), fields) if fields else message
