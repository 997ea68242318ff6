"""One piece of terrain while it is being painted."""

import math
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from game.cache import cached_property
from game.geometry.shapes.areas import merge_polygons, polygons_in
from game.geometry.shapes.points import Point
from game.model.battlefield import Battlefield, Terrain
from game.ui.art.terrain.decals import VARIANTS, Decal, decal_picture
from game.ui.graphics.noise import NoiseGrid, add_grain
from game.ui.graphics.pixels import (
    SHADOW,
    SHADOW_DIRECTION,
    Colour,
    Values,
    alpha_of,
    blurred,
    mix,
    ramp,
    surface_of,
    transparent_surface,
)
from game.ui.graphics.vector_shapes import VectorDrawing, rings_of

MOST_CELLS = 600_000
MOST_SPOTS = 12_000
TALLEST = 12.0
_OVERHANG = 30.0


class Dust(NamedTuple):
    """Snow or ash that lies on terrain.

    It is the terrain in grey, with `lift` added, and hides from `least` to `most` of the colour beneath.
    """

    lift: Colour
    least: float
    most: float


def place_decals(
    surface: pygame.Surface,
    corner: tuple[int, int],
    scale: float,
    spots: Values,
    decals: Sequence[Decal],
    rng: np.random.Generator,
) -> None:
    """Puts one of the decals on each spot, which is a row of x, y and a radius in metres."""
    picks, sizes = rng.integers(len(decals) * VARIANTS, size=len(spots)), np.rint(2 * spots[:, 2] * scale).astype(int)
    places = np.rint(spots[:, :2] * scale - sizes[:, None] / 2) - corner
    kinds = list(zip(picks.tolist(), sizes.tolist(), strict=True))
    pictures = {
        (pick, size): decal_picture(decals[pick // VARIANTS], pick % VARIANTS, size)
        for pick, size in set(kinds)
        if size
    }
    surface.fblits((pictures[kind], place) for kind, place in zip(kinds, places.tolist(), strict=True) if kind[1])


def outlines_of(pieces: Iterable[Terrain], field: Battlefield) -> list[Polygon]:
    """The pieces, merged. They run on past the table's edge, so that a wood or a river has no border there."""
    table = shapely.box(0, 0, *field.size)
    parts = [part for piece in pieces for part in polygons_in(piece.area.polygon & table)]
    cuts = [part & table.exterior for part in parts if part.intersects(table.exterior)]
    beyond = [part for cut in cuts if cut.length for part in polygons_in(cut.buffer(_OVERHANG, quad_segs=1) - table)]
    return merge_polygons([*parts, *beyond])


def _coverage(shape: BaseGeometry, window: pygame.Rect, scale: float, cells: Sequence[int]) -> Values:
    """How much of each cell is inside a shape, where so many columns and rows of cells fill a window of the table."""
    stretch, sketch = np.divide(cells, window.size), VectorDrawing()
    sketch.shape(shapely.transform(shape, lambda points: (points * scale - window.topleft) * stretch), (255, 255, 255))
    return alpha_of(sketch.render(pygame.Rect((0, 0), cells), 1))


class TerrainPatch:
    """What a terrain style paints on: first the floor, and after `rise` what stands on it. All is cut to the outline.

    Styles work in metres and take their random numbers from `rng` alone, so the scale never changes what they paint.
    """

    def __init__(
        self,
        polygon: Polygon,
        pieces: Sequence[Terrain],
        field: Battlefield,
        table: pygame.Surface,
        scale: float,
        dust: Dust | None,
    ) -> None:
        self.polygon, self.pieces, self.field = polygon, pieces, field
        self.scale = scale
        self.rng = np.random.default_rng(zlib.crc32(np.round(polygon.bounds).astype("<i8").tobytes()))
        self.sketch = VectorDrawing()
        left, top, right, bottom = polygon.bounds
        x, y = math.floor((left - 2) * scale), math.floor((top - 2) * scale)
        box = pygame.Rect(x, y, math.ceil((right + 2) * scale) - x, math.ceil((bottom + 2) * scale) - y)
        self.window = box.clip(table.get_rect())
        self._table = table
        self._dust = dust
        self._paint: pygame.Surface | None = None
        self._height = 0.0
        self._over: BaseGeometry | None = None
        self._shading: BaseGeometry | None = None

    @property
    def _layer(self) -> pygame.Surface:
        """What has been painted since the last `rise`."""
        if self._paint is None:
            self._paint = transparent_surface(self.window.size)
        return self._paint

    def _add(self, picture: pygame.Surface) -> None:
        """Lays a picture of the whole patch on the layer. The first becomes the layer, which saves a slow blend."""
        if self._paint is None:
            self._paint = picture
        else:
            self._paint.blit(picture)

    @cached_property
    def girth(self) -> float:
        """Half the width of a strip, or half the radius of a disc."""
        return self.polygon.area / self.polygon.length

    @cached_property
    def grid(self) -> NoiseGrid:
        return self.grid_at(1.0)

    def grid_at(self, detail: float) -> NoiseGrid:
        left, top, right, bottom = (edge / self.scale for edge in (*self.window.topleft, *self.window.bottomright))
        return NoiseGrid(left, top, right, bottom, min(detail, math.sqrt(MOST_CELLS / (right - left) / (bottom - top))))

    def outline_of(self, pieces: Iterable[Terrain]) -> BaseGeometry:
        return shapely.MultiPolygon(outlines_of(pieces, self.field))

    def coverage(self, shape: BaseGeometry, grid: NoiseGrid) -> Values:
        """For each cell of a grid: how much of it is inside a shape."""
        return _coverage(shape, self.window, self.scale, grid.size)

    @cached_property
    def _stencil(self) -> pygame.Surface:
        return self._stencil_of(self.polygon)

    def _stencil_of(self, shape: BaseGeometry) -> pygame.Surface:
        sketch = VectorDrawing()
        sketch.shape(shape, (255, 255, 255))
        return sketch.render(self.window, self.scale)

    @cached_property
    def _cover(self) -> Values:
        return alpha_of(pygame.transform.smoothscale(self._stencil, self.grid.size))

    def depth(self, metres: float) -> Values:
        """For each cell of the grid: 0 at the outline, rising to 1 about so far inside it."""
        metres = min(metres, 1.5 * self.girth)
        return np.clip(2 * blurred(self._cover, metres * self.grid.detail * 0.6) - 1, 0, 1)

    def scatter(self, spacing: float, smallest: float, largest: float) -> Values:
        """Spots about `spacing` apart that lie wholly inside, as rows of x, y and a radius, in no order."""
        left, top, right, bottom = self.polygon.bounds
        spacing = max(spacing, math.sqrt((right - left) * (bottom - top) / MOST_SPOTS))
        x, y = np.meshgrid(np.arange(left, right + spacing, spacing), np.arange(top, bottom + spacing, spacing))
        x[::2] -= spacing / 2
        points = np.column_stack((x.ravel(), y.ravel())) + self.rng.uniform(-0.4, 0.4, (x.size, 2)) * spacing
        return self._fitted(points, smallest, largest)

    def rim(self, spacing: float, smallest: float, largest: float) -> Values:
        """Spots just inside the outline, which make its shape plain. They shrink to suit a thin strip."""
        shrink = min(1.0, 1.05 * self.girth / largest)
        spacing, smallest, largest = (
            max(spacing * shrink, 1.0, self.polygon.length / MOST_SPOTS),
            smallest * shrink,
            largest * shrink,
        )
        points = [np.empty((0, 2))]
        for ring in rings_of(self.polygon.buffer(-(smallest + largest) / 2, quad_segs=3)):
            line = shapely.LineString(ring)
            along = np.linspace(0, line.length, max(1, round(line.length / spacing)), endpoint=False)
            points.append(shapely.get_coordinates(shapely.line_interpolate_point(line, along)))
        centres = np.concatenate(points)
        return self._fitted(centres + self.rng.normal(0, smallest * 0.14, centres.shape), smallest * 0.7, largest)

    def _fitted(self, points: Values, smallest: float, largest: float) -> Values:
        points = points[shapely.contains_xy(self.polygon, points[:, 0], points[:, 1])]
        room = shapely.distance(self.polygon.boundary, shapely.points(points)) * 1.1
        radii = np.minimum(self.rng.uniform(smallest, largest, len(points)), room)
        return self.rng.permutation(np.column_stack((points, radii))[radii >= smallest])

    def tint(self, colour: Colour | Values, alpha: Values, *, rough: bool = True) -> None:
        """Lays colour over the whole patch, from arrays over one of its grids."""
        self._flush()
        picture = pygame.transform.smoothscale(surface_of(colour, alpha), self.window.size)
        if rough:
            add_grain(picture, self.window.topleft, self.scale)
        self._add(picture)

    def light(self, gain: Values) -> None:
        """Brightens and darkens what is already on the table, by a factor for each colour in each cell of a grid."""
        ground = self._table.subsurface(self.window)
        half = pygame.transform.smoothscale(surface_of(128 * gain, np.ones_like(gain[0])), self.window.size)
        half.blit(ground, special_flags=pygame.BLEND_RGB_MULT)
        half.blit(half.copy(), special_flags=pygame.BLEND_RGB_ADD)
        self._add(half)

    def repeat(self, pattern: pygame.Surface) -> None:
        """Starts the patch with copies of a square picture."""
        side, (left, top) = pattern.width, self.window.topleft
        xs, ys = range(-(left % side), self.window.width, side), range(-(top % side), self.window.height, side)
        self._layer.fblits(((pattern, (x, y)) for x in xs for y in ys), pygame.BLEND_RGBA_MAX)

    def roughen(self) -> None:
        """Gives what has been painted the grain of the ground."""
        self._flush()
        add_grain(self._layer, self.window.topleft, self.scale)

    def frayed(self, metres: float) -> Values:
        """An opacity for each cell, which thins out raggedly over the last few metres inside the outline."""
        ragged = 0.13 * self.grid.noise(15, seed=1) + 0.09 * self.grid.noise(4)
        return ramp(self.depth(metres) + ragged * min(1, self.girth / 10), 0, 0.5)

    def bed(self, first: Colour, second: Colour, opacity: float = 1.0) -> None:
        """Paints mottled ground in two colours."""
        self.tint(mix(first, second, ramp(self.grid.clouds(18, seed=3), -1.6, 1.6)), self.frayed(6) * opacity)

    def clumps(self, spots: Values, share: float) -> Values:
        """About this share of the spots, in groups, as things grow and gather."""
        x, y = spots[:, 0], spots[:, 1]
        crowding = np.sin(x / 9 + y / 23) + np.sin(y / 7 - x / 17) + 0.6 * np.sin(x * 1.3 + y * 2.1)
        kept: Values = spots[crowding > 1.4 - 2.8 * share]
        return kept

    def add_decals(self, spots: Values, *decals: Decal) -> None:
        self._flush()
        place_decals(self._layer, self.window.topleft, self.scale, spots, decals, self.rng)

    def rise(self, height: float, over: BaseGeometry | None = None, shading: BaseGeometry | None = None) -> None:
        """What is painted from now on stands so many metres above what came before, and casts a shadow on it.

        It may stand `over` only a part of the patch, and be high enough for `shading` only some of the ground.
        """
        self.finish()
        self._paint = None
        self._height, self._over, self._shading = min(height, TALLEST), over, shading

    def finish(self) -> None:
        self._flush()
        if self._paint is None:
            return
        if self._dust:
            self._settle(self._dust)
        stencil = self._stencil if self._over is None else self._stencil_of(self._over)
        self._layer.blit(stencil, special_flags=pygame.BLEND_RGBA_MULT)
        if self._height:
            self._cast_shadow()
        self._table.blit(self._layer, self.window)

    def _flush(self) -> None:
        if self.sketch:
            self._add(self.sketch.render(self.window, self.scale))
            self.sketch = VectorDrawing()

    def _settle(self, dust: Dust) -> None:
        grey = pygame.transform.grayscale(self._layer)
        # On ARM, pygame's grayscale spoils the opacity of every other pixel.
        pygame.surfarray.pixels_alpha(grey)[:] = pygame.surfarray.pixels_alpha(self._layer)
        grey.fill(dust.lift, special_flags=pygame.BLEND_RGB_ADD)
        # Wind strips what stands high, and leaves the ground covered.
        lying = ramp(self.grid.clouds(16, seed=4) + (-0.5 if self._height else 1.2), -1.2, 1.2)
        cover = surface_of((255, 255, 255), dust.least + (dust.most - dust.least) * lying)
        grey.blit(pygame.transform.smoothscale(cover, self.window.size), special_flags=pygame.BLEND_RGBA_MULT)
        self._layer.blit(grey)

    def _cast_shadow(self) -> None:
        detail = self.grid.detail
        margin = math.ceil(self._height * detail) + 4
        outline = np.pad(alpha_of(pygame.transform.smoothscale(self._layer, self.grid.size)), margin)
        swept = outline
        for step in np.linspace(0, self._height * detail, math.ceil(self._height / 2) + 1)[1:]:
            fall = round(step * SHADOW_DIRECTION[1]), round(step * SHADOW_DIRECTION[0])
            swept = np.maximum(swept, np.roll(outline, fall, axis=(0, 1)))
        cell: Point = self.window.width / self.grid.size[0], self.window.height / self.grid.size[1]
        box = self.window.inflate(2 * round(margin * cell[0]), 2 * round(margin * cell[1]))
        if self._shading:
            swept = swept * _coverage(self._shading, box, self.scale, swept.shape[::-1])
        shadow = surface_of(SHADOW, 0.52 * blurred(swept, 1))
        self._table.blit(pygame.transform.smoothscale(shadow, box.size), box)
