"""Writes, finds and deletes the player's saves. One thread writes, so that the game never waits for the disk."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from game.files.disk import delete_file, file_stamp, make_folder, remove_stale_temp_files, with_retries
from game.files.errors import BadFile, system_reason
from game.files.results import BattleResult, add_result, battle_key
from game.files.saves.save_file import IncrementalSave, Save, SaveHeader, read_header, read_save
from game.files.saves.save_folder import AUTOSAVE, MANUAL_SAVE, new_save_path, save_kind, saves_in, timestamped_name
from game.i18n import tr
from game.model.record import Record

FINISHED_KEPT = 50


@dataclass
class SaveSlot:
    """Where one battle is kept. It gets its file when it is first written.

    `stamp` is how this game left the file, and `waiting` is its latest write.
    """

    kind: str = AUTOSAVE
    file: IncrementalSave | None = None
    stamp: object = None
    waiting: Future[Path] | None = None
    name: str = ""  # What the player called it.

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None


class SaveStore:
    """The saves in one folder. `changes` grows whenever this game changes the folder."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.changes = folder, 0
        self.results_folder = folder.parent / "results"
        self._writer = ThreadPoolExecutor(1, thread_name_prefix="saves")
        self._writer.submit(remove_stale_temp_files, folder)

    def is_autosave(self, path: Path) -> bool:
        """Whether it is one of this folder's autosaves. No other save is ever written again, or deleted unasked."""
        real_folder = Path(os.path.realpath(self.folder))
        return save_kind(path) == AUTOSAVE and Path(os.path.realpath(path)).parent == real_folder

    def slot_of(self, path: Path) -> SaveSlot:
        """Where the battle of this save goes on: in itself, in the autosave that it is a copy of, or in a new one."""
        own = path if self.is_autosave(path) else self._original(path)
        return SaveSlot(file=IncrementalSave(own), stamp=file_stamp(own)) if own else SaveSlot()

    def write(self, slot: SaveSlot, make: Callable[[], Save]) -> Future[Path]:
        """Queues a write, in place of any to the same slot that has not begun. The future may hold a BadFile."""
        if slot.waiting:
            slot.waiting.cancel()
        slot.waiting = self._writer.submit(self._write, slot, make)
        return slot.waiting

    def queue(self, write: Callable[[], Path]) -> Future[Path]:
        """Queues the writing of some other file, such as a campaign's save. The future may hold a BadFile."""

        def counted() -> Path:
            path = write()
            self.changes += 1
            return path

        return self._writer.submit(counted)

    def count(self, record: Record, result: BattleResult) -> Future[None]:
        """Queues adding a battle's result to the player's record of wins. The future may hold a BadFile."""
        return self._writer.submit(lambda: add_result(self.results_folder, battle_key(record), result))

    def flush(self) -> None:
        """Waits for every write that has been queued."""
        self._writer.submit(int).result()

    def delete(self, path: Path) -> None:
        """Raises BadFile."""
        delete_file(path)
        self.changes += 1

    def keep(self, autosave: Path) -> Path:
        """Renames an autosave as a manual save, which is never pruned. Returns its new path, or raises BadFile."""
        try:
            kept = with_retries(lambda: autosave.rename(new_save_path(self.folder, _manual_name(autosave.stem))))
        except OSError as error:
            cause = tr("it cannot be renamed ({reason})", reason=system_reason(error))
            raise BadFile.at(autosave, "", cause, tr("Check that you may write in its folder.")) from None
        self.changes += 1
        return kept

    def unfinished(self) -> tuple[Path, SaveHeader] | None:
        """The newest save that has a battle to go on with. A copy has none once its battle has been fought out."""
        finished = set()
        for path, header in _headers(saves_in(self.folder)):
            if header.result:
                finished.add(path.name)
            elif not header.copy_of or finished.isdisjoint((header.copy_of, _manual_name(header.copy_of))):
                return path, header
        return None

    def _original(self, copy: Path) -> Path | None:
        """The autosave that holds just the same battle as this copy."""
        with suppress(BadFile):
            header = replace(read_header(copy)[0], name="", copy_of=None)
            for path, other in _headers(filter(self.is_autosave, saves_in(self.folder))):
                if other == header and read_save(path).record == read_save(copy).record:
                    return path
        return None

    def _write(self, slot: SaveSlot, make: Callable[[], Save]) -> Path:
        save, file = make(), slot.file
        make_folder(self.folder)
        # Another window may have gone on with the same battle.
        if file is None or file_stamp(file.path) != slot.stamp:
            file = IncrementalSave(new_save_path(self.folder, timestamped_name(slot.kind)))
        try:
            file.write(save)
        finally:
            # Even a write that fails may change the file's time.
            if stamp := file_stamp(file.path):
                slot.file, slot.stamp = file, stamp
        self.changes += 1
        if slot.kind == AUTOSAVE and save.header.result:
            self._prune(newest=file.path)
        return file.path

    def _prune(self, newest: Path) -> None:
        """Deletes the oldest autosaves of finished battles, but never `newest`, whatever the clock says."""
        others = (path for path in saves_in(self.folder) if path != newest and self.is_autosave(path))
        finished = [path for path, header in _headers(others) if header.result]
        for path in finished[FINISHED_KEPT - 1 :]:
            # A file that will not go is tried again after the next battle.
            with suppress(BadFile):
                self.delete(path)


def _manual_name(autosave: str) -> str:
    return autosave.replace(AUTOSAVE, MANUAL_SAVE)


def _headers(paths: Iterable[Path]) -> Iterator[tuple[Path, SaveHeader]]:
    """Each save that can be read, with its header."""
    for path in paths:
        with suppress(BadFile):
            yield path, read_header(path)[0]
