"""Messages at the top of the window, whichever screen is up."""

import time
from functools import partial

import pygame
from pygame import Rect

from game.i18n import tr
from game.ui.widgets.buttons import Button
from game.ui.widgets.cards import TextRow
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BAD, PANEL

_WIDEST, _TALLEST = 512, 160
_TOP = 72  # Under the line of goals, which a scenario's messages are about.
_LETTERS_A_SECOND = 20
_EXPIRED = pygame.event.custom_type()


class Notices:
    """The news and warnings that are being shown.

    News fades, and lets clicks through. A warning stays until it is dismissed or withdrawn.
    """

    def __init__(self) -> None:
        self.warnings: dict[str, str] = {}
        self.news, self._until = "", 0.0
        self._dismissed: set[str] = set()

    def tell(self, text: str) -> None:
        """Shows news for as long as it takes to read."""
        seconds = 1.5 + min(len(text), 400) / _LETTERS_A_SECOND
        self.news, self._until = text, time.monotonic() + seconds
        pygame.time.set_timer(_EXPIRED, round(1000 * seconds) + 50, loops=1)

    def add(self, text: str) -> None:
        """Shows news under any that is still being read."""
        unread = self.news.splitlines()[-2:] if time.monotonic() < self._until else []
        self.tell("\n".join((*unread, text)))

    def warn(self, text: str, topic: str, again: bool = True) -> None:
        """Shows a warning in place of the last one on its topic.

        With `again` off, a topic that the player dismissed stays hidden until it is withdrawn.
        """
        if again or topic not in self._dismissed:
            self.warnings[topic], self.news = text, ""

    def withdraw(self, topic: str) -> None:
        self.warnings.pop(topic, None)
        self._dismissed.discard(topic)

    def clear(self) -> None:
        self.warnings, self.news, self._dismissed = {}, "", set()

    def _dismiss(self, topic: str) -> None:
        self.warnings.pop(topic, None)
        self._dismissed.add(topic)

    def draw(self, painter: Painter, middle: int) -> None:
        top = _TOP
        for topic, text in self.warnings.items():
            rect = _draw(painter, text, middle, top, warning=True)
            painter.spot(rect)
            place = Rect(rect.right - 96, rect.centery - 14, 84, 28)
            Button(f"Dismiss {topic}", tr("Dismiss"), partial(self._dismiss, topic)).draw(painter, place)
            top = rect.bottom + 8
        if self.news and time.monotonic() < self._until:
            _draw(painter, self.news, middle, top, warning=False)


def _draw(painter: Painter, text: str, middle: int, top: int, warning: bool) -> Rect:
    width, height = TextRow(text).size(painter.scale, _WIDEST)
    room = Rect(0, top + 12, width + 1, min(height, _TALLEST))
    rect = Rect(0, top, room.width + (128 if warning else 32), room.height + 24).move_to(centerx=middle)
    painter.box(rect, PANEL, BAD if warning else ACCENT, 8)
    painter.paragraph(text, room.move_to(left=rect.left + 16))
    return rect
