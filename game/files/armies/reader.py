"""Army files: TOML in, an Army out."""

import re
import tomllib
from collections.abc import Callable, Mapping
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from game.files.armies import schema as keys
from game.files.armies.toml_typos import suggest_correction
from game.files.bundled import bundled
from game.files.disk import built_in_path, exists, find_file, names_in, read_text, resolve_relative
from game.files.errors import MAX_SHOWN, BadFile, BadValue, Problem, quoted
from game.files.letter_case import letter_case_hint
from game.files.spelling import key_of, suggestion, title_of
from game.files.validators import integer
from game.model.profiles import Army, Profile, Tag, UnitEntry, Weapon, WeaponType

T = TypeVar("T")


def built_in_armies() -> list[str]:
    return names_in(_folder(), ".toml")


def load_army(name_or_path: str | Path) -> Army:
    """Raises BadFile with every error that it finds."""
    return _Reader().army(find_file(name_or_path, "army", _folder(), ".toml"))


class ArmySource(Struct, frozen=True):
    """An army with all that it could field. `files` are its own and then each that it extends."""

    army: Army
    profiles: tuple[Profile, ...]
    files: tuple[Path, ...]
    limit: int | None
    about: str


def load_army_source(name_or_path: str | Path) -> ArmySource:
    """Raises BadFile."""
    path, reader = find_file(name_or_path, "army", _folder(), ".toml"), _Reader()
    army, chain = reader.army(path), reader.chain(path)
    profiles = tuple(profile for profile in reader.profiles.values() if profile)
    top = chain[0][1]
    return ArmySource(army, profiles, tuple(file for file, _ in chain), top.get("limit"), top.get("about", ""))


def resolve_army_path(file: Path, written: str) -> Path:
    """The army that a file means: a built-in name, or a path from that file's folder."""
    path = built_in_path(written, _folder(), ".toml") or resolve_relative(file, written)
    if not exists(path):
        cure = suggestion(written, built_in_armies(), "Or give the path of an army file, from this file's folder.")
        raise BadValue(f"{quoted(written)} is neither a built-in army nor a file", letter_case_hint(path) or cure)
    return path


def _folder() -> Path:
    return bundled("assets") / "armies"


