"""Reads an army file (TOML) into an Army."""

import re
import tomllib
from collections.abc import Callable
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from game.files.armies import schema as keys
from game.files.armies.legality import UnitFault, dice_count, is_too_large, unit_fault
from game.files.armies.toml_typos import suggest_correction
from game.files.bundled import bundled
from game.files.disk import exists, read_text, resolve_relative
from game.files.errors import MAX_SHOWN, BadFile, BadValue, Problem, quoted
from game.files.letter_case import letter_case_hint
from game.files.lookup import built_in_path, find_file, names_in
from game.files.spelling import key_of, suggestion, title_of
from game.files.validators import integer
from game.i18n import tr, tr_plural
from game.model.profiles import Army, Profile, UnitEntry, Weapon, WeaponType
from game.rules.special.registry import rules_for
from game.rules.special.special_rule import Bearer
from game.rules.special.vehicle_types import Flyer, Walker

T = TypeVar("T")


def built_in_armies() -> list[str]:
    return names_in(_folder(), ".toml")


def load_army(name_or_path: str | Path) -> Army:
    """Loads an army by its built-in name or its path. Raises BadFile with every error that it finds."""
    return _Reader().army(find_file(name_or_path, "army", _folder(), ".toml"))


class ArmySource(Struct, frozen=True):
    """An army, with every profile that it could field. `files` are its own file and then each that it extends."""

    army: Army
    profiles: tuple[Profile, ...]
    files: tuple[Path, ...]
    limit: int | None
    about: str


def load_army_source(name_or_path: str | Path) -> ArmySource:
    """Loads an army with what the army builder needs to edit it. Raises BadFile."""
    path, reader = find_file(name_or_path, "army", _folder(), ".toml"), _Reader()
    army, chain = reader.army(path), reader.chain(path)
    profiles = tuple(profile for profile in reader.profiles.values() if profile)
    top = chain[0][1]
    return ArmySource(army, profiles, tuple(file for file, _ in chain), top.get("limit"), top.get("about", ""))


def resolve_army_path(file: Path, written: str) -> Path:
    """The army that a file means: a built-in name, or a path from that file's folder."""
    path = built_in_path(written, _folder(), ".toml") or resolve_relative(file, written)
    if not exists(path):
        cure = suggestion(written, built_in_armies(), tr("Or give the path of an army file, from this file's folder."))
        cause = tr("{name} is neither a built-in army nor a file", name=quoted(written))
        raise BadValue(cause, letter_case_hint(path) or cure)
    return path


def _folder() -> Path:
    return bundled("assets") / "armies"


