"""Where a model may pass and where it may stop, among the other models on the table."""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from game.geometry.bodies import Body, Crowd, crowd_of
from game.geometry.chains import slack
from game.geometry.courses import Course, turn_between
from game.geometry.ground import Going, Ground
from game.geometry.points import EPSILON, Box, Path, Point, Pose, as_array, box_round, length, within
from game.geometry.squads import Space, Squad
from game.geometry.sweeps import Rigid
from game.model.battle import Battle
from game.model.profiles import Tag
from game.model.refusals import Bar, Refusal
from game.model.units import Unit
from game.rules.injuries import pace

TOUCH = 1.0
STAND_OFF = 15.0
LINK = 30.0
# Enough to keep a model from touching an enemy that it is not fighting.
_APART = TOUCH + 0.01


def touching(a: Unit, b: Unit) -> bool:
    return a.footprint.near(b.footprint, TOUCH) and within(a.gap_to(b), TOUCH)


def placed(unit: Unit, spots: Sequence[Point], facing: float | None = None) -> Unit:
    """The unit as it would be with its models at these spots."""
    pairs = zip(unit.models, spots, strict=True)
    models = (
        replace(m, body=Body(m.body.base, at, m.body.facing if facing is None else facing % 360)) for m, at in pairs
    )
    return replace(unit, models=tuple(models))


def blockers(battle: Battle, unit: Unit) -> Crowd:
    """What the unit cannot pass through: enemies and vehicles, on the ground."""
    others = (other for other in battle.standing() if other.id != unit.id and not other.flyer)
    solid = (other for other in others if other.side != unit.side or other.vehicle)
    return crowd_of(tuple([body for other in solid for body in other.footprint.bodies]))


def _margin(unit: Unit, other: Unit, engaging: Collection[int] | None) -> float:
    if other.side == unit.side or other.flyer or unit.flyer:
        return 0.0
    return STAND_OFF if engaging is None else 0.0 if other.id in engaging else _APART


def space(battle: Battle, unit: Unit, box: Box | None = None, engaging: Collection[int] | None = None) -> Space:
    """Where it may stop, within the box. One that is `engaging` enemies may touch those, and come near the rest."""
    left, top, right, bottom = box or (0.0, 0.0, *battle.field.size)
    bodies: list[tuple[Body, float]] = []
    for other in battle.standing():
        there, margin = other.footprint.box, _margin(unit, other, engaging)
        if other.id != unit.id and max(there[0] - right, left - there[2], there[1] - bottom, top - there[3]) <= margin:
            bodies += [(body, margin) for body in other.footprint.bodies]
    return Space(bodies)


def squad_of(
    battle: Battle,
    unit: Unit,
    allowances: Sequence[float],
    ground: Ground | None = None,
    engaging: Collection[int] | None = None,
) -> Squad:
    """A unit on round bases, as the planner sees it."""
    box = box_round(unit.crowd.centres, max(allowances) + unit.crowd.extents.max())
    return Squad(
        ground or battle.field.ground,
        unit.crowd,
        allowances,
        blockers(battle, unit),
        space(battle, unit, box, engaging),
    )


def ground_for(battle: Battle, unit: Unit) -> Ground:
    """The table as this unit finds it."""
    if unit.flyer or (unit.hull and unit.has(Tag.SKIMMER)):
        return battle.field.sky
    if unit.hull:
        return battle.field.driving_ground
    return battle.field.marching_ground if unit.block else battle.field.ground


def rigid_of(battle: Battle, unit: Unit, reach: float | None = None, engaging: Collection[int] | None = None) -> Rigid:
    """A block or a hull, as the planner sees it, within `reach` of where it is or else anywhere."""
    ground = ground_for(battle, unit)
    parts = unit.block.parts if unit.block else (unit.models[0].body.base.box,)
    box = None if reach is None else box_round(as_array([unit.centre]), reach + 2 * unit.footprint.extents.max())
    in_the_way = Crowd([]) if ground is battle.field.sky else blockers(battle, unit)
    return Rigid(ground, parts, in_the_way, space(battle, unit, box, engaging))


def check_standing(
    battle: Battle, unit: Unit, moved: Sequence[bool] | None = None, engaging: Collection[int] | None = None
) -> Refusal | None:
    """Whether the unit, which is already in its new place, overlaps nothing and keeps its distance from enemies."""
    # Each base overlaps itself, and should overlap no other.
    if not unit.block and np.count_nonzero(unit.crowd.gaps(unit.crowd) < -EPSILON) > len(unit.models):
        return Refusal(Bar.OVERLAP, unit.name)
    for other in battle.standing():
        if other.id != unit.id and unit.footprint.near(other.footprint, STAND_OFF):
            gaps = unit.footprint.gaps(other.footprint)
            nearest = float((gaps if moved is None else gaps[list(moved)]).min(initial=np.inf))
            if nearest < -EPSILON:
                return Refusal(Bar.OVERLAP, other.name)
            if nearest < (margin := _margin(unit, other, engaging)) - EPSILON:
                return Refusal(Bar.NEAR_ENEMY, other.name, margin - nearest)
    return None


