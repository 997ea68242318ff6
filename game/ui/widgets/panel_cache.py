"""Keeps a part of the interface that is slow to draw and seldom changes."""

from collections.abc import Callable
from typing import Generic, TypeVar

from pygame import Rect, Surface

from game.text.quantities import wording
from game.ui.widgets.painter import Hotspot, Painter

T = TypeVar("T")


class Lag:
    """Puts off a redrawing for a few frames.

    An event changes the models, the labels, the row of units and the sidebar all at once. While animations play, each
    lags by a different number of frames, so that no one frame has them all to draw.
    """

    def __init__(self) -> None:
        self._waited = 0

    def is_over(self, frames: int) -> bool:
        """Call it in each frame in which the redrawing is wanted."""
        self._waited = 0 if self._waited >= frames else self._waited + 1
        return not self._waited


class PanelCache(Generic[T]):
    """Repeats one panel's last drawing while its state stays the same: its pixels, hotspots and return value.

    Unlike a `SurfaceCache`, it makes no picture from arguments. It copies what was drawn on the window.
    """

    def __init__(self) -> None:
        self._state: object = None
        self._setting: object = None
        self._lag = Lag()
        self._kept: tuple[Surface, list[Hotspot], T] | None = None

    def draw(self, painter: Painter, rect: Rect, state: object, paint: Callable[[], T], lag: int = 0) -> T:
        """Calls `paint`, or repeats its last call if nothing has changed.

        `paint` must stay inside `rect`, on a plain ground or its own, and depend only on `state` and the pointer.
        A change of `state` may show `lag` frames late.
        """
        place = painter.pixels(rect).clip(painter.surface.get_rect())
        pointer = painter.pointer if place.collidepoint(painter.pointer) else None
        setting = rect, painter.scale, pointer, wording()
        if self._kept and setting == self._setting and (state == self._state or not self._lag.is_over(lag)):
            picture, hotspots, answer = self._kept
            painter.surface.blit(picture, place)
            painter.hotspots += hotspots
            return answer
        first, answer = len(painter.hotspots), paint()
        self._state, self._setting = state, setting
        self._kept = (painter.surface.subsurface(place).copy(), painter.hotspots[first:], answer)
        return answer
