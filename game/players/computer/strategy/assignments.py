"""An assignment says where a unit is going, and how much it matters that it gets there."""

import math
from typing import NamedTuple

import numpy as np

from game.geometry.formations.enclosures import WalledEnclosure
from game.geometry.shapes.points import Floats, Point
from game.model.battle import Battle
from game.model.scenario import STANDARD_RADIUS
from game.model.units import Unit
from game.players.computer.evaluation.mobility import MEAN_RUN, distance_per_turn
from game.players.computer.goals.sites import sites_of
from game.players.computer.movement.distance_field import distance_field_for
from game.players.computer.movement.traffic.crossings import Crossing
from game.players.computer.movement.traffic.march_orders import MarchOrder, Role
from game.rules.missions.carrying import models_within

# Within this share of an objective's radius, a unit's centre is near enough for a whole squad to count.
_WELL_INSIDE = 0.45
_DOOR_SPACING = 20.0


class Assignment(NamedTuple):
    """A unit's task: to be within `near` metres of `goal`. Each metre still to go costs `cost_per_metre` points.

    `name` is that of the objective or the enemy that is there, if any. The goal is `moving` if it is an enemy.
    A unit that `leaves` the table there has no need to get out of its transport.
    """

    goal: Point
    near: float = 0.0
    cost_per_metre: float = 0.0
    name: str = ""
    moving: bool = False
    leaves: bool = False
    march: MarchOrder | None = None  # Its part at a narrow crossing, if one concerns it.

    @property
    def crossing_now(self) -> Crossing | None:
        """The crossing that it is the unit's turn to go through."""
        return self.march.crossing if self.march and self.march.role is Role.CROSSES else None

    def routed_goal(self, battle: Battle, unit: Unit) -> Point:
        """The point that the unit's route leads to: the goal, or one near it if it moves."""
        return distance_field_for(battle, unit).shared_goal(self.goal) if self.moving else self.goal

    def to_go(self, battle: Battle, unit: Unit, points: Floats) -> Floats:
        """The metres that the unit would have left to go from each point, round the terrain."""
        distance_field, (x, y) = distance_field_for(battle, unit), points.T
        mark = self.routed_goal(battle, unit)
        straight = np.hypot(x - self.goal[0], y - self.goal[1])
        detour = np.maximum(distance_field.to_go(mark, points) - np.hypot(x - mark[0], y - mark[1]), 0)
        # Detours fade out near the goal, and sooner for a moving one, whose route is only to a point near it.
        close = _WELL_INSIDE * STANDARD_RADIUS
        heed = np.minimum(np.maximum(straight - close, 0) / (60 if self.moving else 25), 1)
        metres: Floats = np.maximum(straight - self.near + detour * heed, 0)
        return metres

    def to_go_from_walls(self, battle: Battle, garrison: Unit) -> float:
        """The metres that are left from the best side of its building, or none if it counts at its goal from there."""
        sites = sites_of(battle)
        if self.goal in sites.markers and models_within(garrison, self.goal, sites.place_at(self.goal).radius):
            return 0.0
        return float(self.to_go(battle, garrison, doors_of(garrison)).min())

    def waypoint(self, battle: Battle, unit: Unit, start: Point, metres: float) -> Point:
        """Where a move of so many metres from `start` would end, along the unit's route to the goal."""
        if math.dist(start, self.goal) <= metres / 2:
            return self.goal
        return distance_field_for(battle, unit).point_along_route(self.routed_goal(battle, unit), start, metres)


def ground_units(battle: Battle, side: int) -> list[Unit]:
    """The side's units on the table that are not flyers, with passengers included."""
    return [unit for unit in battle.army(side) if unit.models and battle.carrier_of(unit).on_table and not unit.flyer]


def doors_of(garrison: Unit) -> Floats:
    """Places just outside the garrison's building, on every side."""
    assert garrison.holds
    return WalledEnclosure(garrison.holds.walls).ring(garrison.bases.extent + 1, _DOOR_SPACING)


def objective_assignment(battle: Battle, unit: Unit, goal: Point, per_round: float) -> Assignment:
    """Sends the unit to an objective. `per_round` is what a turn's march toward it is worth."""
    place = sites_of(battle).place_at(goal)
    near = place.radius - min(place.radius, STANDARD_RADIUS) * (1 - _WELL_INSIDE if len(unit.models) > 2 else 0.15)
    return Assignment(goal, near, per_round / max(distance_per_turn(battle, unit), MEAN_RUN), place.name)
