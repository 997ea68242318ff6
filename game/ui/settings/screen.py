"""The settings and the keys, which are also the menu of a battle."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Event, Rect

from game.i18n import tr, tr_context, translatable
from game.match.autosave import Autosaver
from game.ui.forms.confirm_dialog import ConfirmDialog
from game.ui.forms.layout import dialog
from game.ui.forms.name_dialog import NameDialog
from game.ui.forms.screen import FormScreen
from game.ui.settings.game_page import GamePage
from game.ui.settings.keys_page import KeysPage
from game.ui.widgets.buttons import ESCAPE, Button, button_row, radio_buttons
from game.ui.widgets.painter import Action, Painter
from game.ui.widgets.theme import BAD, BORDER, SMALL, TITLE
from game.ui.window import Window

_UNSAVED = translatable("Its latest orders could not be saved, and will be lost.")


class BattleMenuActions(NamedTuple):
    """What the settings screen needs in order to be the menu of a battle. `resume` is called when it closes.

    `reconsider` is called when a standing answer changes.
    `conceder` is the name of the side that `concede` gives up for. It is empty if there is none that could.
    A battle of a campaign, or on a server, has no `save` and no `restart`.
    """

    resume: Action
    reconsider: Action
    save: Callable[[str], None] | None
    autosaver: Autosaver
    restart: Action | None
    concede: Action
    conceder: str


def may_quit(window: Window, safe: bool) -> bool:
    """Returns whether the game may quit at once. If the battle is not safe on the disk, it asks the player instead."""
    if not safe:
        window.push(
            ConfirmDialog(window, tr("Quit the game?"), tr(_UNSAVED), [(tr("Quit"), window.quit)], tr("Keep playing"))
        )
    return safe


class SettingsScreen(FormScreen):
    """The dialog that holds the pages of settings.

    `sides` are those whose reactions can be set. `battle` is given when it is opened in a battle.
    """

    over = True

    def __init__(
        self,
        window: Window,
        sides: Sequence[int],
        name_of: Callable[[int], str],
        battle: BattleMenuActions | None = None,
    ) -> None:
        super().__init__(window)
        self._battle, self._page = battle, "game"
        self._preferences = GamePage(window, self.form, sides, name_of, battle.reconsider if battle else lambda: None)
        self.bindings = KeysPage(window.store)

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
                    window,
                    tr("Leave the battle?"),
                    tr(_UNSAVED),
                    [(tr("Leave"), window.return_to_main_menu)],
                    tr("Keep playing"),
                )
            )
        else:
            window.return_to_main_menu()

    def _ask_for_a_name(self, keep: Callable[[str], None]) -> None:
        save = tr_context("write to a file", "Save")
        self.window.push(NameDialog(self.window, tr("Name this save"), tr("No name"), save, keep))

    def _ask_to_restart(self, battle: BattleMenuActions, restart: Action) -> None:
        kept = tr("This one stays in Saved battles.") if battle.autosaver.safe else tr(_UNSAVED)
        detail = tr("It has the same map, armies and players, and new dice.") + " " + kept
        answers = [(tr("Restart"), restart)]
        self.window.push(ConfirmDialog(self.window, tr("Start the battle again?"), detail, answers, tr("Keep playing")))

    def _ask_to_concede(self, battle: BattleMenuActions) -> None:
        def concede() -> None:
            self._close()
            battle.concede()

        detail = tr("{side} loses at once. This cannot be undone.", side=battle.conceder)
        answers = [(tr("Concede"), concede)]
        self.window.push(ConfirmDialog(self.window, tr("Concede the battle?"), detail, answers, tr("Keep playing")))

    def _turn_to(self, page: str) -> None:
        self._page = page

    def draw_form(self, painter: Painter) -> None:
        room = dialog(painter, 1120, 640)
        painter.text(tr("Battle menu") if self._battle else tr("Settings"), room.left, room.top + 16, TITLE)
        pages = {"game": tr("Game"), "keys": tr("Keys")}
        radio_buttons(painter, Rect(room.right - 256, room.top, 256, 32), "Settings", pages, self._page, self._turn_to)
        painter.fill(Rect(room.left, room.top + 48, room.width, 1), BORDER)
        page = self._preferences if self._page == "game" else self.bindings
        page.draw(painter, Rect(room.left, room.top + 64, room.width, room.height - 128))
        painter.paragraph(self.window.store.error_text, Rect(room.left + 176, room.top, 608, 48), SMALL, BAD)
        buttons = [Button("done", tr("Resume") if self._battle else tr("Done"), self._close, ESCAPE, lit=True)]
        if self._battle:
            if save := self._battle.save:
                keep = tr("The battle is saved after every order. This keeps a copy of it as it is now.")
                name = partial(self._ask_for_a_name, save)
                buttons.append(Button("save", tr_context("write to a file", "Save"), name, tip=keep))
            buttons += [
                Button("main menu", tr("Main menu"), self._leave),
                Button("quit game", tr("Quit game"), self._quit),
            ]
            concede = partial(self._ask_to_concede, self._battle) if self._battle.conceder else None
            restart = partial(self._ask_to_restart, self._battle, again) if (again := self._battle.restart) else None
            final = "" if restart else tr("This battle is fought only once.")
            endings = (
                Button("restart", tr("Restart"), restart, tip=final),
                Button("concede", tr("Concede"), concede),
            )
            button_row(painter, Rect(room.right - 292, room.bottom - 40, 292, 40), endings)
        for index, button in enumerate(buttons):
            button.draw(painter, Rect(room.left + 150 * index, room.bottom - 40, 142, 40))
