"""How a vehicle on the ground, or a skimmer, moves."""

import math
from itertools import pairwise

import shapely

from game.cache import cached
from game.geometry.paths.courses import Course
from game.geometry.shapes.bodies import Body, shape_of
from game.geometry.shapes.points import EPSILON, bounds_of, path_length
from game.model.battle import Battle
from game.model.events import DangerTested, ModelMove, Moved, MoveKind
from game.model.orders import Steer
from game.model.refusals import Refusal, RefusalCode
from game.model.rolls import Reason, ReasonCode, Roll, TargetNumber
from game.model.units import Unit, VehicleEffect
from game.rules.dice import Purpose
from game.rules.movement.move_checks import check_course, check_poses
from game.rules.movement.move_distances import allowances
from game.rules.movement.spacing import placed_at, rigid_shape
from game.rules.movement.unit_ground import floats, jumps
from game.rules.umpire import Umpire
from game.rules.vehicles.damage import apply_effect, lose_hull_points

UNHARMED = TargetNumber(2, (Reason(ReasonCode.ROUGH_GOING),))


def at_end(unit: Unit, course: Course) -> Unit:
    """The vehicle as it would stand at the end of the course."""
    x, y, facing = course.poses[-1]
    return placed_at(unit, [(x, y)], facing)


@cached
def check_drive(battle: Battle, order: Steer, rolled: float | None) -> Refusal | None:
    unit = battle.units[order.unit]
    if refusal := check_poses(unit, unit.pose, order.poses):
        return refusal
    course = Course(order.poses)
    if any(a[2] != b[2] and math.dist(a[:2], b[:2]) > EPSILON for a, b in pairwise(course.poses)):
        return Refusal(RefusalCode.NOT_A_DRIVE, unit.name)
    if (over := path_length(course.path) - allowances(unit, rolled)[0]) > EPSILON:
        return Refusal(RefusalCode.TOO_FAR, unit.name, over)
    if not battle.field.sky.has_on_it(bounds_of(course.path), 0.0):
        return Refusal(RefusalCode.OFF_TABLE, unit.name)
    return check_course(battle, unit, course, at_end(unit, course)) if course.legs else None


def terrain_tests(battle: Battle, unit: Unit, course: Course) -> list[float]:
    """The metres along the course at which the vehicle must test."""
    path, rough = course.path, battle.field.rough
    if len(path) == 1:
        return []
    start, end = (sorted(area for area, inside, _, _ in rough.met(at, at) if inside) for at in (path[0], path[-1]))
    if jumps(unit):
        return [path_length(path)] * tests_on_landing(battle, at_end(unit, course))
    tests = dict.fromkeys(start, 0.0)
    if floats(unit):
        perched = _on_impassable(battle, at_end(unit, course).models[0].body)
        on_landing = len(set(end) - set(start)) + int(perched)
        return [*tests.values(), *[path_length(path)] * on_landing]
    for at, area in rough.entries(path):
        tests.setdefault(area, at)
    return list(tests.values())


def tests_on_landing(battle: Battle, hull: Unit) -> int:
    """The tests that a hull takes for coming down from a jump or a drop, to where it stands."""
    return int(battle.field.rough.holds(hull.centre) or _on_impassable(battle, hull.models[0].body))


def roll_landing_test(umpire: Umpire, id: int) -> None:
    record_terrain_tests(umpire, id, list(umpire.dice.roll(1, Purpose.DANGER)))


def _on_impassable(battle: Battle, body: Body) -> bool:
    return bool(shapely.intersects(battle.field.driving_ground.solid_shape, shape_of(body).buffer(-1e-4)))


def drive(umpire: Umpire, id: int, kind: MoveKind, course: Course, allowance: float, least: float = 0.0) -> None:
    """Moves a vehicle along a course that is known to be legal, until it fails a terrain test.

    One that is coming onto the table cannot stop in its first `least` metres, or where it began.
    """
    battle, unit = umpire.battle, umpire.unit(id)
    dice: list[int] = []
    for at in terrain_tests(battle, unit, course):
        dice += umpire.dice.roll(1, Purpose.DANGER)
        if dice[-1] == 1:
            short = rigid_shape(battle, unit, allowance).stopped(course.up_to(course.mark_at(max(at, least))))
            course = short if short.legs or not least else course
            break
    record_drive(umpire, id, kind, course, allowance)
    record_terrain_tests(umpire, id, dice)


def record_drive(umpire: Umpire, id: int, kind: MoveKind, course: Course, allowance: float) -> None:
    step = ModelMove(0, course.path, course.poses[-1][2] % 360, path_length(course.path), allowance)
    umpire.record(Moved(id, kind, (step,) if course.legs else (), poses=course.poses))


def record_terrain_tests(umpire: Umpire, id: int, dice: list[int]) -> None:
    if dice:
        umpire.record(tested := DangerTested(id, (0,) * len(dice), Roll(UNHARMED, len(dice), tuple(dice))))
        if tested.roll.failures and lose_hull_points(umpire, id, 1):
            apply_effect(umpire, id, VehicleEffect.IMMOBILISED)
