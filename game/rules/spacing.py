"""Where a model may pass and where it may stop, among the other models on the table."""

from collections.abc import Collection, Sequence

import numpy as np
from msgspec.structs import replace

from game.geometry.bodies import Body, Crowd
from game.geometry.chains import slack
from game.geometry.ground import Going, Ground
from game.geometry.points import EPSILON, Path, Point, as_array, box_round, length, within
from game.geometry.squads import Space, Squad
from game.model.battle import Battle
from game.model.refusals import Bar, Refusal
from game.model.units import Unit

TOUCH = 1.0
STAND_OFF = 15.0
LINK = 30.0


def touching(a: Unit, b: Unit) -> bool:
    return within(a.gap_to(b), TOUCH)


def placed(unit: Unit, spots: Sequence[Point]) -> Unit:
    """The unit as it would be with its models at these spots."""
    pairs = zip(unit.models, spots, strict=True)
    return replace(unit, models=tuple(replace(m, body=Body(m.body.base, at, m.body.facing)) for m, at in pairs))


def squad_of(
    battle: Battle,
    unit: Unit,
    allowances: Sequence[float],
    ground: Ground | None = None,
    engaging: Collection[int] | None = None,
) -> Squad:
    """The unit as the planner sees it. One that is `engaging` enemies may touch those, and come near the rest."""
    left, top, right, bottom = box_round(unit.crowd.centres, max(allowances) + unit.crowd.extents.max() + STAND_OFF)
    blockers: list[Body] = []
    others: list[tuple[Body, float]] = []
    for other in battle.standing():
        if other.id == unit.id:
            continue
        if other.side == unit.side:
            margin = 0.0
        else:
            blockers += other.crowd.bodies
            margin = STAND_OFF if engaging is None else 0.0 if other.id in engaging else TOUCH + 0.01
        box = other.crowd.box
        if box[0] <= right and box[2] >= left and box[1] <= bottom and box[3] >= top:
            others += [(body, margin) for body in other.crowd.bodies]
    return Squad(ground or battle.field.ground, unit.crowd, allowances, Crowd(blockers), Space(others))


def check_standing(battle: Battle, unit: Unit, moved: Sequence[bool]) -> Refusal | None:
    """Whether the unit, which is already in its new place, overlaps nothing and keeps its distance from enemies."""
    own = unit.crowd.gaps(unit.crowd)
    np.fill_diagonal(own, 0)
    if own.min() < -EPSILON:
        return Refusal(Bar.OVERLAP, unit.name)
    for other in battle.standing():
        if other.id != unit.id and unit.crowd.near(other.crowd, STAND_OFF):
            nearest = float(unit.crowd.gaps(other.crowd)[list(moved)].min(initial=np.inf))
            if nearest < -EPSILON:
                return Refusal(Bar.OVERLAP, other.name)
            if other.side != unit.side and nearest < STAND_OFF - EPSILON:
                return Refusal(Bar.NEAR_ENEMY, other.name, STAND_OFF - nearest)
    return None


def check_chain(before: Unit, after: Unit) -> Refusal | None:
    """A squad ends in one chain. One that was broken must bring its parts closer."""
    if not (loose := slack(after.crowd, LINK)):
        return None
    if not (was := slack(before.crowd, LINK)):
        return Refusal(Bar.CHAIN, after.name, loose)
    return None if loose < was - EPSILON else Refusal(Bar.CHAIN_NO_CLOSER, after.name)


def check_paths(battle: Battle, unit: Unit, paths: Sequence[Path], allowances: Sequence[float]) -> Refusal | None:
    """Whether a squad may make this move, measured exactly against the terrain."""
    if len(paths) != len(unit.models):
        return Refusal(Bar.WRONG_COUNT, unit.name)
    points = as_array(point for path in paths for point in path)
    starts_right = all(path and length((path[0], m.at)) <= EPSILON for path, m in zip(paths, unit.models, strict=True))
    if not starts_right or not np.isfinite(points).all():
        return Refusal(Bar.BAD_PATH, unit.name)
    moved = [length(path) > EPSILON for path in paths]
    if not any(moved):
        return None
    ground, box = battle.field.ground, box_round(points)
    enemies = Crowd(body for enemy in battle.enemies(unit) for body in enemy.crowd.bodies)
    for radius in sorted(set(unit.crowd.radii.tolist())):
        own = [p for p, m, r in zip(paths, moved, unit.crowd.radii.tolist(), strict=True) if m and r == radius]
        if not ground.on_table(as_array(point for path in own for point in path), radius).all():
            return Refusal(Bar.OFF_TABLE, unit.name)
        if not Going(ground, radius, enemies, box).passable(own):
            by_terrain = not Going(ground, radius, box=box).passable(own)
            return Refusal(Bar.IMPASSABLE if by_terrain else Bar.THROUGH_ENEMY, unit.name)
    over = max(cost - allowance for cost, allowance in zip(ground.costs(paths), allowances, strict=True))
    if over > EPSILON:
        return Refusal(Bar.TOO_FAR, unit.name, over)
    after = placed(unit, [path[-1] for path in paths])
    return check_standing(battle, after, moved) or check_chain(unit, after)