def check_footing(battle: Battle, unit: Unit) -> Refusal | None:
    """Whether the unit, which is already in its new place, is on the table and clear of impassable ground."""
    ground = ground_for(battle, unit)
    if unit.block or unit.hull:
        pose = unit.block.pose if unit.block else unit.models[0].body.pose
        rigid = Rigid(ground, unit.block.parts if unit.block else (unit.models[0].body.base.box,), Crowd([]), Space([]))
        on_table, clear = bool(rigid.on_table(np.array([pose]))[0]), not rigid.on_solid(pose)
    else:
        sizes = [(radius, unit.crowd.centres[unit.crowd.radii == radius]) for radius in set(unit.crowd.radii.tolist())]
        on_table = all(ground.on_table(points, radius).all() for radius, points in sizes)
        clear = all(ground.walls(radius).leave_room(points).all() for radius, points in sizes)
    return None if on_table and clear else Refusal(Bar.IMPASSABLE if on_table else Bar.OFF_TABLE, unit.name)


def looseness(unit: Unit) -> float:
    """The metres by which a squad falls short of one chain. Models that cannot move are left out."""
    mobile = [model.body for model in unit.models if pace(model)]
    return slack(unit.crowd if len(mobile) == len(unit.models) else Crowd(mobile), LINK)


def check_chain(before: Unit, after: Unit) -> Refusal | None:
    """A squad ends in one chain. One that was broken must bring its parts closer."""
    if not (loose := looseness(after)):
        return None
    if not (was := looseness(before)):
        return Refusal(Bar.CHAIN, after.name, loose)
    return None if loose < was - EPSILON else Refusal(Bar.CHAIN_NO_CLOSER, after.name)


def check_paths(battle: Battle, unit: Unit, paths: Sequence[Path], allowances: Sequence[float]) -> Refusal | None:
    """Whether a squad may make this move, measured exactly against the terrain."""
    if len(paths) != len(unit.models):
        return Refusal(Bar.WRONG_COUNT, unit.name)
    if not all(path and length((path[0], m.at)) <= EPSILON for path, m in zip(paths, unit.models, strict=True)):
        return Refusal(Bar.BAD_PATH, unit.name)
    moved = [length(path) > EPSILON for path in paths]
    if not any(moved):
        return None
    points = as_array(point for path in paths for point in path)
    ground, box, in_the_way = battle.field.ground, box_round(points), blockers(battle, unit)
    for radius in sorted(set(unit.crowd.radii.tolist())):
        own = [p for p, m, r in zip(paths, moved, unit.crowd.radii.tolist(), strict=True) if m and r == radius]
        if not ground.on_table(as_array(point for path in own for point in path), radius).all():
            return Refusal(Bar.OFF_TABLE, unit.name)
        if not Going(ground, radius, in_the_way, box).passable(own):
            by_terrain = not Going(ground, radius, box=box).passable(own)
            return Refusal(Bar.IMPASSABLE if by_terrain else Bar.THROUGH_ENEMY, unit.name)
    over = max(cost - allowance for cost, allowance in zip(ground.costs(paths), allowances, strict=True))
    if over > EPSILON:
        return Refusal(Bar.TOO_FAR, unit.name, over)
    after = placed(unit, [path[-1] for path in paths])
    return check_standing(battle, after, moved) or check_chain(unit, after)


def check_course(battle: Battle, unit: Unit, course: Course, after: Unit) -> Refusal | None:
    """Whether a block or a hull passes through nothing on this course, and has room at its end."""
    if rigid_of(battle, unit, 0.0).first_hit(course) is not None:
        return Refusal(Bar.BLOCKED, unit.name)
    # A hull that only turns on the spot has not moved, so it need not back away from enemies.
    near = [enemy.id for enemy in battle.enemies(unit)] if unit.hull and len(course.path) == 1 else None
    return check_footing(battle, after) or check_standing(battle, after, engaging=near)


def check_poses(unit: Unit, start: Pose, poses: Sequence[Pose]) -> Refusal | None:
    """Whether these are poses that could be measured, beginning where the unit is."""
    if not poses or any(abs(b[2] - a[2]) > 360 for a, b in pairwise(poses)):
        return Refusal(Bar.BAD_NUMBER, unit.name)
    here = math.dist(poses[0][:2], start[:2]) <= EPSILON and abs(turn_between(poses[0][2], start[2])) <= EPSILON
    return None if here else Refusal(Bar.BAD_PATH, unit.name)
