"""Draws on the table: places are in metres, and the widths of lines in layout units."""

import copy
import math
import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from itertools import islice, pairwise

import numpy as np
import pygame
from pygame import Rect, Surface

from game.geometry.shapes.areas import Area
from game.geometry.shapes.bodies import Base, Body, shape_of
from game.geometry.shapes.points import Box, Point, bounds_of, bounds_of_array
from game.model.battle import Battle
from game.model.units import Model, Unit
from game.ui.art.models.sprites import model_sprite
from game.ui.graphics.pixels import Colour
from game.ui.table.camera import Camera
from game.ui.table.layers import PictureLayer, Pictures, TableLayer, draw_layers
from game.ui.table.marks.tinted_area import TintedArea
from game.ui.table.units.shapes import has_shape, outline_layer
from game.ui.widgets.painter import rounded_rect
from game.ui.widgets.theme import BACKGROUND, STRONG, TEXT, TINY, TextStyle, render_text

# A round base hides a coarse turn, and each new turn of a figure has to be painted.
_ROUND_TURN = 15
_SPRITE_SECONDS = 0.001
_SPRITES_KEPT = 96


class TableCanvas:
    """Draws lines, labels, models and layers on the table. `rough` says that some figures are not yet sharp.

    The layers that are added before anything else is drawn are shown together, and cost little while they stay the
    same.
    """

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self._surface = Surface((1, 1))
        self.rough = False
        self.unit_labels: list[Rect] = []
        self.labels: list[Rect] = []
        # Unlike `sprite_cache`, these find a figure at whatever zoom it was last painted, to stand in while zooming.
        self._sprites: dict[Hashable, tuple[float, Surface]] = {}
        self._old_sprites: dict[Hashable, tuple[float, Surface]] = {}
        # Each figure's newest picture, with its zoom and facing: turned, it stands in for one not yet painted.
        self._latest: dict[Hashable, tuple[float, float, Surface]] = {}
        self._layers: dict[Hashable, TableLayer] = {}
        self._old_layers: dict[Hashable, TableLayer] = {}
        self._layer_set: tuple[object, dict[Hashable, TableLayer]] = None, {}
        self._first_layers: list[TableLayer] = []
        self._show: Callable[[list[TableLayer]], None] | None = None
        self._spent = 0.0

    def begin(self, surface: Surface, show: Callable[[list[TableLayer]], None] | None = None) -> None:
        """Starts a frame. `show` draws the ground with the first layers on it."""
        self._surface, self._show, self._first_layers, self.rough, self._spent = surface, show, [], False, 0.0
        self._old_layers, self._layers = self._layers, {}
        if len(self._sprites) > _SPRITES_KEPT:
            self._old_sprites, self._sprites = self._sprites, {}
        self.unit_labels.clear()
        self.labels.clear()

    @property
    def surface(self) -> Surface:
        """The surface, with everything so far drawn on it."""
        self.flush()
        return self._surface

    def flush(self) -> None:
        """Shows the ground and the first layers, if they are still waiting."""
        show, self._show = self._show, None
        if show:
            show(self._first_layers)

    def add_layer(self, key: Hashable, make: Callable[[], TableLayer]) -> None:
        """Adds a layer, which is made only if the last frame had none with the same key."""
        layer = self._layers[key] = self._old_layers.get(key) or make()
        self._add([layer])

    def add_layer_set(self, state: object, add_layer: Callable[[], None]) -> None:
        """Adds the last frame's set of layers again, or calls `add_layer` if `state` has changed.

        A frame has one set.
        """
        if state == self._layer_set[0]:
            self._layers |= self._layer_set[1]
            self._add(self._layer_set[1].values())
        else:
            first = len(self._layers)
            add_layer()
            self._layer_set = state, dict(islice(self._layers.items(), first, None))

    def _add(self, layers: Iterable[TableLayer]) -> None:
        if self._show:
            self._first_layers += layers
        else:
            draw_layers(self._surface, self.camera.origin, layers, self.camera.seen)

    def sketch(
        self, key: Hashable, body: Body, fringe: float, colour: Colour, draw: Callable[["TableCanvas"], None]
    ) -> None:
        """Adds a layer of the lines that `draw` makes within `fringe` of a body. `colour` is that of their edges."""

        def paint(bounds: Rect) -> Pictures:
            picture, camera = Surface(bounds.size, pygame.SRCALPHA), copy.copy(self.camera)
            picture.fill((*colour, 0))
            camera.origin, camera.view = (-bounds.left, -bounds.top), picture.get_rect()
            canvas = TableCanvas(camera)
            canvas.begin(picture)
            draw(canvas)
            return [(picture, *bounds.topleft)]

        self.add_layer((key, body, colour), lambda: PictureLayer(self.camera, _box(body), fringe, paint))

    def _width(self, width: float) -> int:
        return max(1, round(width * self.camera.scale))

    def line(self, path: Sequence[Point], colour: Colour, width: float = 2) -> None:
        for a, b in pairwise(map(self.camera.pixel, path)):
            pygame.draw.aaline(self.surface, colour, a, b, self._width(width))

    def dashes(self, a: Point, b: Point, colour: Colour, width: float = 1.5, dash: float = 6) -> None:
        count = max(1, round(math.dist(a, b) * self.camera.zoom / (2 * dash * self.camera.scale)))
        (x, y), (right, bottom), pixels = self.camera.pixel(a), self.camera.pixel(b), self._width(width)
        dx, dy = (right - x) / count, (bottom - y) / count
        if not (seen := self.camera.view.inflate(8, 8).clipline(x, y, right, bottom)):
            return
        first, last = sorted(math.dist((x, y), end) / max(math.hypot(dx, dy), 1) for end in seen)
        surface = self.surface
        for at in range(max(int(first) - 1, 0), min(int(last) + 2, count)):
            start, end = (x + dx * at, y + dy * at), (x + dx * (at + 0.55), y + dy * (at + 0.55))
            pygame.draw.aaline(surface, colour, start, end, pixels)

    def arrow(self, path: Sequence[Point], colour: Colour, width: float = 2.5) -> None:
        self.line(path, BACKGROUND, width + 2)
        self.line(path, colour, width)
        end = pygame.Vector2(self.camera.pixel(path[-1]))
        backs = (pygame.Vector2(self.camera.pixel(point)) - end for point in reversed(path))
        if back := next((back for back in backs if back.length() > 4), None):
            back.scale_to_length(11 * self.camera.scale)
            head = [end - back / 4, end + back.rotate(30), end + back.rotate(-30)]
            pygame.draw.polygon(self.surface, colour, head)
            pygame.draw.aalines(self.surface, BACKGROUND, True, head)

    def dot(self, point: Point, colour: Colour, radius: float) -> None:
        pygame.draw.aacircle(self.surface, colour, self.camera.pixel(point), max(1, radius * self.camera.scale))

    def pin(self, point: Point, colour: Colour, radius: float = 3.5) -> None:
        """Draws a dot with a dark edge, which shows on any ground."""
        self.dot(point, BACKGROUND, radius + 1.5)
        self.dot(point, colour, radius)

    def ring(self, centre: Point, metres: float, colour: Colour, width: float = 1.5, edged: bool = True) -> None:
        """Draws a circle. If it is `edged`, a dark line on each side makes it show on any ground."""
        pixel, radius, pixels = self.camera.pixel(centre), metres * self.camera.zoom, self._width(width)
        if edged:
            pygame.draw.aacircle(self.surface, BACKGROUND, pixel, radius + 1, pixels + 2)
        pygame.draw.aacircle(self.surface, colour, pixel, radius, pixels)

    def crosshair(self, point: Point, colour: Colour) -> None:
        (x, y), arm = point, 5 * self.camera.scale / self.camera.zoom
        for ink, width in ((BACKGROUND, 3.5), (colour, 1.5)):
            self.line(((x - arm, y), (x + arm, y)), ink, width)
            self.line(((x, y - arm), (x, y + arm)), ink, width)

    def rim(self, body: Body, colour: Colour, width: float = 1.5) -> None:
        """Draws a line just outside a base."""
        if body.base.round:
            radius = body.base.radius * self.camera.zoom + self._width(width) + (width >= 1)
            pygame.draw.aacircle(self.surface, colour, self.camera.pixel(body.at), radius, self._width(width))
        else:
            grown = 2 * self._width(width) / self.camera.zoom
            corners = Body(Base(body.base.width + grown, body.base.length + grown, False), body.at, body.facing).corners
            self.line((*corners, corners[0]), colour, width)

    def rims(self, unit: Unit, colour: Colour, width: float = 1.5) -> None:
        for body in _outlines(unit):
            self.rim(body, colour, width)

    def add_outline_layers(self, unit: Unit, colour: Colour, width: float) -> None:
        """Draws a unit's rims as layers, which is quicker if they will stay for a while."""
        if self.camera.far and has_shape(unit):
            key = "outline", unit.footprint.bodies, unit.fleeing, colour, width
            self.add_layer(key, partial(outline_layer, self.camera, unit, colour, width))
            return
        for body in _outlines(unit):
            rim = partial(TableCanvas.rim, body=body, colour=colour, width=width)
            self.sketch(("rim", width), body, 3 * width, colour, rim)

    def target(self, battle: Battle, unit: Unit, colour: Colour) -> None:
        """Marks a unit or a building as a target."""
        if piece := battle.building(unit.id):
            self.tint([piece.area], colour, 48, 2)
        else:
            self.brackets(unit, colour)

    def shows(self, point: Point) -> bool:
        return self.camera.view.collidepoint(self.camera.pixel(point))

    def label(self, text: str, point: Point, colour: Colour = TEXT, units: Iterable[Unit] = ()) -> None:
        """Draws a few words on the table, clear of this frame's other labels and of these units."""
        if self.shows(point):
            corners = ((self.camera.pixel(unit.box[:2]), self.camera.pixel(unit.box[2:])) for unit in units)
            taken = [
                *self.unit_labels,
                *self.labels,
                *(Rect(x, y, right - x, low - y) for (x, y), (right, low) in corners),
            ]
            picture = self.pill(text, colour, TINY)
            place, step = picture.get_rect(center=self.camera.pixel(point)), picture.height / 2
            places = [
                place.move(place.width / 2 * across, step * down).clamp(self.camera.view)
                for across in (0, 1, -1, 2, -2)
                for down in (0, 1, -1, 2, -2, 3, -3, 4, -4)
            ]
            self.labels.append(min(places, key=lambda each: len(each.collidelistall(taken))))
            self.surface.blit(picture, self.labels[-1])

    def tint_body(self, body: Body, colour: Colour, alpha: int) -> None:
        self.tint([Area.of(shape_of(body))], colour, alpha)

    def brackets(self, unit: Unit, colour: Colour) -> None:
        """Draws the corners of a box round a unit, which mark it as a target."""
        pixel = self.camera.scale / self.camera.zoom
        left, top, right, bottom = bounds_of_array(np.reshape(unit.bases.box, (2, 2)), 3 * pixel)
        for x, across in ((left, 8 * pixel), (right, -8 * pixel)):
            for y, down in ((top, 8 * pixel), (bottom, -8 * pixel)):
                corner = (x + across, y), (x, y), (x, y + down)
                self.line(corner, BACKGROUND, 4)
                self.line(corner, colour, 2)

    def stamp(self, picture: Surface, point: Point, alpha: int = 255, lift: float = 0) -> None:
        """Draws a picture centred on a point of the table."""
        x, y = self.camera.pixel(point)
        if alpha < 255:
            picture = picture.copy()
            picture.set_alpha(alpha)
        self.surface.blit(picture, (round(x - picture.width / 2), round(y - picture.height / 2 - lift)))

    def pill(self, text: str, colour: Colour = TEXT, style: TextStyle = STRONG) -> Surface:
        """A picture of a few words on a dark, rounded ground."""
        scale = self.camera.scale
        words = render_text(text, style, colour, scale)
        size = words.width + round(14 * scale), round((style.leading + 2) * scale)
        picture = rounded_rect(size, BACKGROUND, None, round(6 * scale)).copy()
        picture.blit(words, words.get_rect(center=picture.get_rect().center))
        return picture

    def sprite(
        self, battle: Battle, side: int, model: Model, facing: float, turret: float = 0.0, based: bool = False
    ) -> Surface:
        """A model's picture, or a rough stand-in once this frame has spent its time on painting.

        `turret` is the turret's turn from the hull's facing. Far out, a figure has no base unless it is `based`.
        """
        base, zoom = model.body.base, self.camera.zoom
        facing = round(facing / _ROUND_TURN) * _ROUND_TURN % 360 if base.round else round(facing)
        based = based or not self.camera.far
        key = side, model.profile.key, base.round, based, facing, round(turret)
        if not (kept := self._sprites.get(key)) and (kept := self._old_sprites.get(key)):
            self._sprites[key] = kept
        if kept and kept[0] == zoom:
            return kept[1]
        if kept and self._spent > _SPRITE_SECONDS:
            self.rough = True
            return pygame.transform.scale_by(kept[1], zoom / kept[0])
        if (other := self._latest.get(key[:4])) and self._spent > _SPRITE_SECONDS:
            self.rough = True
            return pygame.transform.rotozoom(other[2], other[1] - facing, zoom / other[0])
        began = time.perf_counter()
        picture = model_sprite(
            model.profile, battle.armies[side], side, base, zoom, facing, facing + round(turret), based
        )
        self._sprites[key] = zoom, picture
        self._latest[key[:4]] = zoom, facing, picture
        self._spent += time.perf_counter() - began
        return picture

    def ghosts(self, battle: Battle, unit: Unit, colour: Colour) -> None:
        """Draws a see-through copy of the unit, to show where it would stand."""
        if unit.block:
            # A block's ghost mostly lies over the block, and would be lost in it.
            self.tint_body(unit.block.outline, colour, 130)
        for model in unit.models:
            picture = self.sprite(battle, unit.side, model, model.body.facing, based=True)
            self.stamp(picture, model.at, alpha=150)
        self.rims(unit, colour, 0.5 if unit.loose else 1.5)

    def tint(self, areas: Iterable[Area], colour: Colour, alpha: int, width: float = 1.5) -> None:
        """Tints the areas, and draws a line round each."""
        for area in areas:
            self.add_layer((area, colour, alpha, width), partial(TintedArea, self.camera, area, colour, alpha, width))


def _outlines(unit: Unit) -> Sequence[Body]:
    return (unit.block.outline,) if unit.block else unit.bases.bodies


def _box(body: Body) -> Box:
    return bounds_of([body.at], body.base.radius) if body.base.round else bounds_of(body.corners)
