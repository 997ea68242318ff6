"""Draws what Tiled itself would: tile layers, image layers and tile objects. It needs no display."""

import io
import logging
import math

import numpy as np
import pygame
from msgspec.structs import replace
from pytmx.pytmx import TileFlags
from pytmx.util_pygame import handle_transformation

from game.cache import cached_property
from game.files.errors import BadFile, Problem
from game.files.maps.limits import IMAGE_PIXELS
from game.files.maps.loader import Map
from game.files.maps.tiled.scenery import WHITE, BlendMode, ImageLayer, ImageRegion, MapImage, Sprite, SpriteBatch
from game.files.maps.tiled.xml_node import Colour
from game.geometry.shapes.points import Floats
from game.i18n import tr
from game.ui.art.terrain.table_picture import bare_table, table_pixels
from game.ui.art.tiled.blend_modes import blend_onto
from game.ui.art.tiled.resampling import blit_exactly, divide_by_alpha

log = logging.getLogger(__name__)


def draw_as_tiled(map: Map) -> pygame.Surface:
    """Draws the map's art at its own size in pixels. Raises BadFile if that is past the limit for one image."""
    width, height = (math.ceil(pixels) for pixels in map.scenery.size)
    if width * height > IMAGE_PIXELS:
        cure = tr("One picture may have {pixels:,} pixels. Draw the map to a smaller scale.", pixels=IMAGE_PIXELS)
        cause = tr("the map is {width:,} by {height:,} pixels", width=width, height=height)
        raise BadFile.at(map.path, tr("the map's size"), cause, cure)
    return SceneryRenderer(map, (width, height), 1.0, exact=True).drawn()


def draw_scenery(map: Map, pixels_per_metre: float) -> pygame.Surface | None:
    """Draws the map's art at the size of the table, or returns None if it has none.

    It is transparent where Tiled draws nothing, unless a layer has a blend mode and so needs the ground under it.
    Captions are left for `draw_captions`.
    """
    if not (map.scenery.layers or map.scenery.captions):
        return None
    size = table_pixels(map.field, pixels_per_metre)
    return _stretched(SceneryRenderer.seamless(map, size[0]).drawn(), size)


def extents(layer: SpriteBatch) -> Floats:
    """The left, top, right and bottom of each placed sprite, in the map's pixels."""
    edges = []
    for sprite in layer.sprites:
        left, top, width, height = sprite.box
        corners = [pygame.Vector2(x, y) for x in (left, left + width) for y in (top, top + height)]
        xs, ys = zip(*(corner.rotate(sprite.rotation) for corner in corners), strict=True)
        edges.append((min(xs), min(ys), max(xs), max(ys)))
    found: Floats = np.array(edges)[layer.which] + np.tile(layer.at, 2)
    return found


def _whole(width: float, height: float) -> tuple[int, int]:
    return max(round(width), 1), max(round(height), 1)


