"""Smooth-edged vector drawing in metres, by way of SVG."""

import io
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes.areas import polygons_in
from game.ui.graphics.pixels import Colour, hex_of

Line = Iterable[Sequence[float]]


def rasterise(body: str, size: tuple[int, int]) -> pygame.Surface:
    """Draws SVG elements whose units are pixels."""
    document = f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">{body}</svg>'
    return pygame.image.load_sized_svg(io.BytesIO(document.encode()), size)


def rings_of(shape: BaseGeometry) -> list[list[list[float]]]:
    """Closed rings, each with the inside of the shape on its right as the table is drawn."""
    parts = polygons_in(shapely.orient_polygons(shape))
    return [shapely.get_coordinates(ring).tolist() for part in parts for ring in (part.exterior, *part.interiors)]


def _path(lines: Iterable[Line], ending: str = "") -> str:
    flat = [tuple(chain.from_iterable(line)) for line in lines]
    # One format for all the numbers is much quicker than one for each.
    return "".join("M" + "%.2f " * len(numbers) + ending for numbers in flat) % tuple(chain.from_iterable(flat))


def _dashes(line: Line, dash: float) -> list[list[list[float]]]:
    """Cuts a line into dashes, with gaps half as long. SDL's own dashes sometimes draw a bar across the picture."""
    points = np.array(list(line))
    along = np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())
    starts = np.arange(0, along[-1] - dash / 20, 1.5 * dash)
    ends = np.minimum(starts + dash, along[-1])
    stops = np.unique(np.concatenate((along, starts, ends)))
    places = np.column_stack([np.interp(stops, along, axis) for axis in points.T]).tolist()
    return [places[first : last + 1] for first, last in stops.searchsorted(np.column_stack((starts, ends))).tolist()]


def _swapped(colour: Colour) -> str:
    """The colour with red and blue changed over, which `VectorDrawing.render` changes back."""
    return hex_of((colour[2], colour[1], colour[0]))


class VectorDrawing:
    """Shapes that are collected and then rendered. Each call adds one path, since the cost is mostly for each path."""

    def __init__(self) -> None:
        self._elements: list[str] = []

    def __bool__(self) -> bool:
        return bool(self._elements)

    def fill(self, outlines: Iterable[Line], colour: Colour, opacity: float = 1.0) -> None:
        self._add(_path(outlines, "Z"), f'fill="{_swapped(colour)}" opacity="{opacity}"')

    def shape(self, shape: BaseGeometry, colour: Colour, opacity: float = 1.0) -> None:
        self.fill(rings_of(shape), colour, opacity)

    def discs(self, discs: Iterable[Sequence[float]], colour: Colour, opacity: float = 1.0) -> None:
        """Adds discs, each given as x, y and a radius."""
        path = "".join(
            f"M{x - r:.2f},{y:.2f}a{r:.2f},{r:.2f} 0 0 1 {2 * r:.2f},0a{r:.2f},{r:.2f} 0 0 1 {-2 * r:.2f},0Z"
            for x, y, r in discs
        )
        self._add(path, f'fill="{_swapped(colour)}" opacity="{opacity}"')

    def stroke(
        self, lines: Iterable[Line], colour: Colour, width: float, opacity: float = 1.0, dash: float = 0
    ) -> None:
        style = f'fill="none" stroke="{_swapped(colour)}" stroke-width="{width:.2f}" stroke-linejoin="bevel"'
        if dash:
            lines = [piece for line in lines for piece in _dashes(line, dash)]
        self._add(_path(lines), f'{style} opacity="{opacity}"')

    def _add(self, path: str, style: str) -> None:
        if path:
            self._elements.append(f'<path d="{path}" {style}/>')

    def render(self, window: pygame.Rect, scale: float) -> pygame.Surface:
        """Draws the part that falls in a window of pixels, at so many pixels to the metre."""
        placing = f"translate({-window.left},{-window.top}) scale({scale:.6f})"
        picture = rasterise(f'<g transform="{placing}">{"".join(self._elements)}</g>', window.size)
        # SVG gives RGBA. Read as BGRA, it is in the order of other surfaces, so it blits several times faster.
        return pygame.image.frombuffer(np.asarray(picture.get_buffer()).data, picture.size, "BGRA")
