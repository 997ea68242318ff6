"""The properties of a campaign's map, and of its `battle` and `roster` objects."""

import re

from game.files import scenario_keys
from game.files.armies.schema import MAX_POINTS, KeySpec
from game.files.errors import BadValue, quoted
from game.files.maps import limits
from game.files.maps.reading.own_scenario import USUAL
from game.files.spelling import key_of
from game.files.validators import boolean, integer, list_of, or_none, text, unambiguous
from game.i18n import tr

BATTLE_CLASS, ROSTER_CLASS = "battle", "roster"
USUAL_SUPPLIES = 100
LONGEST_NAME = 40
MAX_NAMES = 1000
LARGEST_WARBAND = 30


def _names(value: object) -> tuple[str, ...]:
    """Reads names that have commas or line ends between them."""
    listed = list_of(text(LONGEST_NAME), MAX_NAMES)([name.strip() for name in re.split(r"[,\r\n]", str(value))])
    return tuple(dict.fromkeys(filter(None, listed)))


def _warband(value: object) -> tuple[int, int]:
    """Reads "5-8", "5 to 8" or "6"."""
    found = re.fullmatch(r"([0-9]{1,3})(?:\s*(?:[-–—]|to)\s*([0-9]{1,3}))?", str(value).strip().lower())
    if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]) <= LARGEST_WARBAND:
        cure = tr('Write the fewest models and the most, up to {most}, as in "5-8".', most=LARGEST_WARBAND)
        raise BadValue(tr("{value} is not the size of a warband", value=quoted(value)), cure)
    return int(found[1]), int(found[2] or found[1])


def _temper(value: object) -> object:
    return None if key_of(str(value)) == USUAL else scenario_keys.SCENARIO["temper1"].read(value)


def _optional(most: int) -> KeySpec:
    """Tiled gives a number that was never set as 0."""
    read = or_none(unambiguous(integer(0, most)))
    return KeySpec(lambda value: read(value) or None)


_FILE, _STORY, _SUPPLIES = KeySpec(text(4096)), KeySpec(text(2000)), KeySpec(unambiguous(integer(0, MAX_POINTS)))

CAMPAIGN = {
    "campaign": KeySpec(boolean),
    "supplies": _SUPPLIES,
    "warband": KeySpec(_warband),
    "names": KeySpec(_names),
    "unit_names": KeySpec(_names),
}
BATTLE = {
    "map": _FILE,
    "mission": _FILE,
    "enemy": _FILE,
    "points": _optional(MAX_POINTS),
    "enemy_points": _optional(MAX_POINTS),
    "rounds": _optional(limits.ROUNDS),
    "temper": KeySpec(_temper),
    "side": KeySpec(scenario_keys.side),
    "first": KeySpec(boolean),
    "won": KeySpec(_names),
    "lost": KeySpec(_names),
    "before": _STORY,
    "if_won": _STORY,
    "if_lost": _STORY,
    "supplies": _SUPPLIES,
}
ROSTER = {"unit": KeySpec(text()), "model": KeySpec(text()), "background": KeySpec(text(400))}
