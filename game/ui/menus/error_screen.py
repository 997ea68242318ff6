"""The screen that follows an unexpected error."""

from collections.abc import Sequence

from pygame import Rect

from game.i18n import tr, translatable
from game.ui.forms.layout import dialog
from game.ui.widgets.buttons import ENTER, Button, button_row
from game.ui.widgets.cards import Spacer, TextRow, draw_rows, height_of
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import BACKGROUND, BAD, BODY, DIM, TITLE
from game.ui.window import Screen, Window

_WIDTH = 760
_ADVICE = translatable(
    "The fault is the game's. The report, with the save beside it, lets its makers repeat what happened."
)


class ErrorScreen(Screen):
    def __init__(self, window: Window, lines: Sequence[str]) -> None:
        """The first line is the error itself."""
        super().__init__(window)
        self.lines = lines

    def draw(self, painter: Painter) -> None:
        painter.surface.fill(BACKGROUND)
        rows = tuple(row for line in self.lines[1:] for row in (TextRow(line), Spacer()))
        rows = (TextRow(self.lines[0], BODY, BAD), Spacer(), Spacer(), *rows, Spacer(), TextRow(tr(_ADVICE), BODY, DIM))
        room = dialog(painter, _WIDTH, 168 + height_of(rows, painter.scale, _WIDTH - 64))
        painter.text(tr("Something went wrong"), room.left, room.top + 16, TITLE)
        draw_rows(painter, rows, room.left, room.top + 52, room.width)
        buttons = (
            Button("quit", tr("Quit"), self.window.quit),
            Button("main menu", tr("Main menu"), self.window.return_to_main_menu, ENTER, lit=True),
        )
        button_row(painter, Rect(room.left, room.bottom - 40, room.width, 40), buttons)
