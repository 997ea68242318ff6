"""The path of a tank shock: how far the tank gets, who stands in its way, and what it rams."""

from typing import NamedTuple

import shapely

from game.geometry.paths.courses import Course, pose_ahead, turned_to
from game.geometry.paths.ground import Ground
from game.geometry.paths.swept_collision import RigidShape
from game.geometry.shapes.bodies import BodyGroup, shape_of
from game.geometry.shapes.free_space import FreeSpace
from game.geometry.shapes.points import EPSILON, path_length
from game.model.battle import Battle
from game.model.orders import Shock
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Unit
from game.rules.eligibility import cannot_move
from game.rules.movement.move_distances import allowances
from game.rules.movement.spacing import blockers, neighbours
from game.rules.special.vehicle_types import Tank
from game.rules.vehicles.driving import at_end

RUN_UP = 30.0
# A first hit is found to within this.
_PRECISION = 0.01
# The tank is taken to have hit what it stops this near to.
_BUMP = 0.25


class ShockPath(NamedTuple):
    """A tank shock's course. `met` holds each enemy unit in the way, with the metres at which the tank reaches it."""

    course: Course
    met: list[tuple[float, int]]
    rammed: int | None


def _rigid(tank: Unit, ground: Ground, units: list[Unit]) -> RigidShape:
    bodies = BodyGroup(body for unit in units for body in unit.footprint.bodies)
    return RigidShape(ground, tank.parts, bodies, FreeSpace([]))


def shock_path(battle: Battle, order: Shock) -> ShockPath | Refusal:
    tank = battle.units[order.unit]
    if not tank.hull or tank.flyer or not tank.has(Tank.name):
        return Refusal(RefusalCode.NOT_A_TANK, tank.name)
    if refusal := cannot_move(tank):
        return refusal
    if order.metres <= EPSILON:
        return Refusal(RefusalCode.BAD_NUMBER, tank.name)
    if (over := order.metres - allowances(tank)[0]) > EPSILON:
        return Refusal(RefusalCode.TOO_FAR, tank.name, over)
    start = tank.pose
    turned = turned_to(start, order.facing)
    others = neighbours(battle, tank)
    soft = [unit for unit in others if unit.side != tank.side and not (unit.vehicle or unit.locked or unit.holds)]
    hard = [unit for unit in others if all(unit is not each for each in soft)]
    ground = battle.field.driving_ground
    rigid = _rigid(tank, ground, hard)
    if rigid.on_solid(start):
        return Refusal(RefusalCode.PERCHED, tank.name)
    # As in any move it may swing past friends on foot, but it cannot set off from on top of them.
    turning = RigidShape(ground, rigid.parts, blockers(battle, tank), FreeSpace([(rigid.blockers, 0.0)]))
    if turning.first_hit(Course([start, turned])) is not None or not turning.has_room_at(turned):
        return Refusal(RefusalCode.NO_ROOM_TO_TURN, tank.name)
    clear = rigid.unblocked(Course([turned, pose_ahead(turned, order.metres)]), exactly=True)
    course = rigid.stopped(clear)
    blocked = course is clear and path_length(course.path) < order.metres - EPSILON
    rammed = _rammed(battle, at_end(tank, course), hard) if blocked else None
    reached = ((_rigid(tank, battle.field.sky, [unit]).first_hit(course, exactly=True), unit.id) for unit in soft)
    met = sorted((mark * path_length(course.path), id) for mark, id in reached if mark is not None)
    if (short := RUN_UP - (met[0][0] if met else path_length(course.path))) > _PRECISION:
        return Refusal(RefusalCode.NO_RUN_UP, tank.name, short)
    return ShockPath(Course([start, *course.poses]), met, rammed)


def _rammed(battle: Battle, tank: Unit, hard: list[Unit]) -> int | None:
    body = tank.models[0].body
    nose = shapely.LineString(body.corners[:2]).buffer(_BUMP, cap_style="flat")
    for unit in hard:
        fair_game = unit.side != tank.side and unit.vehicle and not unit.locked
        if fair_game and nose.dwithin(shape_of(unit.models[0].body), 0.1):
            return unit.id
    hit = (
        each.id
        for each in battle.buildings()
        if (piece := battle.building(each.id)) and not battle.is_bridge(each.id) and nose.intersects(piece.area.polygon)
    )
    return next(hit, None)
