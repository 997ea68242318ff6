"""Numbers as a player reads them: distances, percentages, counts and what a die must show."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from game.i18n import current_catalog, forget_cached_text, tr, tr_context, tr_plural, translatable
from game.model.rolls import TargetNumber

METRES_TO_AN_INCH = 15.0
# Translators: a distance in metres.
_IN_METRES = translatable("{number} m")
# Translators: a distance in inches.
_IN_INCHES = translatable("{number}″")

_inches = False


def decimal_text(number: float, places: int = 1) -> str:
    """A number with so many decimal places, such as "2.5"."""
    whole, _, fraction = f"{number:.{places}f}".partition(".")
    # Translators: a decimal number, such as 2.5. Put your language's decimal mark between the two fields.
    return tr("{whole}.{fraction}", whole=whole, fraction=fraction) if fraction else whole


def show_inches(wanted: bool) -> None:
    """From now on, writes distances in the inches of a tabletop, or else in metres. Only the window asks for inches."""
    global _inches
    if wanted != _inches:
        _inches = wanted
        forget_cached_text()


def inches_shown() -> bool:
    return _inches


def wording() -> object:
    """The language and the unit of distance. Whatever keeps text between frames compares this to notice a change."""
    return current_catalog(), _inches


def distance_number(metres: float, places: int = 0) -> str:
    """The number in a `metres_text`. One that is short but more than nothing is never shown as 0."""
    if _inches:
        inches = round(max(metres / METRES_TO_AN_INCH, 0.1) if metres > 1e-5 else 0.0, 1)
        return decimal_text(inches, 0 if inches.is_integer() else 1)
    if not places and 1e-5 < metres < 0.95:
        metres, places = max(metres, 0.1), 1
    return decimal_text(metres, places)


def metres_text(metres: float, places: int = 0) -> str:
    """So many metres as the player has chosen to see them: "90 m", or "6″". Every distance is written by this."""
    return tr(_IN_INCHES if _inches else _IN_METRES, number=distance_number(metres, places))


def with_chosen_distances(prose: str) -> str:
    """Translated prose, such as the rulebook's, with each whole number of metres in it written by `metres_text`."""
    if not _inches:
        return prose
    before, _, after = (re.escape(part).replace(r"\ ", r"\s") for part in tr(_IN_METRES).partition("{number}"))
    return re.sub(rf"(?<![\w.]){before}(\d+){after}(?!\w)", lambda found: metres_text(int(found[1])), prose)


def prose_translator(context: str) -> Callable[[str], str]:
    """A function that translates the prose of one of the game's own files, `with_chosen_distances`."""
    translate = partial(tr_context, context)
    return lambda words: with_chosen_distances(translate(words))


def percent(chance: float, places: int = 0) -> str:
    """A share from 0 to 1, such as "42%"."""
    return tr("{number}%", number=decimal_text(100 * chance, places))


def models_text(count: int) -> str:
    """A number of models as a label or an item of a list. A sentence needs a plural of its own."""
    return tr_plural("{count} model", "{count} models", count)


def wounds_text(count: int) -> str:
    """A number of wounds as a label or an item of a list. A sentence needs a plural of its own."""
    return tr_plural("{count} wound", "{count} wounds", count)


def points_text(count: int) -> str:
    """A cost in points as a label or an item of a list. A sentence needs a plural of its own."""
    return tr_plural("{count} point", "{count} points", count)


def fair_price_text(count: int) -> str:
    """A label to stand beside a cost in points."""
    return tr("fair price {count}", count=count)


def target_number_text(target: TargetNumber) -> str:
    """What a die must show, such as "4+"."""
    if target.value is None:
        return tr_context("no die can succeed", "none")
    return tr_context("no die need be rolled", "automatic") if target.value <= 1 else f"{target.value}+"


def reroll_targets_text(targets: Iterable[TargetNumber | None]) -> str:
    """What a die must show, and what it must show when a failure is rolled again, such as "2+ then 6+"."""
    first, *again = (target_number_text(target) for target in targets if target)
    # Translators: two target numbers, such as 2+ and 6+. The second is for a failed die that is rolled again.
    return tr("{first} then {second}", first=first, second=again[0]) if again else first


def roll_under_text(limit: int | None, dice: int = 2) -> str:
    """What passes a test, such as "7 or less". The lowest roll always passes, and a single die's 6 never does."""
    if limit is None:
        return target_number_text(TargetNumber(1))
    if limit <= dice:
        return tr("double 1") if dice == 2 else tr("1 only")
    return tr("{limit} or less", limit=limit if dice == 2 else min(limit, 5))
