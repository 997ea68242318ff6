"""What the game asks of the system's display and keyboard."""

import os
from typing import NamedTuple

import pygame
from pygame import Rect

from game.ui.art.emblem import window_icon
from game.ui.widgets.painter import Pixel

_SMALLEST = (1280, 720)
_TITLE_BAR = 72  # Pixels, with the desktop's own bar.
_REPEAT_MS = (400, 35)
_HINTS = {
    # SDL would turn a request to terminate into a press of the close button, which asks a question.
    "SDL_NO_SIGNAL_HANDLERS": "1",
    # Windows would pass off a 1080p screen at 150% as 1280 by 720, and stretch the picture.
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
}


class NoDisplay(Exception):
    """There is nowhere to show a window."""


def open_os_window(size: Pixel | None, remembered: Pixel) -> pygame.Window:
    """Opens a window. With no size it takes the one `remembered`, as far as that fits, or else most of the desktop.

    Raises NoDisplay.
    """
    _find_display()
    pygame.display.set_allow_screensaver(True)
    across, down = pygame.display.get_desktop_sizes()[0]
    wanted = remembered if all(remembered) else (across * 5 // 6, down * 5 // 6)
    width, height = size or map(min, map(max, wanted, _SMALLEST), (across, down - _TITLE_BAR))
    frame = pygame.Window("Steadfast", (width, height), resizable=True)
    frame.minimum_size = min(_SMALLEST[0], width), min(_SMALLEST[1], height)
    frame.set_icon(window_icon())
    return frame


def _find_display() -> None:
    for name, value in _HINTS.items():
        os.environ.setdefault(name, value)
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplay from error
    # With no display, SDL falls back on a driver that shows nothing.
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy", "evdev") and os.environ.get("SDL_VIDEODRIVER") != driver:
        raise NoDisplay


def pointer_in(frame: pygame.Window) -> Pixel:
    """Where the pointer is in the window, even if the window has been sent no motion."""
    (x, y), (left, top) = pygame.mouse.get_pos(desktop=True), frame.position
    return x - left, y - top


class TextInputState(NamedTuple):
    """Whether a screen takes text, and the pixels of the field that has the caret, if one has."""

    possible: bool = False
    field: Rect | None = None

    def begin(self) -> None:
        # An input method, as for Chinese, swallows the letter keys for as long as text is wanted.
        if self.possible:
            pygame.key.start_text_input()
        else:
            pygame.key.stop_text_input()
        if self.field:
            pygame.key.set_text_input_rect(self.field)
        # Keys repeat only while typing: elsewhere a held key would answer one prompt after another.
        pygame.key.set_repeat(*_REPEAT_MS if self.field else (0, 0))
