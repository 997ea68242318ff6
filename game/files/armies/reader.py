"""Reads an army file (TOML) into an Army."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from game.files.armies import definitions
from game.files.armies import schema as keys
from game.files.armies.army_list import ArmyList, ListedUnit
from game.files.armies.figures import Figures
from game.files.armies.legality import is_too_large
from game.files.armies.toml_file import read_toml
from game.files.armies.wargear import Option
from game.files.bundled import bundled
from game.files.disk import exists, resolve_relative
from game.files.errors import MAX_SHOWN, BadFile, BadValue, Problem, quoted
from game.files.letter_case import letter_case_hint
from game.files.lookup import built_in_path, find_file, names_in
from game.files.spelling import key_of, suggestion, title_of
from game.files.validators import integer
from game.i18n import tr, translatable
from game.model.profiles import Army, Power, Profile, Weapon

T = TypeVar("T")
_Chain = list[tuple[Path, dict[str, Any]]]

_UNKNOWN = {
    "weapons": translatable("no weapon is called {name}"),
    "powers": translatable("no power is called {name}"),
    "profiles": translatable("no profile is called {name}"),
    "options": translatable("no option is called {name}"),
}


class ArmySource(Struct, frozen=True):
    """An army list, with every profile and option that it could field.

    `files` are its own file and then each that it extends.
    """

    listed: ArmyList
    profiles: tuple[Profile, ...]
    options: tuple[Option, ...]
    files: tuple[Path, ...]
    limit: int | None
    about: str
    warnings: tuple[Problem, ...]

    @property
    def army(self) -> Army:
        return self.listed.army


def built_in_armies() -> list[str]:
    return names_in(_folder(), ".toml")


def load_army(name_or_path: str | Path) -> Army:
    """Loads an army by its built-in name or its path. Raises BadFile with every error that it finds."""
    return load_army_source(name_or_path).army


def load_army_source(name_or_path: str | Path) -> ArmySource:
    """Loads an army with what is needed to check or edit its list. Raises BadFile."""
    return _Reader().source(find_file(name_or_path, "army", _folder(), ".toml"))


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


class _Definition(Struct, frozen=True):
    """One [section.name] as it was written."""

    file: Path
    section: str
    typed: str
    table: object

    @property
    def heading(self) -> str:
        return f"[{self.section}.{self.typed}]"


class _AlreadyReported(Exception):
    """A definition cannot be built, for an error that is already listed."""


class _Reader:
    """Reads one army. It goes on after an error, so that an author hears of them all at once."""

    def __init__(self) -> None:
        self.errors: list[Problem] = []
        # By section and key. A faulty definition stays in as None, so that whatever uses it is not blamed as well.
        self.built: dict[str, dict[str, Any]] = {}
        self.chain: _Chain = []
        self.figures = Figures()

    def source(self, path: Path) -> ArmySource:
        self.read_chain(path)
        self.raise_errors()
        self.section("weapons", self.weapon)
        self.section("powers", self.power)
        profiles = self.section("profiles", self.profile)
        options = self.section("options", self.option)
        units = self.section("units", self.unit)
        figures = self.figure_table()
        top = self.chain[0][1]
        general = top.get("general") or None
        if general and key_of(general) not in self.built["units"]:
            cause = tr("no unit is called {name}", name=quoted(general))
            self.errors.append(Problem.error(path, "general", cause, suggestion(general, self.built["units"])))
        if not self.built["units"]:
            cure = tr("Add one, such as [units.rifles] with models = { trooper = 10 }.")
            self.errors.append(Problem.error(path, "units", tr("the army has no units"), cure))
        self.raise_errors()
        listed = ArmyList(
            name=top.get("name") or title_of(path.stem),
            units=units,
            general=general and key_of(general),
            art=self.figures.name_only(top.get("art"), path, "art"),
            figures=figures,
            pictures=self.figures.pictures,
            colours=top.get("colours", ()),
            skirmish=top.get("skirmish", False),
        )
        if is_too_large(len(units), models := listed.army.models):
            cause = tr("the army has {units:,} units and {models:,} models", units=len(units), models=models)
            cure = tr("Keep to {units} units and {models:,} models.", units=keys.MAX_UNITS, models=keys.MAX_MODELS)
            raise BadFile.at(path, "units", cause, cure)
        files = tuple(file for file, _ in self.chain)
        warnings = tuple(self.figures.warnings)
        return ArmySource(listed, profiles, options, files, top.get("limit"), top.get("about", ""), warnings)

    def add_error(self, error: Problem) -> None:
        self.errors.append(error)
        if len(self.errors) >= MAX_SHOWN:
            self.raise_errors()

    def raise_errors(self) -> None:
        if self.errors:
            raise BadFile(*self.errors)

    def read_chain(self, path: Path) -> None:
        """Reads the army's file and then each that it extends, with their top-level values."""
        chain = self.chain
        try:
            while True:
                place = ""
                chain.append((path, top := self.values(path, "", read_toml(path), keys.ARMY)))
                if not top.get("extends"):
                    return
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

    def written(self, section: str, chain: _Chain) -> dict[str, _Definition]:
        return {
            key_of(typed): _Definition(file, section, typed, table)
            for file, top in reversed(chain)
            for typed, table in top.get(section, {}).items()
        }

    def section(self, section: str, build: Callable[[_Definition], T]) -> tuple[T, ...]:
        """Builds every definition in one section. An army's own replace borrowed ones, and no unit is borrowed."""
        written = self.written(section, self.chain[:1] if section == "units" else self.chain)
        built = self.built[section] = dict.fromkeys(written)
        for key, definition in written.items():
            try:
                built[key] = build(definition)
            except BadValue as error:
                self.add_error(error.at(definition.file, definition.heading))
            except _AlreadyReported:
                continue
        return tuple(each for each in built.values() if each)

    def fields(self, definition: _Definition, known: dict[str, keys.KeySpec]) -> dict[str, Any]:
        """A definition's values with its key and its name, and with the weapons and powers that it names."""
        errors = len(self.errors)
        found = self.values(definition.file, definition.heading, definition.table, known)
        if len(self.errors) > errors:
            raise _AlreadyReported
        if "art" in found:
            art = self.figures.name_only if definition.section in ("weapons", "powers") else self.figures.art
            found["art"] = art(found["art"], definition.file, f"{definition.heading} art")
        for key in sorted(found.keys() & {"weapon", "replaces"}):
            (found[key],) = self.named("weapons", [found[key]])
        for key in sorted(found.keys() & {"weapons", "powers"}):
            found[key] = self.named(key, found[key])
        return found | {"key": key_of(definition.typed), "name": found.get("name") or title_of(definition.typed)}

    def named(self, section: str, names: Collection[str]) -> tuple[Any, ...]:
        """The definitions in a section that have these names."""
        known = self.built[section]
        for typed in names:
            if (key := key_of(typed)) not in known:
                cure = tr("You can define it under [{section}.{key}].", section=section, key=key)
                raise BadValue(tr(_UNKNOWN[section], name=quoted(typed)), suggestion(typed, known, cure))
        found = tuple(known[key_of(typed)] for typed in names)
        if not all(found):
            raise _AlreadyReported
        return found

    def counted(self, section: str, counts: dict[str, object], least: int) -> list[tuple[Any, int]]:
        """The definitions that a table such as { trooper = 9 } names, each with its number."""
        numbers = []
        for typed, count in counts.items():
            try:
                numbers.append(integer(least, keys.MAX_MODELS_IN_A_UNIT)(count))
            except BadValue as error:
                cause = tr("{value} is not a possible number of {name}", value=quoted(count), name=quoted(typed))
                raise BadValue(cause, error.cure) from None
        return list(zip(self.named(section, counts), numbers, strict=True))

    def figure_table(self) -> tuple[tuple[str, str], ...]:
        """The art that the army's own [figures] gives to profiles, by their keys."""
        file, top = self.chain[0]
        figures = {}
        for typed, written in top.get("figures", {}).items():
            place = f"[figures] {typed}"
            try:
                (profile,) = self.named("profiles", [typed])
                figures[profile.key] = self.figures.art(keys.PROFILE["art"].read(written), file, place)
            except BadValue as error:
                self.add_error(error.at(file, place))
            except _AlreadyReported:
                continue
        return tuple((key, art) for key, art in figures.items() if art)

    def weapon(self, definition: _Definition) -> Weapon:
        return definitions.make_weapon(self.fields(definition, keys.WEAPON))

    def power(self, definition: _Definition) -> Power:
        fields = self.fields(definition, keys.POWER)
        if (weapon := fields.get("weapon")) and not weapon.shoots and definition.file != self.chain[0][0]:
            # The army has given this name to something else. A borrowed power keeps the weapon that it was made for.
            borrowed = self.written("weapons", [link for link in self.chain if link[0] == definition.file])
            fields["weapon"] = self.weapon(borrowed[weapon.key]) if weapon.key in borrowed else weapon
        return definitions.make_power(fields)

    def profile(self, definition: _Definition) -> Profile:
        return definitions.make_profile(self.fields(definition, definitions.profile_keys(definition.table)))

    def option(self, definition: _Definition) -> Option:
        fields = self.fields(definition, keys.OPTION)
        profiles = self.named("profiles", fields.pop("for"))
        return definitions.make_option(fields, profiles, borrowed=definition.file != self.chain[0][0])

    def unit(self, definition: _Definition) -> ListedUnit:
        fields = self.fields(definition, keys.UNIT)
        models = tuple(each for each, count in self.counted("profiles", fields["models"], 1) for _ in range(count))
        options = tuple(taken for taken in self.counted("options", fields.get("options", {}), 0) if taken[1])
        return definitions.make_unit(fields | {"models": models, "options": options})
