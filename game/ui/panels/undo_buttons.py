"""The buttons and keys for undo, redo and save."""

import pygame
from pygame import Event

from game.ui.widgets import keys
from game.ui.widgets.buttons import Button
from game.ui.widgets.painter import Action
from game.ui.window_match import WindowMatch

_HOW_FAR = "Undo goes back to the last die rolled, or the other player's last choice."


class UndoButtons:
    """`held` is the window's set of keys that are down. `undone` is called after an undo."""

    def __init__(self, match: WindowMatch, held: set[int], undone: Action) -> None:
        self._match, self._held, self._undone = match, held, undone

    def buttons(self) -> tuple[Button, Button]:
        undo, redo = self._match.can_undo, self._match.can_redo
        return (
            Button("undo", "Undo", self._undo if undo else None, tip=keys.UNDO.cap if undo else _HOW_FAR),
            Button(
                "redo", "Redo", self._redo if redo else None, tip=keys.REDO.cap if redo else "Nothing has been undone."
            ),
        )

    def handle(self, event: Event) -> bool:
        """Returns whether it took the event."""
        if event.type != pygame.KEYDOWN or not self._held.intersection(keys.CTRLS):
            return False
        back = self._redo if self._held.intersection(keys.SHIFTS) else self._undo
        actions = {keys.UNDO: back, keys.REDO: self._redo, keys.SAVE: self._match.save}
        action = next((action for command, action in actions.items() if event.scancode in command.scancodes), None)
        if action:
            # Or S would go on to pan the table.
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
