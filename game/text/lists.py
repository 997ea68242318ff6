"""Joins names and short items into lists."""

from collections.abc import Iterable

from game.i18n import tr


def join_with_commas(items: Iterable[str]) -> str:
    """Returns "A, B, C", leaving out empty items."""
    return ", ".join(filter(None, items))


def join_names(names: Iterable[str]) -> str:
    """Returns "A, B and C"."""
    *others, last = list(names) or [""]
    # Translators: the end of a list. {others} is one or more names with commas between them.
    return tr("{others} and {last}", others=join_with_commas(others), last=last) if others else last


def join_alternatives(names: Iterable[str]) -> str:
    """Returns "A, B or C"."""
    *others, last = list(names) or [""]
    # Translators: the end of a list. {others} is one or more names with commas between them.
    return tr("{others} or {last}", others=join_with_commas(others), last=last) if others else last
