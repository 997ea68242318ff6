"""Cards: rows of words and dice, laid out once and kept as a picture."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Protocol, TypeAlias

import pygame
from pygame import Rect, Surface

from game.ui.graphics.pixels import Colour
from game.ui.graphics.surface_cache import interface_cache
from game.ui.widgets.buttons import selection_box
from game.ui.widgets.dice import die_picture
from game.ui.widgets.painter import Action, Painter, rounded_rect
from game.ui.widgets.theme import (
    ACCENT,
    BODY,
    BORDER,
    DIM,
    FAINT,
    PANEL,
    SMALL,
    STRONG,
    TEXT,
    TextStyle,
    font,
    wrapped,
)

_PADDING = 12
_DIE = 18
_NAME = TextStyle(13, 20)


class CardRow(Hashable, Protocol):
    """One row of a card. It must be hashable, because a card is cached by its rows."""

    def size(self, scale: float, width: int) -> tuple[int, int]:
        """The room that it takes, given at most this width."""

    def draw(self, painter: Painter, room: Rect) -> None: ...


Rows: TypeAlias = tuple[CardRow, ...]


@dataclass(frozen=True)
class TextRow:
    text: str
    style: TextStyle = BODY
    colour: Colour = TEXT

    def size(self, scale: float, width: int) -> tuple[int, int]:
        lines = wrapped(self.text, self.style, scale, width)
        widest = max((font(self.style, scale).size(line)[0] for line in lines), default=0)
        return min(int(widest / scale) + 1, width), len(lines) * self.style.leading

    def draw(self, painter: Painter, room: Rect) -> None:
        painter.paragraph(self.text, room, self.style, self.colour)


@dataclass(frozen=True)
class ValueRow:
    """A row with a name on the left and its figures on the right."""

    name: str
    figures: str
    colour: Colour = TEXT

    def size(self, scale: float, width: int) -> tuple[int, int]:
        pixels = font(_NAME, scale).size(self.name)[0] + font(STRONG, scale).size(self.figures)[0]
        return min(int(pixels / scale) + 20, width), STRONG.leading

    def draw(self, painter: Painter, room: Rect) -> None:
        taken = painter.text(self.figures, room.right, room.centery, STRONG, self.colour, "right", room.width)
        painter.text(self.name, room.left, room.centery, _NAME, DIM, width=room.width - taken - 8)


@dataclass(frozen=True)
class ChoiceRow:
    """A name and its figures that can be clicked in a prompt. With no action it is greyed. `key` is its id."""

    name: str
    figures: str
    chosen: bool
    action: Action | None = field(compare=False)
    key: str = ""
    tip: str = ""

    def size(self, scale: float, width: int) -> tuple[int, int]:
        return width, 26

    def draw(self, painter: Painter, room: Rect) -> None:
        place = room.inflate(0, -2)
        over = painter.spot(place, self.key, self.action, self.tip) and self.action is not None
        selection_box(painter, place, self.chosen, over)
        colour = ACCENT if self.chosen else TEXT if self.action else FAINT
        taken = painter.text(self.figures, room.right - 8, room.centery, STRONG, colour, "right", room.width)
        painter.text(self.name, room.left + 8, room.centery, _NAME, colour, width=room.width - taken - 24)


@dataclass(frozen=True)
class Divider:
    def size(self, scale: float, width: int) -> tuple[int, int]:
        return 0, 13

    def draw(self, painter: Painter, room: Rect) -> None:
        painter.fill(Rect(room.left, room.centery, room.width, 1), BORDER)


@dataclass(frozen=True)
class Spacer:
    def size(self, scale: float, width: int) -> tuple[int, int]:
        return 0, 6

    def draw(self, painter: Painter, room: Rect) -> None:
        """Draws nothing."""


@dataclass(frozen=True)
class DiceFacesRow:
    """Dice, each with its face and whether it passed. `why` goes beside them if it fits, and otherwise below."""

    faces: tuple[tuple[int, bool | None], ...]
    why: str = ""

    def _beside(self, scale: float, width: int) -> bool:
        return len(self.faces) * _DIE + 8 + font(SMALL, scale).size(self.why)[0] / scale <= width

    def _height(self, width: int) -> int:
        return -(-len(self.faces) // (width // _DIE)) * _DIE + 2

    def size(self, scale: float, width: int) -> tuple[int, int]:
        below = 0 if self._beside(scale, width) else TextRow(self.why, SMALL).size(scale, width)[1]
        return width, self._height(width) + below

    def draw(self, painter: Painter, room: Rect) -> None:
        if self._beside(painter.scale, room.width):
            painter.text(self.why, room.left + len(self.faces) * _DIE + 4, room.top + 10, SMALL, DIM)
        else:
            painter.paragraph(self.why, room.move(0, self._height(room.width)), SMALL, DIM)
        for index, (face, passed) in enumerate(self.faces):
            row, column = divmod(index, room.width // _DIE)
            picture = die_picture(face, passed, round((_DIE - 2) * painter.scale))
            painter.image(picture, room.left + column * _DIE + 8, room.top + row * _DIE + 10)


def remark(text: str, colour: Colour = DIM) -> CardRow:
    return TextRow(text, SMALL, colour)


def heading(text: str) -> CardRow:
    return TextRow(text, STRONG, ACCENT)


def height_of(rows: Rows, scale: float, width: int) -> int:
    return sum(row.size(scale, width)[1] for row in rows)


def draw_rows(painter: Painter, rows: Rows, left: int, top: int, width: int) -> None:
    for row in rows:
        height = row.size(painter.scale, width)[1]
        row.draw(painter, Rect(left, top, width, height))
        top += height


@interface_cache
def card(rows: Rows, widest: int, scale: float) -> Surface:
    """The picture of a card with these rows, as narrow as they allow."""
    width = max(row.size(scale, widest)[0] for row in rows)
    size = round((width + 2 * _PADDING) * scale), round((height_of(rows, scale, width) + 2 * _PADDING - 4) * scale)
    picture = Surface(size, pygame.SRCALPHA)
    picture.blit(rounded_rect(size, PANEL, BORDER, round(6 * scale)))
    draw_rows(Painter(picture, scale), rows, _PADDING, _PADDING - 3, width)
    return picture


def draw_tooltip(painter: Painter, text: str, beside: Rect) -> None:
    """Draws a few words above a rectangle that is in pixels, or below it if there is no room."""
    picture = card((TextRow(text, SMALL),), 280, painter.scale)
    place = picture.get_rect(midbottom=(beside.centerx, beside.top - 4))
    if place.top < 0:
        place.top = beside.bottom + 4
    painter.surface.blit(picture, place.clamp(painter.surface.get_rect()))
