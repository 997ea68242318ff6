"""The format of a save: one ZIP file that needs no map or army beside it."""

import os
import zipfile
from collections.abc import Iterator, Mapping, Sequence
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
from game.i18n import tr, tr_name
from game.model.battle import Battle, Result
from game.model.record import Record

T = TypeVar("T")

SAVE_SUFFIX = ".steadfast"
FORMAT = "steadfast save"
MAX_ELEMENTS = 2_000_000
HEADER, RECORD, _SCENERY, _PICTURE = "header.json", "record.json", "scenery.png", "picture.png"
# An autosave adds members of this name, each with the changes to these lists of the record since the one before.
_CHANGES = "later-{}.json"
_LISTS = ("rolled", "events", "orders", "pauses")
# The last member of changes is written again with each order, until it is this long.
_CHANGES_BYTES = 24_000
_ORDERS_PER_PICTURE = 8


def shared_length(old: Sequence[object], new: Sequence[object]) -> int:
    """How many items at the start of two lists are the same."""
    shared = min(len(old), len(new))
    return next((at for at in range(shared) if old[at] is not new[at] and old[at] != new[at]), shared)


class _Splice(Struct):
    """A change to one of a record's lists: `keep` its first so many items, and `add` these after them."""

    keep: Annotated[int, Meta(ge=0)]
    add: Sequence[Any]

    @classmethod
    def between(cls, old: Sequence[object], new: Sequence[object]) -> "_Splice":
        keep = shared_length(old, new)
        return cls(keep, new[keep:])


class _FormatVersion(Struct):
    """The part of the header that every version has."""

    format: str
    version: int


class SaveHeader(Struct, frozen=True, kw_only=True):
    """What is needed to list a save without reading the battle. `players` are names only: a save never runs a bot."""

    format: str = FORMAT
    version: int = VERSION
    title: str
    mission: str = ""  # Its title.
    armies: tuple[str, str]
    players: tuple[str, str]
    names: tuple[str, str] = ("", "")  # What the players call themselves.
    round: int
    rounds: int
    score: tuple[int, int]
    result: Result | None
    name: str = ""  # What the player called this save.
    decision: int = 0  # On a server, the number of the decision that waits.
    copy_of: str | None = None  # For a copy made by hand, the file name of its battle's autosave.

    @property
    def heading(self) -> str:
        """The map, and the mission if there is one, in the player's language."""
        return " · ".join(tr_name(name) for name in (self.title, self.mission) if name)

    @classmethod
    def of(cls, battle: Battle, players: tuple[str, str]) -> "SaveHeader":
        return cls(
            title=battle.field.title,
            mission=battle.field.scenario.title,
            armies=(battle.armies[0].name, battle.armies[1].name),
            players=without_folders(players),
            names=(battle.armies[0].player, battle.armies[1].player),
            round=battle.round,
            rounds=battle.field.rounds,
            score=battle.score,
            result=battle.result,
        )


class Save(Struct, frozen=True):
    """All that a save holds.

    `scenery` is a PNG of the map's own art over the whole table, and `picture` is a small PNG of the battle.
    """

    header: SaveHeader
    record: Record
    scenery: bytes | None = None
    picture: bytes | None = None


def without_folders(players: tuple[str, str]) -> tuple[str, str]:
    """The players' names without any bot's folder, which may hold the user's name: a save is for sharing."""
    # A Windows path knows both kinds of slash.
    return PureWindowsPath(players[0]).name, PureWindowsPath(players[1]).name


def is_save(path: str | Path) -> bool:
    """Whether a file is meant as a save, by its name or, if it has been given another, by what is in it."""
    return Path(path).suffix.lower() == SAVE_SUFFIX or (os.path.isfile(path) and zipfile.is_zipfile(path))  # noqa: PTH113


def write_save(path: Path, save: Save) -> None:
    """Raises BadFile, and then whatever was at the path is untouched."""
    pictures = {name: png for name, png in ((_SCENERY, save.scenery), (_PICTURE, save.picture)) if png}
    write_archive(path, {HEADER: _header_json(save.header), RECORD: record_json(path, save.record), **pictures})


class RecordJournal:
    """Adds a battle's changes to an archive, whose member RECORD holds the battle as it was at `written`."""

    def __init__(self, path: Path, written: Record) -> None:
        # The battle as the file has it without its last member of changes, whose number is `members`.
        self._path, self._base, self.members = path, written, 1

    def add(self, record: Record, others: Mapping[str, bytes]) -> None:
        """Writes other members in the same step. Raises BadFile, and then the file holds what it did."""
        # What could not be opened again is not written.
        record_json(self._path, record)
        splices = {name: _Splice.between(getattr(self._base, name), getattr(record, name)) for name in _LISTS}
        changes = msgspec.json.encode(splices)
        add_to_archive(self._path, {**others, _CHANGES.format(self.members): changes})
        if len(changes) > _CHANGES_BYTES:
            self._base, self.members = record, self.members + 1


