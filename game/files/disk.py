"""Paths, and reading and writing files safely. A failure raises BadFile."""

import io
import os
import stat
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from game.files.errors import BadFile, system_reason
from game.files.letter_case import letter_case_hint
from game.files.spelling import first_free_name
from game.i18n import tr

T = TypeVar("T")

# Permissions for what holds secrets.
OWNER_ONLY, OWNER_ONLY_FOLDER = 0o600, 0o700
# The seconds to wait before each new try at a file that is held.
_RETRY_DELAYS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)
# No write takes this long, so an older temporary file was left by a game that was killed.
_STALE_SECONDS = 60
# Windows will not replace a file that is open, and one thread saves while another lists the saves.
_FILE_LOCK = threading.Lock()


def resolve_relative(file: Path, written: str) -> Path:
    """Where a path that is written in `file` leads, whichever system's slashes it has."""
    return Path(os.path.normpath(file.parent / written.replace("\\", "/")))


def exists(path: Path) -> bool:
    # Unlike Path.exists, this does not raise on a name that the system cannot take.
    return os.path.exists(path)  # noqa: PTH110


def unused_path(path: Path) -> Path:
    """The path itself if no file has it, or else the first free one with a number after its name."""
    return path.with_stem(first_free_name(path.stem, lambda stem: exists(path.with_stem(stem))))


def display_path(path: Path | str) -> str:
    """A path as it is shown to the player, with ~ for the home folder."""
    path = Path(path)
    return str("~" / path.relative_to(Path.home()) if path.is_relative_to(Path.home()) else path)


def file_stamp(path: Path) -> tuple[int, int] | None:
    """When the file was last written, in nanoseconds, and its size. None if it is not there."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


def with_retries(action: Callable[[], T]) -> T:
    """Runs the action, and tries again for a while if permission is denied.

    On Windows a virus scanner or an indexer holds each new file for a moment, and nothing else may have it.
    """
    for seconds in _RETRY_DELAYS:
        with suppress(PermissionError):
            return action()
        time.sleep(seconds)
    return action()


def read_bytes(path: Path, max_bytes: int) -> bytes:
    with open_for_reading(path, max_bytes) as file:
        return file.read()


@contextmanager
def open_for_reading(path: Path, max_bytes: int) -> Iterator[BinaryIO]:
    """Opens a file of at most `max_bytes`, or raises BadFile. No other file can be read or written while it is open."""
    try:
        status = path.stat()
        # A pipe or a device could keep the reader waiting for ever.
        if not stat.S_ISREG(status.st_mode):
            cause = tr("this is a folder or a device, not a file")
            cure = tr("Give the path of the file itself.")
            raise BadFile.at(path, "", cause, cure)
        if not status.st_size:
            raise BadFile.at(path, "", tr("the file is empty"), tr("Save it again."))
        if status.st_size > max_bytes:
            cause = tr("the file is larger than the limit of {megabytes} MB", megabytes=max_bytes // 2**20)
            raise BadFile.at(path, "", cause, tr("Check that it is the right file, or make it smaller."))
        with _FILE_LOCK, with_retries(lambda: path.open("rb")) as file:
            yield file
    except (OSError, ValueError) as error:
        cause = tr("the file cannot be read ({reason})", reason=system_reason(error))
        raise BadFile.at(path, "", cause, letter_case_hint(path) or tr("Check its path.")) from None


def read_text(path: Path, max_bytes: int) -> str:
    """Reads UTF-8 text, with or without a byte order mark, and with any system's line endings."""
    try:
        return io.TextIOWrapper(io.BytesIO(read_bytes(path, max_bytes)), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cure = tr("Save it with the encoding UTF-8.")
        raise BadFile.at(path, tr("line {line}", line=line), tr("the file is not UTF-8 text"), cure) from None


def write_atomically(path: Path, content: bytes, failure: str, mode: int = 0o666) -> None:
    """Writes a file so that, whatever happens meanwhile, it holds the old content or the new, never a part.

    `failure` is the cause to report if it cannot be written, already translated. `mode` is its permissions.
    """
    with _writing(path, failure):
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise BadFile.at(path, "", tr("this is a folder or a device, not a file"), tr("Give the path of a file."))
        temp_file = target.with_name(f".steadfast-{os.getpid()}-{threading.get_ident()}.tmp")
        try:
            temp_file.touch(mode)
            with temp_file.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            with _FILE_LOCK:
                with_retries(lambda: temp_file.replace(target))
        finally:
            with_retries(lambda: temp_file.unlink(missing_ok=True))


@contextmanager
def open_for_appending(path: Path, failure: str) -> Iterator[BinaryIO]:
    """Opens a file to read it and to write after its end. If that fails, whatever was added is cut off again."""
    with _writing(path, failure):
        size = path.stat().st_size
        try:
            with with_retries(lambda: path.open("r+b")) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
        except OSError:
            os.truncate(path, size)
            raise


@contextmanager
def _writing(path: Path, failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cure = tr("Check that its folder exists, that you may write there, and that the disk has room.")
        raise BadFile.at(path, "", f"{failure} ({system_reason(error)})", cure) from None


def remove_stale_temp_files(folder: Path) -> None:
    """Removes what write_atomically left there when a game was killed."""
    for temp_file in folder.glob(".steadfast-*-*.tmp"):
        with suppress(OSError):
            if time.time() - temp_file.stat().st_mtime > _STALE_SECONDS:
                temp_file.unlink()


def delete_file(path: Path) -> None:
    """Raises BadFile, unless the file is gone or was never there."""
    try:
        with_retries(lambda: path.unlink(missing_ok=True))
    except OSError as error:
        cause = tr("it cannot be deleted ({reason})", reason=system_reason(error))
        raise BadFile.at(path, "", cause, tr("Check that you may write in its folder.")) from None


def make_folder(path: Path, mode: int = 0o777) -> None:
    try:
        path.mkdir(mode, parents=True, exist_ok=True)
    except OSError as error:
        cause = tr("the folder cannot be made ({reason})", reason=system_reason(error))
        cure = tr("Check that you may write there.")
        raise BadFile.at(path, "", cause, cure) from None
