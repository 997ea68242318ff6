"""Every key of an army file, with the values that it takes. A key has the name of its field in the model."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from game.files.armies.special_rules import special_rules
from game.files.errors import BadValue, quoted
from game.files.spelling import did_you_mean, key_of, suggestion
from game.files.validators import boolean, integer, list_of, metres, one_of, or_none, save_roll, text, unambiguous
from game.i18n import tr, tr_plural, translatable
from game.model.profiles import Arc, Armour, PowerTarget, ShotDice, WeaponType
from game.rules.special.special_rule import Bearer

MAX_BYTES = 2**20
MAX_DOTS_IN_A_LINE = 50
MAX_EXTENDS = 16
MAX_DEFINITIONS = 1000
MAX_UNITS = 100
MAX_MODELS_IN_A_UNIT = 200
MAX_MODELS = 1000
MAX_DICE = 2000
MAX_HP_TIMES_WEAPONS = 200
MAX_LIST_LENGTH = 20
MAX_POINTS = 999_999
FRONTAGES = range(3, 11)
PAINTED_PARTS = ("cloth", "plate", "trim", "fur", "skin")

DEFAULT_HULL = (60.0, 36.0)
DEFAULT_WALKER_BASE = 30.0
# What an author may write for a key that is spelt nothing like it.
_SYNONYMS = {
    "weapon-skill": "WS",
    "ballistic-skill": "BS",
    "strength": "S",
    "toughness": "T",
    "wounds": "W",
    "initiative": "I",
    "attacks": "A",
    "leadership": "Ld",
    "save": "Sv",
    "armour-piercing": "AP",
    "hull-points": "HP",
    "cost": "points",
    "pts": "points",
    "m": "move",
    "movement": "move",
    "frontage": "files",
    "colors": "colours",
    "wargear": "options",
    "upgrades": "options",
    "spells": "powers",
    "rules": "grants",
    "minimum-range": "min_range",
}


class KeySpec(Struct, frozen=True):
    """How one key is read: the validator for its value, and whether it must be given."""

    read: Callable[[object], Any]
    required: bool = False


def table(value: object) -> dict[str, object]:
    """Checks a table whose keys are the author's own names: each must be a name, and no two the same."""
    if not isinstance(value, dict):
        cause = tr("{value} is here, where a table belongs", value=quoted(value))
        cure = tr("Write [a.heading] or { name = value }.")
        raise BadValue(cause, cure)
    if len(value) > MAX_DEFINITIONS:
        cause = tr_plural("the table has {count:,} entry", "the table has {count:,} entries", len(value))
        cure = tr("Keep it to {most:,}.", most=MAX_DEFINITIONS)
        raise BadValue(cause, cure)
    seen: dict[str, str] = {}
    for typed in value:
        if not key_of(text()(typed)):
            cause = tr("{name} is not a name", name=quoted(typed))
            cure = tr("Give it a name with a letter or a digit.")
            raise BadValue(cause, cure)
        if (first := seen.setdefault(key_of(typed), typed)) != typed:
            cause = tr("{first} and {second} are the same name", first=quoted(first), second=quoted(typed))
            cure = tr("Remove or rename one of them.")
            raise BadValue(cause, cure)
    return value


def _cure_for_key(typed: str, keys: dict[str, KeySpec]) -> str:
    key = key_of(typed)
    if (short := _SYNONYMS.get(key, "")) in keys:
        return did_you_mean(short)
    if key in ("about", "general", "extends", "limit", "colours", "skirmish"):
        return tr("Move it to the top of the file, above the first [heading].")
    if key in ("damage", "d", "dmg") and "AP" in keys:
        return tr('Write it as a rule, such as rules = ["damage 2"].')
    return suggestion(typed, keys)


def read_keys(value: object, keys: dict[str, KeySpec], on_error: Callable[[str, BadValue], None]) -> dict[str, Any]:
    """Returns the good values of a table, by field name. Each bad one goes to `on_error` with its key."""
    fields = {key_of(field): field for field in keys}
    written = table(value)
    found = {}
    for typed, item in written.items():
        try:
            if key_of(typed) not in fields:
                raise BadValue(tr("{name} is not a known key", name=quoted(typed)), _cure_for_key(typed, keys))
            field = fields[key_of(typed)]
            found[field] = keys[field].read(item)
        except BadValue as error:
            on_error(typed, error)
    given = {key_of(typed) for typed in written}
    if missing := [field for field, key in keys.items() if key.required and key_of(field) not in given]:
        cause = tr_plural("{keys} is missing", "{keys} are missing", len(missing), keys=", ".join(missing))
        on_error("", BadValue(cause, tr_plural("Add it.", "Add them.", len(missing))))
    return found


