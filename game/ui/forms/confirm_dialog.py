"""A dialog that asks a question before something that cannot be undone."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.i18n import tr
from game.ui.forms.layout import panel
from game.ui.widgets.buttons import ENTER, ESCAPE, Button, button_row
from game.ui.widgets.painter import Action, Painter
from game.ui.widgets.theme import BODY, DIM, HEADING
from game.ui.window import Screen, Window


class ConfirmDialog(Screen):
    """A question with a button for each answer, and one labelled `no` that only closes it.

    Each answer is a label and an action, which runs once the dialog has closed. Enter gives the last answer.
    """

    over = True

    def __init__(
        self, window: Window, question: str, detail: str, answers: Sequence[tuple[str, Action]], no: str = ""
    ) -> None:
        super().__init__(window)
        self.question, self._detail, self._answers, self._no = question, detail, answers, no or tr("Cancel")

    def may_close(self) -> bool:
        return False

    def handle_dropped_file(self, path: str) -> bool:
        return True

    def _answer(self, action: Action) -> None:
        self.window.pop()
        action()

    def draw(self, painter: Painter) -> None:
        room = panel(painter, Rect(0, 0, 528, 176).move_to(center=painter.area.center)).inflate(-32, -16)
        painter.text(self.question, room.left, room.top + 12, HEADING, width=room.width)
        painter.paragraph(self._detail, Rect(room.left, room.top + 32, room.width, 40), BODY, DIM)
        buttons = [Button("no", self._no, self.window.pop, ESCAPE)]
        for number, (label, action) in enumerate(self._answers, 1):
            last = number == len(self._answers)
            buttons.append(Button(f"yes {number}", label, partial(self._answer, action), ENTER if last else None, last))
        button_row(painter, Rect(room.left, room.bottom - 40, room.width, 40), buttons)
