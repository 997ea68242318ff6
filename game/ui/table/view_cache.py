"""The ground and the layers on it, put together in one picture a little larger than the view."""

import math
from itertools import groupby

import pygame
from pygame import Rect, Surface

from game.geometry.shapes.points import Point
from game.model.battlefield import Battlefield
from game.ui.table.camera import Camera
from game.ui.table.ground.ground_tiles import TILE, GroundTiles
from game.ui.table.layers import TableLayer, draw_layers, squares
from game.ui.widgets.painter import Pixel

_MOST_STRETCH = 3.0
# The notches of a spinning wheel come up to so many frames apart.
_SETTLING_FRAMES = 3


class ViewCache:
    """One picture that each frame copies, after redrawing only the squares that have changed or come into view.

    Unlike the pictures in a `SurfaceCache`, it is changed in place. Until a zoom settles it is stretched, or done
    without if it no longer holds all that is in view.
    """

    def __init__(self, camera: Camera, ground_tiles: GroundTiles) -> None:
        self._camera, self._ground_tiles = camera, ground_tiles
        self._picture = Surface((0, 0))
        self._corner: Pixel = (0, 0)
        self._layers: list[TableLayer] = []
        # Each square that has been drawn, with its tile of ground; and those of them that hold a stand-in.
        self._drawn: dict[Pixel, Surface | None] = {}
        self._rough: set[Pixel] = set()
        self._zoom_and_scale: Point = (0.0, 0.0)
        self._last_zoom = 0.0
        self._steady = 0  # Frames since the zoom changed.
        self._current = False

    @property
    def rough(self) -> bool:
        return not self._current or self._ground_tiles.rough

    def show(self, surface: Surface, field: Battlefield, layers: list[TableLayer]) -> None:
        camera = self._camera
        self._steady = self._steady + 1 if camera.zoom == self._last_zoom else 0
        self._last_zoom, self._current = camera.zoom, False
        if self._steady < _SETTLING_FRAMES and layers == self._layers and self._stretch(surface):
            return
        seen, tiles = camera.seen, self._ground_tiles.tiles(camera, field)
        if not self._steady:
            self._ground_tiles.draw(surface, camera.origin, seen, tiles)
            draw_layers(surface, camera.origin, layers, seen, zooming=True)
            return
        self._steady, self._current = _SETTLING_FRAMES, True
        self._cover(seen, surface)
        self._forget_changed(layers)
        drawn = self._drawn
        stale = [
            Rect(place, (TILE, TILE))
            for place in squares(seen, TILE)
            if place not in drawn or drawn[place] is not tiles.get(place) or place in self._rough
        ]
        for band in _bands(stale):
            self._draw(band, tiles)
        surface.blit(self._picture, camera.view, seen.move(-self._corner[0], -self._corner[1]))

    def _stretch(self, surface: Surface) -> bool:
        camera, (zoom, scale) = self._camera, self._zoom_and_scale
        if scale != camera.scale or camera.zoom > _MOST_STRETCH * zoom:
            return False
        part = Rect([round(each * zoom / camera.zoom) for each in camera.seen])
        if not all(place in self._drawn for place in squares(part, TILE)):
            return False
        source = self._picture.subsurface(part.move(-self._corner[0], -self._corner[1]))
        pygame.transform.scale(source, camera.view.size, surface.subsurface(camera.view))
        return True

    def _cover(self, seen: Rect, surface: Surface) -> None:
        """Slides the picture under the view, with a square to spare all round."""
        size = tuple((math.ceil(side / TILE) + 3) * TILE for side in seen.size)
        if size != self._picture.size:
            # Stretching converts no pixel, so it needs the window's own format. A new Surface would not blend alike.
            self._picture, self._drawn = pygame.transform.scale(surface, size), {}
        if (state := (self._camera.zoom, self._camera.scale)) != self._zoom_and_scale:
            self._zoom_and_scale, self._drawn = state, {}
        if self._drawn and Rect(self._corner, size).contains(seen):
            return
        (left, top), self._corner = self._corner, ((seen.left // TILE - 1) * TILE, (seen.top // TILE - 1) * TILE)
        covered = Rect(self._corner, size)
        self._drawn = {place: tile for place, tile in self._drawn.items() if covered.collidepoint(place)}
        self._rough &= self._drawn.keys()
        if self._drawn:
            self._picture.scroll(left - covered.left, top - covered.top)

    def _forget_changed(self, layers: list[TableLayer]) -> None:
        """Forgets the squares under any layer that has come or gone."""
        before, self._layers = self._layers, layers
        if layers == before or not self._drawn:
            return
        changed = set(layers) ^ set(before)
        if [each for each in layers if each not in changed] != [each for each in before if each not in changed]:
            changed = {*layers, *before}
        spoilt = [layer.bounds() for layer in changed]
        self._drawn = {at: tile for at, tile in self._drawn.items() if Rect(at, (TILE, TILE)).collidelist(spoilt) < 0}

    def _draw(self, part: Rect, tiles: dict[Pixel, Surface]) -> None:
        origin, places = (-self._corner[0], -self._corner[1]), squares(part, TILE)
        self._picture.set_clip(part.move(origin))
        self._ground_tiles.draw(self._picture, origin, part, tiles)
        rough = draw_layers(self._picture, origin, self._layers, part)
        self._picture.set_clip(None)
        self._drawn |= {place: tiles.get(place) for place in places}
        self._rough = self._rough.union(places) if rough else self._rough.difference(places)


def _bands(stale: list[Rect]) -> list[Rect]:
    """A few rectangles that cover the squares, which come row by row. Each rectangle costs a pass over the layers."""
    rows = (first.unionall(rest) for _, (first, *rest) in groupby(stale, lambda square: square.top))
    bands: list[Rect] = []
    for row in rows:
        if bands and (bands[-1].bottomleft, bands[-1].width) == (row.topleft, row.width):
            bands[-1].union_ip(row)
        else:
            bands.append(row)
    return bands
