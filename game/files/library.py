"""The player's own folder of saves, which one thread writes so that the game never waits for the disk."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game.files.disk import make_folder, stamp_of, sweep_drafts
from game.files.problems import BadFile
from game.files.saves import Header, Save, dated, new_path, peek, saves_in, write_save

AUTOSAVE, BY_HAND = "autosave", "saved"
FINISHED_KEPT = 50
_MOST_SEARCHED = 20
_MAY_WRITE = "Check that you may write in its folder."
_GIVEN_NAME = re.compile(rf"({AUTOSAVE}|{BY_HAND})-\d{{4}}-\d\d-\d\d-\d{{6}}(-\d+)?")


def kind_of(path: Path) -> str | None:
    """AUTOSAVE or BY_HAND if the save has the name that the game gave it, and None if a person has named it."""
    found = _GIVEN_NAME.fullmatch(path.stem)
    return found[1] if found else None


@dataclass
class Slot:
    """Where one battle is kept. It gets its file when it is first written.

    `stamp` is how this game left the file, and `waiting` is its latest write.
    """

    kind: str = AUTOSAVE
    path: Path | None = None
    stamp: object = None
    waiting: Future[Path] | None = None


class Library:
    """`changes` grows whenever this game changes the folder."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.changes = folder, 0
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="saves")
        self._writer.submit(sweep_drafts, folder)

    def is_autosave(self, path: Path) -> bool:
        """One of this folder's. No other save is ever written again, or deleted unasked."""
        return kind_of(path) == AUTOSAVE and Path(os.path.realpath(path)).parent == Path(os.path.realpath(self.folder))

    def slot_of(self, path: Path) -> Slot:
        return Slot(path=path, stamp=stamp_of(path)) if self.is_autosave(path) else Slot()

    def write(self, slot: Slot, make: Callable[[], Save]) -> Future[Path]:
        """It takes the place of a write to the same slot that has not begun. The future may hold a BadFile."""
        if slot.waiting:
            slot.waiting.cancel()
        slot.waiting = self._writer.submit(self._write, slot, make)
        return slot.waiting

    def flush(self) -> None:
        self._writer.submit(int).result()

    def delete(self, path: Path) -> None:
        """Raises BadFile."""
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise BadFile.at(path, "", f"it cannot be deleted ({error.strerror})", _MAY_WRITE) from None
        self.changes += 1

    def keep(self, autosave: Path) -> Path:
        """Makes it a save like those made by hand, and returns its new path. Raises BadFile."""
        try:
            kept = autosave.rename(new_path(self.folder, autosave.stem.replace(AUTOSAVE, BY_HAND)))
        except OSError as error:
            raise BadFile.at(autosave, "", f"it cannot be renamed ({error.strerror})", _MAY_WRITE) from None
        self.changes += 1
        return kept

    def unfinished(self) -> tuple[Path, Header] | None:
        """The newest of the recent saves that has a battle to go on with."""
        recent = _headers(saves_in(self.folder)[:_MOST_SEARCHED])
        return next(((path, header) for path, header in recent if not header.result), None)

    def _write(self, slot: Slot, make: Callable[[], Save]) -> Path:
        save, path = make(), slot.path
        make_folder(self.folder)
        # Another window may have gone on with the same battle.
        if path is None or stamp_of(path) != slot.stamp:
            path = new_path(self.folder, dated(slot.kind))
        write_save(path, save)
        slot.path, slot.stamp = path, stamp_of(path)
        self.changes += 1
        if slot.kind == AUTOSAVE and save.header.result:
            self._prune(newest=path)
        return path

    def _prune(self, newest: Path) -> None:
        """`newest` stays whatever the clock says. A file that will not go is tried again after the next battle."""
        others = (path for path in saves_in(self.folder) if path != newest and self.is_autosave(path))
        finished = [path for path, header in _headers(others) if header.result]
        for path in finished[FINISHED_KEPT - 1 :]:
            with suppress(BadFile):
                self.delete(path)


def _headers(paths: Iterable[Path]) -> Iterator[tuple[Path, Header]]:
    """Of those that can be read."""
    for path in paths:
        with suppress(BadFile):
            yield path, peek(path)[0]