def _parse(path: Path) -> dict[str, Any]:
    source = read_text(path, keys.MAX_BYTES)
    for number, written in enumerate(source.split("\n"), 1):
        # tomllib's time and memory grow with the square of the parts in a dotted key.
        if written.count(".") > keys.MAX_DOTS_IN_A_LINE and not written.lstrip().startswith("#"):
            cause = f"the line has more than {keys.MAX_DOTS_IN_A_LINE} dots"
            raise BadFile.at(path, f"line {number}", cause, "Split it into several lines.")
    try:
        # A Decimal keeps its digits as they were written, which tells 1.000 from 1.
        return tomllib.loads(source, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise BadFile(_not_toml(path, source, error)) from None
    except (RecursionError, ValueError, InvalidOperation):
        raise BadFile.at(path, "", "a value is too long or too deeply nested", "Remove it.") from None


def _not_toml(path: Path, source: str, error: tomllib.TOMLDecodeError) -> Problem:
    reason, _, place = str(error).removesuffix(")").rpartition(" (at ")
    line = re.match(r"line (\d+)", place)
    written = source.split("\n")[int(line[1]) - 1 if line else -1]
    if written.strip():
        place += f", {quoted(written.strip())}"
    cure = 'Write each line as key = value, and put text in straight quotation marks, as in Sv = "5+".'
    if reason.startswith("Cannot"):
        cure = "Each key and each [heading] may be written only once."
    elif written.lstrip().startswith("```"):
        cure = "Delete each line of backticks: they were copied with the example."
    elif corrected := suggest_correction(written):
        return Problem.error(path, place, corrected[0], f"Write it as: {corrected[1]}")
    return Problem.error(path, place, f"this is not valid TOML ({reason})", cure)


class _Definition(Struct, frozen=True):
    """One [section.name] as it was written."""

    file: Path
    section: str
    typed: str
    table: object


class _Reader:
    """Reads on after an error, so that an author hears of them all at once."""

    def __init__(self) -> None:
        self.errors: list[Problem] = []
        self.weapons: dict[str, Weapon | None] = {}
        self.profiles: dict[str, Profile | None] = {}

    def army(self, path: Path) -> Army:
        chain = self.chain(path)
        self.stop_on_errors()
        self.weapons = self.section(chain, "weapons", self.weapon)
        self.profiles = self.section(chain, "profiles", self.profile)
        units = self.section(chain[:1], "units", self.unit)
        top = chain[0][1]
        general = top.get("general") or None
        if general and key_of(general) not in units:
            self.errors.append(
                Problem.error(path, "general", f"no unit is called {quoted(general)}", suggestion(general, units))
            )
        if not units:
            cure = "Add one, such as [units.rifles] with models = { trooper = 10 }."
            self.errors.append(Problem.error(path, "units", "the army has no units", cure))
        self.stop_on_errors()
        army = Army(
            name=top.get("name") or title_of(path.stem),
            units=tuple(unit for unit in units.values() if unit),
            general=general and key_of(general),
            art=top.get("art"),
        )
        if len(army.units) > keys.MAX_UNITS or army.models > keys.MAX_MODELS:
            cause = f"the army has {len(army.units):,} units and {army.models:,} models"
            raise BadFile.at(path, "units", cause, f"Keep to {keys.MAX_UNITS} units and {keys.MAX_MODELS:,} models.")
        return army

    def note(self, error: Problem) -> None:
        self.errors.append(error)
        if len(self.errors) >= MAX_SHOWN:
            self.stop_on_errors()

    def stop_on_errors(self) -> None:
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
                    circle = " extends ".join(file.name for file in (*(file for file, _ in chain), parent))
                    raise BadValue(f"the armies extend each other in a circle ({circle})", "Remove one extends.")
                if len(chain) > keys.MAX_EXTENDS:
                    raise BadValue(f"more than {keys.MAX_EXTENDS} armies extend one another", "Merge some of them.")
                path = parent
        except BadValue as error:
            raise BadFile(*self.errors, error.at(path, place)) from None

    def values(self, file: Path, heading: str, table: object, known: dict[str, keys.KeySpec]) -> dict[str, Any]:
        def on_error(key: str, error: BadValue) -> None:
            self.note(error.at(file, f"{heading} {key}".strip()))

        return keys.read_keys(table, known, on_error)

    def section(
        self, chain: list[tuple[Path, dict[str, Any]]], section: str, build: Callable[[_Definition], T | None]
    ) -> dict[str, T | None]:
        """A faulty definition stays in as None, so that whatever uses it is not blamed as well."""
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
                self.note(error.at(definition.file, f"[{section}.{definition.typed}]"))
        return built

    def fields(self, definition: _Definition, known: dict[str, keys.KeySpec]) -> dict[str, Any] | None:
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
            raise BadValue("a weapon that shoots needs a range", "Give its range in metres, such as range = 366.")
        if weapon.type is not WeaponType.MELEE and not weapon.S:
            raise BadValue("the weapon needs an S of 1 or more", "Give its strength, such as S = 3.")
        if weapon.shots != 1 and weapon.type not in (WeaponType.ASSAULT, WeaponType.HEAVY):
            cause = f"a {weapon.type} weapon has no number of shots of its own"
            raise BadValue(cause, "Remove shots, or make its type assault or heavy.")
        return weapon

    def profile(self, definition: _Definition) -> Profile | None:
        written = {key_of(typed) for typed in keys.table(definition.table)}
        vehicle = bool(written & {"armour", "hp", "hull"}) and not written >= {"t", "w"}
        if "armour" in written and not vehicle:
            raise BadValue("only a vehicle has armour, and a vehicle has no T or W", "For an armour save, write Sv.")
        if not (fields := self.fields(definition, keys.VEHICLE if vehicle else keys.PROFILE)):
            return None
        fields = _as_vehicle(fields) if vehicle else fields
        weapons = tuple(_named(typed, "weapon", self.weapons) for typed in fields.pop("weapons", ()))
        return Profile(**fields, weapons=tuple(weapon for weapon in weapons if weapon))

    def unit(self, definition: _Definition) -> UnitEntry | None:
        if not (fields := self.fields(definition, keys.UNIT)):
            return None
        models: list[Profile | None] = []
        for typed, count in fields.pop("models").items():
            try:
                number = integer(1, keys.MAX_MODELS_IN_A_UNIT)(count)
            except BadValue as error:
                raise BadValue(f"{quoted(count)} is not a possible number of {quoted(typed)}", error.cure) from None
            models += [_named(typed, "profile", self.profiles)] * number
        if not 1 <= len(models) <= keys.MAX_MODELS_IN_A_UNIT:
            cure = f"Give it 1 to {keys.MAX_MODELS_IN_A_UNIT}, as in models = {{ trooper = 10 }}."
            raise BadValue(f"the unit has {len(models):,} models", cure)
        entry = UnitEntry(**fields, models=tuple(profile for profile in models if profile))
        if any(profile.armour for profile in entry.models) and (len(models) > 1 or entry.files):
            raise BadValue(
                "a vehicle is a unit by itself", "Give each vehicle a [units] entry of its own, with no files."
            )
        if entry.files and len({profile.base for profile in entry.models}) > 1:
            cause = "the models of a regiment have bases of different sizes"
            raise BadValue(cause, "Give them all one base, or remove files to make it a squad.")
        if (dice := keys.dice_count(entry)) > keys.MAX_DICE:
            cure = f"Keep its shots, and its attacks, to {keys.MAX_DICE:,}: split it, or lower shots or A."
            raise BadValue(f"the unit would roll {dice:,} dice at once", cure)
        return entry


def _as_vehicle(fields: dict[str, Any]) -> dict[str, Any]:
    """The fields of a Profile, from those of a vehicle."""
    types = set(fields.get("rules", ()))
    for one, others in (
        (Tag.WALKER, (Tag.FLYER, Tag.SKIMMER, Tag.TANK)),
        (Tag.FLYER, (Tag.SKIMMER, Tag.TANK, Tag.HEAVY)),
    ):
        if one in types and (clash := [other for other in others if other in types]):
            raise BadValue(f"{one} and {clash[0]} do not go together", "Remove one of the two from its rules.")
    if Tag.FLYER in types and fields.get("capacity"):
        raise BadValue("flyers carry no passengers", "Remove its capacity.")
    if Tag.WALKER in types:
        if missing := [key for key in keys.WALKER_KEYS if key not in fields]:
            raise BadValue(f"a walker fights, so it needs {', '.join(missing)}", "Give it WS, S, I and A.")
        fields.setdefault("base", max(fields.pop("hull", [keys.DEFAULT_WALKER_BASE])))
    elif strays := [key for key in ("move", "base") if key in fields]:
        cause = f"a vehicle that is not a walker has no {strays[0]}"
        raise BadValue(cause, "Its types set its speed, and hull = [length, width] its size.")
    else:
        fields.setdefault("hull", keys.DEFAULT_HULL)
    hull_points = fields.pop("HP")
    # The odds follow every state of damage that it can be in.
    if hull_points * len(fields.get("weapons", ())) > keys.MAX_HP_TIMES_WEAPONS:
        cure = f"Keep its HP times its number of weapons to {keys.MAX_HP_TIMES_WEAPONS}."
        raise BadValue("the vehicle has too many weapons for so many HP", cure)
    return dict.fromkeys((*keys.WALKER_KEYS, "T", "Ld"), 0) | fields | {"W": hull_points}


def _named(typed: str, what: str, defined: Mapping[str, T]) -> T:
    if key_of(typed) not in defined:
        cure = suggestion(typed, defined, f"You can define it under [{what}s.{key_of(typed)}].")
        raise BadValue(f"no {what} is called {quoted(typed)}", cure)
    return defined[key_of(typed)]
