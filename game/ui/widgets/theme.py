"""The colours and text styles of the interface, and the rendering and wrapping of text."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

import pygame

from game.files.errors import JOINERS
from game.ui.art.palettes import BRASS
from game.ui.graphics.pixels import Colour
from game.ui.graphics.surface_cache import interface_cache
from game.ui.graphics.typeface import Typeface

BACKGROUND: Colour = (15, 18, 23)
PANEL: Colour = (27, 32, 40)
RAISED: Colour = (41, 48, 59)
BORDER: Colour = (62, 71, 85)
TEXT: Colour = (238, 232, 218)
DIM: Colour = (164, 169, 176)
FAINT: Colour = (112, 120, 132)
ACCENT: Colour = BRASS
GOOD: Colour = (146, 208, 140)
BAD: Colour = (250, 122, 108)
_LEAST_TYPE = 0.84  # Type that is made smaller to fit stays above this share of its size.
# A number stays with its unit, and in a list a roll stays with its name.
_WORDS = re.compile(r"(?<=, )(?:[^\W\d]| ){1,12} \d\+\S*|\S*\d [mм]\b\S*|\S+")


class TextStyle(NamedTuple):
    size: int
    leading: int
    bold: bool = False


TINY = TextStyle(11, 16, bold=True)
SMALL = TextStyle(12, 16)
BODY = TextStyle(14, 20)
STRONG = TextStyle(14, 20, bold=True)
HEADING = TextStyle(17, 24, bold=True)
TITLE = TextStyle(28, 40, bold=True)
LOGO = TextStyle(64, 80, bold=True)


def scale_for(size: tuple[int, int], percent: int = 100) -> float:
    """The number of pixels to a layout unit in a window of this size, at which the layout always fits.

    A large window gives some of its extra room to the table.
    """
    fit = min(size[0] / 1280, size[1] / 720)
    usual = max(min(fit, 1.0), int(fit / 1.2 * 8) / 8)
    return max(min(usual * percent / 100, fit), 0.25)


def mixed(a: Colour, b: Colour, share: float) -> Colour:
    """The colour that is this share of the way from `a` to `b`."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


@cache
def _font(pixels: int, bold: bool) -> Typeface:
    return Typeface(pixels, bold)


def font(style: TextStyle, scale: float) -> Typeface:
    return _font(round(style.size * scale), style.bold)


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() or letter in JOINERS else " " for letter in text)


@interface_cache
def render_text(
    text: str, style: TextStyle, colour: Colour, scale: float, width: float | None = None
) -> pygame.Surface:
    """A picture of one line of text, `fitted` to the width."""
    face, shown = fitted(text, style, scale, width)
    return face.render(shown, colour)


@lru_cache(maxsize=2048)
def fitted(text: str, style: TextStyle, scale: float, width: float | None) -> tuple[Typeface, str]:
    """The type and the words for a line. If it is wider than `width` it is set a little smaller, or else cut short."""
    face, text = font(style, scale), _printable(text[:400])
    if width is None or face.size(text)[0] <= width * scale:
        return face, text
    # Type comes in whole pixels, so words that fit at one scale may be a little too wide at another.
    pixels = round(style.size * scale)
    for smaller in range(pixels - 1, int(_LEAST_TYPE * pixels), -1):
        if _font(smaller, style.bold).size(text)[0] <= width * scale:
            return _font(smaller, style.bold), text
    while text and face.size(text + "…")[0] > width * scale:
        text = text[:-1]
    return face, text.rstrip() + "…"


@lru_cache(maxsize=2048)
def wrapped(text: str, style: TextStyle, scale: float, width: float) -> tuple[str, ...]:
    """Breaks the text into lines that are no wider than so many layout units."""
    face, room = font(style, scale), width * scale
    return tuple(
        line for paragraph in text.splitlines() for line in face.wrap(_WORDS.findall(_printable(paragraph)), room)
    )


def paragraph_style(text: str, style: TextStyle, scale: float, room: tuple[int, int]) -> TextStyle:
    """The style itself, or a slightly smaller one if only that fits the whole text into a room of this size."""
    width, height = room
    for size in range(style.size, int(_LEAST_TYPE * style.size), -1):
        smaller = style._replace(size=size, leading=style.leading - 2 * (style.size - size))
        if len(wrapped(text, smaller, scale, width)) <= max(1, height // smaller.leading):
            return smaller
    return style
