"""How a regiment moves: marching, wheeling and reforming."""

import math
from collections.abc import Sequence
from itertools import pairwise

from game.geometry import marches
from game.geometry.blocks import Block
from game.geometry.bodies import Crowd
from game.geometry.courses import Course
from game.geometry.detours import with_detours
from game.geometry.memory import remembered
from game.geometry.points import EPSILON, Path, Point, Pose
from game.model.battle import Battle
from game.model.events import Moved, MoveKind, Step
from game.model.orders import Reform, Steer
from game.model.refusals import Bar, Refusal
from game.model.units import Unit
from game.rules.spacing import blockers, check_course, check_footing, check_poses, check_standing, ground_for
from game.rules.speeds import allowances
from game.rules.travel import test_danger
from game.rules.umpire import Umpire

NARROWEST, WIDEST = 3, 10


def frontages(unit: Unit) -> list[int]:
    """3 to 10 files, or all that are left."""
    count = len(unit.models)
    return list(range(min(NARROWEST, count), min(WIDEST, count) + 1))


def block_of(unit: Unit) -> Block:
    assert unit.block
    return unit.block


def arrayed(unit: Unit, centre: Point, facing: float, files: int) -> Block:
    return Block.about(centre, facing, files, len(unit.models), unit.models[0].profile.base)


@remembered
def check_march(battle: Battle, order: Steer, rolled: float | None) -> Refusal | None:
    unit = battle.units[order.unit]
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
    unit = umpire.unit(id)
    block = block_of(unit)
    costs = marches.costs(umpire.battle.field.marching_ground, block, course).tolist()
    end, allowance = block.posed(course.poses[-1]), max(allowances(unit, rolled))
    take_places(umpire, id, kind, end, course.tracks(block.offsets), costs, allowance, course.poses)


def ways_into(
    battle: Battle, unit: Unit, block: Block, solid: Crowd | None = None, bends: Sequence[Point] = ()
) -> list[Path] | None:
    """By place, each model's way to its place in the block, or None if one has none.

    Unless something is in the way it goes straight, or by `bends`, which are measured from where it stands.
    """
    starts = [model.at for model in sorted(unit.models, key=lambda model: model.place)]
    wished = [
        ((x, y), *((x + dx, y + dy) for dx, dy in bends), place.at)
        for (x, y), place in zip(starts, block.bodies, strict=True)
    ]
    solid = blockers(battle, unit) if solid is None else solid
    return with_detours(ground_for(battle, unit), block.size / 2, solid, wished)


def take_places(
    umpire: Umpire,
    id: int,
    kind: MoveKind,
    block: Block,
    tracks: Sequence[Path],
    costs: Sequence[float] | None = None,
    allowance: float = 0.0,
    poses: tuple[Pose, ...] = (),
) -> None:
    """The models go to their places in the block along `tracks`, which are by place. With no `costs` it is free."""
    steps = tuple(
        Step(model.id, tracks[model.place], block.facing, costs[model.place] if costs else 0.0, allowance)
        for model in umpire.unit(id).models
    )
    umpire.record(Moved(id, kind, steps, block, poses))
    test_danger(umpire, id, steps)


def check_array(unit: Unit, order: Reform) -> Refusal | None:
    return None if order.files in frontages(unit) else Refusal(Bar.FRONTAGE, unit.name)


def reformed(unit: Unit, order: Reform) -> Unit:
    """The regiment after a reform."""
    return unit.formed(arrayed(unit, order.centre or unit.centre, order.facing, order.files))


def check_centre(unit: Unit, order: Reform) -> Refusal | None:
    shifts = order.centre and math.dist(order.centre, unit.centre) > EPSILON
    return Refusal(Bar.KEEPS_CENTRE, unit.name) if shifts else None


def check_ways_into(battle: Battle, unit: Unit, after: Unit) -> Refusal | None:
    return None if ways_into(battle, unit, block_of(after)) else Refusal(Bar.BLOCKED, unit.name)


def check_reform(battle: Battle, order: Reform) -> Refusal | None:
    """Out of combat."""
    unit = battle.units[order.unit]
    if refusal := check_array(unit, order) or check_centre(unit, order):
        return refusal
    after = reformed(unit, order)
    return check_footing(battle, after) or check_standing(battle, after) or check_ways_into(battle, unit, after)


def reform(umpire: Umpire, order: Reform, kind: MoveKind) -> None:
    unit = umpire.unit(order.unit)
    block = block_of(reformed(unit, order))
    tracks = ways_into(umpire.battle, unit, block)
    assert tracks
    take_places(umpire, order.unit, kind, block, tracks)
