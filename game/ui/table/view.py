"""What is on the table whoever is deciding: the ground, zones, objectives, the fallen and the models."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import pygame
import shapely
from pygame import Rect, Surface

from game.geometry.areas import Area, widened
from game.geometry.bodies import Body
from game.geometry.points import Point, as_array
from game.model.battle import Battle, Phase
from game.model.battlefield import Terrain
from game.model.units import Model, Unit
from game.rules import victory
from game.ui.animation.clips import Fallen, Poses
from game.ui.art.album import miniatures
from game.ui.art.figures import banner, scorch_mark, wreck_sprite
from game.ui.art.icons import icon
from game.ui.art.keepsake import Scene
from game.ui.art.markers import fallen_mark, objective_marker
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.kit.pen import Pixel
from game.ui.kit.theme import BRASS, TEXT
from game.ui.table.backdrop import Backdrop
from game.ui.table.camera import Camera
from game.ui.table.diagrams import draw_front
from game.ui.table.ink import Ink
from game.ui.table.tags import Tags

# How far outside a base the pointer still picks it, in layout units.
_SLACK = 4
# A unit's pictures, in pixels from the table's corner.
_Array = list[tuple[Surface, int, int]]


class _Still(NamedTuple):
    """A unit's pictures are kept while it stands still, so that panning is cheap."""

    state: object
    pictures: _Array
    trimmed: bool


