"""Writes an edited army into its file. Whatever else the file holds stays as its author left it."""

import tomllib
from collections import Counter
from collections.abc import MutableMapping
from pathlib import Path
from typing import Any, TypeAlias

import tomlkit
from tomlkit.items import InlineTable

from game.files.armies.reader import ArmySource, built_in_armies
from game.files.armies.schema import MAX_BYTES
from game.files.disk import make_folder, read_text, write_atomically
from game.files.errors import BadFile
from game.files.spelling import key_of, matching_name
from game.i18n import tr
from game.model.profiles import Army, UnitEntry

TomlTable: TypeAlias = MutableMapping[str, Any]


class ArmyWriter:
    """Edits the text of a player's army file as it was when opened, or starts one that extends a built-in army."""

    def __init__(self, source: ArmySource, built_in: bool) -> None:
        """Raises BadFile if the player's file cannot be read."""
        self._source, self._built_in = source, built_in
        self._text = "" if built_in else read_text(source.files[0], MAX_BYTES)

    def write(self, path: Path, army: Army, limit: int | None) -> None:
        """Saves the army at the path. If it raises BadFile, whatever was there is untouched."""
        document, source = tomlkit.parse(self._text), self._source
        old = Army(name="", units=()) if self._built_in else source.army
        # With no name of its own an army takes its file's, which may now be another.
        if army.name != old.name or path != source.files[0]:
            _put(document, "name", army.name)
        if self._built_in:
            document["extends"] = source.files[-1].stem
        elif len(source.files) > 1 and path.parent != source.files[0].parent and not _extends_built_in(document):
            _put(document, "extends", source.files[1].absolute().as_posix())
        for key, was, now in (("general", old.general, army.general), ("art", old.art, army.art)):
            if was != now:
                _put(document, key, now)
        if limit != source.limit:
            _put(document, "limit", limit)
        _put_units(document, old, army)
        text = tomlkit.dumps(document).rstrip() + "\n"
        if not _reads_as(text, document.unwrap()):
            cure = tr("Write each unit under a [units.NAME] heading of its own, and open the file again.")
            raise BadFile.at(source.files[0], "units", tr("they are laid out in a way that cannot be edited"), cure)
        make_folder(path.parent)
        write_atomically(path, text.encode(), tr("the army cannot be saved"))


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


def _put_units(document: tomlkit.TOMLDocument, old: Army, army: Army) -> None:
    heading, before = _as_typed(document, "units"), {entry.key: entry for entry in old.units}
    if heading not in document:
        document[heading] = tomlkit.table(is_super_table=True)
    # A [heading] among dotted keys would take in the lines that follow it.
    dotted = any(key and key.key == heading and key.is_dotted() for key, _ in document.body)
    inline = dotted or isinstance(document[heading], InlineTable)
    for entry in army.units:
        was, now = _unit_values(before.get(entry.key)), _unit_values(entry)
        if entry.key not in before:
            unit = tomlkit.inline_table() if inline else tomlkit.table()
            unit.update({key: _as_toml(value) for key, value in now.items() if value is not None})
            document[heading][entry.key] = unit
            continue
        for key, value in now.items():
            if value != was[key]:
                _put(document[heading][_as_typed(document[heading], entry.key)], key, _as_toml(value))
    for key in before.keys() - {entry.key for entry in army.units}:
        _put(document[heading], key, None)


def _unit_values(entry: UnitEntry | None) -> dict[str, object]:
    if not entry:
        return {}
    return {
        "name": entry.name,
        "models": tuple(Counter(profile.key for profile in entry.models).items()),
        "files": entry.files,
        "art": entry.art,
    }


def _as_toml(value: object) -> object:
    """A unit's value as it is written: its models become an inline table."""
    if not isinstance(value, tuple):
        return value
    models = tomlkit.inline_table()
    models.update(value)
    return models
