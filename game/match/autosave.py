"""Keeps one battle safe on disk: its autosave, and the copies that the player asks for."""

from concurrent.futures import Future
from pathlib import Path

from msgspec.structs import replace

from game.files.saves.save_file import Save, SaveHeader
from game.files.saves.save_folder import MANUAL_SAVE
from game.files.saves.save_store import SaveSlot, SaveStore
from game.model.battle import Battle
from game.model.record import Record


class Autosaver:
    """Writes a battle's saves, with no pictures. `slot` is where its autosave goes."""

    def __init__(self, store: SaveStore, slot: SaveSlot | None = None, orders: int = 0) -> None:
        """`orders` is how many orders the slot's file already holds."""
        self._store, self.slot = store, slot or SaveSlot()
        self._orders_when_opened = orders if self.slot.path else 0

    @property
    def safe(self) -> bool:
        """Whether leaving now would lose nothing. It waits for the disk."""
        return not (self.slot.waiting and self.slot.waiting.exception())

    def autosave(self, record: Record, battle: Battle, players: tuple[str, str]) -> None:
        if len(record.orders) < self._orders_when_opened:
            # Undo has gone back past where the file was opened, and the file keeps what it held.
            self.slot, self._orders_when_opened = SaveSlot(), 0
        self._write(self.slot, record, battle, players)

    def save(self, record: Record, battle: Battle, players: tuple[str, str], name: str = "") -> None:
        """Writes a copy in a new file, which is never written again. Its `name` goes in the header only."""
        self._write(SaveSlot(MANUAL_SAVE, name=name), record, battle, players)

    def _pictures(self, battle: Battle) -> tuple[bytes | None, bytes | None]:
        """A save's scenery and its small picture. This runs on the thread that writes."""
        return None, None

    def _write(self, slot: SaveSlot, record: Record, battle: Battle, players: tuple[str, str]) -> Future[Path]:
        def make() -> Save:
            original = self.slot.path.name if slot.kind == MANUAL_SAVE and self.slot.path else None
            header = replace(SaveHeader.of(battle, players), name=slot.name, copy_of=original)
            return Save(header, record, *self._pictures(battle))

        return self._store.write(slot, make)
