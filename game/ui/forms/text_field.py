"""A line of text that can be edited."""

import unicodedata
from collections.abc import Callable
from contextlib import suppress

import pygame
from pygame import Event, Rect

from game.ui.widgets.painter import Painter, Pixel
from game.ui.widgets.theme import ACCENT, BACKGROUND, BODY, BORDER, DIM, FAINT, TEXT, font, mixed

_MARGIN = 10
_DOUBLE_CLICK_MS = 350
_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI
_SHORTCUTS = {pygame.KSCAN_A: "a", pygame.KSCAN_C: "c", pygame.KSCAN_V: "v", pygame.KSCAN_X: "x"}


def is_command(event: Event) -> bool:
    """Whether a key was pressed with Ctrl or Command. Some layouts type letters with Ctrl and Alt together."""
    return bool(event.mod & _COMMAND) and not event.mod & (pygame.KMOD_ALT | pygame.KMOD_MODE)


class TextField:
    """An editable line. `name` is its id, and `changed` is called with the text after each edit.

    The selection runs from `anchor` to `caret`.
    """

    def __init__(
        self,
        name: str,
        text: str = "",
        changed: Callable[[str], object] = str,
        hint: str = "",
        longest: int = 40,
        digits: bool = False,
    ) -> None:
        self.name, self.text, self.hint, self._changed = name, text, hint, changed
        self._longest, self._digits = longest, digits
        self.caret = self.anchor = len(text)
        self.rect = Rect(0, 0, 0, 0)
        self._scale, self._shift = 1.0, 0
        self._last_click: tuple[int, Pixel] = (0, (-1, -1))

    def show(self, text: str) -> None:
        """Replaces the text without calling `changed`."""
        self.text, self.caret, self.anchor = text, len(text), len(text)

    @property
    def _span(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    def insert(self, typed: str) -> None:
        """Types this in place of the selection, leaving out whatever the field does not allow."""
        start, end = self._span
        letters = (" " if letter.isspace() else letter for letter in unicodedata.normalize("NFC", typed))
        kept = "".join(filter("0123456789".__contains__ if self._digits else str.isprintable, letters))
        kept = kept[: max(0, self._longest - len(self.text) + end - start)]
        if typed and not kept:
            return
        self.text = self.text[:start] + kept + self.text[end:]
        self.caret = self.anchor = start + len(kept)
        self._changed(self.text)

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def press(self, pixel: Pixel) -> None:
        now, (then, where) = pygame.time.get_ticks(), self._last_click
        self._last_click = now, pixel
        self.drag(pixel)
        self.anchor = self.caret
        if where == pixel and now - then < _DOUBLE_CLICK_MS:
            self.select_all()

    def drag(self, pixel: Pixel) -> None:
        x = pixel[0] - self.rect.left - _MARGIN * self._scale + self._shift
        self.caret = min(range(len(self.text) + 1), key=lambda index: abs(self._x(index) - x))

    def key(self, event: Event) -> None:
        command = is_command(event)
        # As in other programs, these go by the letter on the key, and by its place where that is not a Latin one.
        letter = chr(event.key) if pygame.K_a <= event.key <= pygame.K_z else _SHORTCUTS.get(event.scancode)
        if command and letter:
            # Windows refuses the clipboard while another program has it open.
            with suppress(pygame.error):
                self._shortcut(letter)
        elif event.scancode in (pygame.KSCAN_BACKSPACE, pygame.KSCAN_DELETE):
            if self.caret == self.anchor:
                self.caret = self._beside(event.scancode == pygame.KSCAN_DELETE, command)
            self.insert("")
        elif event.scancode in (pygame.KSCAN_LEFT, pygame.KSCAN_RIGHT):
            right = event.scancode == pygame.KSCAN_RIGHT
            collapses = self.caret != self.anchor and not event.mod & pygame.KMOD_SHIFT
            self._go(self._span[right] if collapses else self._beside(right, command), event.mod)
        elif event.scancode in (pygame.KSCAN_HOME, pygame.KSCAN_END):
            self._go(len(self.text) if event.scancode == pygame.KSCAN_END else 0, event.mod)

    def _go(self, index: int, mod: int) -> None:
        self.caret = index
        if not mod & pygame.KMOD_SHIFT:
            self.anchor = index

    def _beside(self, right: bool, by_word: bool) -> int:
        """The place one letter or one word to the left or right of the caret."""
        text, caret = self.text, self.caret
        if not by_word:
            return min(caret + 1, len(text)) if right else max(caret - 1, 0)
        if right:
            return len(text) - len(text[caret:].partition(" ")[2].lstrip())
        return text[:caret].rstrip().rfind(" ") + 1

    def _shortcut(self, letter: str) -> None:
        start, end = self._span
        if letter == "a":
            self.select_all()
        elif letter == "v" and (pasted := pygame.scrap.get_text().strip()):
            self.insert(pasted)
        elif letter in "cx" and start < end:
            pygame.scrap.put_text(self.text[start:end])
            if letter == "x":
                self.insert("")

    def _x(self, index: int) -> int:
        return font(BODY, self._scale).size(self.text[:index].replace("\0", " "))[0]

    def draw(self, painter: Painter, rect: Rect, focused: bool, tip: str = "") -> None:
        self.rect, self._scale = painter.pixels(rect), painter.scale
        over = painter.spot(rect, self.name, tip="" if focused else tip)
        painter.box(rect, BACKGROUND, ACCENT if focused else DIM if over else BORDER)
        room = rect.inflate(-2 * _MARGIN, -12)
        if not self.text:
            painter.text(self.hint, room.left + (3 if focused else 0), room.centery, BODY, FAINT, width=room.width)
        if not focused:
            self._shift = 0
            painter.text(self.text, room.left, room.centery, width=room.width)
            return
        inside, caret = painter.pixels(room), self._x(self.caret)
        spare = self._x(len(self.text)) - inside.width
        self._shift = max(0, caret - inside.width, min(self._shift, caret, spare))
        left, (start, end) = inside.left - self._shift, map(self._x, self._span)
        painter.surface.set_clip(inside.inflate(4 * painter.scale, 8 * painter.scale))
        painter.surface.fill(
            mixed(BACKGROUND, ACCENT, 0.4), Rect(left + start, inside.top, end - start, inside.height).clip(inside)
        )
        painter.text(self.text, left / painter.scale, room.centery, BODY, TEXT)
        painter.surface.fill(ACCENT, (left + caret, inside.top, max(1, round(1.4 * painter.scale)), inside.height))
        painter.surface.set_clip(None)