class TableView:
    def __init__(self, map: Scene) -> None:
        self.camera = Camera(map.field.size)
        self.ink = Ink(self.camera)
        self.tags = Tags(self.camera, self.ink.tags)
        self._backdrop = Backdrop(map)
        self.rings = [Area.of(widened(shapely.Point(at), victory.OBJECTIVE_RANGE, 16)) for at in map.field.objectives]
        self._stills: dict[int, _Still] = {}
        self._claims: tuple[Battle, tuple[tuple[int, int], ...]] | None = None

    @property
    def rough(self) -> bool:
        return self._backdrop.rough or self.ink.rough

    def claims(self, battle: Battle) -> tuple[tuple[int, int], ...]:
        if not self._claims or self._claims[0] is not battle:
            self._claims = battle, victory.claims(battle)
        return self._claims[1]

    def pick(self, battle: Battle, pixel: Pixel) -> tuple[Unit | None, Model | None]:
        """The unit whose model or tag is there, and the model."""
        x, y = point = self.camera.point(pixel)
        slack = _SLACK * self.camera.scale / self.camera.zoom
        found: tuple[Unit | None, Model | None] = None, None
        for unit in battle.standing():
            left, top, right, bottom = unit.crowd.box
            if left - slack <= x <= right + slack and top - slack <= y <= bottom + slack:
                gaps = unit.crowd.from_points(as_array([point]))[0]
                if gaps.min() < slack:
                    slack, found = float(gaps.min()), (unit, unit.models[int(gaps.argmin())])
        if not found[0] and (id := self.tags.unit_at(pixel)) is not None and battle.units[id].on_table:
            return battle.units[id], None
        return found

    def objective_at(self, battle: Battle, point: Point) -> int | None:
        reach = self._marker() / 2 / self.camera.zoom
        return next((index for index, at in enumerate(battle.field.objectives) if math.dist(at, point) < reach), None)

    def terrain_at(self, battle: Battle, point: Point) -> list[Terrain]:
        return [piece for piece in battle.field.terrain if piece.area.contains(point)]

    def _marker(self) -> int:
        return round(max(26 * self.camera.scale, 18 * self.camera.zoom))

    def draw_ground(self, surface: Surface, battle: Battle, fallen: list[Fallen], craters: list[Body]) -> None:
        ink = self.ink
        ink.begin(surface)
        self._backdrop.draw(surface, self.camera, battle.field)
        for index, body in enumerate(craters):
            ink.stamp(scorch_mark(round(2.2 * body.base.length * self.camera.zoom), index), body.at)
        for id, body in battle.wrecks:
            profile, army = battle.units[id].entry.models[0], battle.armies[battle.units[id].side]
            ink.stamp(wreck_sprite(profile, army, body.base, self.camera.zoom, body.facing), body.at)
        for index, (side, body) in enumerate(fallen):
            ink.stamp(fallen_mark(side, round(1.5 * body.base.width * self.camera.zoom), index % 8), body.at)
        if battle.phase is Phase.DEPLOYMENT:
            for side, zone in enumerate(battle.field.zones):
                ink.wash(zone.areas, SIDE_COLOURS[side], 44 if side == battle.side else 16)
        for at, ring, counts in zip(battle.field.objectives, self.rings, self.claims(battle), strict=True):
            holder = victory.ahead(*counts)
            ink.wash([ring], BRASS if holder is None else SIDE_COLOURS[holder], 26 if holder is None else 56, 1.25)
            ink.stamp(objective_marker(holder, self._marker()), at)

    def draw_models(self, battle: Battle, poses: Poses, turrets: Mapping[int, float]) -> None:
        """`poses` moves some models from where the battle has them, by unit and model."""
        ink, zoom, (left, top) = self.ink, self.camera.zoom, self.camera.origin
        seen, moving = self.camera.view.move(-left, -top), {unit for unit, _ in poses}
        before, self._stills, blits = self._stills, {}, []
        for unit in sorted(battle.standing(), key=lambda unit: (unit.flyer, unit.vehicle)):
            state = unit, zoom, self.camera.scale, turrets.get(unit.id, 0.0)
            kept = before.get(unit.id)
            if unit.id in moving:
                blits += self._array(battle, unit, poses, state[-1])
            elif seen.colliderect(_spread(unit, zoom)):
                if not kept or kept.state != state:
                    kept = _Still(state, self._array(battle, unit, poses, state[-1]), trimmed=False)
                elif not kept.trimmed:
                    kept = _Still(state, _trimmed(kept.pictures), trimmed=True)
                blits += kept.pictures
                if not ink.rough:
                    self._stills[unit.id] = kept
                if unit.block:
                    draw_front(ink, unit.block.outline, SIDE_COLOURS[unit.side], size=6)
        ink.surface.fblits([(picture, (left + x, top + y)) for picture, x, y in blits])

    def _array(self, battle: Battle, unit: Unit, poses: Poses, turret: float) -> _Array:
        zoom, pictures, colours = self.camera.zoom, [], []
        for model in unit.models:
            (x, y), facing = poses.get((unit.id, model.id)) or (model.body.at, model.body.facing)
            picture = self.ink.sprite(battle, unit.side, model, facing, turret)
            picture = _downed(picture) if model.injuries.down else picture
            pictures.append((picture, round(x * zoom - picture.width / 2), round(y * zoom - picture.height / 2)))
            if unit.block and model.place == _bearer(unit):
                flag = banner(battle.armies[unit.side], unit.side, round(max(22.5 * zoom, 22 * self.camera.scale)))
                colours.append((flag, round(x * zoom - flag.width / 2), round(y * zoom - 0.7 * flag.height)))
        return pictures + colours


def _trimmed(pictures: _Array) -> _Array:
    """More than half of a model's picture is clear."""
    parts = {picture: picture.get_bounding_rect() for picture in {picture for picture, _, _ in pictures}}
    return [(each.subsurface(parts[each]), x + parts[each].x, y + parts[each].y) for each, x, y in pictures]


def _spread(unit: Unit, zoom: float) -> Rect:
    """In pixels, with room for whatever overhangs a base."""
    left, top, right, bottom = (edge * zoom for edge in unit.crowd.box)
    overhang = 3 * unit.models[0].body.base.length * zoom + 64
    return Rect(left, top, right - left, bottom - top).inflate(overhang, overhang)


def _bearer(unit: Unit) -> int:
    """The place of the model with the banner: behind the characters, if there is a second rank."""
    assert unit.block
    return unit.block.files if unit.block.ranks > 1 else min(1, unit.block.count - 1)


@miniatures
def _downed(picture: Surface) -> Surface:
    """Darkened, and marked."""
    downed = picture.copy()
    downed.fill((150, 110, 110), special_flags=pygame.BLEND_RGB_MULT)
    sign = icon("knocked down", round(0.45 * picture.width), TEXT)
    downed.blit(sign, sign.get_rect(center=downed.get_rect().center))
    return downed
