"""Buttons, and the controls that are made of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

import pygame
from pygame import Rect

from game.ui.graphics.pixels import Colour
from game.ui.widgets.keys import KeyCommand, key_label
from game.ui.widgets.painter import Action, Painter
from game.ui.widgets.theme import ACCENT, BACKGROUND, BORDER, DIM, FAINT, PANEL, RAISED, STRONG, TEXT, TINY, mixed

T = TypeVar("T")


class FixedKey(NamedTuple):
    """A key with a fixed use. Keys go by scancode, which is their position on the keyboard."""

    name: str
    scancodes: tuple[int, ...]

    @property
    def cap(self) -> str:
        """The key as it is shown on a button."""
        return key_label(self.name)


ENTER = FixedKey("Enter", (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER))
ESCAPE = FixedKey("Esc", (pygame.KSCAN_ESCAPE,))


def digit_key(number: int) -> FixedKey | None:
    """The key that gives the answer with this number, if there is one."""
    return FixedKey(str(number), (pygame.KSCAN_1 + number - 1,)) if number <= 9 else None


@dataclass(frozen=True)
class Button:
    """A button. With no action it is greyed, and its tip should say why.

    Code finds a button by its `id`, which is never shown. The `label` and the `tip` are already translated.
    """

    id: str
    label: str
    action: Action | None
    key: FixedKey | KeyCommand | None = None
    lit: bool = False
    tip: str = ""

    def width(self, painter: Painter) -> int:
        return painter.width(self.label, STRONG) + self._cap_width(painter) + 24

    def _cap_width(self, painter: Painter) -> int:
        return painter.width(self.key.cap, TINY) + 8 if self.key else 0

    def draw(self, painter: Painter, rect: Rect) -> None:
        keys = self.key.scancodes if self.key else ()
        over = painter.spot(rect, self.id, self.action, self.tip, keys, label=self.label)
        if not self.action:
            fill, border, ink, faint = PANEL, RAISED, FAINT, FAINT
        elif self.lit:
            fill, border, ink, faint = (
                mixed(ACCENT, TEXT, 0.35 * over),
                ACCENT,
                BACKGROUND,
                mixed(ACCENT, BACKGROUND, 0.65),
            )
        else:
            fill, border, ink, faint = BORDER if over else RAISED, ACCENT if over else BORDER, TEXT, DIM
        painter.box(rect, fill, border)
        # In a narrow button, the key gives way to the label.
        cap = self._cap_width(painter) if self.width(painter) - 20 <= rect.width else 0
        x = rect.centerx - cap / 2
        width = painter.text(self.label, x, rect.centery, STRONG, ink, "centre", rect.width - cap - 4)
        if self.key and cap:
            painter.text(self.key.cap, x + width / 2 + 8, rect.centery + 1, TINY, faint)


def columns(rect: Rect, number: int, gap: int = 8) -> list[Rect]:
    """Divides the rectangle into so many equal columns."""
    pitch = (rect.width + gap) / max(number, 1)
    return [Rect(rect.left + round(index * pitch), rect.top, int(pitch - gap), rect.height) for index in range(number)]


def button_row(painter: Painter, rect: Rect, buttons: Sequence[Button]) -> None:
    """Draws buttons so that they fill the rectangle, sharing out the spare room."""
    for button, place in zip(buttons, _shared_out(rect, [each.width(painter) for each in buttons], 8), strict=True):
        button.draw(painter, place)


def _shared_out(rect: Rect, widths: Sequence[int], gap: int) -> list[Rect]:
    """Places that fill the rectangle. Each has one of the widths, and an equal share of the spare room."""
    spare = (rect.width + gap - sum(widths) - gap * len(widths)) / max(len(widths), 1)
    left, places = float(rect.left), []
    for least in widths:
        width = max(least + spare, 16)
        places.append(Rect(round(left), rect.top, round(width), rect.height))
        left += width + gap
    return places


def lines_of_buttons(painter: Painter, buttons: Sequence[Button], width: int) -> list[list[Button]]:
    """The buttons in order, on as few lines of this width as they fit on."""
    lines: list[list[Button]] = []
    for button in buttons:
        if lines and sum(each.width(painter) + 8 for each in lines[-1]) + button.width(painter) <= width:
            lines[-1].append(button)
        else:
            lines.append([button])
    return lines


def radio_buttons(
    painter: Painter,
    rect: Rect,
    name: str,
    labels: Mapping[T, str],
    chosen: T,
    choose: Callable[[T], object],
    tip: str = "",
) -> None:
    """A choice among a few values, which are all in view. Each button's id is "name: value"."""
    places, widths = columns(rect, len(labels), 4), [painter.width(label, STRONG) + 8 for label in labels.values()]
    if any(width > place.width for width, place in zip(widths, places, strict=True)):
        places = _shared_out(rect, widths, 4)
    for (value, label), place in zip(labels.items(), places, strict=True):
        over = painter.spot(place, f"{name}: {value}", partial(choose, value), tip)
        picked = value == chosen
        selection_box(painter, place, picked, over)
        style, colour = (STRONG, ACCENT) if picked else (STRONG._replace(bold=False), DIM)
        painter.text(label, *place.center, style, colour, "centre", place.width - 4)


def stepper(painter: Painter, rect: Rect, name: str, text: str, step: Callable[[int], object]) -> None:
    """A choice among many values: it shows one, between buttons that call `step` with -1 and 1."""
    painter.box(rect, BACKGROUND, BORDER)
    painter.text(text, *rect.center, STRONG, TEXT, "centre", rect.width - 2 * rect.height - 8)
    for by, left in ((-1, rect.left), (1, rect.right - rect.height)):
        place = Rect(left, rect.top, rect.height, rect.height)
        Button(f"{name}: {'next' if by > 0 else 'previous'}", "", partial(step, by)).draw(painter, place)
        corners = ((-3 * by, -6), (4 * by, 0), (-3 * by, 6))
        arrow = [((place.centerx + x) * painter.scale, (place.centery + y) * painter.scale) for x, y in corners]
        pygame.draw.polygon(painter.surface, TEXT, arrow)
        pygame.draw.aalines(painter.surface, TEXT, True, arrow)


def selection_box(painter: Painter, rect: Rect, chosen: bool, hovered: bool) -> None:
    """Draws the background of one of several things that can be chosen."""
    if chosen:
        painter.box(rect, mixed(PANEL, ACCENT, 0.2), ACCENT)
    else:
        painter.box(rect, BORDER if hovered else RAISED)


def badge(painter: Painter, text: str, x: float, y: float, colour: Colour) -> Rect:
    """Draws a word in capitals on a patch of colour, whose middle is at `y`. Returns its place."""
    rect = Rect(x, y - 8, painter.width(text.upper(), TINY) + 16, 16)
    painter.box(rect, colour, radius=8)
    painter.text(text.upper(), *rect.center, TINY, BACKGROUND, "centre")
    return rect


def caption(painter: Painter, text: str, x: float, y: float) -> int:
    """Draws a small heading in capitals over a group of controls. Returns its width."""
    return painter.text(text.upper(), x, y, TINY, DIM)
