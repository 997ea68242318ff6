"""Draws the interface, and notes what can be clicked as it does."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
import pygame
from pygame import Rect, Surface

from game.ui.graphics.pixels import Colour
from game.ui.graphics.surface_cache import SurfaceCache, interface_cache
from game.ui.widgets.theme import BODY, TEXT, TextStyle, paragraph_style, render_text, wrapped

Pixel: TypeAlias = tuple[int, int]
Action: TypeAlias = Callable[[], object]
Align: TypeAlias = Literal["left", "centre", "right"]

_BAND = 96  # Pixels.


@dataclass(frozen=True, slots=True)
class Hotspot:
    """A part of the window, in pixels, that takes the pointer. `keys` are the scancodes that also press it.

    Code finds it by `id`, which is the same in every language. `label` is what it says, if it is a button, and
    `topic` is the term of the glossary that F1 looks up there.
    """

    rect: Rect
    id: str = ""
    action: Action | None = None
    tip: str = ""
    keys: tuple[int, ...] = ()
    topic: str = ""
    label: str = ""


class Painter:
    """Draws one frame on a surface. Places are in layout units, and `scale` is the number of pixels to one."""

    def __init__(self, surface: Surface, scale: float, pointer: Pixel = (-1, -1)) -> None:
        self.surface, self.scale, self.pointer = surface, scale, pointer
        self.area = Rect(0, 0, round(surface.width / scale), round(surface.height / scale))
        self.hotspots: list[Hotspot] = []

    def pixels(self, rect: Rect) -> Rect:
        scale = self.scale
        left, top = round(rect.left * scale), round(rect.top * scale)
        return Rect(left, top, round(rect.right * scale) - left, round(rect.bottom * scale) - top)

    def spot(
        self,
        rect: Rect,
        id: str = "",
        action: Action | None = None,
        tip: str = "",
        keys: tuple[int, ...] = (),
        topic: str = "",
        label: str = "",
    ) -> bool:
        """Adds a hotspot, which hides any earlier ones under it. Returns whether the pointer is on it."""
        self.hotspots.append(Hotspot(self.pixels(rect), id, action, tip, keys, topic, label))
        return self.hotspots[-1].rect.collidepoint(self.pointer)

    def hotspot_at(self, pixel: Pixel) -> Hotspot | None:
        return next((spot for spot in reversed(self.hotspots) if spot.rect.collidepoint(pixel)), None)

    def fill(self, rect: Rect, colour: Colour) -> None:
        self.surface.fill(colour, self.pixels(rect))

    def box(self, rect: Rect, fill: Colour, border: Colour | None = None, radius: int = 4) -> None:
        """Draws a rounded rectangle. A tall one repeats a band of a short one, so that no large picture is kept."""
        area, radius, line = self.pixels(rect), round(radius * self.scale), max(1, int(self.scale))
        edge = _corner_size(radius, line)
        picture = rounded_rect((area.width, min(area.height, _BAND + 2 * edge)), fill, border, radius, line)
        if area.height <= picture.height:
            self.surface.blit(picture, area)
            return
        foot = area.bottom - edge
        self.surface.blit(picture, area, (0, 0, area.width, edge))
        for top in range(area.top + edge, foot, _BAND):
            self.surface.blit(picture, (area.left, top), (0, edge, area.width, min(_BAND, foot - top)))
        self.surface.blit(picture, (area.left, foot), (0, edge + _BAND, area.width, edge))

    def dim_background(self) -> None:
        """Darkens everything that has been drawn so far, and puts it out of reach of the pointer."""
        self.surface.blit(_veil(self.surface.size))
        self.cover_hotspots()

    def cover_hotspots(self) -> None:
        """Puts everything that has been drawn so far out of reach of the pointer and the keys."""
        self.hotspots = [Hotspot(self.surface.get_rect())]

    def image(self, picture: Surface, x: float, y: float) -> None:
        """Draws a picture centred on the place."""
        self.surface.blit(picture, (x * self.scale - picture.width // 2, y * self.scale - picture.height // 2))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        style: TextStyle = BODY,
        colour: Colour = TEXT,
        align: Align = "left",
        width: float | None = None,
    ) -> int:
        """Draws one line whose middle is at `y`, cut short if it is wider than `width`. Returns its width."""
        picture = render_text(text, style, colour, self.scale, width)
        shift = 0 if align == "left" else picture.width if align == "right" else picture.width // 2
        self.surface.blit(picture, (round(x * self.scale) - shift, round(y * self.scale - picture.height / 2)))
        return round(picture.width / self.scale)

    def width(self, text: str, style: TextStyle = BODY) -> int:
        return round(render_text(text, style, TEXT, self.scale).width / self.scale)

    def paragraph(self, text: str, room: Rect, style: TextStyle = BODY, colour: Colour = TEXT) -> int:
        """Draws as many lines of the text as fit in the room. Returns their height."""
        style = paragraph_style(text, style, self.scale, room.size)
        lines = list(wrapped(text, style, self.scale, room.width))
        most = max(1, room.height // style.leading)
        if len(lines) > most:
            lines[most - 1 :] = [lines[most - 1] + " …"]
        for row, line in enumerate(lines):
            self.text(line, room.left, room.top + (row + 0.5) * style.leading, style, colour, width=room.width)
        return len(lines) * style.leading


@interface_cache
def rounded_rect(size: Pixel, fill: Colour, border: Colour | None, radius: int, line: int = 1) -> Surface:
    """A picture of a rounded rectangle, made by repeating the middle row and column of a small one."""
    width, height = max(size[0], 1), max(size[1], 1)
    least = 2 * _corner_size(radius, line) + 1
    small = _rounded((min(width, least), min(height, least)), fill, border, radius, line)
    pixels = pygame.surfarray.array2d(small).T
    for axis, length in enumerate((height, width)):
        repeats = np.ones(pixels.shape[axis], int)
        repeats[len(repeats) // 2] += length - len(repeats)
        pixels = pixels.repeat(repeats, axis)
    picture = Surface((width, height), pygame.SRCALPHA)
    pygame.surfarray.blit_array(picture, pixels.T)
    return picture


def _corner_size(radius: int, line: int) -> int:
    return max(radius, line) + 2


def _rounded(size: Pixel, fill: Colour, border: Colour | None, radius: int, line: int) -> Surface:
    """Draws a rounded rectangle at twice the size and shrinks it, for smooth corners."""
    large = Surface((2 * size[0], 2 * size[1]), pygame.SRCALPHA)
    large.fill((*(border or fill), 0))
    pygame.draw.rect(large, border or fill, large.get_rect(), border_radius=2 * radius)
    pygame.draw.rect(large, fill, large.get_rect().inflate(-4 * line, -4 * line), border_radius=2 * (radius - line))
    return pygame.transform.smoothscale_by(large, 0.5)


@SurfaceCache(pictures=1)
def _veil(size: Pixel) -> Surface:
    veil = Surface(size, pygame.SRCALPHA)
    veil.fill((10, 12, 16, 176))
    return veil
