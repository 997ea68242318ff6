"""A body seen from the front, which shows a model's injuries and takes the click that aims a shot."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame.typing import ColorLike

from game.ui.graphics.pixels import alpha_of, hex_of
from game.ui.graphics.surface_cache import interface_cache
from game.ui.graphics.svg_assets import markup, picture_of, svg_assets

PARTS = ("head", "body", "left-arm", "right-arm", "left-leg", "right-leg")
_PLAIN = "#69727f"
# In the drawing's units, of which it is 100 across.
_SIZE = 100
_NEAR_ENOUGH = 12


def body_diagram(pixels: int, colours: Mapping[str, ColorLike]) -> pygame.Surface:
    """A square picture of the body, whose left is on the viewer's right. A part with no colour is plain."""
    fills = (hex_of(_rgb(colours[part])) if part in colours else _PLAIN for part in PARTS)
    return _figure(max(1, pixels), tuple(fills))


def part_at(pixels: int, position: Sequence[float]) -> str | None:
    """The part at or near a position, which is measured from the figure's top left corner."""
    if not all(0 <= along < pixels for along in position):
        return None
    point = np.array(position) * _SIZE / pixels
    gap, part = min((float(np.hypot(*(cells - point).T).min()), part) for part, cells in _cells().items())
    return part if gap <= _NEAR_ENOUGH else None


def part_centre(pixels: int, part: str) -> tuple[float, float]:
    """The middle of a part, measured from the figure's top left corner."""
    x, y = _cells()[part].mean(axis=0) * pixels / _SIZE
    return float(x), float(y)


def _rgb(colour: ColorLike) -> tuple[int, int, int]:
    parsed = pygame.Color(colour)
    return parsed.r, parsed.g, parsed.b


@cache
def _sources() -> dict[str, str]:
    """The SVG of each part, in the order in which they are drawn."""
    return {group.attrib["id"]: markup(group) for group in svg_assets("interface")["body"].root}


@interface_cache
def _figure(pixels: int, fills: tuple[str, ...]) -> pygame.Surface:
    svg = "".join(source.replace(_PLAIN, fills[PARTS.index(part)]) for part, source in _sources().items())
    return picture_of(svg, (pixels, pixels), pixels / _SIZE)


@cache
def _cells() -> dict[str, NDArray[np.floating]]:
    """The points that each part covers, taken from the drawing so that the two cannot drift apart."""
    owner = np.full((_SIZE, _SIZE), -1)
    for index, source in enumerate(_sources().values()):
        owner[alpha_of(picture_of(source, (_SIZE, _SIZE), 1)).T > 0.5] = index
    return {part: np.argwhere(owner == index) + 0.5 for index, part in enumerate(_sources())}
