"""Finds room in a deployment zone for one unit."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.cache import cached
from game.geometry.formations.squad_formation import (
    BASE_SPACING,
    arrange_squad,
    formation_radius,
    hex_cells,
    hex_grid,
    search_box,
)
from game.geometry.paths.courses import bodies_at, offset_positions
from game.geometry.paths.ground import Ground, MovementCosts
from game.geometry.shapes.areas import mitred, polygons_in
from game.geometry.shapes.bodies import Base, Body
from game.geometry.shapes.outline_arrays import OutlineArrays
from game.geometry.shapes.points import EPSILON, Bools, Floats, Point, as_array, as_point, bounds_of_array, expand_box
from game.model.battle import Battle
from game.model.battlefield import Battlefield, Zone
from game.model.events import Deployed
from game.model.orders import Deploy, Reform
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Unit
from game.rules.movement.leading_edge import spots_with_flames_ahead
from game.rules.movement.move_checks import check_clear_of_units, check_terrain_under, squad_chain_shortfall
from game.rules.movement.regiment_moves import block_at, check_frontage
from game.rules.movement.spacing import LINK, free_space, immobile, placed_at, rigid_shape

# On a huge table the places are farther apart.
_MOST_PLACES = 20_000
# A rectangle is taken at this share of its size, so that a zone exactly as deep as it is has room.
SNUG = 1 - 1e-9


def as_deployed(battle: Battle, order: Deploy) -> Unit:
    """The unit as it would stand after this order."""
    unit = battle.units[order.unit]
    facing = battle.field.zones[unit.side].home_edge.inward if order.facing is None else order.facing
    if unit.entry.files:
        return unit.formed(block_at(unit, order.spots[0], facing, order.files or unit.entry.files))
    return placed_at(unit, order.spots, facing)


def deployed(battle: Battle, order: Deploy) -> Deployed:
    unit = as_deployed(battle, order)
    return Deployed(unit.id, tuple(model.at for model in unit.models), unit.models[0].body.facing, unit.block)


def check_formation(unit: Unit, order: Deploy) -> Refusal | None:
    """Checks that the order has the right number of spots for the unit, and a frontage that it may take."""
    if len(order.spots) != (1 if unit.entry.files else len(unit.models)):
        return Refusal(RefusalCode.WRONG_COUNT, unit.name)
    return None if order.files is None else check_frontage(unit, Reform(unit.id, 0.0, order.files))


def check_place(battle: Battle, unit: Unit) -> Refusal | None:
    """Checks that a unit that has just been put on the table has room where it stands, and is in one chain."""
    if refusal := check_terrain_under(battle, unit) or check_clear_of_units(battle, unit):
        return refusal
    loose = 0.0 if unit.block else squad_chain_shortfall(unit)
    return Refusal(RefusalCode.CHAIN, unit.name, loose) if loose else None


def _off_the_edge(shape: BaseGeometry, points: Floats, radius: float) -> Bools:
    return np.asarray(shapely.distance(shape.boundary, shapely.points(points)) >= radius - EPSILON)


@cached
def _edges(zone: Zone, radius: float) -> OutlineArrays:
    """The zone's outline, with the clearance that a round base needs."""
    return OutlineArrays.of(polygons_in(zone.shape), radius)


def _boxes_inside(shape: BaseGeometry, bodies: Iterable[Body]) -> bool:
    """Whether the square bases or hulls are inside the shape. They may touch its edge."""
    inner = [replace(body, base=Base(body.base.width - 2e-5, body.base.length - 2e-5, round=False)) for body in bodies]
    return bool(shapely.contains(shape, shapely.polygons(np.array([body.corners for body in inner]))).all())


def inside_zone(field: Battlefield, unit: Unit) -> bool:
    """Whether the unit is wholly inside its zone."""
    zone, bases = field.zones[unit.side], unit.footprint
    if bases.boxes:
        return _boxes_inside(zone.shape, bases.bodies)
    return all(_edges(zone, body.base.radius).enclose(body.at) for body in bases.bodies)


@lru_cache(maxsize=64)
def _room(ground: Ground, shape: BaseGeometry, radius: float) -> BaseGeometry:
    """Where in the shape the centre of a round base can be, on the bare table."""
    shape = shape.intersection(shapely.box(0, 0, *ground.size))
    solid = [area for area in ground.solid if area.intersects(shape)]
    return mitred(shape.difference(shapely.MultiPolygon(solid)), EPSILON / 4 - radius)


def _nearest(shape: BaseGeometry, point: Point) -> Point:
    return as_point(shapely.get_coordinates(shapely.shortest_line(shape, shapely.Point(point)))[0])


