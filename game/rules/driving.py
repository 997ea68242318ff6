"""How a vehicle on the ground, or a skimmer, moves."""

import math
from itertools import pairwise

import shapely

from game.geometry.bodies import Body
from game.geometry.courses import Course
from game.geometry.memory import remembered
from game.geometry.outline import shape_of
from game.geometry.points import EPSILON, box_of, length
from game.model.battle import Battle
from game.model.events import DangerTested, Moved, MoveKind, Step
from game.model.orders import Steer
from game.model.profiles import Tag
from game.model.refusals import Bar, Refusal
from game.model.rolls import Needs, Reason, Roll, Why
from game.model.units import Effect, Unit
from game.rules.damage import hamper, lose_hull_points
from game.rules.dice import Purpose
from game.rules.spacing import check_course, check_poses, placed, rigid_of
from game.rules.speeds import allowances
from game.rules.umpire import Umpire

UNHARMED = Needs(2, (Reason(Why.ROUGH_GOING),))


def at_end(unit: Unit, course: Course) -> Unit:
    x, y, facing = course.poses[-1]
    return placed(unit, [(x, y)], facing)


@remembered
def check_drive(battle: Battle, order: Steer, rolled: float | None) -> Refusal | None:
    unit = battle.units[order.unit]
    if refusal := check_poses(unit, unit.pose, order.poses):
        return refusal
    course = Course(order.poses)
    if any(a[2] != b[2] and math.dist(a[:2], b[:2]) > EPSILON for a, b in pairwise(course.poses)):
        return Refusal(Bar.NOT_A_DRIVE, unit.name)
    if (over := length(course.path) - allowances(unit, rolled)[0]) > EPSILON:
        return Refusal(Bar.TOO_FAR, unit.name, over)
    if not battle.field.sky.has_on_it(box_of(course.path), 0.0):
        return Refusal(Bar.OFF_TABLE, unit.name)
    return check_course(battle, unit, course, at_end(unit, course)) if course.legs else None


def terrain_tests(battle: Battle, unit: Unit, course: Course) -> list[float]:
    """The metres along the course at which the vehicle must test."""
    path, rough = course.path, battle.field.rough
    if len(path) == 1:
        return []
    start, end = (sorted(area for area, inside, _, _ in rough.met(at, at) if inside) for at in (path[0], path[-1]))
    tests = dict.fromkeys(start, 0.0)
    if unit.has(Tag.SKIMMER):
        perched = _on_impassable(battle, at_end(unit, course).models[0].body)
        return [*tests.values(), *[length(path)] * (len(set(end) - set(start)) + perched)]
    for at, area in rough.entries(path):
        tests.setdefault(area, at)
    return list(tests.values())


def _on_impassable(battle: Battle, body: Body) -> bool:
    return bool(shapely.intersects(battle.field.driving_ground.solid_shape, shape_of(body).buffer(-1e-4)))


def drive(umpire: Umpire, id: int, kind: MoveKind, course: Course, allowance: float) -> None:
    """Along a course that is known to be legal, until it fails a terrain test."""
    battle, unit = umpire.battle, umpire.unit(id)
    dice: list[int] = []
    for at in terrain_tests(battle, unit, course):
        dice += umpire.dice.roll(1, Purpose.DANGER)
        if dice[-1] == 1:
            course = rigid_of(battle, unit, allowance).stopped(course.up_to(course.mark_at(at)))
            break
    go(umpire, id, kind, course, allowance)
    report_tests(umpire, id, dice)


def go(umpire: Umpire, id: int, kind: MoveKind, course: Course, allowance: float) -> None:
    step = Step(0, course.path, course.poses[-1][2] % 360, length(course.path), allowance)
    umpire.record(Moved(id, kind, (step,) if course.legs else (), poses=course.poses))


def report_tests(umpire: Umpire, id: int, dice: list[int]) -> None:
    if dice:
        umpire.record(tested := DangerTested(id, (0,) * len(dice), Roll(UNHARMED, len(dice), tuple(dice))))
        if tested.roll.failures and lose_hull_points(umpire, id, 1):
            hamper(umpire, id, Effect.IMMOBILISED)
