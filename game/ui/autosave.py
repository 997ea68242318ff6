"""The window's part in saving a battle: the pictures in each save, and telling the player how the writing went."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path

import pygame

from game.cache import cached_property
from game.files.errors import BadFile
from game.files.saves.save_folder import MANUAL_SAVE
from game.files.saves.save_store import SaveSlot
from game.i18n import tr
from game.match.autosave import Autosaver
from game.match.win_record import result_for_the_person
from game.model.battle import Battle
from game.model.record import Record
from game.ui.art.battle_snapshot import THUMBNAIL, thumbnail
from game.ui.art.saved_map import AnyMap, scenery_png
from game.ui.graphics.png import paletted_png
from game.ui.table.ground.ground_tiles import coarse_picture
from game.ui.window import Window


class WindowAutosaver(Autosaver):
    def __init__(self, window: Window, map: AnyMap, slot: SaveSlot | None, orders: int) -> None:
        super().__init__(window.save_store, slot, orders)
        self._window, self._map, self._first_orders = window, map, orders
        table = coarse_picture(map)
        fitted = table.get_rect().fit((0, 0), THUMBNAIL).size
        self._table = pygame.transform.smoothscale(table, [max(1, side) for side in fitted])

    def autosave(self, record: Record, battle: Battle, players: tuple[str, str]) -> None:
        """Also counts a battle that has just ended. One that was over when it was opened may be anybody's."""
        super().autosave(record, battle, players)
        if len(record.orders) != self._first_orders and (result := result_for_the_person(battle, players)):
            counted = self._store.count(record, result)
            counted.add_done_callback(lambda _: self._window.call_soon(partial(self._report_count, counted)))

    def _report_count(self, counted: Future[None]) -> None:
        try:
            counted.result()
        except BadFile as error:
            self._window.notices.warn(str(error), "result")

    @cached_property
    def _scenery(self) -> bytes | None:
        return scenery_png(self._map)

    def _pictures(self, battle: Battle) -> tuple[bytes | None, bytes | None]:
        return self._scenery, paletted_png(thumbnail(self._table, battle))

    def _write(self, slot: SaveSlot, record: Record, battle: Battle, players: tuple[str, str]) -> Future[Path]:
        written = super()._write(slot, record, battle, players)
        written.add_done_callback(lambda _: self._window.call_soon(partial(self._report, slot, written)))
        return written

    def _report(self, slot: SaveSlot, written: Future[Path]) -> None:
        notices = self._window.notices
        if written.cancelled():
            return
        try:
            path = written.result()
        except BadFile as error:
            notices.warn(str(error), slot.kind, again=slot.kind == MANUAL_SAVE)
            return
        notices.withdraw(slot.kind)
        if slot.name:
            notices.tell(tr("A copy is kept in Saved battles, as “{name}”.", name=slot.name))
        elif slot.kind == MANUAL_SAVE:
            notices.tell(tr("A copy is kept in Saved battles, as {file}.", file=path.name))
