"""Plays a map's animated tiles on the backdrop, and wakes the window when one of them is due to change."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import lru_cache, partial

import pygame
from pygame import Rect, Surface

from game.files.maps.loader import Map
from game.files.maps.tiled.scenery import TileAnimation
from game.ui.art.tiled.tile_frames import TileFrames
from game.ui.background_tasks import paint_in_background
from game.ui.widgets.painter import Pixel

_FRAME_DUE = pygame.event.custom_type()
_PICTURES_KEPT = 12
_PICTURES_A_FRAME = 6


@lru_cache(maxsize=2)
def load_tile_frames(map: Map, pixels_per_metre: float) -> Future[TileFrames]:
    """Starts to prepare a map's animated tiles. What is cached is the job, so that it is started only once."""
    return paint_in_background(partial(TileFrames, map, pixels_per_metre))


class AnimatedTiles:
    """The moving squares of one picture of the table at one zoom.

    `behind` says that some squares are still waiting for their frame.
    """

    def __init__(
        self, tile_frames: TileFrames, picture: Surface, scaled: Callable[[Surface, Rect, Rect], Surface]
    ) -> None:
        self._tile_frames, self._picture, self._scaled = tile_frames, picture, scaled
        self._animations: dict[Pixel, tuple[TileAnimation, ...]] = {}
        self._pictures: dict[Pixel, dict[tuple[int, ...], Surface]] = {}
        self.behind = False

    def squares(self, seen: dict[Pixel, tuple[Rect, Rect]]) -> dict[Pixel, Surface]:
        """The present pictures of the squares that move. `seen` has the place of each on screen and in the picture."""
        now, spare, shown, waits = pygame.time.get_ticks(), _PICTURES_A_FRAME, {}, []
        self._pictures = {place: self._pictures.get(place, {}) for place in seen}
        for place, (part, source) in seen.items():
            if place not in self._animations:
                self._animations[place] = tuple(self._tile_frames.within(source))
            if not (moments := [animation.at(now) for animation in self._animations[place]]):
                continue
            frames, pictures = tuple(frame for frame, _ in moments), self._pictures[place]
            waits += [wait for _, wait in moments if wait]
            if frames in pictures:
                pictures[frames] = pictures.pop(frames)
            elif (spare := spare - 1) >= 0:
                pictures[frames] = self._scaled(self._tile_frames.part_at(self._picture, source, now), source, part)
                if len(pictures) > _PICTURES_KEPT:
                    del pictures[next(iter(pictures))]
            if pictures:
                shown[place] = next(reversed(pictures.values()))
        self.behind = spare < 0
        if waits:
            pygame.time.set_timer(_FRAME_DUE, min(waits), loops=1)
        return shown
