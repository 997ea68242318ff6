"""Plays a map's animated tiles on the backdrop, and wakes the window when one of them is due to change."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import lru_cache, partial

import pygame
from pygame import Rect, Surface

from game.files.maps.loader import Map
from game.files.maps.tiled.scenery import TileAnimation
from game.ui.art.tiled.tile_frames import TileFrames
from game.ui.background import paint_in_background
from game.ui.widgets.painter import Pixel

_FRAME_DUE = pygame.event.custom_type()
_PAGES_KEPT = 12
_PAGES_A_FRAME = 6


@lru_cache(maxsize=2)
def load_tile_frames(map: Map, pixels_per_metre: float) -> Future[TileFrames]:
    return paint_in_background(partial(TileFrames, map, pixels_per_metre))


class AnimatedTiles:
    """For one picture at one zoom. `behind` says that some squares are still waiting for their frame."""

    def __init__(
        self, tile_frames: TileFrames, picture: Surface, scaled: Callable[[Surface, Rect, Rect], Surface]
    ) -> None:
        self._tile_frames, self._picture, self._scaled = tile_frames, picture, scaled
        self._animations: dict[Pixel, tuple[TileAnimation, ...]] = {}
        self._pages: dict[Pixel, dict[tuple[int, ...], Surface]] = {}
        self.behind = False

    def squares(self, seen: dict[Pixel, tuple[Rect, Rect]]) -> dict[Pixel, Surface]:
        """Those that are in motion, from where each lies on the scaled table and in the picture."""
        now, spare, shown, waits = pygame.time.get_ticks(), _PAGES_A_FRAME, {}, []
        self._pages = {place: self._pages.get(place, {}) for place in seen}
        for place, (part, source) in seen.items():
            if place not in self._animations:
                self._animations[place] = tuple(self._tile_frames.within(source))
            if not (moments := [animation.at(now) for animation in self._animations[place]]):
                continue
            frames, pages = tuple(frame for frame, _ in moments), self._pages[place]
            waits += [wait for _, wait in moments if wait]
            if frames in pages:
                pages[frames] = pages.pop(frames)
            elif (spare := spare - 1) >= 0:
                pages[frames] = self._scaled(self._tile_frames.page(self._picture, source, now), source, part)
                if len(pages) > _PAGES_KEPT:
                    del pages[next(iter(pages))]
            if pages:
                shown[place] = next(reversed(pages.values()))
        self.behind = spare < 0
        if waits:
            pygame.time.set_timer(_FRAME_DUE, min(waits), loops=1)
        return shown
