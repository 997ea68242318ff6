"""What the screens with fields and lists have in common."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial

from pygame import Event, Rect

from game.files.catalog import Catalog
from game.ui.display import TextInputState
from game.ui.forms.form import Form
from game.ui.widgets.buttons import ENTER, ESCAPE, Button, button_row
from game.ui.widgets.painter import Action, Painter
from game.ui.widgets.theme import BODY, BORDER, DIM, HEADING, PANEL
from game.ui.window import Screen, Window

_LARGEST_PAGE = Rect(0, 0, 1472, 816)


class FormScreen(Screen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.form, self.catalog = Form(), Catalog(window.save_store.folder.parent)

    def intercept(self, event: Event) -> bool:
        return self.form.take(event, self.window.pointer)

    def typing(self) -> TextInputState:
        return self.form.typing()

    def draw(self, painter: Painter) -> None:
        self.form.begin()
        self.draw_form(painter)

    @abstractmethod
    def draw_form(self, painter: Painter) -> None: ...


def page(painter: Painter) -> Rect:
    """The room of a screen that fills the window."""
    return painter.area.inflate(-64, -48).clip(_LARGEST_PAGE.move_to(center=painter.area.center))


def panel(painter: Painter, rect: Rect) -> Rect:
    """Returns the room inside it."""
    painter.box(rect, PANEL, BORDER, 8)
    return rect.inflate(-32, -32)


def dialog(painter: Painter, width: int, height: int) -> Rect:
    """Draws a panel in the middle of the window, and returns the room inside it."""
    rect = Rect(0, 0, width, height).move_to(center=painter.area.center)
    painter.box(rect, PANEL, BORDER, 8)
    return rect.inflate(-64, -48)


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
