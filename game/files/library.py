"""The player's own folder of saves, which one thread writes so that the game never waits for the disk."""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from game.files.disk import make_folder, stamp_of, sweep_drafts
from game.files.problems import BadFile
from game.files.saves import Header, Save, dated, new_path, peek, saves_in, write_save

AUTOSAVE, BY_HAND = "autosave", "saved"
_MOST_SEARCHED = 20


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

    def slot_of(self, path: Path) -> Slot:
        """An autosave in this folder goes on in its own file. No other save is ever written again."""
        own = Path(os.path.realpath(path)).parent == Path(os.path.realpath(self.folder))
        return Slot(path=path, stamp=stamp_of(path)) if own and path.name.startswith(AUTOSAVE) else Slot()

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
            cause = f"it cannot be deleted ({error.strerror})"
            raise BadFile.at(path, "", cause, "Check that you may write in its folder.") from None
        self.changes += 1

    def unfinished(self) -> tuple[Path, Header] | None:
        """The newest of the recent saves that has a battle to go on with."""
        for path in saves_in(self.folder)[:_MOST_SEARCHED]:
            try:
                header = peek(path)[0]
            except BadFile:
                continue
            if not header.result:
                return path, header
        return None

    def _write(self, slot: Slot, make: Callable[[], Save]) -> Path:
        save, path = make(), slot.path
        make_folder(self.folder)
        # Another window may have gone on with the same battle.
        if path is None or stamp_of(path) != slot.stamp:
            path = new_path(self.folder, dated(slot.kind))
        write_save(path, save)
        slot.path, slot.stamp = path, stamp_of(path)
        self.changes += 1
        return path
