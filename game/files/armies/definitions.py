"""Makes weapons, powers, profiles, options and units from their keys, and checks those keys against one another.

Each function takes values that the schema has read, with names already looked up, and raises BadValue.
"""

from typing import Any

from game.files.armies import schema as keys
from game.files.armies.army_list import ListedUnit
from game.files.armies.legality import UnitFault, dice_count, unit_fault
from game.files.armies.wargear import Option, why_not_for
from game.files.errors import BadValue, quoted
from game.files.spelling import key_of
from game.i18n import tr, tr_plural
from game.model.profiles import Power, PowerTarget, Profile, ShotDice, UnitEntry, Weapon, WeaponType
from game.rules.special.registry import rules_for, rules_of
from game.rules.special.special_rule import Bearer
from game.rules.special.vehicle_types import Flyer, Walker
from game.rules.special.weapon_fit import misfit, needs_strength


def make_weapon(fields: dict[str, Any]) -> Weapon:
    if isinstance(fields.get("shots"), ShotDice):
        fields["shot_dice"] = fields.pop("shots")
    weapon = Weapon(**fields)
    if weapon.shoots and not weapon.range:
        raise BadValue(tr("a weapon that shoots needs a range"), tr("Give its range in metres, such as range = 366."))
    if needs_strength(weapon) and not weapon.S:
        raise BadValue(tr("the weapon needs an S of 1 or more"), tr("Give its strength, such as S = 3."))
    if (weapon.shots != 1 or weapon.shot_dice) and weapon.type not in (WeaponType.ASSAULT, WeaponType.HEAVY):
        cause = tr("a {type} weapon has no number of shots of its own", type=weapon.type)
        raise BadValue(cause, tr("Remove shots, or make its type assault or heavy."))
    if weapon.min_range and weapon.type is WeaponType.MELEE:
        raise BadValue(tr("a melee weapon has no min_range"), tr("Remove it."))
    if weapon.min_range and weapon.min_range >= weapon.range:
        cause = tr("its min_range is not less than its range, so it could never fire")
        raise BadValue(cause, tr("Lower min_range, or raise range."))
    for rule in rules_of(weapon):
        if why := misfit(rule, weapon):
            raise BadValue(*why)
    return weapon


def make_power(fields: dict[str, Any]) -> Power:
    power = Power(**fields)
    if not (power.stats or power.grants or power.weapon or power.move or power.heal or power.rally):
        cure = tr("Give it at least one of: {keys}.", keys="stats, grants, weapon, move, heal, rally")
        raise BadValue(tr("the power does nothing"), cure)
    if power.weapon and not power.weapon.shoots:
        cause = tr("{weapon} does not shoot, so a power cannot fire it", weapon=quoted(power.weapon.key))
        raise BadValue(cause, tr("Name a weapon that shoots."))
    if power.weapon and power.target is PowerTarget.FRIEND:
        raise BadValue(tr("a power cannot fire a weapon at a friend"), tr('Write target = "enemy".'))
    if power.target is PowerTarget.ENEMY and (kind := [key for key in ("move", "heal", "rally") if fields.get(key)]):
        cause = tr("{key} works only on a friend", key=kind[0])
        raise BadValue(cause, tr('Remove it, or write target = "friend".'))
    if power.target is PowerTarget.ENEMY and not power.range:
        raise BadValue(tr("a power at an enemy needs a range"), tr("Give its range in metres, such as range = 180."))
    return power


def profile_keys(table: object) -> dict[str, keys.KeySpec]:
    """The keys that a profile may have, which depend on whether it is written as a vehicle."""
    written = {key_of(typed) for typed in keys.table(table)}
    vehicle = bool(written & {"armour", "hp", "hull"}) and not written >= {"t", "w"}
    if "armour" in written and not vehicle:
        cause = tr("only a vehicle has armour, and a vehicle has no T or W")
        raise BadValue(cause, tr("For an armour save, write Sv."))
    return keys.VEHICLE if vehicle else keys.PROFILE


def make_profile(fields: dict[str, Any]) -> Profile:
    return Profile(**_as_vehicle(fields) if "armour" in fields else fields)


