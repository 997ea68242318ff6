"""Keeps one battle safe: its autosave, and the saves that the player asks for."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace

from game.cache import cached_property
from game.files.errors import BadFile
from game.files.saves.save_file import Save, SaveHeader
from game.files.saves.save_store import MANUAL_SAVE, SaveSlot
from game.model.battle import Battle
from game.model.record import Record
from game.ui.art.battle_snapshot import THUMBNAIL, thumbnail
from game.ui.art.saved_map import AnyMap, scenery_png
from game.ui.graphics.png import paletted_png
from game.ui.table.ground_tiles import coarse_picture
from game.ui.window import Window


class Autosaver:
    def __init__(self, window: Window, scene: AnyMap, slot: SaveSlot | None, orders: int) -> None:
        """`orders` is how many the slot's file already holds."""
        self._window, self._scene, self._opened_with = window, scene, orders if slot and slot.path else 0
        self.slot = slot or SaveSlot()
        table = coarse_picture(scene)
        fitted = table.get_rect().fit((0, 0), THUMBNAIL).size
        self._table = pygame.transform.smoothscale(table, [max(1, side) for side in fitted])

    @cached_property
    def _scenery(self) -> bytes | None:
        return scenery_png(self._scene)

    @property
    def safe(self) -> bool:
        """Whether leaving now would lose nothing. It waits for the disk."""
        return not (self.slot.waiting and self.slot.waiting.exception())

    def autosave(self, record: Record, battle: Battle, players: tuple[str, str]) -> None:
        if len(record.orders) < self._opened_with:
            # Undo has gone back past where the file was opened, and the file keeps what it held.
            self.slot, self._opened_with = SaveSlot(), 0
        self._write(self.slot, record, battle, players)

    def save(self, record: Record, battle: Battle, players: tuple[str, str]) -> None:
        self._write(SaveSlot(MANUAL_SAVE), record, battle, players)

    def _write(self, slot: SaveSlot, record: Record, battle: Battle, players: tuple[str, str]) -> None:
        def make() -> Save:
            original = self.slot.path.name if slot.kind == MANUAL_SAVE and self.slot.path else None
            header = replace(SaveHeader.of(battle, players), copy_of=original)
            return Save(header, record, self._scenery, paletted_png(thumbnail(self._table, battle)))

        written = self._window.save_store.write(slot, make)
        written.add_done_callback(lambda _: self._window.call_soon(partial(self._tell, slot, written)))

    def _tell(self, slot: SaveSlot, written: Future[Path]) -> None:
        notices = self._window.notices
        if written.cancelled():
            return
        try:
            path = written.result()
        except BadFile as error:
            notices.warn(str(error), slot.kind, again=slot.kind == MANUAL_SAVE)
            return
        notices.withdraw(slot.kind)
        if slot.kind == MANUAL_SAVE:
            notices.tell(f"A copy is kept in Saved battles, as {path.name}.")
