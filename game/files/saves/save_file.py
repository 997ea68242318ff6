"""Saved battles. Each is one ZIP file that needs no map or army beside it."""

import os
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count, takewhile
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from game.files.disk import file_stamp
from game.files.errors import BadFile
from game.files.saves.migrations import VERSION, RawRecord, migrated
from game.files.saves.save_checks import check_record
from game.files.saves.zip_archive import MAX_BYTES, MAX_MEMBERS, add_to_archive, not_a_save, read_archive, write_archive
from game.model.battle import Battle, Result
from game.model.record import Record

T = TypeVar("T")

SAVE_SUFFIX = ".steadfast"
FORMAT = "steadfast save"
MAX_ELEMENTS = 2_000_000
_HEADER, _RECORD, _SCENERY, _PICTURE = "header.json", "record.json", "scenery.png", "picture.png"
_LATER = "later-{}.json"
_LISTS = ("rolled", "events", "orders", "pauses")
# The last of the later members is written again with each order, until it is this long.
_LATER_BYTES = 24_000
_ORDERS_A_PICTURE = 8


class _Splice(Struct):
    """What became of one of a record's lists: so many of its items stayed, and these followed."""

    keep: Annotated[int, Meta(ge=0)]
    add: Sequence[Any]

    @classmethod
    def between(cls, old: Sequence[object], new: Sequence[object]) -> "_Splice":
        shared = min(len(old), len(new))
        keep = next((at for at in range(shared) if old[at] is not new[at] and old[at] != new[at]), shared)
        return cls(keep, new[keep:])


class _FormatVersion(Struct):
    """The part of the header that every version has."""

    format: str
    version: int


class SaveHeader(Struct, frozen=True, kw_only=True):
    """Enough to list a save without reading the battle. `players` are names only: a save never runs a bot."""

    format: str = FORMAT
    version: int = VERSION
    title: str
    armies: tuple[str, str]
    players: tuple[str, str]
    names: tuple[str, str] = ("", "")  # What the players call themselves.
    round: int
    rounds: int
    score: tuple[int, int]
    result: Result | None
    copy_of: str | None = None  # For a copy made by hand, the file name of its battle's autosave.

    @classmethod
    def of(cls, battle: Battle, players: tuple[str, str]) -> "SaveHeader":
        return cls(
            title=battle.field.title,
            armies=(battle.armies[0].name, battle.armies[1].name),
            players=without_folders(players),
            names=(battle.armies[0].player, battle.armies[1].player),
            round=battle.round,
            rounds=battle.field.rounds,
            score=battle.score,
            result=battle.result,
        )


class Save(Struct, frozen=True):
    """`scenery` is a PNG of the map's own art over the whole table, and `picture` a small PNG of the battle."""

    header: SaveHeader
    record: Record
    scenery: bytes | None = None
    picture: bytes | None = None


def without_folders(players: tuple[str, str]) -> tuple[str, str]:
    """A save is for sharing, and the path of a bot may hold the user's name. Windows knows both kinds of slash."""
    return PureWindowsPath(players[0]).name, PureWindowsPath(players[1]).name


def is_save(path: str | Path) -> bool:
    """By its name or, if it has been given another, by what is in it."""
    return Path(path).suffix.lower() == SAVE_SUFFIX or (os.path.isfile(path) and zipfile.is_zipfile(path))  # noqa: PTH113


def write_save(path: Path, save: Save) -> None:
    """Raises BadFile, and then whatever was at the path is untouched."""
    pictures = {name: png for name, png in ((_SCENERY, save.scenery), (_PICTURE, save.picture)) if png}
    write_archive(path, {_HEADER: _header_json(save.header), _RECORD: _record_json(path, save.record), **pictures})


