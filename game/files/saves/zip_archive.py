"""The ZIP file of a save, which can be added to without touching what it holds.

An addition is written after the end of the file, with a new directory of members. Until that directory is whole, the
one before it stands.
"""

import io
import os
import struct
import zlib
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from game.files.disk import open_for_appending, open_for_reading, write_atomically
from game.files.errors import BadFile
from game.i18n import tr, translatable

MAX_BYTES = 64 * 2**20
MAX_MEMBERS = 100
_FAILURE = translatable("the battle cannot be saved")
# What ends a directory: a signature, four counts, the directory's size and place, and the length of a comment.
_END, _END_SIGNATURE, _ZIP64_SIGNATURE = struct.Struct("<4s4H2LH"), b"PK\5\6", b"PK\6\7"
_ZIP64_BYTES = 20
_MAX_DIRECTORY_BYTES = 256 * MAX_MEMBERS


def not_a_save(path: Path) -> BadFile:
    return BadFile.at(path, "", tr("this is not a Steadfast save"), tr("Choose a .steadfast file that the game wrote."))


def write_archive(path: Path, members: Mapping[str, bytes]) -> None:
    """Raises BadFile, and then whatever was at the path is untouched."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        _pack(archive, members)
    write_atomically(path, packed.getvalue(), tr(_FAILURE))


def add_to_archive(path: Path, members: Mapping[str, bytes]) -> None:
    """Adds members, each in place of any of the same name. Raises BadFile, and then the file is as it was."""
    with open_for_appending(path, tr(_FAILURE)) as file:
        with ZipFile(file) as old:
            others = [entry for entry in old.infolist() if entry.filename not in members]
        file.seek(0, os.SEEK_END)
        # Mode "a" would write over the old directory.
        with ZipFile(file, "w") as archive:
            archive.filelist += others
            _pack(archive, members)
            # The members must be on the disk before a directory names them.
            file.flush()
            os.fsync(file.fileno())


def read_archive(path: Path, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    """The members whose names are wanted. Raises BadFile."""
    with open_for_reading(path, MAX_BYTES) as file:
        if file.read(2) != b"PK":
            raise not_a_save(path)
        try:
            with ZipFile(_up_to_the_last_directory(path, file)) as archive:
                return _unpack(path, archive, wanted)
        except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError, OverflowError):
            cure = tr("Copy it again, or open an earlier one.")
            raise BadFile.at(path, "", tr("the save is cut off or damaged"), cure) from None


def _pack(archive: ZipFile, members: Mapping[str, bytes]) -> None:
    for name, content in members.items():
        archive.writestr(name, content, ZIP_STORED if name.endswith(".png") else ZIP_DEFLATED, compresslevel=1)


def _unpack(path: Path, archive: ZipFile, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    members, unpacked = {}, Counter[str]()
    if len(archive.infolist()) > MAX_MEMBERS:
        raise not_a_save(path)
    for entry in archive.infolist():
        if wanted(entry.filename):
            # The pictures have one allowance between them, and the text has another.
            unpacked[kind := entry.filename.rpartition(".")[2]] += entry.file_size
            if unpacked[kind] > MAX_BYTES or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                cause = tr(
                    "it unpacks to more than {size} MB, or is packed in another way than the game's",
                    size=MAX_BYTES // 2**20,
                )
                raise BadFile.at(path, entry.filename, cause, tr("Choose a save that the game wrote."))
            with archive.open(entry) as member:
                members[entry.filename] = member.read(MAX_BYTES)
    return members


def _up_to_the_last_directory(path: Path, file: BinaryIO) -> BinaryIO:
    """The file without any addition that was cut short. If there is none, only the end of the file is read."""
    tail = _ZIP64_BYTES + _END.size
    file.seek(-tail, os.SEEK_END)
    ending = file.read(tail)
    if not ending.startswith(_END_SIGNATURE, _ZIP64_BYTES):
        file.seek(0)
        content = file.read(MAX_BYTES)
        last = content.rindex(_END_SIGNATURE, _ZIP64_BYTES, len(content) - _END.size + len(_END_SIGNATURE))
        end = last + _END.size
        file, ending = io.BytesIO(content[:end]), content[end - tail : end]
    # zipfile reads the whole of a directory first, and ZIP64 would give it another size.
    *_, size, _, _ = _END.unpack_from(ending, _ZIP64_BYTES)
    if size > _MAX_DIRECTORY_BYTES or ending.startswith(_ZIP64_SIGNATURE):
        raise not_a_save(path)
    return file
