"""Parts of the painted table as they look while a map's animated tiles play."""

from typing import TypeAlias

import numpy as np
import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from game.files.maps.loader import Map
from game.files.maps.tiled.scenery import SpriteBatch, TileAnimation
from game.ui.art.terrain.table_picture import paint_table
from game.ui.art.tiled.scenery import SceneryRenderer, draw_scenery, extents

# Where each animation is, in the table's picture.
Places: TypeAlias = dict[TileAnimation, list[Rect]]


class TileFrames:
    """Draws the animated tiles into a picture of the table that was painted at this scale."""

    def __init__(self, map: Map, pixels_per_metre: float) -> None:
        unpainted = replace(map.field, terrain=())
        self._ground = paint_table(unpainted, pixels_per_metre)
        self._unpainted = paint_table(unpainted, pixels_per_metre, draw_scenery(map, pixels_per_metre))
        self._renderer = SceneryRenderer.seamless(map, self._ground.width)
        self._places: Places = {}
        scale = np.tile(np.divide(self._ground.size, map.scenery.size), 2)
        for layer in map.scenery.layers:
            if isinstance(layer, SpriteBatch):
                for index, edges in zip(layer.which.tolist(), np.rint(extents(layer) * scale).tolist(), strict=True):
                    if animation := layer.sprites[index].animation:
                        left, top, right, bottom = np.clip(edges, 0, self._ground.size * 2).tolist()
                        self._places.setdefault(animation, []).append(Rect(left, top, right - left, bottom - top))

    def within(self, part: Rect) -> Places:
        """The animations that show in this part of the picture, with their places."""
        found = ((animation, part.collideobjectsall(boxes)) for animation, boxes in self._places.items())
        return {animation: boxes for animation, boxes in found if boxes}

    def part_at(self, picture: Surface, part: Rect, milliseconds: int) -> Surface:
        """That part of the picture, with its animated tiles as they are at that time."""
        x, y = np.divide(self._renderer.size, picture.size).tolist()
        left, top = round(part.left * x), round(part.top * y)
        window = Rect(left, top, max(1, round(part.right * x) - left), max(1, round(part.bottom * y) - top))
        now = self._ground.subsurface(part).copy()
        now.blit(pygame.transform.smoothscale(self._renderer.drawn(window, milliseconds), part.size))
        moving = pygame.Mask(part.size)
        for boxes in self.within(part).values():
            for box in boxes:
                moving.draw(pygame.Mask(box.clip(part).size, fill=True), box.clip(part).move(-part.x, -part.y).topleft)
        frame = picture.subsurface(part).copy()
        # Terrain that the game has painted lies over the tiles, so it must stay.
        bare = pygame.mask.from_threshold(frame, 0, (1, 1, 1), self._unpainted.subsurface(part).convert(frame))
        return moving.overlap_mask(bare, (0, 0)).to_surface(frame, now.convert(frame), unsetcolor=None)
