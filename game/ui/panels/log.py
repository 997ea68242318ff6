"""The log, with every die. Only the entries in view are laid out."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.model.words.lines import Level, Line
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.kit.cards import Dice, Row, Words, draw_rows, height_of
from game.ui.kit.pen import Pen, Pixel
from game.ui.kit.theme import BRASS, DIM, EDGE, FAINT, NIGHT, PANEL, SMALL, STRONG, TEXT, TINY, mixed
from game.ui.kit.widgets import Button

_STYLES = {
    Level.TURN: (STRONG, TEXT, 8),
    Level.PHASE: (TINY, BRASS, 8),
    Level.ACTION: (SMALL._replace(size=13, leading=18, bold=True), TEXT, 4),
    Level.DETAIL: (SMALL._replace(size=13, leading=18), TEXT, 0),
}


class LogPanel:
    """It follows the newest entry until the player scrolls back."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._end: int | None = None
        self._at_top = True
        self.in_view: list[Line] = []

    def scroll(self, entries: int) -> None:
        """Toward the oldest."""
        if entries < 0 or not self._at_top:
            end = max(1, (self._end or len(self._lines)) - entries)
            self._end = end if end < len(self._lines) else None

    def _follow(self) -> None:
        self._end = None

    def _empty_phase(self, index: int) -> bool:
        following = self._lines[index + 1 : index + 2]
        return self._lines[index].level is Level.PHASE and any(
            line.level in (Level.PHASE, Level.TURN) for line in following
        )

    def draw(self, pen: Pen, rect: Rect) -> None:
        pen.fill(rect, NIGHT)
        room = pen.pixels(rect.inflate(0, -8))
        pictures, height = [], 0
        index = end = min(self._end or len(self._lines), len(self._lines))
        self.in_view = []
        while index and height < room.height:
            index -= 1
            if not self._empty_phase(index):
                self.in_view.append(self._lines[index])
                pictures.append(_entry(self._lines[index], rect.width - 24, pen.scale))
                height += pictures[-1].height
        self._at_top = height <= room.height and not index
        y = room.top + min(height, room.height)
        pen.surface.set_clip(room)
        for picture in pictures:
            y -= picture.height
            pen.surface.blit(picture, (room.left + round(8 * pen.scale), y))
        pen.surface.set_clip(None)
        if height > room.height:
            pen.surface.blit(_fade((room.width, round(24 * pen.scale))), room)
        if not self._at_top or self._end:
            track = rect.height - 32
            top, bottom = (round(track * at / len(self._lines)) for at in (index, end))
            pen.fill(Rect(rect.right - 8, rect.top + 4 + top, 4, bottom - top + 24), EDGE)
        if self._end:
            Button("Latest", self._follow).draw(pen, Rect(rect.right - 88, rect.bottom - 32, 72, 24))


@lru_cache(maxsize=2)
def _fade(size: Pixel) -> Surface:
    """Softens the entry that the top of the panel cuts through."""
    fade = Surface(size, pygame.SRCALPHA)
    for y in range(size[1]):
        fade.fill((*NIGHT, 255 - 255 * y // size[1]), (0, y, size[0], 1))
    return fade


@lru_cache(maxsize=128)
def _entry(line: Line, width: int, scale: float) -> Surface:
    style, colour, gap = _STYLES[line.level]
    rows: list[Row] = [Words(line.text.upper() if line.level is Level.PHASE else line.text, style, colour)]
    for throw in line.throws:
        if throw.dice:
            marks = throw.passed or [None] * len(throw.dice)
            rows.append(Dice(tuple(zip(throw.dice, marks, strict=True)), throw.why))
        elif throw.why:
            rows.append(Words(throw.why, SMALL, DIM))
    left = {Level.PHASE: 0, Level.DETAIL: 18}.get(line.level, 10)
    padding = 4 if line.level is Level.TURN else 1
    height = height_of(tuple(rows), scale, width - left) + 2 * padding
    picture = Surface((round(width * scale), round((height + gap) * scale)))
    picture.fill(NIGHT)
    pen, side = Pen(picture, scale), FAINT if line.side is None else SIDE_COLOURS[line.side]
    if line.level is Level.TURN:
        pen.fill(Rect(0, gap, width, height), mixed(PANEL, side, 0.25))
    if line.level is not Level.PHASE:
        pen.fill(Rect(0, gap, 3, height), mixed(NIGHT, side, 0.35) if line.level is Level.DETAIL else side)
    draw_rows(pen, tuple(rows), left, gap + padding, width - left)
    return picture
