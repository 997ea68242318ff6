"""The controls that are typed in or dragged, and the form that gives them their input."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

import pygame
from pygame import Event, Rect

from game.ui.display import TextInputState
from game.ui.forms.text_field import TextField, is_command
from game.ui.widgets.painter import Painter, Pixel
from game.ui.widgets.theme import ACCENT, BACKGROUND, BORDER, DIM, TEXT

Drag: TypeAlias = Callable[[Pixel], object]
_BAR = 14
_LEAVING = (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER, pygame.KSCAN_ESCAPE)


@dataclass
class Scroll:
    """The first row in view of a list, and how many there was room for."""

    first: int = 0
    room: int = 1

    def show(self, index: int) -> None:
        """Scrolls just far enough to bring this row into view."""
        self.first = max(min(self.first, index), index - self.room + 1)


class Form:
    """Gives input to the text fields, sliders and lists that have been drawn since `begin`."""

    def __init__(self) -> None:
        self.focus: TextField | None = None
        self._fields: list[TextField] = []
        self._handles: list[tuple[Rect, Drag]] = []
        self._lists: list[tuple[Rect, Scroll]] = []
        self._drag: Drag | None = None
        self._commanding = False

    def begin(self) -> None:
        self._fields, self._handles, self._lists = [], [], []

    def field(self, painter: Painter, rect: Rect, field: TextField, tip: str = "") -> None:
        self._fields.append(field)
        field.draw(painter, rect, field is self.focus, tip)

    def slider(self, painter: Painter, rect: Rect, name: str, share: float, slide: Callable[[float], object]) -> None:
        """Draws a slider at this share of its length. Dragging it calls `slide` with the new share."""
        track = Rect(rect.left + 8, rect.centery - 3, rect.width - 16, 6)
        span, over = painter.pixels(track), painter.spot(rect, name)
        self._handles.append((painter.pixels(rect), lambda at: slide(min(1, max(0, (at[0] - span.left) / span.width)))))
        painter.box(track, BACKGROUND, BORDER, 3)
        painter.box(track.move_to(width=max(6, round(track.width * share))), ACCENT, radius=3)
        knob = Rect(0, 0, 16, 16).move_to(center=(track.left + round(track.width * share), track.centery))
        painter.box(knob, TEXT if over else ACCENT, radius=8)

    def rows(self, painter: Painter, rect: Rect, scroll: Scroll, number: int, pitch: int) -> Iterator[tuple[int, Rect]]:
        """Yields the index and place of each row of a list that is in view, and draws a scroll bar if it needs one."""
        scroll.room = room = max(1, rect.height // pitch)
        scroll.first = max(0, min(scroll.first, number - room))
        self._lists.append((painter.pixels(rect), scroll))
        if number > room:
            bar = Rect(rect.right - _BAR + 4, rect.top, _BAR, room * pitch - 4)
            span = painter.pixels(bar)

            def drag(at: Pixel) -> None:
                scroll.first = round((at[1] - span.top) / span.height * number - room / 2)

            self._handles.append((span, drag))
            track = bar.inflate(6 - _BAR, 0)
            length = max(16, track.height * room // number)
            top = track.top + (track.height - length) * scroll.first // (number - room)
            painter.box(track, BACKGROUND, radius=3)
            painter.box(Rect(track.left, top, track.width, length), ACCENT if painter.spot(bar) else DIM, radius=3)
        width = rect.width - _BAR if number > room else rect.width
        for row, index in enumerate(range(scroll.first, min(number, scroll.first + room))):
            yield index, Rect(rect.left, rect.top + row * pitch, width, pitch - 4)

    def typing(self) -> TextInputState:
        return TextInputState(bool(self._fields), self.focus.rect if self.focus else None)

    def take(self, event: Event, pointer: Pixel) -> bool:
        """Returns whether a control took the event."""
        if self.focus and self.focus not in self._fields:
            self.focus = None
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._commanding = event.type == pygame.KEYDOWN and is_command(event)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            return self._press(pointer)
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT and self._drag:
            self._drag = None
        elif event.type == pygame.MOUSEMOTION and self._drag:
            self._drag(pointer)
        elif event.type == pygame.MOUSEWHEEL:
            for rect, scroll in self._lists:
                if rect.collidepoint(pointer):
                    scroll.first -= event.y
        elif event.type == pygame.TEXTINPUT and self.focus:
            # In a Cyrillic layout, X11 sends a shortcut's letter as text too.
            if not self._commanding:
                self.focus.insert(event.text)
        elif event.type == pygame.KEYDOWN:
            return self._key(event)
        else:
            if event.type in (pygame.DROPFILE, pygame.QUIT):
                self.focus = None
            return False
        return True

    def _press(self, pixel: Pixel) -> bool:
        self.focus = next((field for field in self._fields if field.rect.collidepoint(pixel)), None)
        self._drag = next((drag for rect, drag in self._handles if rect.collidepoint(pixel)), None)
        if self.focus:
            self.focus.press(pixel)
            self._drag = self.focus.drag
        elif self._drag:
            self._drag(pixel)
        return self._drag is not None

    def _key(self, event: Event) -> bool:
        if event.scancode == pygame.KSCAN_TAB and self._fields:
            step = -1 if event.mod & pygame.KMOD_SHIFT else 1
            index = self._fields.index(self.focus) + step if self.focus else min(step, 0)
            self.focus = self._fields[index % len(self._fields)]
            self.focus.select_all()
        elif not self.focus or pygame.KSCAN_F1 <= event.scancode <= pygame.KSCAN_F12:
            return False
        elif event.scancode in _LEAVING:
            self.focus = None
        else:
            self.focus.key(event)
        return True