def _inner_keys(value: object, keys: dict[str, KeySpec]) -> dict[str, Any]:
    """The values of a table that is itself the value of a key, in the order of `keys`."""

    def on_error(key: str, error: BadValue) -> None:
        raise error

    found = read_keys(value, keys, on_error)
    return {key: found[key] for key in keys if key in found}


def colour(value: object) -> str:
    """Reads a colour such as "#BE303E" or "#b33", and returns it in six small digits."""
    if not (found := re.fullmatch(r"#?((?:[0-9a-f]{3}){1,2})", text()(value).lower())):
        cure = tr('Write its red, green and blue as six hexadecimal digits, such as "#be303e".')
        raise BadValue(tr("{value} is not a colour", value=quoted(value)), cure)
    return "#" + (found[1] if len(found[1]) == 6 else "".join(2 * digit for digit in found[1]))


def _colours(value: object) -> tuple[tuple[str, str], ...]:
    if isinstance(value, dict):
        return tuple(_inner_keys(value, dict.fromkeys(PAINTED_PARTS, KeySpec(colour))).items())
    return tuple(zip(PAINTED_PARTS, list_of(colour, len(PAINTED_PARTS))(value), strict=False))


def _shots(value: object) -> int | ShotDice:
    if isinstance(value, str) and (dice := re.sub(r"^1d", "d", "".join(value.lower().split()))) in list(ShotDice):
        return ShotDice(dice)
    try:
        return integer(1, 100)(value)
    except BadValue as error:
        raise BadValue(error.cause, tr('Write a whole number from 1 to 100, or "d3", "d6" or "2d6".')) from None


def _cast(value: object) -> int | None:
    if isinstance(value, str) and key_of(value) in ("ld", "leadership"):
        return None
    try:
        return integer(2, 12)(value.strip().removesuffix("+") if isinstance(value, str) else value)
    except BadValue as error:
        cure = tr('Write what two dice need, from 2 to 12, or "Ld" for a Leadership test.')
        raise BadValue(error.cause, cure) from None


def _size(value: object) -> tuple[int, int]:
    sizes = list_of(integer(1, MAX_MODELS_IN_A_UNIT), 2)(value)
    if not sizes or sizes[0] > sizes[-1]:
        raise BadValue(tr("this is not the fewest models and then the most"), tr("Write it as in size = [5, 15]."))
    return sizes[0], sizes[-1]


def _stats(*names: str) -> KeySpec:
    """Changes to some of a profile's values, such as { T = 1 }."""
    keys = {name: KeySpec(integer(-1000, 1000) if name == "move" else integer(-10, 10)) for name in names}
    return KeySpec(lambda value: tuple((name, by) for name, by in _inner_keys(value, keys).items() if by))


def _profile_names(value: object) -> tuple[str, ...]:
    if not (names := list_of(text(), MAX_DEFINITIONS)(value)):
        raise BadValue(tr("the list is empty"), tr('Name the profiles that may take it, as in for = ["trooper"].'))
    return names


_NAME_AND_ART = {"name": KeySpec(text()), "art": KeySpec(text(4096))}
_NAMES = KeySpec(list_of(text(), MAX_LIST_LENGTH))
_GRANTS = KeySpec(special_rules(*Bearer, most=MAX_LIST_LENGTH))
_FILES = KeySpec(integer(FRONTAGES[0], FRONTAGES[-1]))

ARMY = {
    **_NAME_AND_ART,
    "about": KeySpec(text()),
    "general": KeySpec(text()),
    "extends": KeySpec(text(4096)),
    "limit": KeySpec(unambiguous(integer(1, MAX_POINTS))),
    "colours": KeySpec(_colours),
    "skirmish": KeySpec(boolean),
    "weapons": KeySpec(table),
    "powers": KeySpec(table),
    "profiles": KeySpec(table),
    "options": KeySpec(table),
    "figures": KeySpec(table),
    "units": KeySpec(table),
}

WEAPON = {
    **_NAME_AND_ART,
    "type": KeySpec(one_of(translatable("{value} is not a type of weapon"), WeaponType), required=True),
    "range": KeySpec(unambiguous(metres(0, 10_000))),
    "min_range": KeySpec(unambiguous(metres(0, 10_000))),
    "S": KeySpec(integer(0, 20)),
    "AP": KeySpec(or_none(integer(1, 6))),
    "shots": KeySpec(_shots),
    "arc": KeySpec(or_none(one_of(translatable("{value} is not an arc"), Arc))),
    "rules": KeySpec(special_rules(Bearer.WEAPON, most=MAX_LIST_LENGTH)),
}

