"""Saved battles. Each is one ZIP file that needs no map or army beside it."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs
from msgspec import Struct

from game.files.disk import read_bytes, stamp_of, unused, write_atomically
from game.files.problems import BadFile
from game.files.save_checks import check_record
from game.model.battle import Battle, Result
from game.model.record import Record

T = TypeVar("T")

SUFFIX = ".steadfast"
FORMAT = "steadfast save"
VERSION = 1
MOST_BYTES = 64 * 2**20
MOST_ELEMENTS = 2_000_000
_MOST_MEMBERS = 100
_HEADER, _RECORD, _SCENERY, _PICTURE = "header.json", "record.json", "scenery.png", "picture.png"


class _Stamp(Struct):
    """The part of the header that every version has."""

    format: str
    version: int


class Header(Struct, frozen=True, kw_only=True):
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

    @classmethod
    def of(cls, battle: Battle, players: tuple[str, str]) -> "Header":
        return cls(
            title=battle.field.title,
            armies=(battle.armies[0].name, battle.armies[1].name),
            players=players,
            names=(battle.armies[0].player, battle.armies[1].player),
            round=battle.round,
            rounds=battle.field.rounds,
            score=battle.score,
            result=battle.result,
        )


class Save(Struct, frozen=True):
    """`scenery` is a PNG of the map's own art over the whole table, and `picture` a small PNG of the battle."""

    header: Header
    record: Record
    scenery: bytes | None = None
    picture: bytes | None = None


def is_save(path: str | Path) -> bool:
    """By its name or, if it has been given another, by what is in it."""
    return Path(path).suffix.lower() == SUFFIX or (os.path.isfile(path) and zipfile.is_zipfile(path))  # noqa: PTH113


def saves_folder() -> Path:
    return platformdirs.user_data_path("steadfast", appauthor=False) / "saves"


def dated(kind: str) -> str:
    """A name made of the time, and of nothing that a user typed."""
    return f"{kind}-{datetime.now():%Y-%m-%d-%H%M%S}"


def new_path(folder: Path, stem: str) -> Path:
    """A name for a save that no file in the folder has."""
    return unused(folder / f"{stem}{SUFFIX}")


def saves_in(folder: Path) -> list[Path]:
    """The newest first. On some disks macOS puts a hidden file of the same ending beside each."""
    found = ((stamp[0], path) for path in folder.glob(f"[!.]*{SUFFIX}") if (stamp := stamp_of(path)))
    return [path for _, path in sorted(found, reverse=True)]


def write_save(path: Path, save: Save) -> None:
    """Raises BadFile, and then whatever was at the path is untouched."""
    packed, record = io.BytesIO(), msgspec.json.encode(save.record)
    _weigh(path, _RECORD, record)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(_HEADER, msgspec.json.encode(save.header))
        archive.writestr(_RECORD, record)
        for name, picture in ((_SCENERY, save.scenery), (_PICTURE, save.picture)):
            if picture:
                archive.writestr(name, picture, zipfile.ZIP_STORED)
    write_atomically(path, packed.getvalue(), "the battle cannot be saved")


def read_save(path: Path) -> Save:
    """Raises BadFile."""
    with _opened(path) as archive:
        header, record = _header(path, archive), _decoded(path, archive, _RECORD, Record)
        check_record(path, record)
        return Save(header, record, _member(path, archive, _SCENERY), _member(path, archive, _PICTURE))


def peek(path: Path) -> tuple[Header, bytes | None]:
    """The header and the picture. Raises BadFile."""
    with _opened(path) as archive:
        return _header(path, archive), _member(path, archive, _PICTURE)


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    content = read_bytes(path, MOST_BYTES)
    # zipfile reads the whole of an archive's directory first, and each entry of it begins so.
    if not content.startswith(b"PK") or content.count(b"PK\1\2") > _MOST_MEMBERS:
        raise _foreign(path)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError, OverflowError):
        raise BadFile.at(path, "", "the save is cut off or damaged", "Copy it again, or open an earlier one.") from None


def _foreign(path: Path) -> BadFile:
    return BadFile.at(path, "", "this is not a Steadfast save", f"Choose a {SUFFIX} file that the game wrote.")


def _member(path: Path, archive: zipfile.ZipFile, name: str) -> bytes | None:
    if name not in archive.namelist():
        return None
    entry = archive.getinfo(name)
    if entry.file_size > MOST_BYTES or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        cause = f"it unpacks to more than {MOST_BYTES // 2**20} MB, or is packed in another way than the game's"
        raise BadFile.at(path, name, cause, "Choose a save that the game wrote.")
    with archive.open(entry) as member:
        return member.read(MOST_BYTES)


def _weigh(path: Path, name: str, content: bytes) -> None:
    """The memory that decoding takes follows the number of lists and tables."""
    if len(content) > MOST_BYTES or content.count(b"[") + content.count(b"{") > MOST_ELEMENTS:
        cause = f"the battle is past a save's limits of {MOST_BYTES // 2**20} MB and {MOST_ELEMENTS:,} elements"
        raise BadFile.at(path, name, cause, "Play with fewer models or rounds, or on a simpler map.")


def _decoded(path: Path, archive: zipfile.ZipFile, name: str, kind: type[T]) -> T:
    if (content := _member(path, archive, name)) is None:
        raise _foreign(path)
    _weigh(path, name, content)
    try:
        return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadFile.at(path, name, f"the save is damaged ({error})", "Open an earlier one.") from None


def _header(path: Path, archive: zipfile.ZipFile) -> Header:
    stamp = _decoded(path, archive, _HEADER, _Stamp)
    if stamp.format != FORMAT or stamp.version < 1:
        raise _foreign(path)
    if stamp.version > VERSION:
        cause = f"a newer Steadfast wrote it, in format {stamp.version}, and this one reads up to format {VERSION}"
        raise BadFile.at(path, _HEADER, cause, "Update the game to open it.")
    return _decoded(path, archive, _HEADER, Header)
