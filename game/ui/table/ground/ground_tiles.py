"""The painted table, scaled to the camera in tiles that are kept while it pans."""

import math
from concurrent.futures import Future
from functools import lru_cache, partial

import pygame
from pygame import Rect, Surface

from game.files.maps.loader import Map
from game.model.battlefield import Battlefield, Terrain
from game.ui.art.saved_map import AnyMap, scenery_of
from game.ui.art.terrain.table_picture import bare_table, paint_table, paint_terrain
from game.ui.art.tiled.text_objects import draw_captions
from game.ui.background_tasks import paint_in_background
from game.ui.graphics.surface_cache import SurfaceCache
from game.ui.table.camera import Camera
from game.ui.table.ground.animated_tiles import AnimatedTiles, load_tile_frames
from game.ui.table.layers import squares
from game.ui.widgets.painter import Pixel
from game.ui.widgets.theme import BACKGROUND, BORDER

_COARSE_PIXELS = 1080 * 720
_FINE_PIXELS = 9 * _COARSE_PIXELS
TILE = 160
_SHADOWS = 24.0  # How far past its walls a building shows, in metres.
_TILES_A_FRAME = 8

coarse_pictures = SurfaceCache(pictures=2)


def _scale(map: AnyMap, pixels: int) -> float:
    return math.sqrt(pixels / math.prod(map.field.size))


def _painted(map: AnyMap, pixels: int) -> Surface:
    scale = _scale(map, pixels)
    return _captioned(map, paint_table(map.field, scale, scenery_of(map, scale)))


def _captioned(map: AnyMap, table: Surface) -> Surface:
    """Adds the map's text objects to its picture. A save's picture has them already."""
    if isinstance(map, Map):
        draw_captions(table, map.scenery)
    return table


@coarse_pictures
def coarse_picture(map: AnyMap) -> Surface:
    """The table as it is first painted: quickly, but sharp enough for all of it to be seen in a small window."""
    return _painted(map, _COARSE_PIXELS)


@lru_cache(maxsize=1)
def fine_picture(map: AnyMap) -> Future[Surface]:
    """Starts to paint the table for close views. What is cached is the job, so that it is started only once."""
    return paint_in_background(partial(_painted, map, _FINE_PIXELS))


@SurfaceCache(pictures=1)
def _bare(map: AnyMap, width: int) -> Surface:
    scale = width / map.field.size[0]
    return bare_table(map.field, scale, scenery_of(map, scale))


def _with_ruins(map: AnyMap, picture: Surface, field: Battlefield, ruins: tuple[Terrain, ...]) -> Surface:
    """The picture with the ground round each fallen or removed piece painted again."""
    picture, scale = picture.copy(), picture.width / field.size[0]
    for ruin in ruins:
        left, top, right, bottom = (edge * scale for edge in ruin.area.polygon.buffer(_SHADOWS).bounds)
        part = Rect(left, top, right - left, bottom - top).clip(picture.get_rect())
        table = _bare(map, picture.width).copy()
        paint_terrain(table, field, scale, part)
        picture.blit(_captioned(map, table), part, part)
    return picture