def _parse(path: Path) -> dict[str, Any]:
    source = read_text(path, keys.MAX_BYTES)
    for number, written in enumerate(source.split("\n"), 1):
        # tomllib's time and memory grow with the square of the parts in a dotted key.
        if written.count(".") > keys.MAX_DOTS_IN_A_LINE and not written.lstrip().startswith("#"):
            cause = tr("the line has more than {most} dots", most=keys.MAX_DOTS_IN_A_LINE)
            raise BadFile.at(path, tr("line {line}", line=number), cause, tr("Split it into several lines."))
    try:
        # A Decimal keeps its digits as they were written, which tells 1.000 from 1.
        return tomllib.loads(source, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise BadFile(_not_toml(path, source, error)) from None
    except (RecursionError, ValueError, InvalidOperation):
        raise BadFile.at(path, "", tr("a value is too long or too deeply nested"), tr("Remove it.")) from None


def _not_toml(path: Path, source: str, error: tomllib.TOMLDecodeError) -> Problem:
    reason, _, where = str(error).removesuffix(")").rpartition(" (at ")
    position = re.match(r"line (\d+), column (\d+)", where)
    written = source.split("\n")[int(position[1]) - 1 if position else -1]
    if position:
        place = tr("line {line}, column {column}", line=position[1], column=position[2])
    else:
        place = tr("end of document")
    if written.strip():
        place += f", {quoted(written.strip())}"
    cure = tr('Write each line as key = value, and put text in straight quotation marks, as in Sv = "5+".')
    if reason.startswith("Cannot"):
        cure = tr("Each key and each [heading] may be written only once.")
    elif written.lstrip().startswith("```"):
        cure = tr("Delete each line of backticks: they were copied with the example.")
    elif corrected := suggest_correction(written):
        return Problem.error(path, place, corrected[0], tr("Write it as: {line}", line=corrected[1]))
    return Problem.error(path, place, tr("this is not valid TOML ({reason})", reason=reason), cure)


class _Definition(Struct, frozen=True):
    """One [section.name] as it was written."""

    file: Path
    section: str
    typed: str
    table: object


class _Reader:
    """Reads one army. It goes on after an error, so that an author hears of them all at once."""

    def __init__(self) -> None:
        self.errors: list[Problem] = []
        self.weapons: dict[str, Weapon | None] = {}
        self.profiles: dict[str, Profile | None] = {}

    def army(self, path: Path) -> Army:
        chain = self.chain(path)
        self.raise_errors()
        self.weapons = self.section(chain, "weapons", self.weapon)
        self.profiles = self.section(chain, "profiles", self.profile)
        units = self.section(chain[:1], "units", self.unit)
        top = chain[0][1]
        general = top.get("general") or None
        if general and key_of(general) not in units:
            cause = tr("no unit is called {name}", name=quoted(general))
            self.errors.append(Problem.error(path, "general", cause, suggestion(general, units)))
        if not units:
            cure = tr("Add one, such as [units.rifles] with models = { trooper = 10 }.")
            self.errors.append(Problem.error(path, "units", tr("the army has no units"), cure))
        self.raise_errors()
        army = Army(
            name=top.get("name") or title_of(path.stem),
            units=tuple(unit for unit in units.values() if unit),
            general=general and key_of(general),
            art=top.get("art"),
        )
        if is_too_large(len(army.units), army.models):
            cause = tr("the army has {units:,} units and {models:,} models", units=len(army.units), models=army.models)
            cure = tr("Keep to {units} units and {models:,} models.", units=keys.MAX_UNITS, models=keys.MAX_MODELS)
            raise BadFile.at(path, "units", cause, cure)
        return army

    def add_error(self, error: Problem) -> None:
        self.errors.append(error)
        if len(self.errors) >= MAX_SHOWN:
            self.raise_errors()

    def raise_errors(self) -> None:
        if self.errors:
            raise BadFile(*self.errors)

    def chain(self, path: Path) -> list[tuple[Path, dict[str, Any]]]:
        """The army's file and then each that it extends, with their top-level values."""
        chain: list[tuple[Path, dict[str, Any]]] = []
        try:
            while True:
                place = ""
                chain.append((path, top := self.values(path, "", _parse(path), keys.ARMY)))
                if not top.get("extends"):
                    return chain
                place = "extends"
                parent = resolve_army_path(path, top["extends"])
                if any(parent.samefile(file) for file, _ in chain):
                    # "extends" is the key of the file, which is the same in every language.
                    circle = " extends ".join(file.name for file in (*(file for file, _ in chain), parent))
                    cause = tr("the armies extend each other in a circle ({circle})", circle=circle)
                    raise BadValue(cause, tr("Remove one extends."))
                if len(chain) > keys.MAX_EXTENDS:
                    cause = tr("more than {most} armies extend one another", most=keys.MAX_EXTENDS)
                    raise BadValue(cause, tr("Merge some of them."))
                path = parent
        except BadValue as error:
            raise BadFile(*self.errors, error.at(path, place)) from None

    def values(self, file: Path, heading: str, table: object, known: dict[str, keys.KeySpec]) -> dict[str, Any]:
        """The good values of one table. The bad ones are added to the errors."""

        def on_error(key: str, error: BadValue) -> None:
            self.add_error(error.at(file, f"{heading} {key}".strip()))

        return keys.read_keys(table, known, on_error)

    def section(
        self, chain: list[tuple[Path, dict[str, Any]]], section: str, build: Callable[[_Definition], T | None]
    ) -> dict[str, T | None]:
        """Builds every definition in one section of the files, by key. An army's own replace those that it extends.

        A faulty definition stays in as None, so that whatever uses it is not blamed as well.
        """
        written = {
            key_of(typed): _Definition(file, section, typed, table)
            for file, top in reversed(chain)
            for typed, table in top.get(section, {}).items()
        }
        built: dict[str, T | None] = dict.fromkeys(written)
        for key, definition in written.items():
            try:
                built[key] = build(definition)
            except BadValue as error:
                self.add_error(error.at(definition.file, f"[{section}.{definition.typed}]"))
        return built

    def fields(self, definition: _Definition, known: dict[str, keys.KeySpec]) -> dict[str, Any] | None:
        """A definition's values with its key and its name, or None if any of them is bad."""
        errors = len(self.errors)
        found = self.values(definition.file, f"[{definition.section}.{definition.typed}]", definition.table, known)
        if len(self.errors) > errors:
            return None
        return found | {"key": key_of(definition.typed), "name": found.get("name") or title_of(definition.typed)}

    def weapon(self, definition: _Definition) -> Weapon | None:
        if not (fields := self.fields(definition, keys.WEAPON)):
            return None
        weapon = Weapon(**fields)
        if weapon.shoots and not weapon.range:
            cause = tr("a weapon that shoots needs a range")
            cure = tr("Give its range in metres, such as range = 366.")
            raise BadValue(cause, cure)
        if weapon.type is not WeaponType.MELEE and not weapon.S:
            raise BadValue(tr("the weapon needs an S of 1 or more"), tr("Give its strength, such as S = 3."))
        if weapon.shots != 1 and weapon.type not in (WeaponType.ASSAULT, WeaponType.HEAVY):
            cause = tr("a {type} weapon has no number of shots of its own", type=weapon.type)
            raise BadValue(cause, tr("Remove shots, or make its type assault or heavy."))
        return weapon

    def profile(self, definition: _Definition) -> Profile | None:
        written = {key_of(typed) for typed in keys.table(definition.table)}
        vehicle = bool(written & {"armour", "hp", "hull"}) and not written >= {"t", "w"}
        if "armour" in written and not vehicle:
            cause = tr("only a vehicle has armour, and a vehicle has no T or W")
            cure = tr("For an armour save, write Sv.")
            raise BadValue(cause, cure)
        if not (fields := self.fields(definition, keys.VEHICLE if vehicle else keys.PROFILE)):
            return None
        fields = _as_vehicle(fields) if vehicle else fields
        weapons = tuple(self.weapon_named(typed) for typed in fields.pop("weapons", ()))
        return Profile(**fields, weapons=tuple(weapon for weapon in weapons if weapon))

    def unit(self, definition: _Definition) -> UnitEntry | None:
        if not (fields := self.fields(definition, keys.UNIT)):
            return None
        models: list[Profile | None] = []
        for typed, count in fields.pop("models").items():
            try:
                number = integer(1, keys.MAX_MODELS_IN_A_UNIT)(count)
            except BadValue as error:
                cause = tr("{value} is not a possible number of {name}", value=quoted(count), name=quoted(typed))
                raise BadValue(cause, error.cure) from None
            models += [self.profile_named(typed)] * number
        if not 1 <= len(models) <= keys.MAX_MODELS_IN_A_UNIT:
            raise _wrong_size(len(models))
        entry = UnitEntry(**fields, models=tuple(profile for profile in models if profile))
        if fault := unit_fault(entry):
            raise _illegal_unit(entry, fault)
        return entry

    def weapon_named(self, typed: str) -> Weapon | None:
        if (key := key_of(typed)) not in self.weapons:
            cure = suggestion(typed, self.weapons, tr("You can define it under [weapons.{key}].", key=key))
            raise BadValue(tr("no weapon is called {name}", name=quoted(typed)), cure)
        return self.weapons[key]

    def profile_named(self, typed: str) -> Profile | None:
        if (key := key_of(typed)) not in self.profiles:
            cure = suggestion(typed, self.profiles, tr("You can define it under [profiles.{key}].", key=key))
            raise BadValue(tr("no profile is called {name}", name=quoted(typed)), cure)
        return self.profiles[key]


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
