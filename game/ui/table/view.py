"""What is on the table whoever is deciding: the ground, zones, objectives, the fallen and the models."""

import math
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from operator import itemgetter

import pygame
from pygame import Surface

from game.geometry.shapes.bodies import Body
from game.geometry.shapes.points import Point, as_array, bounds_of, distances
from game.geometry.shapes.templates import Circle
from game.model.battle import Battle, Cloud, Phase
from game.model.battlefield import Terrain, TerrainKind
from game.model.units import Model, Unit
from game.rules.missions.carrying import carrier_model, objective_positions
from game.ui.art.fire_and_smoke import smoke_cloud
from game.ui.art.icons import icon
from game.ui.art.markers import banner, relic_marker
from game.ui.art.models.fallen import TURNS, fallen_sprite
from game.ui.art.models.sprites import wreck_sprite
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.art.saved_map import AnyMap
from game.ui.graphics.surface_cache import sprite_cache
from game.ui.table.camera import Camera
from game.ui.table.canvas import TableCanvas
from game.ui.table.ground.ground_tiles import GroundTiles
from game.ui.table.ground.place_names import PlaceNames
from game.ui.table.ground.scars import Scar, extent, scar_picture, seed_of
from game.ui.table.ground.weather import Weather
from game.ui.table.layers import PictureLayer, Pictures, TableLayer, centred
from game.ui.table.marks.arcs import draw_front
from game.ui.table.marks.garrison_marks import add_buildings
from game.ui.table.marks.scenario_marks import LEAST_MARKER, MARKER, add_objectives, add_trigger_areas, marker_pixels
from game.ui.table.model_poses import FallenModel, Poses
from game.ui.table.units.contact_lines import add_contact_lines
from game.ui.table.units.labels import UnitLabels
from game.ui.table.units.shapes import has_shape, moving_shape_layer, on_the_move, shape_layer
from game.ui.table.view_cache import ViewCache
from game.ui.widgets.painter import Pixel
from game.ui.widgets.theme import BACKGROUND, TEXT

# How far outside a base the pointer still picks it, in layout units.
_SLACK = 4
# A banner is so many metres across, but never fewer than so many layout units.
_BANNER, _LEAST_BANNER = 22.5, 22
# How far from its centre a model's picture may reach, in lengths of its base.
_OVERHANG = 2
_CHEVRON = 6
# How opaque a flyer is, of 255, while something is under it.
_SEE_THROUGH_ALPHA = 135
# Most of a cloud of smoke is drawn under the models, so that those in it can still be made out.
_SMOKE_BELOW, _SMOKE_ABOVE = 0.78, 0.3


