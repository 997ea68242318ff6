"""Numbers as a player reads them: distances, percentages, counts and what a die must show."""

from collections.abc import Iterable

from game.i18n import tr, tr_context, tr_plural
from game.model.rolls import TargetNumber


def decimal_text(number: float, places: int = 1) -> str:
    """A number with so many decimal places, such as "2.5"."""
    whole, _, fraction = f"{number:.{places}f}".partition(".")
    # Translators: a decimal number, such as 2.5. Put your language's decimal mark between the two fields.
    return tr("{whole}.{fraction}", whole=whole, fraction=fraction) if fraction else whole


def metres_text(distance: float, places: int = 0) -> str:
    """A distance, such as "90 m". One that is short but more than nothing is never shown as 0."""
    if not places and 1e-5 < distance < 0.95:
        distance, places = max(distance, 0.1), 1
    # Translators: a distance in metres.
    return tr("{number} m", number=decimal_text(distance, places))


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
