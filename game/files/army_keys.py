"""Every key of an army file, with the values that it takes. A key has the name of its field in the model."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from game.files.names import key_of, suggestion
from game.files.problems import BadValue, quoted
from game.files.values import list_of, metres, one_of, or_none, save, text, unambiguous, whole
from game.model.profiles import VEHICLE_TYPES, Arc, Armour, Entry, Tag, WeaponType

MOST_BYTES = 2**20
MOST_DOTS_IN_A_LINE = 50
MOST_EXTENDS = 16
MOST_DEFINITIONS = 1000
MOST_UNITS = 100
MOST_MODELS_IN_A_UNIT = 200
MOST_MODELS = 1000
MOST_DICE = 2000
MOST_HP_TIMES_WEAPONS = 200
MOST_IN_A_LIST = 20
MOST_POINTS = 999_999
FRONTAGES = range(3, 11)

MODEL_TAGS = (Tag.CHARACTER, Tag.MONSTER, Tag.LARGE_TARGET, Tag.HEAVY_CHARIOT)
WEAPON_TAGS = tuple(tag for tag in Tag if tag not in MODEL_TAGS + VEHICLE_TYPES)
USUAL_HULL = (60.0, 36.0)
USUAL_WALKER_BASE = 30.0
# What an author may write for a key that is spelt nothing like it.
_IN_FULL = {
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


def dice_of(entry: Entry) -> int:
    """The shots of all its guns, or all its attacks if those are more."""
    shots = sum(weapon.shots for profile in entry.models for weapon in profile.weapons if weapon.shoots)
    return max(shots, sum(profile.A for profile in entry.models))


class Key(Struct, frozen=True):
    read: Callable[[object], Any]
    required: bool = False


def table(value: object) -> dict[str, object]:
    """A table whose keys are the author's own names."""
    if not isinstance(value, dict):
        raise BadValue(f"{quoted(value)} is here, where a table belongs", "Write [a.heading] or { name = value }.")
    if len(value) > MOST_DEFINITIONS:
        raise BadValue(f"the table has {len(value):,} entries", f"Keep it to {MOST_DEFINITIONS:,}.")
    seen: dict[str, str] = {}
    for typed in value:
        if not key_of(text()(typed)):
            raise BadValue(f"{quoted(typed)} is not a name", "Give it a name with a letter or a digit.")
        if (first := seen.setdefault(key_of(typed), typed)) != typed:
            raise BadValue(f"{quoted(first)} and {quoted(typed)} are the same name", "Remove or rename one of them.")
    return value


def _cure_for_key(typed: str, keys: dict[str, Key]) -> str:
    key = key_of(typed)
    if (short := _IN_FULL.get(key)) in keys:
        return f'Did you mean "{short}"?'
    if key in ("about", "general", "extends", "limit"):
        return "Move it to the top of the file, above the first [heading]."
    if key in ("damage", "d", "dmg") and "AP" in keys:
        return "Remove it: S and AP say how hard a weapon hits."
    return suggestion(typed, keys)


def read_keys(value: object, keys: dict[str, Key], fault: Callable[[str, BadValue], None]) -> dict[str, Any]:
    """The good values of a table, by field name. Each bad one goes to `fault` with its key."""
    fields = {key_of(field): field for field in keys}
    written = table(value)
    found = {}
    for typed, item in written.items():
        try:
            if key_of(typed) not in fields:
                raise BadValue(f"{quoted(typed)} is not a known key", _cure_for_key(typed, keys))
            field = fields[key_of(typed)]
            found[field] = keys[field].read(item)
        except BadValue as error:
            fault(typed, error)
    given = {key_of(typed) for typed in written}
    if missing := [field for field, key in keys.items() if key.required and key_of(field) not in given]:
        one = len(missing) == 1
        fault("", BadValue(f"{', '.join(missing)} {'is' if one else 'are'} missing", f"Add {'it' if one else 'them'}."))
    return found


_LOOKS = {"name": Key(text()), "art": Key(text())}

ARMY = {
    **_LOOKS,
    "about": Key(text()),
    "general": Key(text()),
    "extends": Key(text(4096)),
    "limit": Key(unambiguous(whole(1, MOST_POINTS))),
    "weapons": Key(table),
    "profiles": Key(table),
    "units": Key(table),
}

WEAPON = {
    **_LOOKS,
    "type": Key(one_of("a type of weapon", WeaponType), required=True),
    "range": Key(unambiguous(metres(0, 10_000))),
    "S": Key(whole(0, 20)),
    "AP": Key(or_none(whole(1, 6))),
    "shots": Key(whole(1, 100)),
    "arc": Key(or_none(one_of("an arc", Arc))),
    "rules": Key(list_of(one_of("a special rule of weapons", WEAPON_TAGS), MOST_IN_A_LIST)),
}

PROFILE = {
    **_LOOKS,
    "WS": Key(whole(0, 10), required=True),
    "BS": Key(whole(0, 10), required=True),
    "S": Key(whole(1, 10), required=True),
    "T": Key(whole(1, 10), required=True),
    "W": Key(whole(1, 100), required=True),
    "I": Key(whole(1, 10), required=True),
    "A": Key(whole(0, 100), required=True),
    "Ld": Key(whole(1, 12), required=True),
    "Sv": Key(or_none(save)),
    "invulnerable": Key(or_none(save)),
    "feel_no_pain": Key(or_none(save)),
    "move": Key(unambiguous(metres(0, 1000))),
    "base": Key(metres(5, 150)),
    "weapons": Key(list_of(text(), MOST_IN_A_LIST)),
    "rules": Key(list_of(one_of("a special rule of models", MODEL_TAGS), MOST_IN_A_LIST)),
    "points": Key(unambiguous(whole(0, 100_000))),
}


def _armour(value: object) -> Armour:
    def fault(key: str, error: BadValue) -> None:
        raise error

    if not isinstance(value, dict):
        raise BadValue(
            f"{quoted(value)} is not a vehicle's armour",
            "Write { front = 12, side = 11, rear = 10 }. For an armour save, write Sv.",
        )
    return Armour(**read_keys(value, dict.fromkeys(("front", "side", "rear"), Key(whole(1, 30), required=True)), fault))


def _hull(value: object) -> tuple[float, ...]:
    sizes = tuple(list_of(metres(10, 200), MOST_IN_A_LIST)(value))
    if len(sizes) != 2:
        raise BadValue(f"{quoted(value)} is not a length and a width", "Write both in metres, as in hull = [60, 36].")
    return sizes


# What only a walker needs. Any other vehicle may leave them out.
WALKER_KEYS = ("WS", "S", "I", "A")
VEHICLE = {
    **{key: PROFILE[key] for key in ("name", "art", "BS", "invulnerable", "move", "base", "weapons", "points")},
    **{key: Key(PROFILE[key].read) for key in WALKER_KEYS},
    "armour": Key(_armour, required=True),
    "HP": Key(whole(1, 100), required=True),
    "rules": Key(list_of(one_of("a type of vehicle", (*VEHICLE_TYPES, Tag.LARGE_TARGET)), MOST_IN_A_LIST)),
    "hull": Key(_hull),
    "capacity": Key(whole(0, MOST_MODELS_IN_A_UNIT)),
    "fire_points": Key(whole(0, MOST_MODELS_IN_A_UNIT)),
}

UNIT = {
    **_LOOKS,
    "models": Key(table, required=True),
    "files": Key(whole(FRONTAGES[0], FRONTAGES[-1])),
}
