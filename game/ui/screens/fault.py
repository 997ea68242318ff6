"""The screen that follows an unexpected error."""

from collections.abc import Sequence

from pygame import Rect

from game.ui.kit.pen import Pen
from game.ui.kit.theme import BAD, BODY, NIGHT, TEXT, TITLE
from game.ui.kit.widgets import ENTER, Button, button_row
from game.ui.screens.options import dialog
from game.ui.window import Screen, Window


class FaultScreen(Screen):
    def __init__(self, window: Window, lines: Sequence[str]) -> None:
        """The first line is the error itself."""
        super().__init__(window)
        self.lines = lines

    def draw(self, pen: Pen) -> None:
        pen.surface.fill(NIGHT)
        room = dialog(pen, 760, 344)
        pen.text("Something went wrong", room.left, room.top + 16, TITLE)
        top = room.top + 56
        for index, line in enumerate(self.lines):
            top += 12 + pen.paragraph(line, Rect(room.left, top, room.width, 60), BODY, TEXT if index else BAD)
        buttons = Button("Quit", self.window.quit), Button("Main menu", self.window.go_home, ENTER, lit=True)
        button_row(pen, Rect(room.left, room.bottom - 40, room.width, 40), buttons)
