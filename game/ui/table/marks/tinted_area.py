"""An area of the table, tinted and with a line round it."""

import numpy as np
import pygame
import shapely
from pygame import Rect, Surface

from game.geometry.shapes.areas import Area
from game.geometry.shapes.points import Floats, as_array
from game.ui.graphics.pixels import Colour
from game.ui.graphics.surface_cache import SurfaceCache
from game.ui.table.camera import Camera
from game.ui.table.layers import Pictures, TableLayer, squares
from game.ui.widgets.painter import Pixel

_LARGEST_WHOLE = 1280
_PIECE = 320


class TintedArea(TableLayer):
    """An area as a layer.

    It may be far larger than the view, so a large one is painted in pieces as they are wanted.
    """

    def __init__(self, camera: Camera, area: Area, colour: Colour, alpha: int, width: float) -> None:
        super().__init__(camera, area.box, width)
        self._rings = [as_array(ring) for ring in (area.outline, *area.holes)]
        self._area, self._colour, self._alpha, self._width = area, colour, alpha, width

    def _forget(self) -> None:
        self._pieces: dict[Pixel, Surface | None] = {}

    def pictures(self, part: Rect) -> Pictures:
        camera = self._camera
        whole = self._bounds.clip((0, 0), camera.table.size)
        side = _LARGEST_WHOLE if max(whole.size) <= _LARGEST_WHOLE else _PIECE

        def pieces_in(rect: Rect) -> list[Pixel]:
            within = rect.clip(whole).move(-whole.left, -whole.top)
            return [(whole.left + x, whole.top + y) for x, y in squares(within, side)] if within else []

        wanted = pieces_in(part)
        if missing := [corner for corner in wanted if corner not in self._pieces]:
            near = pieces_in(camera.seen.inflate(_PIECE, _PIECE))
            self._pieces = {corner: self._pieces[corner] for corner in near if corner in self._pieces}
            self._pieces |= {corner: self._painted(Rect(corner, (side, side)).clip(whole)) for corner in missing}
        return [(picture, *corner) for corner in wanted if (picture := self._pieces[corner])]

    def quick_pictures(self, part: Rect) -> Pictures:
        piece = part.clip(self._bounds).clip((0, 0), self._camera.table.size)
        return [(picture, *piece.topleft)] if piece and (picture := self._painted(piece)) else []

    def _painted(self, piece: Rect) -> Surface | None:
        zoom, width = self._camera.zoom, max(1, round(self._width * self._camera.scale))
        # pygame draws a line differently where it cuts it off, so the cuts are made in a margin.
        canvas = piece.inflate(4 * width + 4, 4 * width + 4)
        left, top, right, bottom = (edge / zoom for edge in (*canvas.topleft, *canvas.bottomright))
        if not self._area.polygon.boundary.intersects(shapely.box(left, top, right, bottom)):
            inside = self._alpha and self._area.contains((left, top))
            return _plain(piece.size, self._colour, self._alpha) if inside else None
        picture = Surface(canvas.size, pygame.SRCALPHA)
        rings = [_near(ring * zoom - canvas.topleft, canvas.size) for ring in self._rings]
        for index, ring in enumerate(rings):
            if self._alpha and len(ring) > 2:
                pygame.draw.polygon(picture, (0, 0, 0, 0) if index else (*self._colour, self._alpha), _floored(ring))
        for ring in (ring for ring in rings if len(ring) > 2):
            if width > 1:
                pygame.draw.lines(picture, self._colour, True, _floored(ring), width - 1)
            # Fine lines a little to each side smooth the edges of a wide one.
            for shift in {(width - 1) / 2, (1 - width) / 2}:
                for offset in {(shift, shift), (shift, -shift)}:
                    pygame.draw.aalines(picture, self._colour, True, (ring + offset).tolist())
        return picture.subsurface(piece.move(-canvas.left, -canvas.top))


@SurfaceCache(megabytes=2)
def _plain(size: Pixel, colour: Colour, alpha: int) -> Surface:
    picture = Surface(size, pygame.SRCALPHA)
    picture.fill((*colour, alpha))
    return picture


def _floored(ring: Floats) -> list[list[int]]:
    """Rounds the corners down. pygame rounds towards zero, which would differ from one piece to the next."""
    corners: list[list[int]] = np.floor(ring).astype(int).tolist()
    return corners


def _near(ring: Floats, size: Pixel) -> Floats:
    """The ring without the corners that make no difference to a picture of this size."""
    for axis in (0, 1):
        for sign, limit in ((-1, 0), (1, size[axis])):
            out = sign * ring[:, axis] > limit
            if out.any():
                beside = np.concatenate((out[-1:], out, out[:1]))
                ring = ring[~(out & beside[:-2] & beside[2:])]
    return ring
