"""How a regiment moves: marching, wheeling and reforming."""

import math
from collections.abc import Sequence
from itertools import pairwise

from game.cache import cached
from game.geometry.formations import block_moves
from game.geometry.formations.blocks import Block
from game.geometry.paths.courses import Course
from game.geometry.paths.detours import with_detours
from game.geometry.shapes.bodies import BodyGroup
from game.geometry.shapes.points import EPSILON, Path, Point, Pose
from game.model.battle import Battle
from game.model.events import ModelMove, Moved, MoveKind
from game.model.orders import Reform, Steer
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Unit
from game.rules.movement.climbing_and_danger import roll_danger_tests
from game.rules.movement.move_checks import check_clear_of_units, check_course, check_poses, check_terrain_under
from game.rules.movement.move_distances import allowances
from game.rules.movement.spacing import obstacles
from game.rules.movement.unit_ground import ON_FOOT, ground_for
from game.rules.umpire import Umpire

NARROWEST, WIDEST = 3, 10


def frontages(unit: Unit) -> list[int]:
    """The numbers of files that a regiment may have: 3 to 10, or all the models that are left."""
    count = len(unit.models)
    return list(range(min(NARROWEST, count), min(WIDEST, count) + 1))


def block_of(unit: Unit) -> Block:
    assert unit.block
    return unit.block


def block_at(unit: Unit, centre: Point, facing: float, files: int) -> Block:
    """The block that the regiment would make about this centre."""
    return Block.about(centre, facing, files, len(unit.models), unit.models[0].profile.base)


@cached
def check_march(battle: Battle, order: Steer, rolled: float | None) -> Refusal | None:
    unit = battle.units[order.unit]
    block = block_of(unit)
    if refusal := check_poses(unit, block.pose, order.poses):
        return refusal
    course = Course(order.poses)
    if any(block_moves.cost_per_metre(block, *leg) is None for leg in pairwise(course.poses)):
        return Refusal(RefusalCode.NOT_A_MARCH, unit.name)
    over = float(block_moves.course_costs(ground_for(battle, unit), block, course).max()) - max(
        allowances(unit, rolled)
    )
    if over > EPSILON:
        return Refusal(RefusalCode.TOO_FAR, unit.name, over)
    return check_course(battle, unit, course, unit.formed(block.posed(course.poses[-1]))) if course.legs else None


def march(umpire: Umpire, id: int, kind: MoveKind, course: Course, rolled: float | None) -> None:
    """Moves a regiment along a course that is known to be legal."""
    if not course.legs:
        if kind is MoveKind.MOVE:
            umpire.record(Moved(id, kind, ()))
        return
    unit = umpire.unit(id)
    block = block_of(unit)
    costs = block_moves.course_costs(ground_for(umpire.battle, unit, kind in ON_FOOT), block, course).tolist()
    end, allowance = block.posed(course.poses[-1]), max(allowances(unit, rolled))
    take_places(umpire, id, kind, end, course.tracks(block.offsets), costs, allowance, course.poses)


def paths_into_block(
    battle: Battle,
    unit: Unit,
    block: Block,
    solid: BodyGroup | None = None,
    bends: Sequence[Point] = (),
    on_foot: bool = True,
) -> list[Path] | None:
    """Each model's path to its place in the block, by place. None if a model has no way there.

    Unless something blocks it, a model goes straight or by `bends`, which are offsets from where it stands.
    """
    starts = [model.at for model in sorted(unit.models, key=lambda model: model.place)]
    wished = [
        ((x, y), *((x + dx, y + dy) for dx, dy in bends), place.at)
        for (x, y), place in zip(starts, block.bodies, strict=True)
    ]
    solid = obstacles(battle, unit, on_foot=on_foot) if solid is None else solid
    return with_detours(ground_for(battle, unit, on_foot), block.size / 2, solid, wished)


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
    """Moves the models to their places in the block along `tracks`, which are by place. With no `costs` it is free."""
    steps = tuple(
        ModelMove(model.id, tracks[model.place], block.facing, costs[model.place] if costs else 0.0, allowance)
        for model in umpire.unit(id).models
    )
    umpire.record(Moved(id, kind, steps, block, poses))
    roll_danger_tests(umpire, id, steps, kind in ON_FOOT)


def check_frontage(unit: Unit, order: Reform) -> Refusal | None:
    return None if order.files in frontages(unit) else Refusal(RefusalCode.FRONTAGE, unit.name)


def reformed(unit: Unit, order: Reform) -> Unit:
    """The regiment after a reform."""
    return unit.formed(block_at(unit, order.centre or unit.centre, order.facing, order.files))


def check_centre(unit: Unit, order: Reform) -> Refusal | None:
    shifts = order.centre and math.dist(order.centre, unit.centre) > EPSILON
    return Refusal(RefusalCode.KEEPS_CENTRE, unit.name) if shifts else None


def check_paths_into_block(battle: Battle, unit: Unit, after: Unit) -> Refusal | None:
    return None if paths_into_block(battle, unit, block_of(after)) else Refusal(RefusalCode.BLOCKED, unit.name)


def check_reform(battle: Battle, order: Reform) -> Refusal | None:
    """Checks a reform out of combat."""
    unit = battle.units[order.unit]
    if refusal := check_frontage(unit, order) or check_centre(unit, order):
        return refusal
    after = reformed(unit, order)
    return (
        check_terrain_under(battle, after)
        or check_clear_of_units(battle, after)
        or check_paths_into_block(battle, unit, after)
    )


def reform(umpire: Umpire, order: Reform, kind: MoveKind) -> None:
    unit = umpire.unit(order.unit)
    block = block_of(reformed(unit, order))
    tracks = paths_into_block(umpire.battle, unit, block)
    assert tracks
    take_places(umpire, order.unit, kind, block, tracks)
