"""Checks of a move: its paths, their cost, and where it ends."""

import math
from collections.abc import Collection, Sequence
from itertools import compress, pairwise
from operator import sub

from game.cache import cached
from game.geometry.formations.chains import any_overlap, chain_shortfall
from game.geometry.paths.courses import Course, turn_between
from game.geometry.paths.ground import MovementCosts
from game.geometry.paths.swept_collision import RigidShape
from game.geometry.shapes.bodies import BodyGroup
from game.geometry.shapes.free_space import FreeSpace
from game.geometry.shapes.points import (
    EPSILON,
    Path,
    Pose,
    bounds_of_paths,
    expand_box,
    path_length,
)
from game.model.battle import Battle
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Unit
from game.rules.movement.move_distances import allowances, move_shares
from game.rules.movement.spacing import (
    LINK,
    STAND_OFF,
    margin,
    neighbours,
    obstacles,
    placed_at,
    rigid_shape,
)
from game.rules.movement.unit_ground import ground_for, jumps

# A squad whose chain is broken must bring its parts so much closer.
CLOSING_UP = 15.0


def check_clear_of_units(
    battle: Battle, unit: Unit, moved: Sequence[bool] | None = None, engaging: Collection[int] | None = None
) -> Refusal | None:
    """Checks that the unit, already in its new place, overlaps nothing and keeps its distance from enemies."""
    if not unit.block and any_overlap(unit.bases):
        return Refusal(RefusalCode.OVERLAP, unit.name)
    own = unit.footprint
    if moved is not None and not all(moved):
        own = BodyGroup(compress(own.bodies, moved))
    for other in neighbours(battle, unit, expand_box(own.box, STAND_OFF)):
        if refusal := _check_gap(own, other, margin(unit, other, engaging)):
            return refusal
    return None


def in_the_way(unit: Unit, other: Unit) -> bool:
    """Whether the other unit keeps this one from standing where it is."""
    return other.flyer == unit.flyer and bool(_check_gap(unit.footprint, other, margin(unit, other)))


def _check_gap(own: BodyGroup, other: Unit, least: float) -> Refusal | None:
    if not own.near(other.footprint, least):
        return None
    if (nearest := own.gap(other.footprint)) < -EPSILON:
        return Refusal(RefusalCode.OVERLAP, other.name)
    return Refusal(RefusalCode.NEAR_ENEMY, other.name, least - nearest) if nearest < least - EPSILON else None


def check_terrain_under(battle: Battle, unit: Unit) -> Refusal | None:
    """Checks that the unit, already in its new place, is on the table and clear of impassable ground."""
    ground = ground_for(battle, unit, on_foot=True)
    if unit.block or unit.hull:
        rigid = RigidShape(ground, unit.parts, BodyGroup([]), FreeSpace([]))
        on_table, clear = rigid.on_table(unit.pose), not rigid.on_solid(unit.pose)
    else:
        bodies, box = unit.bases.bodies, unit.bases.box
        walls = {radius: ground.walls(radius).near(box) for radius in {body.base.radius for body in bodies}}
        on_table = all(ground.has_on_it((*body.at, *body.at), body.base.radius) for body in bodies)
        clear = all(walls[body.base.radius].leaves_room(body.at) for body in bodies)
    return (
        None
        if on_table and clear
        else Refusal(RefusalCode.IMPASSABLE if on_table else RefusalCode.OFF_TABLE, unit.name)
    )


def squad_chain_shortfall(unit: Unit) -> float:
    """The metres by which a squad falls short of one chain. Models that cannot move are left out."""
    mobile = list(compress(unit.bases.bodies, move_shares(unit)))
    return chain_shortfall(unit.bases if len(mobile) == len(unit.models) else BodyGroup(mobile), LINK)


