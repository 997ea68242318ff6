"""Checks an army that did not come from a file, by reading each of its parts as if a file had held it."""

from collections.abc import Iterable
from typing import Any, NoReturn

import msgspec
from msgspec.structs import fields

from game.files import validators
from game.files.armies import schema
from game.files.armies.definitions import make_power, make_profile, make_weapon
from game.files.armies.legality import is_too_large, unit_fault
from game.files.armies.pictures import check_room, cleaned
from game.files.errors import BadValue, quoted
from game.i18n import tr
from game.model.profiles import Army, Power, Profile, UnitEntry, Weapon

# Wargear lengthens these and adds to the points, so a file's limits do not hold for them.
_LABELS = ("key", "name", "art")
_LONGEST_LABEL = 4096


def check_army(army: Army) -> None:
    """Raises BadValue unless an army file could have given this army."""
    if not army.units or is_too_large(len(army.units), army.models):
        cause = tr(
            "an army has 1 to {units} units, and at most {models:,} models",
            units=schema.MAX_UNITS,
            models=schema.MAX_MODELS,
        )
        raise BadValue(cause, "")
    keys = {entry.key for entry in army.units}
    _check_labels((army.name, army.art, army.player, *(picture.key for picture in army.pictures)))
    painted = schema.ARMY["colours"].read(dict(army.colours))
    if len(keys) < len(army.units) or army.general not in (None, *keys) or set(painted) != set(army.colours):
        raise _impossible(army.name)
    for entry in army.units:
        _check_unit(entry)
    for profile in {profile for entry in army.units for profile in entry.models}:
        _check_profile(profile)
    check_room(army.pictures)
    for picture in army.pictures:
        cleaned(picture.content, quoted(picture.key))


def _check_unit(entry: UnitEntry) -> None:
    _check_labels((entry.key, entry.name, entry.art))
    if not entry.models or entry.files not in (None, *schema.FRONTAGES) or unit_fault(entry):
        raise _impossible(entry.name)


def _check_profile(profile: Profile) -> None:
    if max(len(profile.weapons), len(profile.powers)) > schema.MAX_DEFINITIONS:
        raise _impossible(profile.name)
    validators.list_of(validators.text(_LONGEST_LABEL), schema.MAX_LIST_LENGTH)([each.key for each in profile.weapons])
    validators.integer(0, schema.MAX_POINTS)(profile.points)
    table, kept = _as_written(profile, "weapons", "powers", "points")
    if profile.armour:
        # A vehicle's file leaves out what it does not have.
        table = {key: value for key, value in table.items() if value or key not in ("S", "T", "I", "Ld")}
        table["HP"] = table.pop("W")
        # A walker's base is written as a hull if it is wider than `base` allows.
        if profile.walker and profile.base > schema.DEFAULT_WALKER_BASE:
            table["hull"] = [table.pop("base")] * 2
        elif profile.walker:
            table["base"] = profile.base
    if make_profile(_read(table, schema.VEHICLE if profile.armour else schema.PROFILE) | kept) != profile:
        raise _impossible(profile.name)
    for weapon in profile.weapons:
        _check_weapon(weapon)
    for power in profile.powers:
        _check_power(power)


def _check_weapon(weapon: Weapon) -> None:
    table, kept = _as_written(weapon)
    if weapon.shot_dice:
        table["shots"] = table.pop("shot_dice")
    if make_weapon(_read(table, schema.WEAPON) | kept) != weapon:
        raise _impossible(weapon.name)


def _check_power(power: Power) -> None:
    table, kept = _as_written(power, "weapon")
    table |= {"cast": "Ld" if power.cast is None else power.cast, "stats": dict(power.stats)}
    if make_power(_read(table, schema.POWER) | kept) != power:
        raise _impossible(power.name)
    if power.weapon:
        _check_weapon(power.weapon)


def _as_written(part: Profile | Weapon | Power, *apart: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The table that a file would have for the part, and then its labels and the fields that are checked `apart`."""
    _check_labels((part.key, part.name, part.art))
    table = {each.name: value for each in fields(part) if (value := getattr(part, each.name)) != each.default}
    kept = {name: table.pop(name) for name in (*_LABELS, *apart) if name in table}
    return msgspec.json.decode(msgspec.json.encode(table)), kept


def _read(table: dict[str, Any], keys: dict[str, schema.KeySpec]) -> dict[str, Any]:
    def refuse(key: str, error: BadValue) -> NoReturn:
        raise BadValue(tr("{name}: {cause}", name=key, cause=error.cause) if key else error.cause, error.cure)

    return schema.read_keys(table, keys, refuse)


def _check_labels(labels: Iterable[str | None]) -> None:
    for label in filter(None, labels):
        validators.text(_LONGEST_LABEL)(label)


def _impossible(name: str) -> BadValue:
    return BadValue(tr("{name} has values that do not go together", name=quoted(name)), "")
