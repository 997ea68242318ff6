"""Buttons, and the controls that are made of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

import pygame
from pygame import Rect, Surface

from game.ui.art.palettes import SIDE_COLOURS
from game.ui.kit.keys import Command
from game.ui.kit.pen import Action, Pen, plate
from game.ui.kit.theme import BRASS, DIM, EDGE, FAINT, NIGHT, PANEL, RAISED, STRONG, TEXT, TINY, mixed

T = TypeVar("T", bound=str)


class Key(NamedTuple):
    """A key with a fixed use. Keys go by scancode, which is their position on the keyboard."""

    cap: str
    scancodes: tuple[int, ...]


ENTER = Key("Enter", (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER))
ESCAPE = Key("Esc", (pygame.KSCAN_ESCAPE,))


def digit(number: int) -> Key | None:
    return Key(str(number), (pygame.KSCAN_1 + number - 1,)) if number <= 9 else None


@dataclass(frozen=True)
class Button:
    """With no action it is greyed, and its tip should say why."""

    label: str
    action: Action | None
    key: Key | Command | None = None
    lit: bool = False
    tip: str = ""

    def width(self, pen: Pen) -> int:
        return pen.width(self.label, STRONG) + self._cap(pen) + 24

    def _cap(self, pen: Pen) -> int:
        return pen.width(self.key.cap, TINY) + 8 if self.key else 0

    def draw(self, pen: Pen, rect: Rect, name: str = "") -> None:
        over = pen.spot(rect, name or self.label, self.action, self.tip, self.key.scancodes if self.key else ())
        if not self.action:
            fill, border, ink, faint = PANEL, RAISED, FAINT, FAINT
        elif self.lit:
            fill, border, ink, faint = mixed(BRASS, TEXT, 0.35 * over), BRASS, NIGHT, mixed(BRASS, NIGHT, 0.65)
        else:
            fill, border, ink, faint = EDGE if over else RAISED, BRASS if over else EDGE, TEXT, DIM
        pen.box(rect, fill, border)
        cap = self._cap(pen)
        x = rect.centerx - cap / 2
        width = pen.text(self.label, x, rect.centery, STRONG, ink, "centre", rect.width - cap - 8)
        if self.key:
            pen.text(self.key.cap, x + width / 2 + 8, rect.centery + 1, TINY, faint)


def columns(rect: Rect, number: int, gap: int = 8) -> list[Rect]:
    pitch = (rect.width + gap) / max(number, 1)
    return [Rect(rect.left + round(index * pitch), rect.top, int(pitch - gap), rect.height) for index in range(number)]


def button_row(pen: Pen, rect: Rect, buttons: Sequence[Button]) -> None:
    """They fill the rectangle, and share what room is spare."""
    spare = (rect.width + 8 - sum(button.width(pen) + 8 for button in buttons)) / max(len(buttons), 1)
    left = float(rect.left)
    for button in buttons:
        width = max(button.width(pen) + spare, 16)
        button.draw(pen, Rect(round(left), rect.top, round(width), rect.height))
        left += width + 8


def options(
    pen: Pen, rect: Rect, name: str, values: Sequence[T], chosen: T, choose: Callable[[T], object], tip: str = ""
) -> None:
    """One of a few, all in view."""
    for value, place in zip(values, columns(rect, len(values), 4), strict=True):
        over = pen.spot(place, f"{name}: {value}", partial(choose, value), tip)
        picked = value == chosen
        pen.box(place, mixed(PANEL, BRASS, 0.2) if picked else EDGE if over else RAISED, BRASS if picked else None)
        style, colour = (STRONG, BRASS) if picked else (STRONG._replace(bold=False), DIM)
        pen.text(value.capitalize(), *place.center, style, colour, "centre", place.width - 4)


def stepper(pen: Pen, rect: Rect, name: str, text: str, step: Callable[[int], object]) -> None:
    """One of many, with a button at each end."""
    pen.box(rect, NIGHT, EDGE)
    pen.text(text, *rect.center, STRONG, TEXT, "centre", rect.width - 2 * rect.height - 8)
    for by, left in ((-1, rect.left), (1, rect.right - rect.height)):
        place = Rect(left, rect.top, rect.height, rect.height)
        Button("", partial(step, by)).draw(pen, place, f"{name}: {'next' if by > 0 else 'previous'}")
        corners = ((-3 * by, -6), (4 * by, 0), (-3 * by, 6))
        arrow = [((place.centerx + x) * pen.scale, (place.centery + y) * pen.scale) for x, y in corners]
        pygame.draw.polygon(pen.surface, TEXT, arrow)
        pygame.draw.aalines(pen.surface, TEXT, True, arrow)


def caption(pen: Pen, text: str, x: float, y: float) -> None:
    pen.text(text.upper(), x, y, TINY, DIM)


def side_mark(pen: Pen, side: int, x: float, y: float) -> None:
    """A disc for the first side and a diamond for the second, so that colour is never the only sign."""
    pen.image(emblem(side, round(14 * pen.scale)), x, y)


@lru_cache(maxsize=16)
def emblem(side: int, pixels: int) -> Surface:
    large = Surface((64, 64), pygame.SRCALPHA)
    large.fill((*SIDE_COLOURS[side], 0))
    if side:
        pygame.draw.polygon(large, SIDE_COLOURS[side], ((32, 0), (63, 32), (32, 63), (0, 32)))
    else:
        pygame.draw.circle(large, SIDE_COLOURS[side], (32, 32), 27)
    return pygame.transform.smoothscale(large, (pixels, pixels))


_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}


@lru_cache(maxsize=128)
def die(face: int, passed: bool | None, pixels: int) -> Surface:
    """A pass is solid green and a failure hollow. A die that is only added up is ivory."""
    looks = {None: (TEXT, None, NIGHT), True: ((158, 218, 150), None, NIGHT), False: (PANEL, FAINT, DIM)}
    fill, border, ink = looks[passed]
    large = plate((96, 96), fill, border, 20, 6).copy()
    for pip in _PIPS[face]:
        pygame.draw.circle(large, ink, (24 + 24 * (pip % 3), 24 + 24 * (pip // 3)), 10)
    return pygame.transform.smoothscale(large, (pixels, pixels))
