"""A dialog that asks a question before something that cannot be undone."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.ui.forms.layout import panel
from game.ui.widgets.buttons import ENTER, ESCAPE, Button, button_row
from game.ui.widgets.painter import Action, Painter
from game.ui.widgets.theme import BODY, DIM, HEADING
from game.ui.window import Screen, Window


class ConfirmDialog(Screen):
    """It closes before its answer is acted on. The last answer is the one that Enter gives."""

    over = True

    def __init__(
        self, window: Window, question: str, detail: str, answers: Sequence[tuple[str, Action]], no: str = "Cancel"
    ) -> None:
        super().__init__(window)
        self.question, self._detail, self._answers, self._no = question, detail, answers, no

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
        *others, last = ((label, partial(self._answer, action)) for label, action in self._answers)
        buttons = Button("no", self._no, self.window.pop, ESCAPE), *(Button(other[0], *other) for other in others)
        button_row(
            painter,
            Rect(room.left, room.bottom - 40, room.width, 40),
            (*buttons, Button(last[0], *last, ENTER, lit=True)),
        )