def place_near(
    battle: Battle, unit: Unit, point: Point, shape: BaseGeometry, facing: float | None = None, files: int | None = None
) -> Deploy | None:
    """An order that puts the unit wholly inside the shape, as near to the point as it fits.

    None if there is no room.
    """
    if unit.entry.files or unit.hull:
        return _stand_rigid(battle, Deploy(unit.id, (point,), facing, files), shape)
    field, radii = battle.field, unit.bases.radii
    if (room := _room(field.ground, shape, float(radii.max()))).is_empty:
        return None

    def allowed(points: Floats, radius: float) -> Bools:
        fine = np.asarray(shapely.contains_xy(shape, points[:, 0], points[:, 1]))
        box = bounds_of_array(points)
        fine[fine] = free_space(battle, unit, expand_box(box, radius)).free(points[fine], radius)
        if len(left := points[fine]):
            fine[fine] = _off_the_edge(shape, left, radius) & MovementCosts(field.ground, radius, box=box).room_at(left)
        return fine

    movement_costs = MovementCosts(field.ground, float(radii.min()))
    aim = _nearest(room, point)
    cover = field.cover_near(search_box(radii, aim))
    spots = arrange_squad(movement_costs, radii, immobile(unit), aim, allowed, LINK, cover)
    return None if spots is None else _squad_at(field, unit, list(map(as_point, spots)), facing)


def _squad_at(field: Battlefield, unit: Unit, spots: list[Point], facing: float | None = None) -> Deploy:
    ahead = field.zones[unit.side].home_edge.inward if facing is None else facing
    return Deploy(unit.id, spots_with_flames_ahead(unit, spots, ahead), facing)


def place_in_knot(field: Battlefield, unit: Unit, point: Point) -> Deploy | None:
    """An order that stands a squad in a tight cluster near the point. It heeds the terrain, but not other units."""
    radius, count = unit.bases.extent, len(unit.models)
    pitch, knot = 2 * radius + BASE_SPACING, hex_cells(math.ceil(math.sqrt(count)))[:count]
    if (room := _room(field.ground, field.zones[unit.side].shape, knot[-1][2] * pitch + radius)).is_empty:
        return None
    x, y = _nearest(room, point)
    return _squad_at(field, unit, [(x + right * pitch, y + down * pitch) for right, down, _ in knot])


@lru_cache(maxsize=64)
def _room_for_corners(shape: BaseGeometry, body: Body) -> BaseGeometry:
    """The centres that keep every corner inside the shape. In a concave shape, the caller must check the sides too."""
    room = shape
    for x, y in as_array(body.corners) * SNUG:
        room = room.intersection(shapely.affinity.translate(shape, -x, -y))
    return room


def _stand_rigid(battle: Battle, order: Deploy, shape: BaseGeometry) -> Deploy | None:
    unit = as_deployed(battle, order)
    outline = unit.outline
    if (room := _room_for_corners(shape, Body(outline.base, (0.0, 0.0), outline.facing))).is_empty:
        return None
    centres = hex_grid(_nearest(room, order.spots[0]), 7.5, 60.0)
    centres = centres[shapely.dwithin(room, shapely.points(centres), 1e-7)]
    lead = np.array([(0.0, outline.base.length / 2 if unit.block else 0.0)])
    poses = np.column_stack((centres, np.full(len(centres), outline.facing)))
    poses[:, :2] = offset_positions(poses, lead)[:, 0]
    rigid = rigid_shape(battle, unit)
    for some in np.split(np.arange(len(poses)), (1, 20)):
        if not len(some):
            continue
        for index in some[rigid.has_room(poses[some])]:
            found = Deploy(unit.id, (as_point(centres[index]),), order.facing, order.files)
            pose = (*as_point(poses[index]), outline.facing)
            if not rigid.on_solid(pose) and _boxes_inside(shape, bodies_at(pose, rigid.parts)):
                return found
    return None


def places(field: Battlefield, unit: Unit) -> Iterator[Point]:
    """Points all over the unit's zone, working from one end to the other."""
    return ((x, y) for x, y in all_places(field, unit).tolist())


def all_places(field: Battlefield, unit: Unit) -> Floats:
    """The points of `places`, as a read-only array."""
    return grid(field, unit.side, *grid_for(unit))


def grid_for(unit: Unit) -> tuple[float, float]:
    """How far apart the unit's places are, and the room that each leaves."""
    return min(formation_radius(unit.bases.radii) / 2, 45.0), float(unit.bases.radii.max())


@cached
def grid(field: Battlefield, side: int, pitch: float, radius: float) -> Floats:
    found: list[Point] = []
    parts = polygons_in(_room(field.ground, field.zones[side].shape, radius))
    pitch = max(pitch, math.sqrt(math.fsum(part.envelope.area for part in parts) / _MOST_PLACES))
    for part in parts:
        left, top, right, bottom = part.bounds
        xs, ys = np.arange(left, right + pitch, pitch).tolist(), np.arange(top, bottom + pitch, pitch).tolist()
        grid = [(x, y) for x in xs for y in ys] if len(xs) >= len(ys) else [(x, y) for y in ys for x in xs]
        close = np.asarray(shapely.dwithin(part, shapely.points(as_array(grid)), pitch))
        found += compress(grid, close.tolist())
    points = as_array(found)
    points.flags.writeable = False
    return points
