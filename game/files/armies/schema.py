"""Every key of an army file, with the values that it takes. A key has the name of its field in the model."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from game.files.armies.special_rules import special_rule
from game.files.errors import BadValue, quoted
from game.files.spelling import did_you_mean, key_of, suggestion
from game.files.validators import integer, list_of, metres, one_of, or_none, save_roll, text, unambiguous
from game.i18n import tr, tr_plural, translatable
from game.model.profiles import Arc, Armour, WeaponType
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
    if key in ("about", "general", "extends", "limit"):
        return tr("Move it to the top of the file, above the first [heading].")
    if key in ("damage", "d", "dmg") and "AP" in keys:
        return tr("Remove it: S and AP say how hard a weapon hits.")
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


_NAME_AND_ART = {"name": KeySpec(text()), "art": KeySpec(text())}

ARMY = {
    **_NAME_AND_ART,
    "about": KeySpec(text()),
    "general": KeySpec(text()),
    "extends": KeySpec(text(4096)),
    "limit": KeySpec(unambiguous(integer(1, MAX_POINTS))),
    "weapons": KeySpec(table),
    "profiles": KeySpec(table),
    "units": KeySpec(table),
}

WEAPON = {
    **_NAME_AND_ART,
    "type": KeySpec(one_of(translatable("{value} is not a type of weapon"), WeaponType), required=True),
    "range": KeySpec(unambiguous(metres(0, 10_000))),
    "S": KeySpec(integer(0, 20)),
    "AP": KeySpec(or_none(integer(1, 6))),
    "shots": KeySpec(integer(1, 100)),
    "arc": KeySpec(or_none(one_of(translatable("{value} is not an arc"), Arc))),
    "rules": KeySpec(list_of(special_rule(Bearer.WEAPON), MAX_LIST_LENGTH)),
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
    "weapons": KeySpec(list_of(text(), MAX_LIST_LENGTH)),
    "rules": KeySpec(list_of(special_rule(Bearer.MODEL), MAX_LIST_LENGTH)),
    "points": KeySpec(unambiguous(integer(0, 100_000))),
}


def _armour(value: object) -> Armour:
    def on_error(key: str, error: BadValue) -> None:
        raise error

    if not isinstance(value, dict):
        cause = tr("{value} is not a vehicle's armour", value=quoted(value))
        cure = tr("Write { front = 12, side = 11, rear = 10 }. For an armour save, write Sv.")
        raise BadValue(cause, cure)
    return Armour(
        **read_keys(value, dict.fromkeys(("front", "side", "rear"), KeySpec(integer(1, 30), required=True)), on_error)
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
    **{key: KeySpec(PROFILE[key].read) for key in WALKER_KEYS},
    "armour": KeySpec(_armour, required=True),
    "HP": KeySpec(integer(1, 100), required=True),
    "rules": KeySpec(list_of(special_rule(Bearer.VEHICLE), MAX_LIST_LENGTH)),
    "hull": KeySpec(_hull),
    "capacity": KeySpec(integer(0, MAX_MODELS_IN_A_UNIT)),
    "fire_points": KeySpec(integer(0, MAX_MODELS_IN_A_UNIT)),
}

UNIT = {
    **_NAME_AND_ART,
    "models": KeySpec(table, required=True),
    "files": KeySpec(integer(FRONTAGES[0], FRONTAGES[-1])),
}
