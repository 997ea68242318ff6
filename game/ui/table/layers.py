"""What lies on the table as pictures, so that it can be kept from one frame to the next."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import TypeAlias

from pygame import Rect, Surface

from game.geometry.shapes.points import Box, Point
from game.ui.table.camera import Camera
from game.ui.widgets.painter import Pixel

# Each with its place, in pixels from the table's corner.
Pictures: TypeAlias = list[tuple[Surface, int, int]]


class TableLayer(ABC):
    """It never changes, and nothing of it shows more than `fringe` layout units outside `box`, at any zoom.

    `rough` says that the pictures it last gave were stand-ins.
    """

    rough = False

    def __init__(self, camera: Camera, box: Box, fringe: float) -> None:
        self._camera, self._box, self._fringe = camera, box, fringe
        self._for: Point | None = None

    def bounds(self) -> Rect:
        """In pixels from the table's corner."""
        zoom, scale = self._camera.zoom, self._camera.scale
        if (zoom, scale) != self._for:
            left, top, right, bottom = (edge * zoom for edge in self._box)
            room = 2 * round(self._fringe * scale + 3)
            self._for, self._bounds = (zoom, scale), Rect(left, top, right - left, bottom - top).inflate(room, room)
            self._forget()
        return self._bounds

    @abstractmethod
    def _forget(self) -> None:
        """Its size has changed."""

    @abstractmethod
    def pictures(self, part: Rect) -> Pictures:
        """At least those that show in that part of its bounds."""

    def quick_pictures(self, part: Rect) -> Pictures:
        """As `pictures`, for a zoom that may be gone by the next frame."""
        return self.pictures(part)


class PictureLayer(TableLayer):
    """A few pictures, painted together once for each zoom. They are not kept if `hurried` then says so."""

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
    """More than half of a model's picture is clear."""
    parts = {picture: picture.get_bounding_rect() for picture in {picture for picture, _, _ in pictures}}
    return [(each.subsurface(parts[each]), x + parts[each].x, y + parts[each].y) for each, x, y in pictures]


def centred(picture: Surface, point: Point, zoom: float) -> tuple[Surface, int, int]:
    return picture, round(point[0] * zoom - picture.width / 2), round(point[1] * zoom - picture.height / 2)


def draw_layers(
    surface: Surface, origin: Pixel, layers: Iterable[TableLayer], part: Rect, passing: bool = False
) -> bool:
    """Those that show in a part of the table, whose corner is at `origin`. Returns whether any was rough."""
    (left, top), shown = origin, [layer for layer in layers if part.colliderect(layer.bounds())]
    pictures = [each for layer in shown for each in (layer.quick_pictures if passing else layer.pictures)(part)]
    surface.fblits([(picture, (left + x, top + y)) for picture, x, y in pictures])
    return any(layer.rough for layer in shown)


def squares(part: Rect, side: int) -> list[Pixel]:
    """The corners of those squares of a grid that it touches."""
    columns = range(part.left // side * side, part.right, side)
    return [(x, y) for y in range(part.top // side * side, part.bottom, side) for x in columns]
