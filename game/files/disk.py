"""Finding a file by name or by path, reading it and writing it."""

import io
import os
import stat
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, TypeVar

from game.files.errors import BadFile
from game.files.letter_case import letter_case_hint
from game.files.spelling import key_of, suggestion

T = TypeVar("T")

# The seconds to wait before each new try at a file that is held.
_RETRY_DELAYS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)
# No write takes this long, so an older draft was left by a game that was killed.
_STALE_SECONDS = 60
# Windows will not replace a file that is open, and one thread saves while another lists the saves.
_FILE_LOCK = threading.Lock()
_KINDS = {".tmx": "map", ".tmj": "map", ".toml": "army", ".steadfast": "save"}


def names_in(folder: Path, suffix: str) -> list[str]:
    return sorted(path.stem for path in folder.glob(f"*{suffix}"))


def resolve_relative(file: Path, written: str) -> Path:
    """Where a path that is written in `file` leads, whichever system's slashes it has."""
    return Path(os.path.normpath(file.parent / written.replace("\\", "/")))


def exists(path: Path) -> bool:
    # Unlike Path.exists, this does not raise on a name that the system cannot take.
    return os.path.exists(path)  # noqa: PTH110


def unused_path(path: Path) -> Path:
    """The path itself, or else the first like it with a number, that no file has."""
    paths = (path.with_stem(path.stem + f"-{number}" * (number > 1)) for number in count(1))
    return next(path for path in paths if not exists(path))


def file_stamp(path: Path) -> tuple[int, int] | None:
    """When the file was last written, in nanoseconds, and its size. None if it is not there."""
    try:
        facts = path.stat()
    except (OSError, ValueError):
        return None
    return facts.st_mtime_ns, facts.st_size


def built_in_path(name: str, folder: Path, suffix: str) -> Path | None:
    return next((folder / f"{own}{suffix}" for own in names_in(folder, suffix) if key_of(own) == key_of(name)), None)


def find_file(name_or_path: str | Path, what: str, folder: Path, suffix: str) -> Path:
    """The file of a built-in name, or else the path as given."""
    if isinstance(name_or_path, str) and (own := built_in_path(name_or_path, folder, suffix)):
        return own
    path = Path(name_or_path)
    if (kind := _KINDS.get(path.suffix.lower(), what)) != what:
        cure = f"Give a built-in {what}, or a file such as my-{what}{suffix}."
        raise BadFile.at(path, "", f"{kind} files cannot stand for {what} files", cure)
    if not exists(path) and not path.suffix and len(path.parts) <= 1:
        cure = suggestion(str(name_or_path), names_in(folder, suffix), "Or give the path of a file.")
        raise BadFile.at(name_or_path, "", f"there is no built-in {what} or file of this name", cure)
    return path


def with_retries(action: Callable[[], T]) -> T:
    """On Windows a virus scanner or an indexer holds each new file for a moment, and nothing else may have it."""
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
    """Raises BadFile. No other file may be read or written until it is closed."""
    try:
        facts = path.stat()
        # A pipe or a device could keep the reader waiting for ever.
        if not stat.S_ISREG(facts.st_mode):
            raise BadFile.at(path, "", "this is a folder or a device, not a file", "Give the path of the file itself.")
        if not facts.st_size:
            raise BadFile.at(path, "", "the file is empty", "Save it again.")
        if facts.st_size > max_bytes:
            cause = f"the file is larger than the limit of {max_bytes // 2**20} MB"
            raise BadFile.at(path, "", cause, "Check that it is the right file, or make it smaller.")
        with _FILE_LOCK, with_retries(lambda: path.open("rb")) as file:
            yield file
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise BadFile.at(
            path, "", f"the file cannot be read ({reason})", letter_case_hint(path) or "Check its path."
        ) from None


def read_text(path: Path, max_bytes: int) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(read_bytes(path, max_bytes)), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadFile.at(
            path, f"line {line}", "the file is not UTF-8 text", "Save it with the encoding UTF-8."
        ) from None


def write_atomically(path: Path, content: bytes, failure: str) -> None:
    """Whatever happens meanwhile, the path holds the old content or the new, never a part.

    `failure` is how the message begins if it cannot be written.
    """
    with _writing(path, failure):
        target = Path(os.path.realpath(path))
        if target.exists() and not target.is_file():
            raise BadFile.at(path, "", "this is a folder or a device, not a file", "Give the path of a file.")
        temp_file = target.with_name(f".steadfast-{os.getpid()}-{threading.get_ident()}.tmp")
        try:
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
    """The file, to read and to write after its end. If that fails, whatever was added is cut off again."""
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
        cure = "Check that its folder exists, that you may write there, and that the disk has room."
        raise BadFile.at(path, "", f"{failure} ({error.strerror})", cure) from None


def remove_stale_temp_files(folder: Path) -> None:
    """Removes what write_atomically left there when a game was killed."""
    for temp_file in folder.glob(".steadfast-*-*.tmp"):
        with suppress(OSError):
            if time.time() - temp_file.stat().st_mtime > _STALE_SECONDS:
                temp_file.unlink()


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadFile.at(
            path, "", f"the folder cannot be made ({error.strerror})", "Check that you may write there."
        ) from None