class IncrementalSave:
    """A file that follows a battle. It is written whole once, and after that only what has changed is added."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # The battle as the file has it without its last later member, whose number is `_later`.
        self._base: Save | None = None
        self._later = 1
        self._pictured = 0

    def write(self, save: Save) -> None:
        """Raises BadFile, and then the file holds what it did."""
        base, orders = self._base, len(save.record.orders)
        if not base or _fixed_part(base) != _fixed_part(save) or self._full():
            write_save(self.path, save)
            self._base, self._later, self._pictured = save, 1, orders
            return
        # What could not be opened again is not written.
        _record_json(self.path, save.record)
        splices = {name: _Splice.between(getattr(base.record, name), getattr(save.record, name)) for name in _LISTS}
        later = msgspec.json.encode(splices)
        members = {_HEADER: _header_json(save.header), _LATER.format(self._later): later}
        if save.picture and (save.header.result or abs(orders - self._pictured) >= _ORDERS_A_PICTURE):
            members[_PICTURE], self._pictured = save.picture, orders
        add_to_archive(self.path, members)
        if len(later) > _LATER_BYTES:
            self._base, self._later = save, self._later + 1

    def _full(self) -> bool:
        stamp, members = file_stamp(self.path), self._later + len((_HEADER, _RECORD, _SCENERY, _PICTURE))
        return not stamp or stamp[1] > MAX_BYTES // 2 or members > MAX_MEMBERS


def read_save(path: Path) -> Save:
    """Raises BadFile."""
    members = read_archive(path, lambda name: name.endswith(".json") or name in (_SCENERY, _PICTURE))
    header = _header(path, members)
    later = list(takewhile(members.__contains__, map(_LATER.format, count(1))))
    _check_size(path, _RECORD, b"".join(members.get(name, b"") for name in (_RECORD, *later)))
    stored = _decoded(path, members, _RECORD, RawRecord)
    for name in later:
        for key, splice in _decoded(path, members, name, dict[str, _Splice]).items():
            if isinstance(items := stored.get(key), list):
                items[splice.keep :] = splice.add
    with _decoding(path, _RECORD):
        record = msgspec.convert(migrated(stored, header.version), Record)
    check_record(path, record)
    return Save(header, record, members.get(_SCENERY), members.get(_PICTURE))


def read_header(path: Path) -> tuple[SaveHeader, bytes | None]:
    """The header and the picture. Raises BadFile."""
    members = read_archive(path, lambda name: name in (_HEADER, _PICTURE))
    return _header(path, members), members.get(_PICTURE)


def _fixed_part(save: Save) -> object:
    """All that stays the same throughout a battle."""
    return replace(save.record, rolled=(), events=(), orders=(), pauses=()), save.scenery


def _header_json(header: SaveHeader) -> bytes:
    """The header may have been read from an older save."""
    return msgspec.json.encode(replace(header, version=VERSION, players=without_folders(header.players)))


def _record_json(path: Path, record: Record) -> bytes:
    _check_size(path, _RECORD, content := msgspec.json.encode(record))
    return content


def _check_size(path: Path, name: str, content: bytes) -> None:
    """The memory that decoding takes follows the number of lists and tables."""
    if len(content) > MAX_BYTES or content.count(b"[") + content.count(b"{") > MAX_ELEMENTS:
        cause = f"the battle is past a save's limits of {MAX_BYTES // 2**20} MB and {MAX_ELEMENTS:,} elements"
        raise BadFile.at(path, name, cause, "Play with fewer models or rounds, or on a simpler map.")


@contextmanager
def _decoding(path: Path, name: str) -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        raise BadFile.at(path, name, f"the save is damaged ({error})", "Open an earlier one.") from None


def _decoded(path: Path, members: dict[str, bytes], name: str, kind: type[T]) -> T:
    if name not in members:
        raise not_a_save(path)
    with _decoding(path, name):
        return msgspec.json.decode(members[name], type=kind)


def _header(path: Path, members: dict[str, bytes]) -> SaveHeader:
    stamp = _decoded(path, members, _HEADER, _FormatVersion)
    if stamp.format != FORMAT or stamp.version < 1:
        raise not_a_save(path)
    if stamp.version > VERSION:
        cause = f"a newer Steadfast wrote it, in format {stamp.version}, and this one reads up to format {VERSION}"
        raise BadFile.at(path, _HEADER, cause, "Update the game to open it.")
    return _decoded(path, members, _HEADER, SaveHeader)
