"""The charts that a card can hold: a bar for one chance, a histogram of losses, and two columns to compare."""

from dataclasses import dataclass
from itertools import accumulate

from pygame import Rect

from game.i18n import tr
from game.text.quantities import percent
from game.ui.graphics.pixels import Colour
from game.ui.widgets.cards import Rows, ValueRow, draw_rows, height_of
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BORDER, DIM, PANEL, RAISED, TEXT, TINY, TextStyle, mixed

_FIGURES = TextStyle(11, 14)
_NEGLIGIBLE = 0.005
_NARROWEST, _ROOMY, _WIDEST, _TALLEST = 16, 29, 44, 26
_GUTTER = 20


def chance_text(chance: float, exact: bool = True) -> str:
    """A chance as a percentage. Only a certainty reads as 0% or 100%."""
    if 1e-9 < chance <= _NEGLIGIBLE:
        return tr("under 1%")
    if 1e-9 < 1 - chance <= _NEGLIGIBLE:
        return tr("over 99%")
    text = percent(abs(chance))
    return text if exact else tr("about {chance}", chance=text)


@dataclass(frozen=True)
class ChanceBar:
    """A name and its chance, over a bar of that length."""

    name: str
    chance: float
    colour: Colour = ACCENT
    exact: bool = True

    @property
    def figures(self) -> str:
        return chance_text(self.chance, self.exact)

    def size(self, scale: float, width: int) -> tuple[int, int]:
        return ValueRow(self.name, self.figures).size(scale, width)[0], 24

    def draw(self, painter: Painter, room: Rect) -> None:
        colour = self.colour if self.chance > _NEGLIGIBLE else DIM
        ValueRow(self.name, self.figures, colour).draw(painter, Rect(room.topleft, (room.width, 20)))
        painter.fill(Rect(room.left, room.top + 20, room.width, 2), RAISED)
        painter.fill(Rect(room.left, room.top + 20, round(room.width * self.chance), 2), colour)


@dataclass(frozen=True)
class LossHistogram:
    """A bar chart of the chance of each number of losses, from none upward.

    `beside` holds the chances of a chart that it is to be compared with, so that both have the same axes.
    """

    chances: tuple[float, ...]
    colour: Colour = ACCENT
    beside: tuple[float, ...] = ()

    @property
    def text(self) -> str:
        return ", ".join(f"{self._label(span)}: {percent(_within(self.chances, span))}" for span in self._spans(320))

    def _spans(self, width: int) -> list[range]:
        """The losses that each bar stands for. Unlikely high ones join the last bar, and low ones are left out."""
        ends = [_likely_range(chances) for chances in (self.chances, self.beside) if chances]
        low, high, size = min(low for low, _ in ends), max(high for _, high in ends), len(self.chances)
        low, high = (0, size - 1) if size <= 5 else (min(low, size - 2), max(high, low + 1))
        # The label of a range needs a wider bar than that of a number.
        step = 1 if (high - low + 1) * _NARROWEST <= width else -(-(high - low + 1) // (width // 36))
        starts = list(range(low, min(high + 1, size), step))
        return [range(a, b) for a, b in zip(starts, [*starts[1:], size], strict=True)]

    def _label(self, span: range) -> str:
        if len(span) == 1:
            return str(span.start)
        return f"{span.start}+" if span.stop >= len(self.chances) else f"{span.start}–{span.stop - 1}"

    def size(self, scale: float, width: int) -> tuple[int, int]:
        return min(width, 248), _TALLEST + 32

    def draw(self, painter: Painter, room: Rect) -> None:
        spans = self._spans(room.width)
        peak = max(_within(chances, span) for chances in (self.chances, self.beside) for span in spans)
        pitch, floor = min(room.width // len(spans), _WIDEST), room.top + 15 + _TALLEST
        left = room.centerx - pitch * len(spans) // 2
        likeliest = max(spans, key=lambda span: _within(self.chances, span))
        for index, span in enumerate(spans):
            chance, x = _within(self.chances, span), left + pitch * (index + 0.5)
            height = max(round(_TALLEST * chance / peak), chance > 1e-9)
            colour = self.colour if span.stop > 1 else DIM
            colour = colour if span == likeliest else mixed(PANEL, colour, 0.6)
            painter.fill(Rect(left + pitch * index + 2, floor - height, pitch - 4, height), colour)
            if chance > _NEGLIGIBLE and (pitch >= _ROOMY or span == likeliest):
                painter.text(percent(chance), x, floor - height - 7, _FIGURES, DIM, "centre")
            painter.text(self._label(span), x, floor + 9, TINY, TEXT, "centre")
        painter.fill(Rect(room.left, floor, room.width, 1), BORDER)


def _within(chances: tuple[float, ...], span: range) -> float:
    return sum(chances[span.start : span.stop])


def _likely_range(chances: tuple[float, ...]) -> tuple[int, int]:
    """The fewest and the most losses that have more than a negligible chance."""
    sums = list(accumulate(chances))
    low, high = (sum(total < share for total in sums) for share in (_NEGLIGIBLE, 1 - _NEGLIGIBLE))
    return low, high


@dataclass(frozen=True)
class TwoColumns:
    """Two lists of rows side by side, to compare two answers or the two sides of a fight."""

    left: Rows
    right: Rows

    def size(self, scale: float, width: int) -> tuple[int, int]:
        return width, max(height_of(rows, scale, (width - _GUTTER) // 2) for rows in (self.left, self.right))

    def draw(self, painter: Painter, room: Rect) -> None:
        half = (room.width - _GUTTER) // 2
        draw_rows(painter, self.left, room.left, room.top, half)
        painter.fill(Rect(room.centerx, room.top + 2, 1, room.height - 2), BORDER)
        draw_rows(painter, self.right, room.right - half, room.top, half)