class GroundTiles:
    """The table's picture at the camera's zoom, cut into tiles.

    `rough` says that the last frame was drawn in a hurry, so that another would improve it.
    """

    def __init__(self, map: AnyMap) -> None:
        self._map, self._source = map, coarse_picture(map)
        self._whole, self._field = self._source, map.field
        self._ruins: tuple[Terrain, ...] = ()
        self._repaint: Future[Surface] | None = None
        self._tiles: dict[Pixel, Surface] = {}
        self._size = (0, 0)
        self._animated = map if isinstance(map, Map) and map.scenery.animated else None
        self._first_width = self._source.width
        self._animated_tiles: AnimatedTiles | None = None
        self.rough = False

    def tiles(self, camera: Camera, field: Battlefield) -> dict[Pixel, Surface]:
        """The tiles that are ready, by their places in pixels from the table's corner. Each call makes a few more."""
        table = camera.table
        fine = fine_picture(self._map) if table.width > self._whole.width else None
        self._follow(fine.result() if fine and fine.done() else self._whole, field)
        zooming = table.size != self._size
        if zooming:
            self._size, self._tiles, self._animated_tiles = table.size, {}, None
        wanted = squares(camera.seen.clip((0, 0), table.size), TILE)
        missing = [place for place in wanted if place not in self._tiles]
        if len(self._tiles) > 1.5 * len(wanted):
            self._tiles = {place: self._tiles[place] for place in wanted if place in self._tiles}
        if not zooming:
            for place in missing[:_TILES_A_FRAME]:
                part, source = self._square(place)
                self._tiles[place] = self._scaled(self._source.subsurface(source), source, part)
        self.rough = zooming or len(missing) > _TILES_A_FRAME or self._repaint is not None
        return self._tiles if zooming or camera.reduced_motion else self._tiles | self._in_motion(wanted)

    def draw(self, surface: Surface, origin: Pixel, part: Rect, tiles: dict[Pixel, Surface]) -> None:
        """Draws a part of the table and its surroundings, coarsely where it has no tile. `origin` is its corner."""
        table, part = Rect(origin, self._size), part.move(origin)
        if not table.contains(part):
            for strip in _strips_between(table.clip(part), part) if table.colliderect(part) else [part]:
                surface.fill(BACKGROUND, strip)
            for strip in _strips_between(table, table.inflate(4, 4)):
                surface.fill(BORDER, strip.clip(part))
        if not (ground := table.clip(part).move(-table.left, -table.top)):
            return
        places = squares(ground, TILE)
        if not all(place in tiles for place in places):
            coarse = self._source.subsurface(self._source_of(ground, 0))
            # Scaled straight into a surface that has alpha, as a window's may, it would be clear.
            surface.blit(pygame.transform.scale(coarse, ground.size), ground.move(origin))
        surface.fblits((tiles[x, y], (table.left + x, table.top + y)) for x, y in places if (x, y) in tiles)

    def _in_motion(self, wanted: list[Pixel]) -> dict[Pixel, Surface]:
        if self._animated and not self._animated_tiles:
            pixels = _COARSE_PIXELS if self._source.width == self._first_width else _FINE_PIXELS
            if (frames := load_tile_frames(self._animated, _scale(self._map, pixels))).done():
                self._animated_tiles = AnimatedTiles(frames.result(), self._source, self._scaled)
        if not self._animated_tiles:
            return {}
        moving = self._animated_tiles.squares({place: self._square(place) for place in wanted})
        self.rough |= self._animated_tiles.behind
        return moving

    def _follow(self, whole: Surface, field: Battlefield) -> None:
        """Repaints the picture when terrain falls or is removed. `whole` is the table as it was at first."""
        ruins = self._ruins
        if field is not self._field:
            ruins = tuple(
                now
                for now, was in zip(field.terrain, self._map.field.terrain, strict=False)
                if now.kind is not was.kind or now.removed
            )
        if whole is not self._whole or ruins != self._ruins:
            self._repaint = paint_in_background(partial(_with_ruins, self._map, whole, field, ruins)) if ruins else None
            if not ruins:
                self._use(whole)
        self._whole, self._field, self._ruins = whole, field, ruins
        if self._repaint and self._repaint.done():
            self._use(self._repaint.result())
            self._repaint = None

    def _use(self, source: Surface) -> None:
        if source is not self._source:
            self._source, self._tiles, self._animated_tiles = source, {}, None

    def _source_of(self, part: Rect, padding: int) -> Rect:
        x, y = self._source.width / self._size[0], self._source.height / self._size[1]
        left, top = int(part.left * x), int(part.top * y)
        rect = Rect(left, top, math.ceil(part.right * x) - left, math.ceil(part.bottom * y) - top)
        return rect.inflate(2 * padding, 2 * padding).clip(self._source.get_rect())

    def _square(self, place: Pixel) -> tuple[Rect, Rect]:
        """Where a tile lies on the scaled table, and the part of the picture that it is made from."""
        part = Rect(place, (TILE, TILE)).clip((0, 0), self._size)
        return part, self._source_of(part, 2)

    def _scaled(self, pixels: Surface, source: Rect, part: Rect) -> Surface:
        x, y = self._size[0] / self._source.width, self._size[1] / self._source.height
        left, top = round(source.left * x), round(source.top * y)
        # When it enlarges, smoothscale ends on the start of the last pixel, and that would show as a seam.
        right = max(round((source.right - (x > 1)) * x), part.right)
        bottom = max(round((source.bottom - (y > 1)) * y), part.bottom)
        scaled = pygame.transform.smoothscale(pixels, (right - left, bottom - top))
        return scaled.subsurface(part.move(-left, -top)).copy()


def _strips_between(inner: Rect, outer: Rect) -> list[Rect]:
    """The four strips of `outer` that lie outside `inner`."""
    return [
        Rect(outer.left, outer.top, outer.width, inner.top - outer.top),
        Rect(outer.left, inner.bottom, outer.width, outer.bottom - inner.bottom),
        Rect(outer.left, inner.top, inner.left - outer.left, inner.height),
        Rect(inner.right, inner.top, outer.right - inner.right, inner.height),
    ]
