"""The menu of a lesson."""

from pygame import Rect

from game.i18n import tr
from game.ui.forms.layout import dialog
from game.ui.widgets.buttons import ENTER, ESCAPE, Button, FixedKey, button_row
from game.ui.widgets.painter import Action, Painter
from game.ui.widgets.theme import BODY, DIM, HEADING
from game.ui.window import Screen, Window

# Enter is also Next, and pressing it from habit must not throw the lesson away.
_STAY = FixedKey(ESCAPE.name, (*ESCAPE.scancodes, *ENTER.scancodes))


class LessonPauseMenu(Screen):
    """The dialog that Esc opens in a lesson. `again` opens the lesson afresh, once the old one has been left."""

    over = True

    def __init__(self, window: Window, again: Action) -> None:
        super().__init__(window)
        self._again = again

    def _leave(self) -> None:
        del self.window.screens[-2:]

    def _restart(self) -> None:
        self._leave()
        self._again()

    def draw(self, painter: Painter) -> None:
        room = dialog(painter, 528, 168)
        painter.text(tr("The lesson is paused"), room.left, room.top + 12, HEADING)
        painter.text(tr("If you leave, it begins at its first step next time."), room.left, room.top + 44, BODY, DIM)
        stay = Button("carry on", tr("Carry on"), self.window.pop, _STAY, lit=True)
        buttons = (
            stay,
            Button("start again", tr("Start again"), self._restart),
            Button("leave", tr("Leave"), self._leave),
        )
        button_row(painter, Rect(room.left, room.bottom - 40, room.width, 40), buttons)
