"""Which part of the table is in view, and how large."""

import math
from collections.abc import Sequence

from pygame import Rect

from game.geometry.shapes.points import Point, lerp
from game.ui.widgets.painter import Pixel

_STEP = 1.2
_CLOSEST = 4.0  # Layout units to a metre.
_FAR = 1.25  # With fewer, a model is too small to make out.
_MARGIN = 8


class Camera:
    """Turns metres into pixels. `zoom` is in pixels to a metre, and goes in steps so that pictures can be kept.

    With `reduced_motion` set, it cuts to a new view instead of gliding there.
    """

    reduced_motion = False

    def __init__(self, table: Point) -> None:
        self._table = table
        self._centre: Point = (table[0] / 2, table[1] / 2)
        self._goal: Point | None = None
        self._level = 0
        self._saved_view: tuple[int, Point] | None = None
        self.frame(Rect(0, 0, 960, 600), 1.0)

    def frame(self, view: Rect, scale: float) -> None:
        """Sets the part of the window that shows the table, and the pixels to a layout unit."""
        self.view, self.scale = view, scale
        margin = 2 * _MARGIN * scale
        self._whole_table_zoom = max(
            min((view.width - margin) / self._table[0], (view.height - margin) / self._table[1]), 1e-3
        )
        self._settle()

    def pixel(self, point: Point) -> Point:
        return self.origin[0] + point[0] * self.zoom, self.origin[1] + point[1] * self.zoom

    def point(self, pixel: Pixel) -> Point:
        return (pixel[0] - self.origin[0]) / self.zoom, (pixel[1] - self.origin[1]) / self.zoom

    @property
    def far(self) -> bool:
        """Whether the view is so far out that each unit is shown as one shape."""
        return self.zoom < _FAR * self.scale

    @property
    def table(self) -> Rect:
        return Rect(self.origin, (round(self._table[0] * self.zoom), round(self._table[1] * self.zoom)))

    @property
    def seen(self) -> Rect:
        """The view, in pixels from the table's corner."""
        return self.view.move(-self.origin[0], -self.origin[1])

    def pan(self, right: float, down: float) -> None:
        """Moves the view by so many pixels."""
        self._saved_view = None
        self._centre, self._goal = (self._centre[0] + right / self.zoom, self._centre[1] + down / self.zoom), None
        self._settle()

    def zoom_at(self, pixel: Pixel, steps: int) -> None:
        point = self.point(pixel)
        self._level += steps
        self._settle()
        x, y = self.pixel(point)
        self.pan(x - pixel[0], y - pixel[1])

    def show_all(self) -> None:
        self._level, self._goal, self._saved_view = 0, None, None
        self._settle()

    def take_view(self, other: "Camera") -> None:
        """Takes on the view that the player chose with another camera."""
        self._level, self._centre = other._saved_view or (other._level, other._centre)
        self._settle()

    def show_temporarily(self, points: Sequence[Point]) -> None:
        """Shows the points, and remembers the player's own view."""
        self._saved_view = self._saved_view or (self._level, self._centre)
        self.show(points)

    def restore_view(self) -> None:
        if self._saved_view:
            (self._level, self._goal), self._saved_view = self._saved_view, None
            self._settle()

    def show(self, points: Sequence[Point]) -> None:
        """Glides until the points are in view, drawing back if it must."""
        room = self.view.inflate(-64 * self.scale, -64 * self.scale)
        if not self._level or all(room.collidepoint(self.pixel(point)) for point in points):
            return
        xs, ys = zip(*points, strict=True)
        while self._level and max((max(xs) - min(xs)) / room.width, (max(ys) - min(ys)) / room.height) * self.zoom > 1:
            self._level -= 1
            self._settle()
        self._goal = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2

    def glide(self, seconds: float) -> bool:
        """Moves toward the view that was asked for. Returns whether it has farther to go."""
        if self._goal:
            goal = self._kept_on_table(self._goal)
            self._centre = lerp(self._centre, goal, 1 if self.reduced_motion else 1 - math.exp(-12 * seconds))
            if math.dist(self._centre, goal) * self.zoom < 2:
                self._goal = None
            self._settle()
        return self._goal is not None

    def _settle(self) -> None:
        """Keeps the zoom and the centre within their limits, and works out `zoom` and `origin` from them."""
        deepest = max(0, round(math.log(_CLOSEST * self.scale / self._whole_table_zoom, _STEP)))
        self._level = min(max(self._level, 0), deepest)
        self.zoom = self._whole_table_zoom * _STEP**self._level
        x, y = self._centre = self._kept_on_table(self._centre)
        self.origin = round(self.view.centerx - x * self.zoom), round(self.view.centery - y * self.zoom)

    def _kept_on_table(self, centre: Point) -> Point:
        def kept(axis: int) -> float:
            middle = self._table[axis] / 2
            border = 48 * self.scale if self._level else 0
            play = max(0.0, middle - (self.view.size[axis] / 2 - border) / self.zoom)
            return min(max(centre[axis], middle - play), middle + play)

        return kept(0), kept(1)
