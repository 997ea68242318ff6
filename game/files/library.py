"""The player's own folder of saves, which one thread writes so that the game never waits for the disk."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from game.files.disk import make_folder, retried, stamp_of, sweep_drafts
from game.files.problems import BadFile
from game.files.saves import GrowingSave, Header, Save, dated, new_path, peek, read_save, saves_in

AUTOSAVE, BY_HAND = "autosave", "saved"
FINISHED_KEPT = 50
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
    file: GrowingSave | None = None
    stamp: object = None
    waiting: Future[Path] | None = None

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None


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
        """Where the battle of this save goes on: in itself, in the autosave that it is a copy of, or in a new one."""
        own = path if self.is_autosave(path) else self._original(path)
        return Slot(file=GrowingSave(own), stamp=stamp_of(own)) if own else Slot()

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
            retried(lambda: path.unlink(missing_ok=True))
        except OSError as error:
            raise BadFile.at(path, "", f"it cannot be deleted ({error.strerror})", _MAY_WRITE) from None
        self.changes += 1

    def keep(self, autosave: Path) -> Path:
        """Makes it a save like those made by hand, and returns its new path. Raises BadFile."""
        try:
            kept = retried(lambda: autosave.rename(new_path(self.folder, _as_kept(autosave.stem))))
        except OSError as error:
            raise BadFile.at(autosave, "", f"it cannot be renamed ({error.strerror})", _MAY_WRITE) from None
        self.changes += 1
        return kept

    def unfinished(self) -> tuple[Path, Header] | None:
        """The newest save that has a battle to go on with. A copy has none once its battle has been fought out."""
        finished = set()
        for path, header in _headers(saves_in(self.folder)):
            if header.result:
                finished.add(path.name)
            elif not header.copy_of or finished.isdisjoint((header.copy_of, _as_kept(header.copy_of))):
                return path, header
        return None

    def _original(self, copy: Path) -> Path | None:
        """The autosave that holds just the same battle as this copy."""
        with suppress(BadFile):
            header = replace(peek(copy)[0], copy_of=None)
            for path, other in _headers(filter(self.is_autosave, saves_in(self.folder))):
                if other == header and read_save(path).record == read_save(copy).record:
                    return path
        return None

    def _write(self, slot: Slot, make: Callable[[], Save]) -> Path:
        save, file = make(), slot.file
        make_folder(self.folder)
        # Another window may have gone on with the same battle.
        if file is None or stamp_of(file.path) != slot.stamp:
            file = GrowingSave(new_path(self.folder, dated(slot.kind)))
        try:
            file.write(save)
        finally:
            # Even a write that fails may change the file's time.
            if stamp := stamp_of(file.path):
                slot.file, slot.stamp = file, stamp
        self.changes += 1
        if slot.kind == AUTOSAVE and save.header.result:
            self._prune(newest=file.path)
        return file.path

    def _prune(self, newest: Path) -> None:
        """`newest` stays whatever the clock says. A file that will not go is tried again after the next battle."""
        others = (path for path in saves_in(self.folder) if path != newest and self.is_autosave(path))
        finished = [path for path, header in _headers(others) if header.result]
        for path in finished[FINISHED_KEPT - 1 :]:
            with suppress(BadFile):
                self.delete(path)


def _as_kept(autosave: str) -> str:
    return autosave.replace(AUTOSAVE, BY_HAND)


def _headers(paths: Iterable[Path]) -> Iterator[tuple[Path, Header]]:
    """Of those that can be read."""
    for path in paths:
        with suppress(BadFile):
            yield path, peek(path)[0]
