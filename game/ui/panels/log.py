"""The log, with every die. Only the entries in view are laid out."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache, partial

import pygame
from pygame import Rect, Surface

from game.model.words.lines import Level, Line, Throw
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.kit.cards import Dice, Gap, Row, Words, draw_rows, height_of
from game.ui.kit.pen import Pen, Pixel, Spot
from game.ui.kit.theme import BRASS, DIM, EDGE, FAINT, NIGHT, PANEL, SMALL, STRONG, TEXT, TINY, mixed
from game.ui.kit.widgets import Button

_STYLES = {
    Level.TURN: (STRONG, TEXT, 8),
    Level.PHASE: (TINY, BRASS, 8),
    Level.ACTION: (SMALL._replace(size=13, leading=18, bold=True), TEXT, 4),
    Level.DETAIL: (SMALL._replace(size=13, leading=18), TEXT, 0),
}
_NEWEST = 12
_FADE = 24


class Fold(Enum):
    SHUT = auto()
    BRIEF = auto()
    OPEN = auto()


class LogPanel:
    """It follows the newest entry until the player scrolls back. The newest show their dice, and a click opens any."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._end: int | None = None
        self._at_top = True
        self._opened: set[int] = set()
        self._clicked: int | None = None
        self.in_view: list[Line] = []

    def scroll(self, entries: int) -> None:
        """Toward the oldest."""
        if entries < 0 or not self._at_top:
            end = max(1, (self._end or len(self._lines)) - entries)
            self._end = end if end < len(self._lines) else None

    def _follow(self) -> None:
        self._end = None

    def _toggle(self, index: int) -> None:
        self._opened ^= {index}
        self._clicked = index

    def _keep_in_view(self, index: int, width: int, height: int, scale: float) -> None:
        """Entries grow upward, so one that is opened near the top would push its own heading out."""
        for later in range(index, self._end or len(self._lines)):
            if not self._empty_phase(later):
                height -= _entry(self._lines[later], self._fold(later), width, scale).height
            if height < _FADE * scale and later > index:
                self._end = later
                return

    def rows(self, index: int) -> tuple[Row, ...]:
        return _rows(self._lines[index], self._fold(index))

    def _fold(self, index: int) -> Fold:
        if index in self._opened:
            return Fold.OPEN
        return Fold.BRIEF if index >= len(self._lines) - _NEWEST else Fold.SHUT

    def _empty_phase(self, index: int) -> bool:
        following = self._lines[index + 1 : index + 2]
        return self._lines[index].level is Level.PHASE and any(
            line.level in (Level.PHASE, Level.TURN) for line in following
        )

    @property
    def state(self) -> object:
        """Its picture changes only with this, and with the pointer."""
        return len(self._lines), self._end, frozenset(self._opened), self._clicked

    def draw(self, pen: Pen, rect: Rect) -> None:
        pen.fill(rect, NIGHT)
        room = pen.pixels(rect.inflate(0, -8))
        if self._clicked is not None:
            self._keep_in_view(self._clicked, rect.width - 24, room.height, pen.scale)
        self._clicked, pictures, height = None, [], 0
        index = end = min(self._end or len(self._lines), len(self._lines))
        self.in_view = []
        while index and height < room.height:
            index -= 1
            if not self._empty_phase(index):
                self.in_view.append(self._lines[index])
                pictures.append((index, _entry(self._lines[index], self._fold(index), rect.width - 24, pen.scale)))
                height += pictures[-1][1].height
        if not height:
            pen.text("Each order and its dice will be logged here.", rect.left + 8, rect.top + 20, SMALL, DIM)
        self._at_top = height <= room.height and not index
        y = room.top + min(height, room.height)
        pen.surface.set_clip(room)
        for number, picture in pictures:
            y -= picture.height
            place = pen.surface.blit(picture, (room.left + round(8 * pen.scale), y))
            if any(throw.dice or throw.why for throw in self._lines[number].throws):
                pen.spots.append(Spot(place, f"Log {number}", partial(self._toggle, number)))
                if place.collidepoint(pen.pointer):
                    pen.surface.fill((10, 12, 15), place, pygame.BLEND_RGB_ADD)
        pen.surface.set_clip(None)
        if height > room.height:
            pen.surface.blit(_fade((room.width, round(_FADE * pen.scale))), room)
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


def _rows(line: Line, fold: Fold) -> tuple[Row, ...]:
    style, colour, _ = _STYLES[line.level]
    heading = Words(line.text.upper() if line.level is Level.PHASE else line.text, style, colour)
    throws = () if fold is Fold.SHUT else line.throws
    return heading, *(row for throw in throws for row in _throw_rows(throw, fold))


def _throw_rows(throw: Throw, fold: Fold) -> list[Row]:
    faces = tuple(zip(throw.dice, throw.passed or [None] * len(throw.dice), strict=True))
    if fold is Fold.BRIEF:
        return [Dice(faces, throw.why) if faces else Words(throw.why, SMALL, DIM)]
    rows: list[Row] = [Dice(faces)] if faces else []
    if throw.target and faces:
        rows.append(Words(f"Needed {throw.target}", SMALL._replace(bold=True), BRASS))
    return [*rows, *(Words(f"• {part}", SMALL, DIM) for part in throw.parts or (throw.why,) if part), Gap()]


@lru_cache(maxsize=128)
def _entry(line: Line, fold: Fold, width: int, scale: float) -> Surface:
    rows, gap = _rows(line, fold), _STYLES[line.level][2]
    left = {Level.PHASE: 0, Level.DETAIL: 24}.get(line.level, 18)
    padding = 4 if line.level is Level.TURN else 1
    height = height_of(rows, scale, width - left) + 2 * padding
    picture = Surface((round(width * scale), round((height + gap) * scale)))
    picture.fill(NIGHT)
    pen, side = Pen(picture, scale), FAINT if line.side is None else SIDE_COLOURS[line.side]
    if line.level is Level.TURN:
        pen.fill(Rect(0, gap, width, height), mixed(PANEL, side, 0.25))
    if fold is Fold.OPEN:
        pen.fill(Rect(0, gap, width, height), PANEL)
    if line.level is not Level.PHASE:
        # The second side's stripe is broken, like the rims of its bases, so that colour is never the only sign.
        colour, dash = mixed(NIGHT, side, 0.35) if line.level is Level.DETAIL else side, 4 if line.side == 1 else height
        for top in range(gap, gap + height, dash + 3):
            pen.fill(Rect(0, top, 3, dash), colour)
    if any(throw.dice or throw.why for throw in line.throws):
        x, y = left - 11, gap + padding + 9
        corners = ((-1, -2), (7, -2), (3, 3)) if fold is Fold.OPEN else ((1, -4), (5, 0), (1, 4))
        arrow = [((x + across) * scale, (y + down) * scale) for across, down in corners]
        pygame.draw.polygon(picture, BRASS if fold is Fold.OPEN else FAINT, arrow)
    draw_rows(pen, rows, left, gap + padding, width - left)
    return picture
