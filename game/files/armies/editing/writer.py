"""Writes an edited army into its file. Whatever else the file holds stays as its author left it."""

import tomllib
from collections import Counter
from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import tomlkit
from tomlkit.items import InlineTable, Table

from game.files.armies.army_list import ArmyList, ListedUnit
from game.files.armies.pictures import is_picture_path, read_picture
from game.files.armies.reader import ArmySource, built_in_armies
from game.files.armies.schema import MAX_BYTES
from game.files.disk import make_folder, read_text, resolve_relative, write_atomically
from game.files.errors import BadFile, BadValue
from game.files.spelling import key_of, matching_name
from game.i18n import tr
from game.model.profiles import Picture

T = TypeVar("T")
PICTURE_FOLDER = "art"
TomlTable: TypeAlias = MutableMapping[str, Any]
# tomlkit's view of a table that is written in several places goes stale with each change, so it is looked up afresh.
_Lookup: TypeAlias = Callable[[], TomlTable]


class ArmyWriter:
    """Edits the text of a player's army file as it was when opened, or starts one that extends a built-in army."""

    def __init__(self, source: ArmySource, built_in: bool) -> None:
        """Raises BadFile if the player's file cannot be read."""
        self._source, self._built_in = source, built_in
        self._text = "" if built_in else read_text(source.files[0], MAX_BYTES)

    def write(self, path: Path, listed: ArmyList, limit: int | None) -> None:
        """Saves the list at the path, and new pictures in a folder beside it.

        If it raises BadFile, whatever was at the path is untouched.
        """
        document, source = tomlkit.parse(self._text), self._source
        old, pictures = ArmyList(name="", units=()) if self._built_in else source.listed, _Pictures(listed)
        # With no name of its own an army takes its file's, which may now be another.
        if listed.name != old.name or path != source.files[0]:
            _put(document, "name", listed.name)
        if self._built_in:
            document["extends"] = source.files[-1].stem
        elif path.parent != source.files[0].parent:
            pictures.bring_along(document, source.files[0])
            if len(source.files) > 1 and not _extends_built_in(document):
                _put(document, "extends", source.files[1].absolute().as_posix())
        if limit != source.limit:
            _put(document, "limit", limit)
        _put_changes(document, _army_values(old), _army_values(listed))
        _put_pairs(document, "colours", dict(old.colours), dict(listed.colours))
        _put_pairs(document, "figures", dict(old.figures), dict(listed.figures), pictures.written)
        heading = _as_typed(document, "units")
        added = _put_units(lambda: document.get(heading, {}), old, listed, pictures)
        text, meant = _with_added(document, heading, added)
        if not _reads_as(text, meant):
            cure = tr("Write each unit under a [units.NAME] heading of its own, and open the file again.")
            raise BadFile.at(source.files[0], "units", tr("they are laid out in a way that cannot be edited"), cure)
        make_folder(path.parent)
        pictures.write(path.parent)
        write_atomically(path, text.encode(), tr("the army cannot be saved"))


class _Pictures:
    """The pictures of which the saved file needs copies beside it."""

    def __init__(self, listed: ArmyList) -> None:
        self._known = {picture.key: picture for picture in listed.pictures}
        self._needed: set[Picture] = set()

    def written(self, art: str) -> str:
        """What the file is to say for a model's art."""
        return self._copied(self._known[art]) if art in self._known else art

    def _copied(self, picture: Picture) -> str:
        self._needed.add(picture)
        return f"{PICTURE_FOLDER}/{picture.key}"

    def bring_along(self, document: TomlTable, file: Path) -> None:
        """Points each path of a picture at a copy, for a document that is leaving the folder of its file."""
        sections = [document.get(_as_typed(document, name), {}) for name in ("profiles", "options", "units")]
        places = [(table, _as_typed(table, "art")) for section in sections for table in section.values()]
        figures = document.get(_as_typed(document, "figures"), {})
        for table, key in (*places, *((figures, key) for key in figures)):
            if is_picture_path(written := table.get(key, "").strip()):
                with suppress(BadValue):
                    table[key] = self._copied(read_picture(resolve_relative(file, written))[0])

    def write(self, folder: Path) -> None:
        for picture in self._needed:
            make_folder(folder / PICTURE_FOLDER)
            write_atomically(folder / PICTURE_FOLDER / picture.key, picture.content, tr("the army cannot be saved"))


