"""A dialog that asks for a name."""

from collections.abc import Callable

import pygame
from pygame import Event, Rect

from game.i18n import tr
from game.ui.forms.layout import dialog
from game.ui.forms.screen import FormScreen
from game.ui.forms.text_field import TextField
from game.ui.widgets.buttons import ENTER, ESCAPE, Button, button_row
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import HEADING
from game.ui.window import Window


def answers_a_dialog(event: Event) -> bool:
    """Whether it is Enter or Esc, which go to a dialog's buttons, and do not only leave its field."""
    return event.type == pygame.KEYDOWN and event.scancode in (*ENTER.scancodes, *ESCAPE.scancodes)


class NameDialog(FormScreen):
    """A question over a text field. The button labelled `yes` closes it, and calls `named` with what was typed."""

    over = True

    def __init__(self, window: Window, question: str, hint: str, yes: str, named: Callable[[str], object]) -> None:
        super().__init__(window)
        self._question, self._yes, self._named = question, yes, named
        self._field = self.form.focus = TextField("name", hint=hint)

    def intercept(self, event: Event) -> bool:
        return not answers_a_dialog(event) and super().intercept(event)

    def may_close(self) -> bool:
        return False

    def _answer(self) -> None:
        self.window.pop()
        self._named(self._field.text.strip())

    def draw_form(self, painter: Painter) -> None:
        room = dialog(painter, 528, 192)
        painter.text(self._question, room.left, room.top + 12, HEADING, width=room.width)
        self.form.field(painter, Rect(room.left, room.top + 44, room.width, 36), self._field)
        buttons = (
            Button("cancel", tr("Cancel"), self.window.pop, ESCAPE),
            Button("yes", self._yes, self._answer, ENTER, lit=True),
        )
        button_row(painter, Rect(room.left, room.bottom - 40, room.width, 40), buttons)
