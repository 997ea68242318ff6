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

from game.files.letter_case import case_cure
from game.files.names import key_of, suggestion
from game.files.problems import BadFile

T = TypeVar("T")

# The seconds to wait before each new try at a file that is held.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)
# No write takes this long, so an older draft was left by a game that was killed.
_DRAFT_SECONDS = 60
# Windows will not replace a file that is open, and one thread saves while another lists the saves.
_NOT_OPEN = threading.Lock()
_KINDS = {".tmx": "map", ".tmj": "map", ".toml": "army", ".steadfast": "save"}


def names_in(folder: Path, suffix: str) -> list[str]:
    return sorted(path.stem for path in folder.glob(f"*{suffix}"))


def beside(file: Path, written: str) -> Path:
    """Where a path that is written in `file` leads, whichever system's slashes it has."""
    return Path(os.path.normpath(file.parent / written.replace("\\", "/")))


def is_there(path: Path) -> bool:
    # Unlike Path.exists, this does not raise on a name that the system cannot take.
    return os.path.exists(path)  # noqa: PTH110


def unused(path: Path) -> Path:
    """The path itself, or else the first like it with a number, that no file has."""
    paths = (path.with_stem(path.stem + f"-{number}" * (number > 1)) for number in count(1))
    return next(path for path in paths if not is_there(path))


def stamp_of(path: Path) -> tuple[int, int] | None:
    """When the file was last written, in nanoseconds, and its size. None if it is not there."""
    try:
        facts = path.stat()
    except (OSError, ValueError):
        return None
    return facts.st_mtime_ns, facts.st_size


def built_in(name: str, folder: Path, suffix: str) -> Path | None:
    return next((folder / f"{own}{suffix}" for own in names_in(folder, suffix) if key_of(own) == key_of(name)), None)


def find(name_or_path: str | Path, what: str, folder: Path, suffix: str) -> Path:
    """The file of a built-in name, or else the path as given."""
    if isinstance(name_or_path, str) and (own := built_in(name_or_path, folder, suffix)):
        return own
    path = Path(name_or_path)
    if (kind := _KINDS.get(path.suffix.lower(), what)) != what:
        cure = f"Give a built-in {what}, or a file such as my-{what}{suffix}."
        raise BadFile.at(path, "", f"{kind} files cannot stand for {what} files", cure)
    if not is_there(path) and not path.suffix and len(path.parts) <= 1:
        cure = suggestion(str(name_or_path), names_in(folder, suffix), "Or give the path of a file.")
        raise BadFile.at(name_or_path, "", f"there is no built-in {what} or file of this name", cure)
    return path


def retried(action: Callable[[], T]) -> T:
    """On Windows a virus scanner or an indexer holds each new file for a moment, and nothing else may have it."""
    for seconds in _PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(seconds)
    return action()


def read_bytes(path: Path, most_bytes: int) -> bytes:
    with reading(path, most_bytes) as file:
        return file.read()


@contextmanager
def reading(path: Path, most_bytes: int) -> Iterator[BinaryIO]:
    """Raises BadFile. No other file may be read or written until it is closed."""
    try:
        facts = path.stat()
        # A pipe or a device could keep the reader waiting for ever.
        if not stat.S_ISREG(facts.st_mode):
            raise BadFile.at(path, "", "this is a folder or a device, not a file", "Give the path of the file itself.")
        if not facts.st_size:
            raise BadFile.at(path, "", "the file is empty", "Save it again.")
        if facts.st_size > most_bytes:
            cause = f"the file is larger than the limit of {most_bytes // 2**20} MB"
            raise BadFile.at(path, "", cause, "Check that it is the right file, or make it smaller.")
        with _NOT_OPEN, retried(lambda: path.open("rb")) as file:
            yield file
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise BadFile.at(
            path, "", f"the file cannot be read ({reason})", case_cure(path) or "Check its path."
        ) from None


def read_text(path: Path, most_bytes: int) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(read_bytes(path, most_bytes)), encoding="utf-8-sig").read()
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
        draft = target.with_name(f".steadfast-{os.getpid()}-{threading.get_ident()}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            with _NOT_OPEN:
                retried(lambda: draft.replace(target))
        finally:
            retried(lambda: draft.unlink(missing_ok=True))


@contextmanager
def appending(path: Path, failure: str) -> Iterator[BinaryIO]:
    """The file, to read and to write after its end. If that fails, whatever was added is cut off again."""
    with _writing(path, failure):
        size = path.stat().st_size
        try:
            with retried(lambda: path.open("r+b")) as file:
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


def sweep_drafts(folder: Path) -> None:
    """Removes what write_atomically left there when a game was killed."""
    for draft in folder.glob(".steadfast-*-*.tmp"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _DRAFT_SECONDS:
                draft.unlink()


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadFile.at(
            path, "", f"the folder cannot be made ({error.strerror})", "Check that you may write there."
        ) from None