def _reads_as(text: str, meant: TomlTable) -> bool:
    try:
        return tomllib.loads(text) == meant
    except tomllib.TOMLDecodeError:
        return False


def _extends_built_in(document: TomlTable) -> bool:
    return bool(matching_name(document[_as_typed(document, "extends")], built_in_armies()))


def _as_typed(table: TomlTable, key: str) -> str:
    """The key as the table's author spelt it."""
    return next((typed for typed in table if key_of(typed) == key), key)


def _put(table: TomlTable, key: str, value: object) -> None:
    """Sets a key, or removes it if the value is None."""
    if value is None:
        table.pop(_as_typed(table, key), None)
    else:
        table[_as_typed(table, key)] = value


def _put_changes(table: TomlTable, was: Mapping[str, object], now: Mapping[str, object]) -> None:
    for key in {**was, **now}:
        if now.get(key) != was.get(key):
            _put(table, key, now.get(key))


def _put_pairs(
    table: TomlTable,
    key: str,
    was: dict[str, T],
    now: dict[str, T],
    written: Callable[[T], object] = lambda value: value,
) -> None:
    """Changes a key whose value is itself a table. One under a [heading] is edited in place, to keep its comments."""
    if list(was.items()) == list(now.items()):
        return
    old = table.get(_as_typed(table, key))
    if now and isinstance(old, Table):
        _put_changes(
            old, was, {name: value if was.get(name) == value else written(value) for name, value in now.items()}
        )
        return
    pairs = tomlkit.inline_table()
    pairs.update({name: written(value) for name, value in now.items()})
    _put(table, key, pairs or None)


def _put_units(units: _Lookup, old: ArmyList, listed: ArmyList, pictures: _Pictures) -> TomlTable:
    """Edits the file's units. Returns the new ones that are to follow under headings of their own."""
    before, in_place = {unit.key: unit for unit in old.units}, _still_in_order(old, listed)
    added: TomlTable = {}
    for key in before.keys() - in_place:
        _put(units(), key, None)
    for unit in listed.units:
        if unit.key in in_place:
            _put_unit(partial(_entry, units, unit.key), before[unit.key], unit, pictures)
            continue
        inline = isinstance(units(), InlineTable)
        new = {unit.key: tomlkit.inline_table() if inline else tomlkit.table()}
        _put_unit(partial(new.__getitem__, unit.key), ListedUnit(key=unit.key, name="", models=()), unit, pictures)
        (units() if inline else added).update(new)
    return added


def _entry(table: _Lookup, key: str) -> Any:
    return table()[_as_typed(table(), key)]


def _with_added(document: tomlkit.TOMLDocument, heading: str, added: TomlTable) -> tuple[str, TomlTable]:
    """The file's text with the new units at its very end, which keeps their order, and what that text should mean."""
    if not document.get(heading):
        document.pop(heading, None)
    meant, parts = document.unwrap(), [tomlkit.dumps(document)]
    for key, table in added.items():
        meant.setdefault(heading, {})[key] = table.unwrap()
        parts.append(f"[{tomlkit.key([heading, key]).as_string()}]\n{table.as_string()}")
    return "\n\n".join(part.rstrip() for part in parts) + "\n", meant


def _still_in_order(old: ArmyList, listed: ArmyList) -> set[str]:
    """The keys of the units that can stay where they are in the file. A new unit may have a removed one's key."""
    left = iter(unit.key for unit in old.units)
    return {unit.key for unit in listed.units if unit.key in left}


def _put_unit(table: _Lookup, was: ListedUnit, now: ListedUnit, pictures: _Pictures) -> None:
    _put_changes(table(), {"name": was.name}, {"name": now.name})
    models = [dict(Counter(model.key for model in unit.models)) for unit in (was, now)]
    _put_pairs(table(), "models", models[0], models[1])
    options = [{option.key: count for option, count in unit.options} for unit in (was, now)]
    _put_pairs(table(), "options", options[0], options[1])
    _put_changes(table(), {"files": was.files}, {"files": now.files})
    if now.art != was.art:
        _put(table(), "art", now.art and pictures.written(now.art))


def _army_values(listed: ArmyList) -> dict[str, object]:
    return {"general": listed.general, "art": listed.art, "skirmish": listed.skirmish or None}
