"""The panel that shows the log, with every die. Only the entries in view are laid out."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial

import pygame
from pygame import Rect, Surface

from game.i18n import tr
from game.text.log.lines import LoggedRoll, LogLevel, LogLine
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.graphics.surface_cache import interface_cache
from game.ui.widgets.buttons import Button
from game.ui.widgets.cards import CardRow, DiceFacesRow, Spacer, TextRow, draw_rows, height_of
from game.ui.widgets.painter import Hotspot, Painter, Pixel
from game.ui.widgets.theme import ACCENT, BACKGROUND, BORDER, DIM, FAINT, PANEL, SMALL, STRONG, TEXT, TINY, mixed

_STYLES = {
    LogLevel.TURN: (STRONG, TEXT, 8),
    LogLevel.PHASE: (TINY, ACCENT, 8),
    LogLevel.ACTION: (SMALL._replace(size=13, leading=18, bold=True), TEXT, 4),
    LogLevel.DETAIL: (SMALL._replace(size=13, leading=18), TEXT, 0),
}
_NEWEST = 12
_FADE = 24


class Fold(Enum):
    """How much an entry shows of its rolls: nothing, their dice, or their dice with every reason."""

    SHUT = auto()
    BRIEF = auto()
    OPEN = auto()


class LogPanel:
    """Follows the newest entry until the player scrolls back. The newest entries show their dice; a click opens any."""

    def __init__(self, lines: Sequence[LogLine]) -> None:
        self._lines = lines
        self._end: int | None = None
        self._at_top = True
        self._opened: set[int] = set()
        self._clicked: int | None = None
        self.in_view: list[LogLine] = []

    def scroll(self, entries: int) -> None:
        """Scrolls by so many entries toward the oldest, or toward the newest if the number is negative."""
        if entries < 0 or not self._at_top:
            end = max(1, (self._end or len(self._lines)) - entries)
            self._end = end if end < len(self._lines) else None

    def _follow(self) -> None:
        self._end = None

    def _toggle(self, index: int) -> None:
        self._opened ^= {index}
        self._clicked = index

    def _keep_in_view(self, index: int, width: int, height: int, scale: float) -> None:
        """Scrolls so that an entry just opened keeps its heading in view, since entries grow upward."""
        for later in range(index, self._end or len(self._lines)):
            if not self._empty_phase(later):
                height -= _entry_picture(self._lines[later], self._fold(later), width, scale).height
            if height < _FADE * scale and later > index:
                self._end = later
                return

    def rows(self, index: int) -> tuple[CardRow, ...]:
        return _rows(self._lines[index], self._fold(index))

    def _fold(self, index: int) -> Fold:
        if index in self._opened:
            return Fold.OPEN
        return Fold.BRIEF if index >= len(self._lines) - _NEWEST else Fold.SHUT

    def _empty_phase(self, index: int) -> bool:
        """Whether the entry is the heading of a phase in which nothing happened."""
        following = self._lines[index + 1 : index + 2]
        return self._lines[index].level is LogLevel.PHASE and any(
            line.level in (LogLevel.PHASE, LogLevel.TURN) for line in following
        )

    @property
    def state(self) -> object:
        """Everything that the panel's picture depends on, apart from the pointer."""
        return len(self._lines), self._end, frozenset(self._opened), self._clicked

    def draw(self, painter: Painter, rect: Rect) -> None:
        painter.fill(rect, BACKGROUND)
        room = painter.pixels(rect.inflate(0, -8))
        if self._clicked is not None:
            self._keep_in_view(self._clicked, rect.width - 24, room.height, painter.scale)
        self._clicked, pictures, height = None, [], 0
        index = end = min(self._end or len(self._lines), len(self._lines))
        self.in_view = []
        while index and height < room.height:
            index -= 1
            if not self._empty_phase(index):
                self.in_view.append(self._lines[index])
                pictures.append(
                    (index, _entry_picture(self._lines[index], self._fold(index), rect.width - 24, painter.scale))
                )
                height += pictures[-1][1].height
        if not height:
            painter.text(tr("Each order and its dice will be logged here."), rect.left + 8, rect.top + 20, SMALL, DIM)
        self._at_top = height <= room.height and not index
        y = room.top + min(height, room.height)
        painter.surface.set_clip(room)
        for number, picture in pictures:
            y -= picture.height
            place = painter.surface.blit(picture, (room.left + round(8 * painter.scale), y))
            if _can_open(self._lines[number]):
                painter.hotspots.append(Hotspot(place, f"Log {number}", partial(self._toggle, number)))
                if place.collidepoint(painter.pointer):
                    painter.surface.fill((10, 12, 15), place, pygame.BLEND_RGB_ADD)
        painter.surface.set_clip(None)
        if height > room.height:
            painter.surface.blit(_fade((room.width, round(_FADE * painter.scale))), room)
        if not self._at_top or self._end:
            track = rect.height - 32
            top, bottom = (round(track * at / len(self._lines)) for at in (index, end))
            painter.fill(Rect(rect.right - 8, rect.top + 4 + top, 4, bottom - top + 24), BORDER)
        if self._end:
            Button("latest", tr("Latest"), self._follow).draw(painter, Rect(rect.right - 88, rect.bottom - 32, 72, 24))