class TableView:
    """Draws the table through its camera, and says what is under the pointer."""

    def __init__(self, map: AnyMap) -> None:
        self.camera = Camera(map.field.size)
        self.canvas = TableCanvas(self.camera)
        self._place_names = PlaceNames(map, self.camera)
        self.unit_labels = UnitLabels(self.camera, self.canvas.unit_labels, self._place_names.places)
        self.weather = Weather(self.camera)
        self._ground_tiles = GroundTiles(map)
        self._view_cache = ViewCache(self.camera, self._ground_tiles)

    @property
    def rough(self) -> bool:
        return self._view_cache.rough or self.canvas.rough

    def pick(self, battle: Battle, pixel: Pixel) -> tuple[Unit | None, Model | None]:
        """The unit whose model or label is at the pixel, and the model if it is one."""
        point, slack = self.camera.point(pixel), _SLACK * self.camera.scale / self.camera.zoom
        near: list[tuple[tuple[float, float], Unit, Model]] = []
        for unit in battle.about(bounds_of([point], slack)):
            gaps = unit.bases.from_points(as_array([point]))[0]
            if (gap := float(gaps.min())) < slack:
                # All of a building is its garrison's, and each model has the part that is nearest to it.
                model = unit.models[
                    int((distances(as_array([point]), unit.bases.centres) if unit.holds else gaps).argmin())
                ]
                # Where a flyer is over a model, each has the part that is nearer its own middle.
                near.append(((max(gap, 0.0), math.dist(model.at, point)), unit, model))
        if near:
            return min(near, key=itemgetter(0))[1:]
        if (id := self.unit_labels.unit_at(pixel)) is not None and battle.units[id].on_table:
            return battle.units[id], None
        return None, None

    def objective_at(self, battle: Battle, point: Point) -> int | None:
        reach = marker_pixels(self.camera) / 2 / self.camera.zoom
        markers = objective_positions(battle)
        return next((index for index, at in enumerate(markers) if math.dist(at, point) < reach), None)

    def terrain_at(self, battle: Battle, point: Point) -> list[Terrain]:
        pieces = [piece for piece in battle.field.effective_terrain if piece.area.contains(point)]
        summit = max((piece.height for piece in pieces if piece.kind is TerrainKind.HILL), default=0)
        return [piece for piece in pieces if piece.kind is not TerrainKind.HILL or piece.height == summit]

    def smoke_at(self, battle: Battle, point: Point) -> list[Cloud]:
        return [cloud for cloud in battle.smoke if math.dist(cloud.circle.at, point) <= cloud.circle.radius]

    def draw_ground(
        self, surface: Surface, battle: Battle, fallen: list[FallenModel], scars: list[Scar], poses: Poses
    ) -> None:
        """Starts a frame with the ground, the marks on it and the units' shapes.

        They reach the surface with `draw_models`, or as soon as the canvas draws anything that is not a layer.
        """
        canvas = self.canvas
        canvas.begin(surface, partial(self._view_cache.show, surface, battle.field))
        for index, scar in enumerate(scars):
            self._add_mark(("scar", index, scar), *extent(scar), partial(scar_picture, scar, index))
        for lost, body in battle.wrecks:
            profile, army = battle.units[lost].entry.models[0], battle.armies[battle.units[lost].side]
            wreck = partial(wreck_sprite, profile, army, body.base, facing=body.facing)
            self._add_mark(("wreck", lost, body), body.at, _overhang(body), wreck)
        for index, model in enumerate(fallen):
            # A model is slow to hash. Its layer holds it, so no other can take its identity.
            canvas.add_layer(("fallen", id(model)), partial(self._fallen, battle, model, index % TURNS))
        self._add_smoke(battle, _SMOKE_BELOW)
        if battle.phase is Phase.DEPLOYMENT:
            for side, zone in enumerate(battle.field.zones):
                canvas.tint(zone.areas, SIDE_COLOURS[side], 44 if side == battle.side else 16)
        self._place_names.add_to(canvas, battle)
        add_buildings(canvas, battle)
        add_trigger_areas(canvas, battle)
        if self.camera.far:
            self._add_shapes(battle, poses)
        add_objectives(canvas, battle)

    def _fallen(self, battle: Battle, model: FallenModel, turn: int) -> TableLayer:
        def paint(zoom: float) -> Surface:
            return fallen_sprite(model.profile, battle.armies[model.side], model.body.base, zoom, turn)

        return self._mark(model.body.at, _overhang(model.body), paint)

    def _add_shapes(self, battle: Battle, poses: Poses) -> None:
        moving = on_the_move(battle, poses)
        for unit in filter(has_shape, battle.standing()):
            if unit.id in moving:
                self.canvas.add_layer(object(), partial(moving_shape_layer, self.camera, unit, poses))
            else:
                self.canvas.add_layer(("shape", id(unit)), partial(shape_layer, self.camera, unit))

    def _add_smoke(self, battle: Battle, opacity: float) -> None:
        for index, circle in enumerate(cloud.circle for cloud in battle.smoke):
            self._add_mark(("smoke", index, circle, opacity), *extent(circle), partial(_smoke, circle, opacity))

    def _add_mark(self, key: Hashable, at: Point, reach: float, paint: Callable[[float], Surface]) -> None:
        self.canvas.add_layer(key, partial(self._mark, at, reach, paint))

    def _mark(self, at: Point, reach: float, paint: Callable[[float], Surface]) -> TableLayer:
        """A mark that reaches no more than so many metres from its place. `paint` is given the zoom."""
        camera = self.camera
        return PictureLayer(camera, bounds_of([at], reach), 0, lambda _: [centred(paint(camera.zoom), at, camera.zoom)])

    def draw_models(self, battle: Battle, poses: Poses, turrets: Mapping[int, float]) -> None:
        """Draws the models. `poses` moves some from where the battle has them, and `turrets` turns turrets by unit."""
        self.canvas.add_layer_set(
            (battle, dict(poses), dict(turrets), self.camera.far), partial(self._add_models, battle, poses, turrets)
        )
        self._add_smoke(battle, _SMOKE_ABOVE)
        self.canvas.flush()

    def _add_models(self, battle: Battle, poses: Poses, turrets: Mapping[int, float]) -> None:
        canvas, moving = self.canvas, {unit for unit, _ in poses}
        units = sorted(battle.standing(), key=lambda unit: (unit.flyer, unit.vehicle))
        for unit in units:
            if unit.block and unit.id not in moving:
                outline, colour = unit.block.outline, SIDE_COLOURS[unit.side]
                chevron = partial(draw_front, body=outline, colour=colour, size=_CHEVRON)
                canvas.sketch(("front", colour), outline, 2 * _CHEVRON, BACKGROUND, chevron)
        for unit in units:
            turret = turrets.get(unit.id, 0.0)
            see_through = unit.flyer and unit.id not in moving and _hides(battle, unit)
            if see_through:
                canvas.add_outline_layers(unit, SIDE_COLOURS[unit.side], 1.5)
            # A unit is slow to hash. Its layer holds it, so no other can take its identity.
            key = object() if unit.id in moving else (id(unit), turret, see_through)
            canvas.add_layer(key, partial(self._figures, battle, unit, poses, turret, see_through))
        add_contact_lines(canvas, battle, on_the_move(battle, poses))

    def _figures(self, battle: Battle, unit: Unit, poses: Poses, turret: float, see_through: bool) -> TableLayer:
        stances = [poses.get((unit.id, model.id)) or (model.body.at, model.body.facing) for model in unit.models]
        reach = max(_BANNER if unit.block or unit.carries else 0, *(_overhang(model.body) for model in unit.models))
        canvas, camera, army = self.canvas, self.camera, battle.armies[unit.side]

        def paint(_: object) -> Pictures:
            zoom, pictures, banners = camera.zoom, [], []
            for model, ((x, y), facing) in zip(unit.models, stances, strict=True):
                picture = canvas.sprite(battle, unit.side, model, facing, turret, based=not has_shape(unit))
                picture = _see_through(picture) if see_through else _downed(picture) if model.injuries.down else picture
                pictures.append(centred(picture, (x, y), zoom))
                if unit.block and not camera.far and model.place == _bearer(unit):
                    flag = banner(army, unit.side, round(max(_BANNER * zoom, _LEAST_BANNER * camera.scale)))
                    banners.append((flag, round(x * zoom - flag.width / 2), round(y * zoom - 0.7 * flag.height)))
            if unit.carries:
                (x, y), _ = stances[unit.models.index(carrier_model(unit))]
                banners.append(centred(relic_marker(unit.side, marker_pixels(camera)), (x, y), zoom))
            return pictures + banners

        return PictureLayer(
            camera, bounds_of([at for at, _ in stances], reach), LEAST_MARKER, paint, lambda: canvas.rough
        )


