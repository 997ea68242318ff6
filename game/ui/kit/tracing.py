"""Keeps a part of the interface that is slow to draw and seldom changes."""

from collections.abc import Callable
from typing import Generic, TypeVar

from pygame import Rect, Surface

from game.ui.kit.pen import Pen, Spot

T = TypeVar("T")


class Tracing(Generic[T]):
    """The part's pixels and spots, and what drawing it returned."""

    def __init__(self) -> None:
        self._for: object = None
        self._kept: tuple[Surface, list[Spot], T] | None = None

    def draw(self, pen: Pen, rect: Rect, state: object, paint: Callable[[], T]) -> T:
        """`paint` must stay inside `rect`, on a plain ground or its own, and depend only on `state` and the pointer."""
        place = pen.pixels(rect).clip(pen.surface.get_rect())
        state = state, rect, pen.scale, pen.pointer if place.collidepoint(pen.pointer) else None
        if self._kept and state == self._for:
            picture, spots, answer = self._kept
            pen.surface.blit(picture, place)
            pen.spots += spots
            return answer
        first, answer = len(pen.spots), paint()
        self._for, self._kept = state, (pen.surface.subsurface(place).copy(), pen.spots[first:], answer)
        return answer
