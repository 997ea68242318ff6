"""A whole number that can be typed, or stepped with the buttons on either side of it."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.i18n import tr
from game.ui.forms.form import Form
from game.ui.forms.text_field import TextField
from game.ui.widgets.buttons import Button
from game.ui.widgets.painter import Painter, Pixel

COUNT_FIELD_WIDTH = 112
_BUTTON = 28


class CountField(TextField):
    """Its ids are "Count NAME", "Fewer NAME" and "More NAME". `stride` returns how much a click adds or removes."""

    def __init__(self, name: str, stride: Callable[[], int]) -> None:
        super().__init__(f"Count {name}", changed=self._typed, longest=3, digits=True)
        self._subject, self._stride, self._count = name, stride, 0
        self._set: Callable[[int], object] = int

    def _typed(self, digits: str) -> None:
        if digits:
            self._set(int(digits))

    def _step(self, way: int) -> None:
        self._set(max(0, self._count + way * self._stride()))

    def drag(self, pixel: Pixel) -> None:
        self.select_all()

    def press(self, pixel: Pixel) -> None:
        self.select_all()

    def draw_in(
        self,
        form: Form,
        painter: Painter,
        rect: Rect,
        count: int,
        least: int,
        why_full: str,
        set: Callable[[int], object],
    ) -> None:
        """While a number is being typed, each digit goes to the `set` that was given before the first."""
        self._count = count
        if form.focus is not self:
            self.show(str(count))
            self._set = set
        form.field(painter, rect.inflate(-2 * _BUTTON - 4, 0), self, tr("Click to type a number."))
        five = tr("Shift-click for five.")
        fewer, more = partial(self._step, -1) if count > least else None, None if why_full else partial(self._step, 1)
        place = rect.move_to(width=_BUTTON)
        Button(f"Fewer {self._subject}", "–", fewer, tip=five if fewer else "").draw(painter, place)
        Button(f"More {self._subject}", "+", more, tip=why_full or five).draw(painter, place.move_to(right=rect.right))