def _hides(battle: Battle, flyer: Unit) -> bool:
    """Whether any model or objective is under the flyer."""
    under = (unit for unit in battle.about(flyer.box) if not unit.flyer and unit.gap_to(flyer) < 0)
    markers = objective_positions(battle)
    marks = (at for at in markers if flyer.bases.from_points(as_array([at])).min() < MARKER / 2)
    return any(under) or any(marks)


def _overhang(body: Body) -> float:
    return _OVERHANG * max(body.base.width, body.base.length)


def _smoke(circle: Circle, opacity: float, zoom: float) -> Surface:
    return smoke_cloud(round(2 * circle.radius * zoom), seed_of(circle), opacity)


def _bearer(unit: Unit) -> int:
    """The place of the model with the banner: behind the characters, if there is a second rank."""
    assert unit.block
    return unit.block.files if unit.block.ranks > 1 else min(1, unit.block.count - 1)


@sprite_cache
def _see_through(picture: Surface) -> Surface:
    see_through = picture.copy()
    see_through.fill((255, 255, 255, _SEE_THROUGH_ALPHA), special_flags=pygame.BLEND_RGBA_MULT)
    return see_through


@sprite_cache
def _downed(picture: Surface) -> Surface:
    """A model's picture, darkened and marked as knocked down."""
    downed = picture.copy()
    downed.fill((150, 110, 110), special_flags=pygame.BLEND_RGB_MULT)
    sign = icon("knocked down", round(0.45 * picture.width), TEXT)
    downed.blit(sign, sign.get_rect(center=downed.get_rect().center))
    return downed