class IncrementalSave:
    """A file that follows a battle. It is written whole once, and after that only what has changed is added."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._journal: RecordJournal | None = None
        self._fixed: object = None
        self._orders_at_picture = 0

    def write(self, save: Save) -> None:
        """Raises BadFile, and then the file holds what it did."""
        journal, orders = self._journal, len(save.record.orders)
        if not journal or self._fixed != _fixed_part(save) or self._full(journal):
            write_save(self.path, save)
            self._journal, self._fixed = RecordJournal(self.path, save.record), _fixed_part(save)
            self._orders_at_picture = orders
            return
        members = {HEADER: _header_json(save.header)}
        if save.picture and (save.header.result or abs(orders - self._orders_at_picture) >= _ORDERS_PER_PICTURE):
            members[_PICTURE], self._orders_at_picture = save.picture, orders
        journal.add(save.record, members)

    def _full(self, journal: RecordJournal) -> bool:
        stamp, members = file_stamp(self.path), journal.members + len((HEADER, RECORD, _SCENERY, _PICTURE))
        return not stamp or stamp[1] > MAX_BYTES // 2 or members > MAX_MEMBERS


def read_save(path: Path) -> Save:
    """Raises BadFile."""
    members = read_archive(path, lambda name: name.endswith(".json") or name in (_SCENERY, _PICTURE))
    header = _header(path, members)
    return Save(header, read_record(path, members, header.version), members.get(_SCENERY), members.get(_PICTURE))


def read_record(path: Path, members: Mapping[str, bytes], version: int) -> Record:
    """The battle in the member RECORD, with all the changes that were added to it. Raises BadFile."""
    changes = list(takewhile(members.__contains__, map(_CHANGES.format, count(1))))
    _check_size(path, RECORD, b"".join(members.get(name, b"") for name in (RECORD, *changes)))
    stored = decoded(path, members, RECORD, RawRecord)
    for name in changes:
        for key, splice in decoded(path, members, name, dict[str, _Splice]).items():
            if isinstance(items := stored.get(key), list):
                items[splice.keep :] = splice.add
    with _decoding(path, RECORD):
        record = msgspec.convert(migrated(stored, version), Record)
    check_record(path, record)
    return record


def read_header(path: Path) -> tuple[SaveHeader, bytes | None]:
    """The header and the picture. Raises BadFile."""
    members = read_archive(path, lambda name: name in (HEADER, _PICTURE))
    return _header(path, members), members.get(_PICTURE)


def _fixed_part(save: Save) -> object:
    """The part of a save that stays the same throughout a battle."""
    return replace(save.record, rolled=(), events=(), orders=(), pauses=()), save.scenery


def _header_json(header: SaveHeader) -> bytes:
    """The header in today's format, though it may have been read from an older save."""
    return msgspec.json.encode(replace(header, version=VERSION, players=without_folders(header.players)))


def record_json(path: Path, record: Record) -> bytes:
    """Raises BadFile if it would be too big to open again."""
    _check_size(path, RECORD, content := msgspec.json.encode(record))
    return content


def is_too_large_to_decode(content: bytes) -> bool:
    """Whether JSON is too big. The memory that decoding takes follows its number of lists and tables."""
    # Each takes at least a byte, so short JSON need not be searched.
    many = len(content) > MAX_ELEMENTS and content.count(b"[") + content.count(b"{") > MAX_ELEMENTS
    return many or len(content) > MAX_BYTES


def _check_size(path: Path, name: str, content: bytes) -> None:
    if is_too_large_to_decode(content):
        cause = tr(
            "the battle is past a save's limits of {size} MB and {elements:,} elements",
            size=MAX_BYTES // 2**20,
            elements=MAX_ELEMENTS,
        )
        raise BadFile.at(path, name, cause, tr("Play with fewer models or rounds, or on a simpler map."))


@contextmanager
def _decoding(path: Path, name: str) -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        cause = tr("the save is damaged ({error})", error=error)
        raise BadFile.at(path, name, cause, tr("Open an earlier one.")) from None


def decoded(path: Path, members: Mapping[str, bytes], name: str, kind: type[T]) -> T:
    """What a member's JSON holds. Raises BadFile."""
    if name not in members:
        raise not_a_save(path)
    with _decoding(path, name):
        return msgspec.json.decode(members[name], type=kind)


def _header(path: Path, members: Mapping[str, bytes]) -> SaveHeader:
    check_format(path, members, FORMAT)
    return decoded(path, members, HEADER, SaveHeader)


def format_of(path: Path) -> str:
    """The kind of save that a file says it is. Raises BadFile."""
    return decoded(path, read_archive(path, lambda name: name == HEADER), HEADER, _FormatVersion).format


def check_format(path: Path, members: Mapping[str, bytes], format: str) -> None:
    """Raises BadFile unless the header is of this kind of save, in a version that this game reads."""
    written_as = decoded(path, members, HEADER, _FormatVersion)
    if written_as.format != format or written_as.version < 1:
        raise not_a_save(path)
    if written_as.version > VERSION:
        cause = tr(
            "a newer Steadfast wrote it, in format {theirs}, and this one reads up to format {ours}",
            theirs=written_as.version,
            ours=VERSION,
        )
        raise BadFile.at(path, HEADER, cause, tr("Update the game to open it."))
