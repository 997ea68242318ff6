"""The rulebook: its contents, one page, and a search."""

from functools import partial

import pygame
from pygame import Event, Rect

from game.files.help.glossary import term
from game.files.help.rulebook import CONTENTS, Link, page, pages
from game.files.help.rulebook_search import SearchResult, search
from game.i18n import tr, tr_plural
from game.ui.forms.form import Scroll
from game.ui.forms.screen import FormScreen
from game.ui.forms.text_field import TextField
from game.ui.help.page_layout import lay_out_page
from game.ui.widgets.buttons import ENTER, ESCAPE, Button
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import (
    ACCENT,
    BACKGROUND,
    BODY,
    BORDER,
    DIM,
    HEADING,
    PANEL,
    RAISED,
    SMALL,
    STRONG,
    TEXT,
    mixed,
)
from game.ui.window import Window

_SIDE, _NOTCH = 248, 48
_NOTCHES = {pygame.KSCAN_UP: -1, pygame.KSCAN_DOWN: 1, pygame.KSCAN_PAGEUP: -10, pygame.KSCAN_PAGEDOWN: 10}


class HelpScreen(FormScreen):
    """The rulebook, over whatever screen opened it.

    `topic` is a term of the glossary to open at, and `found` holds the results of the search.
    """

    over = True

    def __init__(self, window: Window, topic: str = "") -> None:
        super().__init__(window)
        self.link = term(topic).link if topic else Link(CONTENTS)
        self.found: list[SearchResult] = []
        self._query = TextField("Search", changed=self._search, hint=tr("Type to search"))
        self._history: list[tuple[Link, Scroll, str]] = []
        self._scroll, self._list, self._arriving = Scroll(), Scroll(), True

    @property
    def _searching(self) -> bool:
        return bool(self._query.text.strip())

    def _search(self, query: str) -> None:
        self.found, self._list = search(query) if query.strip() else [], Scroll()

    def _set_query(self, query: str) -> None:
        self._query.show(query)
        self._search(query)
        self.form.focus = None

    def _follow(self, link: Link) -> None:
        self._history.append((self.link, self._scroll, self._query.text))
        self.link, self._scroll, self._arriving = link, Scroll(), True
        self._set_query("")

    def _back(self) -> None:
        self.link, self._scroll, query = self._history.pop()
        self._set_query(query)

    def may_close(self) -> bool:
        return self.window.screens[-2].may_close()

    def intercept(self, event: Event) -> bool:
        key = event.scancode if event.type == pygame.KEYDOWN else None
        if key in ESCAPE.scancodes and self._searching:
            self._set_query("")
        elif key in (*ESCAPE.scancodes, pygame.KSCAN_F1):
            self.window.pop()
        elif key in ENTER.scancodes and self.found:
            self._follow(self.found[0].link)
        elif key == pygame.KSCAN_BACKSPACE and self._history and not self.form.focus:
            self._back()
        elif key in _NOTCHES:
            (self._list if self._searching else self._scroll).first += _NOTCHES[key]
        else:
            if event.type == pygame.TEXTINPUT:
                self.form.focus = self._query
            return super().intercept(event)
        return True

    def draw_form(self, painter: Painter) -> None:
        frame = Rect(0, 0, 1088, painter.area.height - 32).move_to(center=painter.area.center)
        painter.box(frame, PANEL, BORDER, 8)
        side = Rect(frame.left + 8, frame.top + 8, _SIDE, frame.height - 16)
        painter.box(side, BACKGROUND, radius=6)
        side = side.inflate(-16, -16)
        self.form.field(painter, side.move_to(height=36), self._query)
        self._draw_contents(painter, Rect(side.left, side.top + 44, side.width, side.height - 92))
        foot = Rect(side.left, side.bottom - 40, side.width // 2 - 4, 40)
        Button("back", tr("Back"), self._back if self._history else None).draw(painter, foot)
        Button("close", tr("Close"), self.window.pop, ESCAPE, lit=True).draw(painter, foot.move_to(right=side.right))
        view = Rect(side.right + 40, frame.top + 16, frame.right - side.right - 52, frame.height - 32)
        if self._searching:
            self._draw_found(painter, view)
        else:
            self._draw_page(painter, view)

    def _draw_contents(self, painter: Painter, room: Rect) -> None:
        lines: list[tuple[str, Link]] = []
        for name, each in pages().items():
            lines.append((tr("Contents") if name == CONTENTS else each.title, Link(name)))
            if name == self.link.page:
                lines += [(head.text, Link(name, head.anchor)) for head in each.headings if head.level == 2]
        pitch = min(30, room.height // len(lines))
        for row, (text, link) in enumerate(lines):
            place = Rect(room.left, room.top + row * pitch, room.width, pitch - 2)
            here = link in (self.link, Link(self.link.page)) and not self._searching
            name = f"{'Section' if link.anchor else 'Page'}: {text}"
            if painter.spot(place, name, partial(self._follow, link)) or (here and not link.anchor):
                painter.box(place, mixed(BACKGROUND, ACCENT, 0.18) if here else RAISED)
            style, colour, indent = (BODY, DIM, 24) if link.anchor else (STRONG, TEXT, 8)
            painter.text(
                text, place.left + indent, place.centery, style, ACCENT if here else colour, width=place.width - 32
            )

    def _draw_page(self, painter: Painter, view: Rect) -> None:
        column = lay_out_page(page(self.link.page), view.width - 32, painter.scale)
        if self._arriving and self.link.anchor:
            self._scroll.first = (column.anchors[self.link.anchor].top - 8) // _NOTCH
        self._arriving = False
        # The page scrolls as a list whose rows are one notch of the wheel tall.
        list(self.form.rows(painter, view, self._scroll, column.height // _NOTCH + 1, _NOTCH))
        column.draw(
            painter, view.move_to(width=view.width - 32), self._scroll.first * _NOTCH, self.link.anchor, self._follow
        )

    def _draw_found(self, painter: Painter, view: Rect) -> None:
        query = self._query.text.strip()
        if self.found:
            heading = tr_plural(
                "{count} place in the rules for “{query}”",
                "{count} places in the rules for “{query}”",
                len(self.found),
                query=query,
            )
        else:
            heading = tr("Nothing in the rules for “{query}”", query=query)
            advice = tr("Try fewer words or the start of one, or look in the glossary.")
            painter.text(advice, view.left, view.top + 48, BODY, DIM)
        painter.text(heading, view.left, view.top + 16, HEADING)
        room = Rect(view.left, view.top + 40, view.width, view.height - 40)
        for index, place in self.form.rows(painter, room, self._list, len(self.found), 76):
            found = self.found[index]
            over = painter.spot(place, f"Found {index + 1}", partial(self._follow, found.link))
            painter.box(place, RAISED if over else mixed(PANEL, RAISED, 0.5), ACCENT if over else None)
            taken = painter.text(found.title, place.left + 12, place.top + 16, STRONG, ACCENT)
            painter.text(found.where, place.left + taken + 24, place.top + 17, SMALL, DIM)
            painter.paragraph(found.excerpt, Rect(place.left + 12, place.top + 28, place.width - 24, 40))
