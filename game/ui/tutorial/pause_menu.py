"""The menu of a lesson or a challenge."""

from pygame import Rect

from game.i18n import tr
from game.ui.forms.layout import dialog
from game.ui.widgets.buttons import ENTER, ESCAPE, Button, FixedKey, button_row
from game.ui.widgets.painter import Action, Painter
from game.ui.widgets.theme import BODY, DIM, HEADING
from game.ui.window import Screen, Window

# Enter is also Next, and pressing it from habit must not throw the lesson away.
_STAY = FixedKey(ESCAPE.name, (*ESCAPE.scancodes, *ENTER.scancodes))


class ExercisePauseMenu(Screen):
    """The dialog that Esc opens. `loss` says what leaving costs, and `again` starts afresh once it has been left."""

    over = True

    def __init__(self, window: Window, title: str, loss: str, again: Action) -> None:
        super().__init__(window)
        self._title, self._loss, self._again = title, loss, again

    def _leave(self) -> None:
        del self.window.screens[-2:]

    def _restart(self) -> None:
        self._leave()
        self._again()

    def draw(self, painter: Painter) -> None:
        room = dialog(painter, 528, 168)
        painter.text(self._title, room.left, room.top + 12, HEADING)
        painter.text(self._loss, room.left, room.top + 44, BODY, DIM)
        stay = Button("carry on", tr("Carry on"), self.window.pop, _STAY, lit=True)
        buttons = (
            stay,
            Button("start again", tr("Start again"), self._restart),
            Button("leave", tr("Leave"), self._leave),
        )
        button_row(painter, Rect(room.left, room.bottom - 40, room.width, 40), buttons)
