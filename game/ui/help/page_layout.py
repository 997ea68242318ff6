"""Lays a page of the rulebook out in a column, and draws the part of it that is in view."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.files.help.rulebook import (
    Heading,
    Link,
    MarkdownImage,
    MarkdownTable,
    Paragraph,
    RichText,
    RulebookPage,
    Span,
    plain_text,
)
from game.ui.graphics.pixels import Colour
from game.ui.graphics.surface_cache import SurfaceCache
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BORDER, DIM, PANEL, RAISED, SMALL, TEXT, TITLE, TextStyle, font, mixed

_PROSE = TextStyle(15, 24)
_CELL = TextStyle(14, 20)
_HEADINGS = {1: TITLE, 2: TextStyle(21, 32, bold=True), 3: TextStyle(17, 28, bold=True)}
_PADDING = 12


class TextRun(NamedTuple):
    """Words in one style on one line."""

    text: str
    x: float
    y: int
    width: float
    style: TextStyle
    colour: Colour
    link: Link | None


class PageLayout:
    """A page, set in a column. Places are from its top left corner, and `anchors` says where each heading stands."""

    def __init__(self, page: RulebookPage, width: int, scale: float) -> None:
        self._width, self._scale, self.height = width, scale, 0
        self.anchors: dict[str, Rect] = {}
        self._runs: list[TextRun] = []
        self._bands: list[tuple[Rect, Colour]] = []
        self._pictures: list[tuple[Rect, Path]] = []
        for block in page.blocks:
            match block:
                case Heading():
                    self._heading(block)
                case Paragraph():
                    self._paragraph(block)
                case MarkdownTable():
                    self._table(block)
                case MarkdownImage():
                    self._picture(block)

    def _measure(self, text: str, style: TextStyle) -> float:
        return font(style, self._scale).size(text)[0] / self._scale

    def _flow(self, text: RichText, left: int, width: int, style: TextStyle, colour: Colour = TEXT) -> int:
        """Sets the text at the column's foot, and returns its height."""
        x, y = float(left), self.height
        for span in text:
            face, line = style._replace(bold=style.bold or span.bold), ""
            ink = ACCENT if span.link else colour
            # A number stays with its unit.
            for word in re.findall(r"\d+ m\b\S*\s*|\S+\s*|\s+", span.text):
                spills = x + self._measure(line + word.rstrip(), face) > left + width
                if spills and (line or x > left) and word[0] not in " .,:;)":
                    self._runs.append(TextRun(line, x, y, self._measure(line.rstrip(), face), face, ink, span.link))
                    x, y, line = left, y + style.leading, ""
                line += word
            self._runs.append(TextRun(line, x, y, self._measure(line, face), face, ink, span.link))
            x += self._runs[-1].width
        return y + style.leading - self.height

    def _heading(self, heading: Heading) -> None:
        if self.height:
            self.height += 16
        height = self._flow((Span(heading.text),), 0, self._width, _HEADINGS[min(heading.level, 3)])
        self.anchors.setdefault(heading.anchor, Rect(0, self.height, self._width, height))
        if heading.level == 2:
            self._bands.append((Rect(0, self.height + height + 2, self._width, 1), BORDER))
        self.height += height + (4 if heading.level > 2 else 12)

    def _paragraph(self, paragraph: Paragraph) -> None:
        indent = 24 if paragraph.bullet else 0
        if paragraph.bullet:
            self._flow((Span("•"),), 8, indent, _PROSE, ACCENT)
        self.height += self._flow(paragraph.text, indent, self._width - indent, _PROSE) + (6 if indent else 12)

    def _table(self, table: MarkdownTable) -> None:
        bold = _CELL._replace(bold=True)
        wanted = [
            max(self._measure(plain_text(cell), bold) for cell in cells) + 2 * _PADDING + 2
            for cells in zip(*table.rows, strict=True)
        ]
        # Narrow columns get all that they want, and the wide ones share the rest.
        widths, room = [0] * len(wanted), self._width
        for done, index in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
            widths[index] = int(min(wanted[index], room / (len(wanted) - done)))
            room -= widths[index]
        widths = [width + room * width // sum(widths) for width in widths]
        for number, row in enumerate(table.rows):
            self.height += 6
            height = max(
                self._flow(cell, left + _PADDING, width - 2 * _PADDING, _CELL if number else bold)
                for cell, left, width in zip(row, accumulate(widths, initial=0), widths, strict=False)
            )
            colour = mixed(PANEL, RAISED, 0.3 if number % 2 else 0.7) if number else mixed(RAISED, BORDER, 0.5)
            self._bands.append((Rect(0, self.height - 6, self._width, height + 12), colour))
            self.height += height + 6
        self.height += 16

    def _picture(self, picture: MarkdownImage) -> None:
        place = _picture(picture.path, 1.0).get_rect(midtop=(self._width // 2, self.height + 4))
        self._pictures.append((place, picture.path))
        self.height = place.bottom + 4
        self.height += self._flow((Span(picture.caption),), place.left, place.width, SMALL, DIM) + 16

    def draw(self, painter: Painter, view: Rect, offset: int, marked: str, follow: Callable[[Link], object]) -> None:
        """Draws what is in view.

        `offset` is how far down the column that begins, and `marked` is an anchor to light.
        """
        left, top = view.left, view.top - offset
        painter.surface.set_clip(painter.pixels(view.inflate(24, 0)))
        for rect, colour in self._bands:
            if shown := rect.move(left, top).clip(view):
                painter.fill(shown, colour)
        if marked:
            painter.box(self.anchors[marked].move(left, top).inflate(24, 0), mixed(PANEL, ACCENT, 0.22))
        for rect, path in self._pictures:
            painter.image(_picture(path, painter.scale), *rect.move(left, top).center)
        for run in self._runs:
            place, colour = Rect(left + run.x, top + run.y, run.width, run.style.leading), run.colour
            if not place.colliderect(view):
                continue
            if run.link:
                over = painter.spot(place.clip(view), f"Link: {run.text.strip()}", partial(follow, run.link))
                colour = TEXT if over else colour
                painter.fill(Rect(place.left, place.centery + 9, place.width, 1).clip(view), mixed(PANEL, colour, 0.5))
            painter.text(run.text, left + run.x, place.centery, run.style, colour)
        painter.surface.set_clip(None)


@lru_cache(maxsize=8)
def lay_out_page(page: RulebookPage, width: int, scale: float) -> PageLayout:
    return PageLayout(page, width, scale)


@SurfaceCache(pictures=12)
def _picture(path: Path, scale: float) -> Surface:
    return pygame.transform.smoothscale_by(pygame.image.load(path).convert(32), scale)
