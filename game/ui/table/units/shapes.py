"""Far out, each unit stands on one shape in its side's colour, in place of its models' bases."""

import math
from collections.abc import Callable
from functools import lru_cache, partial

import shapely
from pygame import Rect, Surface
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes.areas import polygons_in
from game.geometry.shapes.bodies import Body, shape_of
from game.model.battle import Battle
from game.model.profiles import INFANTRY_BASE
from game.model.units import Unit
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.graphics.pixels import Colour
from game.ui.graphics.surface_cache import sprite_cache
from game.ui.graphics.vector_shapes import VectorDrawing, rings_of
from game.ui.table.camera import Camera
from game.ui.table.layers import PictureLayer, Pictures, TableLayer
from game.ui.table.model_poses import Poses
from game.ui.widgets.theme import BACKGROUND, TEXT, mixed

# Gaps narrower than a base are filled, so the shape never covers another unit's model. All are in metres.
_FILLED_GAP = INFANTRY_BASE - 1
_MARGIN, _LINK = 1.5, 3.0
# A model that lunges at its foe goes no farther than this, and its unit's shape stays where it is.
_LUNGE = 5.5
# The room round a shape for its lines, in layout units.
_FRINGE = 9
_FILLS: tuple[Colour, Colour] = (30, 78, 164), (172, 88, 14)


def has_shape(unit: Unit) -> bool:
    """A flyer is over the table, and a garrison has its building."""
    return not (unit.flyer or unit.holds)


def ground_under(unit: Unit) -> BaseGeometry:
    """The ground that a unit covers, in one piece. That of a fleeing unit is in pieces."""
    return unit.holds.area.polygon if unit.holds else _ground_under(unit.footprint.bodies, unit.fleeing)


@lru_cache(maxsize=256)
def _ground_under(bodies: tuple[Body, ...], broken: bool) -> BaseGeometry:
    if broken:
        return shapely.union_all([shape_of(body) for body in bodies])
    grown = shapely.union_all([_grown(body, _FILLED_GAP / 2) for body in bodies])
    ground: BaseGeometry
    ground, *rest = polygons_in(grown.buffer(-_FILLED_GAP / 2, quad_segs=4))
    while rest:
        rest.remove(nearest := min(rest, key=ground.distance))
        ground = shapely.union_all([ground, nearest, shapely.shortest_line(ground, nearest).buffer(_LINK, quad_segs=2)])
    return ground


def _grown(body: Body, metres: float) -> BaseGeometry:
    if body.base.round:
        return shapely.Point(body.at).buffer(body.base.radius + metres, quad_segs=5)
    return shapely.Polygon(body.corners).buffer(metres, quad_segs=5)


def on_the_move(battle: Battle, poses: Poses) -> set[int]:
    """The units that the poses take away from their places."""
    moving = set()
    for (id, model), (at, facing) in poses.items():
        if id not in moving:
            unit = battle.target(id)
            bodies = (each.body for each in unit.models if each.id == model)
            if any(math.dist(at, body.at) > _LUNGE or not (unit.loose or facing == body.facing) for body in bodies):
                moving.add(id)
    return moving


def shape_layer(camera: Camera, unit: Unit) -> TableLayer:
    # The layer holds the unit, so that no other can take its identity.
    return layer_of(
        camera, ground_under(unit), lambda ground, zoom, scale: _shape(ground, zoom, scale, unit.side, unit.fleeing)
    )


def moving_shape_layer(camera: Camera, unit: Unit, poses: Poses) -> TableLayer:
    """A plainer shape, since it is made afresh for each frame."""
    stances = ((model.body, poses.get((unit.id, model.id))) for model in unit.models)
    bodies = [Body(body.base, *stance) if stance else body for body, stance in stances]
    ground: BaseGeometry
    if bodies[0].base.round:
        centres = shapely.multipoints([body.at for body in bodies])
        ground = (centres if unit.fleeing else centres.convex_hull).buffer(bodies[-1].base.radius, quad_segs=3)
    else:
        ground = shapely.multipoints([corner for body in bodies for corner in body.corners]).convex_hull
    return layer_of(camera, ground, partial(_paint_shape, side=unit.side, broken=unit.fleeing))


def outline_layer(camera: Camera, unit: Unit, colour: Colour, width: float) -> TableLayer:
    """A line round the unit's shape."""
    return layer_of(camera, ground_under(unit), partial(_outline, colour=colour, width=width))


def layer_of(camera: Camera, shape: BaseGeometry, paint: Callable[[BaseGeometry, float, float], Surface]) -> TableLayer:
    """A layer of one picture that covers the shape's `window`. `paint` is given the shape, the zoom and the scale."""

    def pictures(_: object) -> Pictures:
        return [(paint(shape, camera.zoom, camera.scale), *window(shape, camera.zoom, camera.scale).topleft)]

    return PictureLayer(camera, shape.bounds, _FRINGE, pictures)


def window(shape: BaseGeometry, zoom: float, scale: float) -> Rect:
    """The pixels that a picture of the shape covers, from the table's corner."""
    left, top, right, bottom = (edge * zoom for edge in shape.bounds)
    return Rect(left, top, right - left, bottom - top).inflate([2 * round(_FRINGE * scale)] * 2)


def _paint_shape(ground: BaseGeometry, zoom: float, scale: float, side: int, broken: bool) -> Surface:
    rings, unit, drawing = rings_of(ground.buffer(_MARGIN, quad_segs=2)), scale / zoom, VectorDrawing()
    drawing.stroke(rings, BACKGROUND, 4 * unit, 0.9)
    drawing.fill(rings, mixed(_FILLS[side], TEXT, 0.4) if broken else _FILLS[side], 0.94)
    drawing.stroke(rings, mixed(SIDE_COLOURS[side], TEXT, 0.25), 1.4 * unit)
    return drawing.render(window(ground, zoom, scale), zoom)


_shape = sprite_cache(_paint_shape)


@sprite_cache
def _outline(ground: BaseGeometry, zoom: float, scale: float, colour: Colour, width: float) -> Surface:
    unit, drawing = scale / zoom, VectorDrawing()
    rings = rings_of(ground.buffer(_MARGIN + (1.8 + width / 2) * unit, quad_segs=4))
    drawing.stroke(rings, BACKGROUND, (width + 2.4) * unit, 0.85)
    drawing.stroke(rings, colour, (width + 0.4) * unit)
    return drawing.render(window(ground, zoom, scale), zoom)
