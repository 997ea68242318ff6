"""The settings and the keys, which are also the menu of a battle."""

from collections.abc import Mapping
from typing import NamedTuple

from pygame import Event, Rect

from game.ui.keeper import Keeper
from game.ui.kit.pen import Action, Pen
from game.ui.kit.theme import BAD, EDGE, SMALL, TITLE
from game.ui.kit.widgets import ESCAPE, Button, options
from game.ui.panels.bindings import Bindings
from game.ui.panels.preferences import Preferences
from game.ui.screens.form import FormScreen, Question, dialog
from game.ui.window import Window

_UNSAVED = "Its latest orders could not be saved, and will be lost."
_PAGES = ("game", "keys")


class InBattle(NamedTuple):
    """`resume` is called when the menu closes."""

    resume: Action
    save: Action
    keeper: Keeper


def may_quit(window: Window, safe: bool) -> bool:
    """If the battle is not safe on the disk, it asks instead."""
    if not safe:
        window.push(Question(window, "Quit the game?", _UNSAVED, [("Quit", window.quit)], "Keep playing"))
    return safe


class Options(FormScreen):
    """`sides` names those whose reactions can be set. `battle` is given in one."""

    over = True

    def __init__(self, window: Window, sides: Mapping[int, str], battle: InBattle | None = None) -> None:
        super().__init__(window)
        self._battle, self._page = battle, _PAGES[0]
        self._preferences, self.bindings = Preferences(window, self.form, sides), Bindings(window.store)

    def intercept(self, event: Event) -> bool:
        return self.bindings.take(event) or super().intercept(event)

    def may_close(self) -> bool:
        return not self._battle or may_quit(self.window, self._battle.keeper.safe)

    def _quit(self) -> None:
        if self.may_close():
            self.window.quit()

    def _close(self) -> None:
        self.window.pop()
        if self._battle:
            self._battle.resume()

    def _leave(self) -> None:
        window = self.window
        if self._battle and not self._battle.keeper.safe:
            window.push(Question(window, "Leave the battle?", _UNSAVED, [("Leave", window.go_home)], "Keep playing"))
        else:
            window.go_home()

    def _turn_to(self, page: str) -> None:
        self._page = page

    def draw_form(self, pen: Pen) -> None:
        room = dialog(pen, 1120, 640)
        pen.text("Paused" if self._battle else "Settings", room.left, room.top + 16, TITLE)
        options(pen, Rect(room.right - 256, room.top, 256, 32), "Settings", _PAGES, self._page, self._turn_to)
        pen.fill(Rect(room.left, room.top + 48, room.width, 1), EDGE)
        page = self._preferences if self._page == _PAGES[0] else self.bindings
        page.draw(pen, Rect(room.left, room.top + 64, room.width, room.height - 128))
        pen.paragraph(
            self.window.store.trouble, Rect(room.left + 608, room.bottom - 48, room.width - 608, 48), SMALL, BAD
        )
        buttons = [Button("Resume" if self._battle else "Done", self._close, ESCAPE, lit=True)]
        if self._battle:
            keep = "The battle is saved after every order. This keeps a copy of it as it is now."
            buttons += [
                Button("Save", self._battle.save, tip=keep),
                Button("Main menu", self._leave),
                Button("Quit game", self._quit),
            ]
        for index, button in enumerate(buttons):
            button.draw(pen, Rect(room.left + 150 * index, room.bottom - 40, 142, 40))