def _as_vehicle(fields: dict[str, Any]) -> dict[str, Any]:
    """Checks a vehicle's fields against one another, and returns them as the fields of a Profile."""
    types = set(fields.get("rules", ()))
    for rule in rules_for(Bearer.VEHICLE):
        if rule.name in types and (clash := [other for other in rule.excludes if other in types]):
            cause = tr("{one} and {other} do not go together", one=rule.name, other=clash[0])
            cure = tr("Remove one of the two from its rules.")
            raise BadValue(cause, cure)
    if Flyer.name in types and fields.get("capacity"):
        raise BadValue(tr("flyers carry no passengers"), tr("Remove its capacity."))
    if Walker.name in types:
        if missing := [key for key in keys.WALKER_KEYS if key not in fields]:
            cause = tr("a walker fights, so it needs {keys}", keys=", ".join(missing))
            raise BadValue(cause, tr("Give it WS, S, I and A."))
        fields.setdefault("base", max(fields.pop("hull", [keys.DEFAULT_WALKER_BASE])))
    elif strays := [key for key in ("move", "base") if key in fields]:
        cause = tr("a vehicle that is not a walker has no {key}", key=strays[0])
        raise BadValue(cause, tr("Its types set its speed, and hull = [length, width] its size."))
    else:
        fields.setdefault("hull", keys.DEFAULT_HULL)
    hull_points = fields.pop("HP")
    # The odds follow every state of damage that it can be in.
    if hull_points * len(fields.get("weapons", ())) > keys.MAX_HP_TIMES_WEAPONS:
        cure = tr("Keep its HP times its number of weapons to {most}.", most=keys.MAX_HP_TIMES_WEAPONS)
        raise BadValue(tr("the vehicle has too many weapons for so many HP"), cure)
    return dict.fromkeys((*keys.WALKER_KEYS, "T", "Ld"), 0) | fields | {"W": hull_points}


def make_option(fields: dict[str, Any], profiles: tuple[Profile, ...], borrowed: bool) -> Option:
    """A borrowed option is simply not for a profile that has been redefined so that it no longer fits."""
    option = Option(**fields, profiles=tuple(profile.key for profile in profiles))
    if not (option.weapon or option.grants or option.stats or option.powers or option.art or option.replaces):
        cure = tr("Give it at least one of: {keys}.", keys="weapon, grants, stats, powers")
        raise BadValue(tr("the option does nothing"), cure)
    misfits = {profile.key: error for profile in profiles if (error := why_not_for(option, profile))}
    if misfits and not borrowed:
        raise next(iter(misfits.values()))
    return Option(**fields, profiles=tuple(key for key in option.profiles if key not in misfits))


def make_unit(fields: dict[str, Any]) -> ListedUnit:
    if not 1 <= len(fields["models"]) <= keys.MAX_MODELS_IN_A_UNIT:
        raise _wrong_size(len(fields["models"]))
    unit = ListedUnit(**fields)
    if fault := unit_fault(unit.entry):
        raise _illegal_unit(unit.entry, fault)
    return unit


def _wrong_size(models: int) -> BadValue:
    cure = tr("Give it 1 to {most}, as in models = {{ trooper = 10 }}.", most=keys.MAX_MODELS_IN_A_UNIT)
    return BadValue(tr_plural("the unit has {count:,} model", "the unit has {count:,} models", models), cure)


def _illegal_unit(entry: UnitEntry, fault: UnitFault) -> BadValue:
    match fault:
        case UnitFault.VEHICLE_NOT_ALONE:
            cure = tr("Give each vehicle a [units] entry of its own, with no files.")
            return BadValue(tr("a vehicle is a unit by itself"), cure)
        case UnitFault.MIXED_BASES:
            cause = tr("the models of a regiment have bases of different sizes")
            return BadValue(cause, tr("Give them all one base, or remove files to make it a squad."))
        case UnitFault.TOO_MANY_MODELS:
            return _wrong_size(len(entry.models))
        case UnitFault.TOO_MANY_DICE:
            cure = tr(
                "Keep its shots, and its attacks, to {most:,}: split it, or lower shots or A.", most=keys.MAX_DICE
            )
            cause = tr_plural(
                "the unit would roll {count:,} die at once",
                "the unit would roll {count:,} dice at once",
                dice_count(entry),
            )
            return BadValue(cause, cure)
