"""Layers: things on the table that are drawn as pictures, so that they can be kept from one frame to the next."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import TypeAlias

from pygame import Rect, Surface

from game.geometry.shapes.points import Box, Point
from game.ui.table.camera import Camera
from game.ui.widgets.painter import Pixel

# Pictures, each with its place, in pixels from the table's corner.
Pictures: TypeAlias = list[tuple[Surface, int, int]]


class TableLayer(ABC):
    """A thing that never changes, and shows no more than `fringe` layout units outside `box` at any zoom.

    `rough` says that the pictures it last gave were stand-ins.
    """

    rough = False

    def __init__(self, camera: Camera, box: Box, fringe: float) -> None:
        self._camera, self._box, self._fringe = camera, box, fringe
        self._zoom_and_scale: Point | None = None

    def bounds(self) -> Rect:
        """The room that the layer may cover, in pixels from the table's corner."""
        zoom, scale = self._camera.zoom, self._camera.scale
        if (zoom, scale) != self._zoom_and_scale:
            left, top, right, bottom = (edge * zoom for edge in self._box)
            room = 2 * round(self._fringe * scale + 3)
            self._zoom_and_scale, self._bounds = (
                (zoom, scale),
                Rect(left, top, right - left, bottom - top).inflate(room, room),
            )
            self._forget()
        return self._bounds

    @abstractmethod
    def _forget(self) -> None:
        """Drops its pictures, because its size has changed."""

    @abstractmethod
    def pictures(self, part: Rect) -> Pictures:
        """The layer's pictures, or at least those that show in this part of its bounds."""

    def quick_pictures(self, part: Rect) -> Pictures:
        """The layer's pictures for a zoom that may be gone by the next frame, so they need not be kept."""
        return self.pictures(part)


class PictureLayer(TableLayer):
    """A few pictures, painted together once for each zoom. They are painted again if `hurried` returns true."""

    def __init__(
        self,
        camera: Camera,
        box: Box,
        fringe: float,
        paint: Callable[[Rect], Pictures],
        hurried: Callable[[], bool] = bool,
    ) -> None:
        super().__init__(camera, box, fringe)
        self._paint, self._hurried = paint, hurried
        self._forget()

    def _forget(self) -> None:
        self._pictures: Pictures = []
        self._trimmed = False

    def pictures(self, part: Rect) -> Pictures:
        if self.rough or not self._pictures:
            self._pictures, self.rough = self._paint(self._bounds), self._hurried()
        elif not self._trimmed:
            self._pictures, self._trimmed = _trimmed(self._pictures), True
        return self._pictures


def _trimmed(pictures: Pictures) -> Pictures:
    """Cuts off the pictures' clear margins, which are more than half of a model's."""
    parts = {picture: picture.get_bounding_rect() for picture in {picture for picture, _, _ in pictures}}
    return [(each.subsurface(parts[each]), x + parts[each].x, y + parts[each].y) for each, x, y in pictures]


def centred(picture: Surface, point: Point, zoom: float) -> tuple[Surface, int, int]:
    return picture, round(point[0] * zoom - picture.width / 2), round(point[1] * zoom - picture.height / 2)


def draw_layers(
    surface: Surface, origin: Pixel, layers: Iterable[TableLayer], part: Rect, zooming: bool = False
) -> bool:
    """Draws the layers that show in a part of the table, whose corner is at `origin`. Returns whether any was rough."""
    (left, top), shown = origin, [layer for layer in layers if part.colliderect(layer.bounds())]
    pictures = [each for layer in shown for each in (layer.quick_pictures if zooming else layer.pictures)(part)]
    surface.fblits([(picture, (left + x, top + y)) for picture, x, y in pictures])
    return any(layer.rough for layer in shown)


def squares(part: Rect, side: int) -> list[Pixel]:
    """The corners of the squares of a grid that the rectangle touches."""
    columns = range(part.left // side * side, part.right, side)
    return [(x, y) for y in range(part.top // side * side, part.bottom, side) for x in columns]