POWER = {
    **_NAME_AND_ART,
    "cast": KeySpec(_cast, required=True),
    "range": KeySpec(WEAPON["range"].read, required=True),
    "target": KeySpec(one_of(translatable("{value} is not a target of a power"), PowerTarget), required=True),
    "stats": _stats("WS", "BS", "S", "T", "I", "A", "Ld", "Sv", "move"),
    "grants": _GRANTS,
    "weapon": KeySpec(text()),
    "move": KeySpec(unambiguous(metres(0, 1000))),
    "heal": KeySpec(integer(0, 100)),
    "rally": KeySpec(boolean),
}

PROFILE = {
    **_NAME_AND_ART,
    "WS": KeySpec(integer(0, 10), required=True),
    "BS": KeySpec(integer(0, 10), required=True),
    "S": KeySpec(integer(1, 10), required=True),
    "T": KeySpec(integer(1, 10), required=True),
    "W": KeySpec(integer(1, 100), required=True),
    "I": KeySpec(integer(1, 10), required=True),
    "A": KeySpec(integer(0, 100), required=True),
    "Ld": KeySpec(integer(1, 12), required=True),
    "Sv": KeySpec(or_none(save_roll)),
    "invulnerable": KeySpec(or_none(save_roll)),
    "feel_no_pain": KeySpec(or_none(save_roll)),
    "move": KeySpec(unambiguous(metres(0, 1000))),
    "base": KeySpec(metres(5, 150)),
    "weapons": _NAMES,
    "powers": _NAMES,
    "rules": KeySpec(special_rules(Bearer.MODEL, most=MAX_LIST_LENGTH)),
    "points": KeySpec(unambiguous(integer(0, 100_000))),
    "size": KeySpec(_size),
    "most": KeySpec(integer(1, MAX_MODELS)),
    "files": _FILES,
}


def _armour(value: object) -> Armour:
    if not isinstance(value, dict):
        cause = tr("{value} is not a vehicle's armour", value=quoted(value))
        cure = tr("Write { front = 12, side = 11, rear = 10 }. For an armour save, write Sv.")
        raise BadValue(cause, cure)
    return Armour(
        **_inner_keys(value, dict.fromkeys(("front", "side", "rear"), KeySpec(integer(1, 30), required=True)))
    )


def _hull(value: object) -> tuple[float, ...]:
    sizes = tuple(list_of(metres(10, 200), MAX_LIST_LENGTH)(value))
    if len(sizes) != 2:
        cause = tr("{value} is not a length and a width", value=quoted(value))
        cure = tr("Write both in metres, as in hull = [60, 36].")
        raise BadValue(cause, cure)
    return sizes


# What only a walker needs. Any other vehicle may leave them out.
WALKER_KEYS = ("WS", "S", "I", "A")
VEHICLE = {
    **{key: PROFILE[key] for key in ("name", "art", "BS", "invulnerable", "move", "base", "weapons", "points")},
    **{key: PROFILE[key] for key in ("powers", "most")},
    **{key: KeySpec(PROFILE[key].read) for key in WALKER_KEYS},
    "armour": KeySpec(_armour, required=True),
    "HP": KeySpec(integer(1, 100), required=True),
    "rules": KeySpec(special_rules(Bearer.VEHICLE, most=MAX_LIST_LENGTH)),
    "hull": KeySpec(_hull),
    "capacity": KeySpec(integer(0, MAX_MODELS_IN_A_UNIT)),
    "fire_points": KeySpec(integer(0, MAX_MODELS_IN_A_UNIT)),
}

OPTION = {
    **_NAME_AND_ART,
    "for": KeySpec(_profile_names, required=True),
    "replaces": KeySpec(text()),
    "weapon": KeySpec(text()),
    "grants": _GRANTS,
    "stats": _stats("WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv", "invulnerable", "feel_no_pain", "move", "HP"),
    "powers": _NAMES,
    "points": PROFILE["points"],
    "per": KeySpec(integer(1, MAX_MODELS_IN_A_UNIT)),
}

UNIT = {
    **_NAME_AND_ART,
    "models": KeySpec(table, required=True),
    "options": KeySpec(table),
    "files": _FILES,
}
