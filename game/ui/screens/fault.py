"""The screen that follows an unexpected error."""

from collections.abc import Sequence

from pygame import Rect

from game.ui.kit.cards import Gap, Words, draw_rows, height_of
from game.ui.kit.pen import Pen
from game.ui.kit.theme import BAD, BODY, DIM, NIGHT, TITLE
from game.ui.kit.widgets import ENTER, Button, button_row
from game.ui.screens.form import dialog
from game.ui.window import Screen, Window

_WIDTH = 760
_ADVICE = "The fault is the game's. The report, with the save beside it, lets its makers repeat what happened."


class FaultScreen(Screen):
    def __init__(self, window: Window, lines: Sequence[str]) -> None:
        """The first line is the error itself."""
        super().__init__(window)
        self.lines = lines

    def draw(self, pen: Pen) -> None:
        pen.surface.fill(NIGHT)
        rows = tuple(row for line in self.lines[1:] for row in (Words(line), Gap()))
        rows = (Words(self.lines[0], BODY, BAD), Gap(), Gap(), *rows, Gap(), Words(_ADVICE, BODY, DIM))
        room = dialog(pen, _WIDTH, 168 + height_of(rows, pen.scale, _WIDTH - 64))
        pen.text("Something went wrong", room.left, room.top + 16, TITLE)
        draw_rows(pen, rows, room.left, room.top + 52, room.width)
        buttons = Button("Quit", self.window.quit), Button("Main menu", self.window.go_home, ENTER, lit=True)
        button_row(pen, Rect(room.left, room.bottom - 40, room.width, 40), buttons)