def _stretched(surface: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    return surface if surface.size == size else pygame.transform.smoothscale(surface, size)


def _tinted(surface: pygame.Surface, tint: Colour) -> pygame.Surface:
    if tint != WHITE:
        surface = surface.copy()
        surface.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
    return surface


def _pixel(position: float) -> int:
    return math.floor(position + 0.5)


class SceneryRenderer:
    """Draws a map's layers at one scale. With `exact` set it matches Tiled pixel for pixel, which is slower."""

    def __init__(self, map: Map, size: tuple[int, int], scale: float, exact: bool = False) -> None:
        self.map = map
        self.exact = exact
        # pygame's usual blend is a little off where both pixels are partly clear.
        self.blend = pygame.BLEND_PREMULTIPLIED if exact else 0
        self.scale = scale
        self.size = size
        self.images: dict[MapImage, pygame.Surface | None] = {}
        self.sprites: dict[Sprite, tuple[pygame.Surface, float, float] | None] = {}
        self.extents = {layer: extents(layer) * scale for layer in map.scenery.layers if isinstance(layer, SpriteBatch)}

    @classmethod
    def seamless(cls, map: Map, width: int) -> "SceneryRenderer":
        """A renderer at least so wide whose tiles are a whole number of pixels, so that they leave no seams."""
        tile, scale = map.scenery.tile[0], width / map.scenery.size[0]
        if tile * scale > 1:
            scale = math.ceil(round(tile * scale, 6)) / tile
        return cls(map, _whole(map.scenery.size[0] * scale, map.scenery.size[1] * scale), scale)

    def drawn(self, window: pygame.Rect | None = None, milliseconds: int = 0) -> pygame.Surface:
        """Draws all of the art or a window of it, as it is so long after its animations began."""
        self.window = window or pygame.Rect((0, 0), self.size)
        self.surface = pygame.Surface(self.window.size, pygame.SRCALPHA)
        if self.ground:
            self.surface.blit(self.ground, area=self.window)
        for layer in self.map.scenery.layers:
            if layer.blend is BlendMode.NORMAL:
                self._draw_layer(layer, milliseconds)
            else:
                self._blend_layer(layer, milliseconds)
        if self.exact:
            divide_by_alpha(self.surface)
        return self.surface

    @cached_property
    def ground(self) -> pygame.Surface | None:
        if self.exact or all(layer.blend is BlendMode.NORMAL for layer in self.map.scenery.layers):
            return None
        return _stretched(bare_table(self.map.field, self.size[0] / self.map.field.size[0], None), self.size)

    def _draw_layer(self, layer: SpriteBatch | ImageLayer, milliseconds: int) -> None:
        if isinstance(layer, SpriteBatch):
            self._draw_sprites(layer, milliseconds)
        else:
            self._draw_image_layer(layer)

    def _blend_layer(self, layer: SpriteBatch | ImageLayer, milliseconds: int) -> None:
        under, self.surface = self.surface, pygame.Surface(self.window.size, pygame.SRCALPHA)
        self._draw_layer(layer, milliseconds)
        # Unless it is exact, what is under it is the opaque ground, whose colours its alpha would not change.
        blend_onto(under, self.surface if self.exact else self.surface.premul_alpha(), layer.blend)
        self.surface = under

    def _ready_to_blend(self, surface: pygame.Surface) -> pygame.Surface:
        return surface.copy().premul_alpha() if self.exact else surface

    def _draw_sprites(self, layer: SpriteBatch, milliseconds: int) -> None:
        edges, window = self.extents[layer], self.window.inflate(4, 4)
        near = ((edges[:, :2] < window.bottomright) & (edges[:, 2:] > window.topleft)).all(axis=1)
        which, at = layer.which[near].tolist(), layer.at[near] * self.scale - self.window.topleft
        frames = {index: _frame(layer.sprites[index], milliseconds) for index in set(which)}
        for index, (x, y) in zip(which, at.tolist(), strict=True):
            if (sprite := frames[index]) is None or (self.exact and self._draw_resampled(sprite, x, y)):
                continue
            if ready := self._sprite(sprite):
                surface, left, top = ready
                if -surface.width < x + left < self.surface.width and -surface.height < y + top < self.surface.height:
                    self.surface.blit(surface, (_pixel(x + left), _pixel(y + top)), special_flags=self.blend)

    def _draw_resampled(self, sprite: Sprite, x: float, y: float) -> bool:
        """Draws a sprite that is stretched or turned, and returns whether it was one."""
        surface, size = self._region(sprite.picture), sprite.box[2:]
        if surface is None or min(size) <= 0:
            return False
        upright = surface.size[::-1] if sprite.flips[2] else surface.size
        # Tiled moves a plain tile to the nearest whole pixel, but leaves a flipped one where it is.
        aligned = not any(sprite.flips) or (x + sprite.box[0]) % 1 == (y + sprite.box[1]) % 1 == 0
        if aligned and size == upright and not sprite.rotation:
            return False
        surface = _tinted(handle_transformation(surface, TileFlags(*sprite.flips)), sprite.tint)
        blit_exactly(self.surface, self._ready_to_blend(surface), sprite.box, (x, y), sprite.rotation)
        return True

    def _sprite(self, sprite: Sprite) -> tuple[pygame.Surface, float, float] | None:
        """A sprite's pixels, and their top left corner from the point where it is placed."""
        if sprite not in self.sprites:
            self.sprites[sprite] = self._make_sprite(sprite)
        return self.sprites[sprite]

    def _make_sprite(self, sprite: Sprite) -> tuple[pygame.Surface, float, float] | None:
        left, top, width, height = (length * self.scale for length in sprite.box)
        surface = self._region(sprite.picture)
        if surface is None or width <= 0 or height <= 0:
            return None
        if (math.hypot(width, height) ** 2 if sprite.rotation else (width + 1) * (height + 1)) > IMAGE_PIXELS:
            self._warn(tr("a tile is stretched too large to draw"), tr("Make it smaller."))
            return None
        surface = handle_transformation(surface, TileFlags(*sprite.flips))
        # Rounding up keeps neighbours touching where a tile's height is not a whole number of pixels.
        surface = self._ready_to_blend(_tinted(_stretched(surface, _whole(width + 0.49, height + 0.49)), sprite.tint))
        if not sprite.rotation % 360:
            return surface, left, top
        if sprite.rotation % 90:
            surface = pygame.transform.rotozoom(surface, -sprite.rotation, 1)
        else:
            surface = pygame.transform.rotate(surface, -sprite.rotation)
        middle = pygame.Vector2(left + width / 2, top + height / 2).rotate(sprite.rotation)
        return surface, middle.x - surface.width / 2, middle.y - surface.height / 2

    def _draw_image_layer(self, layer: ImageLayer) -> None:
        image = self._image(layer.image)
        if image is None:
            return
        width, height = image.width * self.scale, image.height * self.scale
        ready = self._sprite(Sprite(ImageRegion(layer.image), (False, False, False), (0, 0, *image.size), layer.tint))
        if ready is None:
            return
        columns = _repeats(layer.at[0] * self.scale - self.window.left, width, self.surface.width, layer.repeat[0])
        rows = _repeats(layer.at[1] * self.scale - self.window.top, height, self.surface.height, layer.repeat[1])
        # One row is made and then copied down, so a tiny image takes thousands of blits and not millions.
        strip = pygame.Surface((self.surface.width, ready[0].height), pygame.SRCALPHA)
        strip.fblits(((ready[0], (x, 0)) for x in columns), self.blend)
        self.surface.fblits(((strip, (0, y)) for y in rows), self.blend)

    def _region(self, picture: ImageRegion) -> pygame.Surface | None:
        image = self._image(picture.image)
        if image is None:
            return None
        part = pygame.Rect(picture.crop or image.get_rect())
        return image.subsurface(part) if image.get_rect().contains(part) else None

    def _image(self, image: MapImage) -> pygame.Surface | None:
        if image not in self.images:
            self.images[image] = self._load_image(image)
        return self.images[image]

    def _load_image(self, image: MapImage) -> pygame.Surface | None:
        source = image.source
        try:
            loaded = pygame.image.load(io.BytesIO(source) if isinstance(source, bytes) else source)
        except (pygame.error, OSError) as error:
            if isinstance(source, bytes):
                cause = tr("an embedded image cannot be drawn ({error})", error=error)
            else:
                cause = tr("the image {file} cannot be drawn ({error})", file=source, error=error)
            self._warn(cause, tr("Save it again as a PNG."))
            return None
        # This gives every image an alpha channel, as convert_alpha would if there were a display.
        surface = pygame.image.frombytes(pygame.image.tobytes(loaded, "RGBA"), loaded.size, "RGBA")
        surface = surface.convert(self.surface)
        if image.clear:
            with pygame.PixelArray(surface) as pixels:
                pixels.replace(image.clear, (0, 0, 0, 0))
        return surface

    def _warn(self, cause: str, cure: str) -> None:
        log.warning("%s", Problem.warning(self.map.path, "", cause, cure))


def _frame(sprite: Sprite, milliseconds: int) -> Sprite | None:
    if not (animation := sprite.animation):
        return sprite
    picture = animation.pictures[animation.at(milliseconds)[0]]
    return replace(sprite, picture=picture) if picture else None


def _repeats(start: float, step: float, room: int, repeat: bool) -> list[int]:
    """Where each copy of an image that can be seen begins, along one axis."""
    if not repeat:
        return [_pixel(start)] if -step < start < room else []
    step = max(step, 1)
    return [_pixel(start % step + step * copy) for copy in range(-1, math.ceil(room / step))]
