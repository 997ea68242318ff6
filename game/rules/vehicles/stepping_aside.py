"""Getting out from under a tank."""

import math

import numpy as np
import shapely

from game.geometry.formations.tight_packing import edges_of_free_space
from game.geometry.paths.ground import MovementCosts
from game.geometry.paths.pathfinder import Pathfinder
from game.geometry.shapes.bodies import Body, BodyGroup
from game.geometry.shapes.free_space import FreeSpace
from game.geometry.shapes.points import EPSILON, Path, as_array, bounds_of, first_minimum
from game.model.battle import Battle
from game.model.events import LossCause, ModelMove, ModelsLost, Moved, MoveKind
from game.model.units import Unit
from game.rules.movement.climbing_and_danger import roll_danger_tests
from game.rules.movement.forming_up import nearest_fit
from game.rules.movement.regiment_moves import take_places
from game.rules.movement.spacing import blockers, free_space
from game.rules.umpire import Umpire

# A near search nearly always finds room, and costs little.
_NEAR = 45.0


def step_aside(umpire: Umpire, unit: Unit, tank: int) -> None:
    battle = umpire.battle
    hull = battle.units[tank].bases
    solid = BodyGroup(body for body in blockers(battle, unit).bodies if body not in hull.bodies)
    if unit.block:
        far = 2 * _NEAR + unit.block.width
        searches = (1.0, _NEAR), (1.0, far), (5.0, math.hypot(*battle.field.size) / 2)
        if found := nearest_fit(battle, unit, unit.block, searches, solid, [tank]):
            take_places(umpire, unit.id, MoveKind.STEP_ASIDE, *found)
        else:
            umpire.record(ModelsLost(unit.id, tuple(model.id for model in unit.models), LossCause.NO_ROOM))
        return
    gaps = unit.bases.gaps(hull).ravel().tolist()
    under = [model for model, gap in zip(unit.models, gaps, strict=True) if gap < -EPSILON]
    standing = [model.body for model in unit.models if model not in under]
    others, steps, lost = free_space(battle, unit, engaging=[tank]), [], []
    for model in under:
        free = others.with_bodies(BodyGroup(standing)) if standing else others
        if path := _shortest_way(battle, model.body, free, solid):
            standing.append(Body(model.body.base, path[-1]))
            steps.append(ModelMove(model.id, path, model.body.facing, 0.0, 0.0))
        else:
            lost.append(model.id)
    if lost:
        umpire.record(ModelsLost(unit.id, tuple(lost), LossCause.NO_ROOM))
    if steps:
        umpire.record(Moved(unit.id, MoveKind.STEP_ASIDE, tuple(steps)))
        roll_danger_tests(umpire, unit.id, steps)


def _shortest_way(battle: Battle, body: Body, free: FreeSpace, solid: BodyGroup) -> Path | None:
    """The path to the nearest room.

    That lies on the edge of the free space, since the base has none where it stands.
    """
    ground, radius = battle.field.ground.unslowed, body.base.radius
    for metres in (_NEAR, 4 * _NEAR, math.hypot(*battle.field.size)):
        spots = edges_of_free_space(ground, free, radius, shapely.box(*bounds_of([body.at], metres)), metres / _NEAR)
        if len(spots) and len(spots := spots[free.free(spots, radius)]):
            routes = Pathfinder(MovementCosts(ground, radius, solid), as_array([body.at])).to(spots, metres)
            if np.isfinite(routes.costs).any():
                return routes.path(0, first_minimum(routes.costs[0]))
    return None