@interface_cache
def _fade(size: Pixel) -> Surface:
    """Softens the entry that the top of the panel cuts through."""
    fade = Surface(size, pygame.SRCALPHA)
    for y in range(size[1]):
        fade.fill((*BACKGROUND, 255 - 255 * y // size[1]), (0, y, size[0], 1))
    return fade


def _can_open(line: LogLine) -> bool:
    return any(roll.dice or roll.why for roll in line.rolls)


def _rows(line: LogLine, fold: Fold) -> tuple[CardRow, ...]:
    style, colour, _ = _STYLES[line.level]
    heading = TextRow(line.text.upper() if line.level is LogLevel.PHASE else line.text, style, colour)
    rolls = () if fold is Fold.SHUT else line.rolls
    return heading, *(row for roll in rolls for row in _roll_rows(roll, fold))


def _roll_rows(roll: LoggedRoll, fold: Fold) -> list[CardRow]:
    faces = tuple(zip(roll.dice, roll.passed or [None] * len(roll.dice), strict=True))
    if fold is Fold.BRIEF:
        return [DiceFacesRow(faces, roll.why) if faces else TextRow(roll.why, SMALL, DIM)]
    rows: list[CardRow] = [DiceFacesRow(faces)] if faces else []
    if roll.target and faces:
        rows.append(TextRow(tr("Needed {roll}", roll=roll.target), SMALL._replace(bold=True), ACCENT))
    return [
        *rows,
        *(TextRow(f"• {part}", SMALL, DIM) for part in roll.parts or (roll.why,) if part),
        Spacer(),
    ]


@interface_cache
def _entry_picture(line: LogLine, fold: Fold, width: int, scale: float) -> Surface:
    """The picture of one entry of the log."""
    rows, gap = _rows(line, fold), _STYLES[line.level][2]
    left = {LogLevel.PHASE: 0, LogLevel.DETAIL: 24}.get(line.level, 18)
    padding = 4 if line.level is LogLevel.TURN else 1
    height = height_of(rows, scale, width - left) + 2 * padding
    picture = Surface((round(width * scale), round((height + gap) * scale)))
    picture.fill(BACKGROUND)
    painter, side = Painter(picture, scale), FAINT if line.side is None else SIDE_COLOURS[line.side]
    if line.level is LogLevel.TURN:
        painter.fill(Rect(0, gap, width, height), mixed(PANEL, side, 0.25))
    if fold is Fold.OPEN:
        painter.fill(Rect(0, gap, width, height), PANEL)
    if line.level is not LogLevel.PHASE:
        # The second side's stripe is broken, like the rims of its bases, so that colour is never the only sign.
        colour = mixed(BACKGROUND, side, 0.35) if line.level is LogLevel.DETAIL else side
        dash = 4 if line.side == 1 else height
        for top in range(gap, gap + height, dash + 3):
            painter.fill(Rect(0, top, 3, dash), colour)
    if _can_open(line):
        x, y = left - 11, gap + padding + 9
        corners = ((-1, -2), (7, -2), (3, 3)) if fold is Fold.OPEN else ((1, -4), (5, 0), (1, 4))
        arrow = [((x + across) * scale, (y + down) * scale) for across, down in corners]
        pygame.draw.polygon(picture, ACCENT if fold is Fold.OPEN else FAINT, arrow)
    draw_rows(painter, rows, left, gap + padding, width - left)
    return picture