def check_chain(before: Unit, after: Unit) -> Refusal | None:
    """Checks that a squad ends in one chain, or that a broken chain has closed by at least 15 m."""
    if not (loose := squad_chain_shortfall(after)):
        return None
    if not (was := squad_chain_shortfall(before)):
        return Refusal(RefusalCode.CHAIN, after.name, loose)
    short = min(loose - (was - CLOSING_UP), loose)
    return Refusal(RefusalCode.CHAIN_NO_CLOSER, after.name, short) if short > EPSILON else None


# The planner asks, and then the engine asks again.
@cached
def check_paths(battle: Battle, id: int, paths: tuple[Path, ...], rolled: float | None) -> Refusal | None:
    """Checks a squad's whole move, measured exactly against the terrain. `rolled` is the distance of an extra move."""
    unit = battle.units[id]
    if refusal := check_path_costs(battle, unit, paths, rolled):
        return refusal
    if not any(moved := [path_length(path) > EPSILON for path in paths]):
        return None
    if unit.locked:
        # It is leaving its fight, so every model that can move must get clear.
        moved = [share > 0 for share in move_shares(unit)]
    after = placed_at(unit, [path[-1] for path in paths])
    return check_clear_of_units(battle, after, moved) or check_chain(unit, after)


def check_path_costs(battle: Battle, unit: Unit, paths: Sequence[Path], rolled: float | None) -> Refusal | None:
    """Checks that each model can take its path and pay for it, wherever that leaves it."""
    if len(paths) != len(unit.models):
        return Refusal(RefusalCode.WRONG_COUNT, unit.name)
    by_size: dict[float, list[Path]] = {}
    for path, model in zip(paths, unit.models, strict=True):
        if not path or math.dist(path[0], model.body.at) > EPSILON:
            return Refusal(RefusalCode.BAD_PATH, unit.name)
        if path_length(path) > EPSILON:
            by_size.setdefault(model.body.base.width / 2, []).append(path)
    if not by_size:
        return None
    ground = ground_for(battle, unit)
    for radius, own in sorted(by_size.items()):
        if not ground.has_on_it(box := bounds_of_paths(own), radius):
            return Refusal(RefusalCode.OFF_TABLE, unit.name)
        if not MovementCosts(ground, radius, obstacles(battle, unit, expand_box(box, radius)), box).passable(own):
            by_terrain = not MovementCosts(ground, radius, box=box).passable(own)
            return Refusal(RefusalCode.IMPASSABLE if by_terrain else RefusalCode.THROUGH_ENEMY, unit.name)
    if jumps(unit) and (refusal := check_terrain_under(battle, placed_at(unit, [path[-1] for path in paths]))):
        return refusal
    over = max(map(sub, ground.costs(paths), allowances(unit, rolled)))
    return Refusal(RefusalCode.TOO_FAR, unit.name, over) if over > EPSILON else None


def check_course(battle: Battle, unit: Unit, course: Course, after: Unit) -> Refusal | None:
    """Checks that a block or a hull passes through nothing on this course, and has room at its end."""
    if rigid_shape(battle, unit, 0.0).first_hit(course) is not None:
        return Refusal(RefusalCode.BLOCKED, unit.name)
    # A hull that only turns on the spot has not moved, so it need not back away from enemies.
    near = [enemy.id for enemy in battle.enemies(unit)] if unit.hull and len(course.path) == 1 else None
    return check_terrain_under(battle, after) or check_clear_of_units(battle, after, engaging=near)


def check_poses(unit: Unit, start: Pose, poses: Sequence[Pose]) -> Refusal | None:
    """Checks that the poses begin where the unit is, and that no leg turns by more than a full circle."""
    if not poses or any(abs(b[2] - a[2]) > 360 for a, b in pairwise(poses)):
        return Refusal(RefusalCode.BAD_NUMBER, unit.name)
    here = math.dist(poses[0][:2], start[:2]) <= EPSILON and abs(turn_between(poses[0][2], start[2])) <= EPSILON
    return None if here else Refusal(RefusalCode.BAD_PATH, unit.name)
