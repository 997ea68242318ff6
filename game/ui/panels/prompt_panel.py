"""Draws a prompt. It always takes the log's place beside the table, and so covers nothing that it asks about."""

from collections.abc import Sequence

from pygame import Rect

from game.i18n import tr
from game.model.battle import Battle
from game.text.descriptions.units import side_name
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.tools.prompts.prompt import Prompt
from game.ui.widgets.buttons import Button, button_row, lines_of_buttons
from game.ui.widgets.cards import Rows, draw_rows, height_of
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import BACKGROUND, PANEL, STRONG

_TITLE, _MARGIN, _ANSWER = 40, 12, 40
# Less than this of the card behind a prompt would be only half of its heading.
_SLIVER = 64
# Rows that do not fit are drawn smaller, at the first of these sizes that does.
_SIZES = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5)


class PromptPanel:
    """The prompts of one decision. A tall one can be folded to its question, to uncover the unit's card and the log."""

    def __init__(self) -> None:
        self._folded = False

    def _toggle(self) -> None:
        self._folded = not self._folded

    def draw(self, painter: Painter, room: Rect, battle: Battle, prompt: Prompt, actions: Sequence[Button]) -> Rect:
        """Draws the prompt at the foot of the room, with the tool's `actions` above its answers. Returns its place."""
        width, rows = room.width - 2 * _MARGIN, prompt.rows[:1] if self._folded else prompt.rows
        lines = lines_of_buttons(painter, actions, width) + lines_of_buttons(painter, prompt.answers, width)
        frame = _TITLE + _ANSWER * len(lines) + _MARGIN
        for size in _SIZES:
            height = frame + round(size * height_of(rows, painter.scale * size, int(width / size)))
            if height <= room.height:
                break
        rect, colour = Rect(room.left, room.bottom - height, room.width, height), SIDE_COLOURS[prompt.side]
        if room.height - height < _SLIVER:
            painter.fill(room, PANEL)
            painter.spot(room)
        painter.box(rect, PANEL, colour, 8)
        painter.spot(rect)
        band = Rect(rect.left + 4, rect.top + 4, rect.width - 8, 28)
        painter.box(band, colour, radius=5)
        if self._folded or 2 * height > room.height:
            tip = tr("Folds the odds away, to show the unit's card and the log.")
            fold = Button("fold", tr("Unfold") if self._folded else tr("Fold"), self._toggle, tip=tip)
            band.width -= fold.width(painter) + 2
            fold.draw(painter, Rect(band.right, band.top + 2, fold.width(painter), 24))
        title = tr("{side} decides", side=side_name(battle, prompt.side))
        painter.text(title, band.left + 8, band.centery, STRONG, BACKGROUND, width=band.width - 12)
        _draw_rows_at(painter, size, rows, Rect(rect.left + _MARGIN, rect.top + _TITLE, width, 0))
        for index, line in enumerate(lines):
            top = rect.bottom - 4 - _ANSWER * (len(lines) - index)
            button_row(painter, Rect(rect.left + _MARGIN, top, width, 32), line)
        return rect


def _draw_rows_at(painter: Painter, size: float, rows: Rows, place: Rect) -> None:
    smaller = Painter(painter.surface, painter.scale * size, painter.pointer)
    draw_rows(smaller, rows, round(place.left / size), round(place.top / size), int(place.width / size))
    painter.hotspots += smaller.hotspots
