"""The settings and the keys, which are also the menu of a battle."""

from collections.abc import Mapping
from typing import NamedTuple

from pygame import Event, Rect

from game.match.autosave import Autosaver
from game.ui.forms.confirm_dialog import ConfirmDialog
from game.ui.forms.layout import dialog
from game.ui.forms.screen import FormScreen
from game.ui.settings.game_page import GamePage
from game.ui.settings.keys_page import KeysPage
from game.ui.widgets.buttons import ESCAPE, Button, radio_buttons
from game.ui.widgets.painter import Action, Painter
from game.ui.widgets.theme import BAD, BORDER, SMALL, TITLE
from game.ui.window import Window

_UNSAVED = "Its latest orders could not be saved, and will be lost."
_PAGES = ("game", "keys")


class BattleMenuActions(NamedTuple):
    """`resume` is called when the menu closes."""

    resume: Action
    save: Action
    autosaver: Autosaver


def may_quit(window: Window, safe: bool) -> bool:
    """If the battle is not safe on the disk, it asks instead."""
    if not safe:
        window.push(ConfirmDialog(window, "Quit the game?", _UNSAVED, [("Quit", window.quit)], "Keep playing"))
    return safe


class SettingsScreen(FormScreen):
    """`sides` names those whose reactions can be set. `battle` is given in one."""

    over = True

    def __init__(self, window: Window, sides: Mapping[int, str], battle: BattleMenuActions | None = None) -> None:
        super().__init__(window)
        self._battle, self._page = battle, _PAGES[0]
        self._preferences, self.bindings = GamePage(window, self.form, sides), KeysPage(window.store)

    def intercept(self, event: Event) -> bool:
        return self.bindings.take(event) or super().intercept(event)

    def may_close(self) -> bool:
        return not self._battle or may_quit(self.window, self._battle.autosaver.safe)

    def _quit(self) -> None:
        if self.may_close():
            self.window.quit()

    def _close(self) -> None:
        self.window.pop()
        if self._battle:
            self._battle.resume()

    def _leave(self) -> None:
        window = self.window
        if self._battle and not self._battle.autosaver.safe:
            window.push(
                ConfirmDialog(
                    window, "Leave the battle?", _UNSAVED, [("Leave", window.return_to_main_menu)], "Keep playing"
                )
            )
        else:
            window.return_to_main_menu()

    def _turn_to(self, page: str) -> None:
        self._page = page

    def draw_form(self, painter: Painter) -> None:
        room = dialog(painter, 1120, 640)
        painter.text("Paused" if self._battle else "Settings", room.left, room.top + 16, TITLE)
        radio_buttons(
            painter,
            Rect(room.right - 256, room.top, 256, 32),
            "Settings",
            {each: each.capitalize() for each in _PAGES},
            self._page,
            self._turn_to,
        )
        painter.fill(Rect(room.left, room.top + 48, room.width, 1), BORDER)
        page = self._preferences if self._page == _PAGES[0] else self.bindings
        page.draw(painter, Rect(room.left, room.top + 64, room.width, room.height - 128))
        painter.paragraph(
            self.window.store.error_text, Rect(room.left + 608, room.bottom - 48, room.width - 608, 48), SMALL, BAD
        )
        buttons = [Button("done", "Resume" if self._battle else "Done", self._close, ESCAPE, lit=True)]
        if self._battle:
            keep = "The battle is saved after every order. This keeps a copy of it as it is now."
            buttons += [
                Button("save", "Save", self._battle.save, tip=keep),
                Button("main menu", "Main menu", self._leave),
                Button("quit game", "Quit game", self._quit),
            ]
        for index, button in enumerate(buttons):
            button.draw(painter, Rect(room.left + 150 * index, room.bottom - 40, 142, 40))
