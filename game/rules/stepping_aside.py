"""Getting out from under a tank."""

import math

import numpy as np
import shapely

from game.geometry.bodies import Body, Crowd
from game.geometry.ground import Going
from game.geometry.points import EPSILON, Path, as_array, box_of, first_least
from game.geometry.reach import Reach
from game.geometry.room import free_edges
from game.geometry.spaces import Space
from game.model.battle import Battle
from game.model.events import Abandoned, Mishap, Moved, MoveKind, Step
from game.model.units import Unit
from game.rules.forming_up import nearest_fit
from game.rules.regiments import take_places
from game.rules.spacing import blockers, space
from game.rules.travel import test_danger
from game.rules.umpire import Umpire

# A near search nearly always finds room, and costs little.
_NEAR = 45.0


def step_aside(umpire: Umpire, unit: Unit, tank: int) -> None:
    battle = umpire.battle
    hull = battle.units[tank].crowd
    solid = Crowd(body for body in blockers(battle, unit).bodies if body not in hull.bodies)
    if unit.block:
        far = 2 * _NEAR + unit.block.width
        searches = (1.0, _NEAR), (1.0, far), (5.0, math.hypot(*battle.field.size) / 2)
        if found := nearest_fit(battle, unit, unit.block, searches, solid, [tank]):
            take_places(umpire, unit.id, MoveKind.STEP_ASIDE, *found)
        else:
            umpire.record(Abandoned(unit.id, tuple(model.id for model in unit.models), Mishap.NO_ROOM))
        return
    gaps = unit.crowd.gaps(hull).ravel().tolist()
    under = [model for model, gap in zip(unit.models, gaps, strict=True) if gap < -EPSILON]
    standing = [model.body for model in unit.models if model not in under]
    others, steps, lost = space(battle, unit, engaging=[tank]), [], []
    for model in under:
        free = others.with_crowd(Crowd(standing)) if standing else others
        if path := _shortest_way(battle, model.body, free, solid):
            standing.append(Body(model.body.base, path[-1]))
            steps.append(Step(model.id, path, model.body.facing, 0.0, 0.0))
        else:
            lost.append(model.id)
    if lost:
        umpire.record(Abandoned(unit.id, tuple(lost), Mishap.NO_ROOM))
    if steps:
        umpire.record(Moved(unit.id, MoveKind.STEP_ASIDE, tuple(steps)))
        test_danger(umpire, unit.id, steps)


def _shortest_way(battle: Battle, body: Body, free: Space, solid: Crowd) -> Path | None:
    """To the nearest room, which is on the edge of what is free, since the base has none where it stands."""
    ground, radius = battle.field.ground.unslowed, body.base.radius
    for metres in (_NEAR, 4 * _NEAR, math.hypot(*battle.field.size)):
        spots = free_edges(ground, free, radius, shapely.box(*box_of([body.at], metres)), metres / _NEAR)
        if len(spots) and len(spots := spots[free.free(spots, radius)]):
            routes = Reach(Going(ground, radius, solid), as_array([body.at])).to(spots, metres)
            if np.isfinite(routes.costs).any():
                return routes.path(0, first_least(routes.costs[0]))
    return None
