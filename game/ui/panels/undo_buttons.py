"""The buttons and keys for undo, redo and save."""

import pygame
from pygame import Event

from game.i18n import tr
from game.ui.widgets import keys
from game.ui.widgets.buttons import Button
from game.ui.widgets.painter import Action
from game.ui.window_match import WindowMatch


class UndoButtons:
    """`held` is the window's set of keys that are down. `undone` is called after an undo."""

    def __init__(self, match: WindowMatch, held: set[int], undone: Action) -> None:
        self._match, self._held, self._undone = match, held, undone

    def buttons(self) -> tuple[Button, Button]:
        undo, redo = self._match.can_undo, self._match.can_redo
        undo_tip = (
            keys.UNDO.cap if undo else tr("Undo goes back to the last die rolled, or the other player's last choice.")
        )
        redo_tip = keys.REDO.cap if redo else tr("Nothing has been undone.")
        return (
            Button("undo", tr("Undo"), self._undo if undo else None, tip=undo_tip),
            Button("redo", tr("Redo"), self._redo if redo else None, tip=redo_tip),
        )

    def handle(self, event: Event) -> bool:
        """Acts on the keys for undo, redo and save, and returns whether the event was one of them."""
        if event.type != pygame.KEYDOWN or not self._held.intersection(keys.CTRLS):
            return False
        back = self._redo if self._held.intersection(keys.SHIFTS) else self._undo
        actions = {keys.UNDO: back, keys.REDO: self._redo, keys.SAVE: self._match.save}
        action = next((action for command, action in actions.items() if event.scancode in command.scancodes), None)
        if action:
            # Otherwise the S of Ctrl+S would go on to pan the table.
            self._held.discard(event.scancode)
            action()
        return action is not None

    def _undo(self) -> None:
        if self._match.can_undo:
            self._match.undo()
            self._undone()

    def _redo(self) -> None:
        if self._match.can_redo:
            self._match.redo()
