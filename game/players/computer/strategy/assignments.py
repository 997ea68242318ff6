"""Which unit goes where: to an objective, or after an enemy."""

from typing import NamedTuple

import numpy as np

from game.geometry.shapes.points import Floats, Point
from game.model.battle import Battle
from game.model.units import Unit
from game.players.computer.evaluation.mobility import MEAN_RUN, distance_per_turn
from game.players.computer.movement.distance_field import distance_field_for
from game.rules.missions.victory import OBJECTIVE_RANGE

# Near enough to an objective's middle for a whole squad to count.
ON_OBJECTIVE = 0.45 * OBJECTIVE_RANGE
_COMPASS = (
    ("north-western", "northern", "north-eastern"),
    ("western", "central", "eastern"),
    ("south-western", "southern", "south-eastern"),
)


class Assignment(NamedTuple):
    """Be `near` to `goal`. Each metre still to go costs `cost_per_metre` points. `name` says what is there."""

    goal: Point
    near: float
    cost_per_metre: float
    name: str
    moving: bool = False

    def to_go(self, battle: Battle, unit: Unit, points: Floats) -> Floats:
        distance_field, (x, y) = distance_field_for(battle, unit), points.T
        mark = distance_field.shared_goal(self.goal) if self.moving else self.goal
        straight = np.hypot(x - self.goal[0], y - self.goal[1])
        detour = np.maximum(distance_field.to_go(mark, points) - np.hypot(x - mark[0], y - mark[1]), 0)
        # Close to a moving goal the landmark's route is no longer the goal's, and close to any the rest is no matter.
        heed = np.minimum(np.maximum(straight - ON_OBJECTIVE, 0) / (60 if self.moving else 25), 1)
        metres: Floats = np.maximum(straight - self.near + detour * heed, 0)
        return metres


def objective_assignment(battle: Battle, unit: Unit, goal: Point, per_round: float) -> Assignment:
    near = ON_OBJECTIVE if len(unit.models) > 2 else OBJECTIVE_RANGE * 0.85
    column, row = (min(int(3 * at / size), 2) for at, size in zip(goal, battle.field.size, strict=True))
    name = f"the {_COMPASS[row][column]} objective"
    return Assignment(goal, near, per_round / max(distance_per_turn(battle, unit), MEAN_RUN), name)
