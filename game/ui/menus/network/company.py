"""The other people at a battle: who is connected, and the chat."""

from typing import NamedTuple

import pygame
from pygame import Event, Rect

from game.i18n import tr, tr_plural
from game.net import limits
from game.net.messages import ChatLine
from game.text.lists import join_with_commas
from game.ui.forms.form import Form, Scroll
from game.ui.forms.text_field import TextField
from game.ui.graphics.pixels import Colour
from game.ui.menus.network.visit import Visit
from game.ui.widgets.buttons import ENTER, Button
from game.ui.widgets.painter import Painter
from game.ui.widgets.side_marks import side_mark
from game.ui.widgets.theme import BAD, BODY, DIM, FAINT, GOOD, SMALL, STRONG, TEXT, wrapped

_INDENT = 20
_SCROLL_BAR = 16
_MOST_WATCHERS_NAMED = 12


def presence_of(visit: Visit, side: int) -> tuple[str, Colour]:
    """A word for whether the side's player is there, and its colour."""
    client = visit.client
    if side == client.side:
        return tr("you"), DIM
    if not client.connected:
        return "", DIM
    return (tr("connected"), GOOD) if client.presence.connected[side] else (tr("not connected"), BAD)


def draw_watchers(painter: Painter, visit: Visit, x: int, y: int) -> int:
    """Draws how many are watching, with their names as its tip. Returns its width."""
    if not (watchers := visit.client.presence.watchers):
        return 0
    width = painter.text(tr_plural("{count} watcher", "{count} watchers", len(watchers)), x, y, SMALL, DIM)
    names = join_with_commas(name or tr("A watcher") for name in watchers[:_MOST_WATCHERS_NAMED])
    painter.spot(Rect(x, y - 10, width, 20), tip=names)
    return width


def draw_presence(painter: Painter, visit: Visit, x: int, y: int) -> int:
    """Draws both players and the watchers along a line, and returns where that ends."""
    for side in (0, 1):
        side_mark(painter, side, x + 7, y)
        x += 20 + painter.text(visit.name_of(side), x + 20, y, STRONG, width=160)
        word, colour = presence_of(visit, side)
        x += 22 + painter.text(word, x + 6, y + 1, SMALL, colour)
    return x + draw_watchers(painter, visit, x, y + 1)


def line_text(visit: Visit, line: ChatLine) -> str:
    """A watcher is always called one, so that none can pass for a player."""
    if line.side is not None:
        name = line.name or visit.name_of(line.side)
    else:
        name = tr("{name} (watching)", name=line.name) if line.name else tr("A watcher")
    return tr("{name}: {text}", name=name, text=line.text)


class _Row(NamedTuple):
    text: str
    line: ChatLine
    first: bool


class ChatBox:
    """What has been said, over the `field` in which to say more. It is part of the `form`."""

    def __init__(self, visit: Visit, form: Form) -> None:
        self._visit, self._form, self._scroll = visit, form, Scroll()
        self.field = TextField("chat line", hint=tr("Say something"), longest=limits.CHAT_LENGTH)
        self._last: ChatLine | None = None

    def take(self, event: Event) -> bool:
        """Enter sends the line, and keeps the caret in the field. Returns whether it took the event."""
        sends = event.type == pygame.KEYDOWN and event.scancode in ENTER.scancodes and self._form.focus is self.field
        if sends:
            self._send()
        return sends

    def _send(self) -> None:
        if self.field.text.strip():
            self._visit.client.say(self.field.text)
        self.field.show("")

    def draw(self, painter: Painter, room: Rect) -> None:
        send = Button("send", tr("Send"), self._send if self.field.text.strip() else None)
        width = send.width(painter)
        self._form.field(painter, Rect(room.left, room.bottom - 32, room.width - width - 8, 32), self.field)
        send.draw(painter, Rect(room.right - width, room.bottom - 32, width, 32))
        self._draw_lines(painter, room.move_to(height=room.height - 36))

    def _draw_lines(self, painter: Painter, room: Rect) -> None:
        chat, width = self._visit.client.chat, room.width - _INDENT - _SCROLL_BAR
        if not chat:
            painter.text(tr("Nothing has been said yet."), room.left, room.top + 8, BODY, FAINT, width=room.width)
            return
        rows = [
            _Row(text, line, not number)
            for line in chat
            for number, text in enumerate(wrapped(line_text(self._visit, line), BODY, painter.scale, width))
        ]
        if chat[-1] != self._last:
            self._last, self._scroll.first = chat[-1], len(rows)
        for index, place in self._form.rows(painter, room, self._scroll, len(rows), BODY.leading):
            text, line, first = rows[index]
            if first and line.side is not None:
                side_mark(painter, line.side, place.left + 7, place.centery)
            colour = DIM if line.side is None else TEXT
            painter.text(text, place.left + _INDENT, place.centery, BODY, colour, width=width)
