"""How a regiment moves: marching, wheeling and reforming."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from game.geometry import marches
from game.geometry.blocks import Block
from game.geometry.courses import Course
from game.geometry.formations import honeycomb
from game.geometry.memory import kept_with, remembered
from game.geometry.points import EPSILON, Path, Point, Pose, as_point
from game.model.battle import Battle
from game.model.events import Abandoned, Mishap, Moved, MoveKind, Step
from game.model.orders import Reform, Steer
from game.model.refusals import Bar, Refusal
from game.model.units import Unit
from game.rules.injuries import pace
from game.rules.spacing import check_course, check_footing, check_poses, check_standing, rigid_of
from game.rules.speeds import allowances
from game.rules.travel import test_danger
from game.rules.umpire import Umpire

NARROWEST, WIDEST = 3, 10


def frontages(unit: Unit) -> list[int]:
    """3 to 10 files, or all that are left."""
    count = len(unit.models)
    return list(range(min(NARROWEST, count), min(WIDEST, count) + 1))


@kept_with
def stragglers(unit: Unit) -> tuple[int, ...]:
    return tuple(model.id for model in unit.models if not pace(model))


def marching(unit: Unit) -> Unit:
    """The regiment as it would set off: without the models that cannot move, unless that is all of them."""
    left = stragglers(unit)
    return unit.without(left) if 0 < len(left) < len(unit.models) else unit


def leave_stragglers(umpire: Umpire, id: int) -> None:
    if left := stragglers(umpire.unit(id)):
        umpire.record(Abandoned(id, left, Mishap.LEFT_BEHIND))


def block_of(unit: Unit) -> Block:
    assert unit.block
    return unit.block


def arrayed(unit: Unit, centre: Point, facing: float, files: int) -> Block:
    return Block.about(centre, facing, files, len(unit.models), unit.models[0].profile.base)


@remembered
def check_march(battle: Battle, order: Steer, rolled: float | None) -> Refusal | None:
    unit = battle.units[order.unit]
    # One that stays where it is keeps its stragglers, and so its present block.
    if len(order.poses) == 1 and not check_poses(unit, block_of(unit).pose, order.poses):
        return None
    unit = marching(unit)
    block = block_of(unit)
    if refusal := check_poses(unit, block.pose, order.poses):
        return refusal
    course = Course(order.poses)
    if any(marches.rate(block, *leg) is None for leg in pairwise(course.poses)):
        return Refusal(Bar.NOT_A_MARCH, unit.name)
    over = float(marches.costs(battle.field.marching_ground, block, course).max()) - max(allowances(unit, rolled))
    if over > EPSILON:
        return Refusal(Bar.TOO_FAR, unit.name, over)
    return check_course(battle, unit, course, unit.formed(block.posed(course.poses[-1]))) if course.legs else None


def march(umpire: Umpire, id: int, kind: MoveKind, course: Course, rolled: float | None) -> None:
    """Along a course that is known to be legal."""
    if not course.legs:
        if kind is MoveKind.MOVE:
            umpire.record(Moved(id, kind, ()))
        return
    leave_stragglers(umpire, id)
    unit = umpire.unit(id)
    block = block_of(unit)
    costs = marches.costs(umpire.battle.field.marching_ground, block, course).tolist()
    end, allowance = block.posed(course.poses[-1]), max(allowances(unit, rolled))
    take_places(umpire, id, kind, end, course.tracks(block.offsets), costs, allowance, course.poses)


def take_places(
    umpire: Umpire,
    id: int,
    kind: MoveKind,
    block: Block,
    tracks: Sequence[Path] | None = None,
    costs: Sequence[float] | None = None,
    allowance: float = 0.0,
    poses: tuple[Pose, ...] = (),
) -> None:
    """The models go to their places in the block: along `tracks`, which are by place, or else straight and for free."""
    steps = tuple(
        Step(
            model.id,
            tracks[model.place] if tracks else (model.at, block.bodies[model.place].at),
            block.facing,
            costs[model.place] if costs else 0.0,
            allowance,
        )
        for model in umpire.unit(id).models
    )
    umpire.record(Moved(id, kind, steps, block, poses))
    test_danger(umpire, id, steps)


def check_array(unit: Unit, order: Reform) -> Refusal | None:
    return None if order.files in frontages(unit) else Refusal(Bar.FRONTAGE, unit.name)


def reformed(unit: Unit, order: Reform) -> Unit:
    """The regiment after a reform."""
    unit = marching(unit)
    return unit.formed(arrayed(unit, order.centre or unit.centre, order.facing, order.files))


def check_reform(battle: Battle, order: Reform) -> Refusal | None:
    """Out of combat."""
    unit = battle.units[order.unit]
    if refusal := check_array(marching(unit), order):
        return refusal
    if order.centre and math.dist(order.centre, marching(unit).centre) > EPSILON:
        return Refusal(Bar.KEEPS_CENTRE, unit.name)
    after = reformed(unit, order)
    return check_footing(battle, after) or check_standing(battle, after)


def reform(umpire: Umpire, order: Reform, kind: MoveKind) -> None:
    block = block_of(reformed(umpire.unit(order.unit), order))
    leave_stragglers(umpire, order.unit)
    take_places(umpire, order.unit, kind, block)


def formed_up(battle: Battle, order: Reform) -> Block | None:
    """The block that a rallied regiment forms, at the nearest spot that fits."""
    unit = battle.units[order.unit]
    block = arrayed(unit, unit.centre, order.facing, order.files)
    return nearest_fit(battle, unit.formed(block), math.hypot(*battle.field.size) / 3, None)


def nearest_fit(battle: Battle, unit: Unit, reach: float, engaging: Sequence[int] | None) -> Block | None:
    """The regiment's block, shifted by as little as will give it room."""
    block, rigid = block_of(unit), rigid_of(battle, unit, reach, engaging)
    for pitch, radius in ((3.0, min(reach, 30.0)), (10.0, reach)):
        spots = honeycomb(block.at, pitch, radius)
        for some in np.array_split(spots, 1 + len(spots) // 60):
            poses = np.column_stack((some, np.full(len(some), block.facing)))
            for spot in some[rigid.has_room(poses)]:
                if not rigid.on_solid((*as_point(spot), block.facing)):
                    return replace(block, at=as_point(spot))
    return None
