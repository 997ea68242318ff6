"""Which unit goes where: to an objective, or after an enemy."""

import math
from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np
import shapely

from game.geometry.paths.courses import turn_between
from game.geometry.shapes.points import Floats, Point, bearing
from game.model.battle import Battle
from game.model.units import Face, Unit
from game.players.computer.evaluation.objective_control import (
    MAX_MODELS_AT_OBJECTIVE,
    MEAN_RUN,
    carrier_of,
    distance_per_turn,
)
from game.players.computer.evaluation.shooting_estimate import FiringState, volley_damage
from game.players.computer.evaluation.situation import Situation
from game.players.computer.evaluation.unit_strength import unit_strength
from game.players.computer.movement.distance_field import UNREACHABLE, distance_field_for
from game.rules.melee.charge_path import LONGEST_CHARGE, ChargePath
from game.rules.missions.victory import OBJECTIVE_RANGE, scores_in
from game.rules.movement.move_distances import allowances

# Near enough to an objective's middle for a whole squad to count.
ON_OBJECTIVE = 0.45 * OBJECTIVE_RANGE
# A regiment leaves its ranks only for a way that is shorter by so many moves, since it loses one by forming up.
WORTH_BREAKING_RANKS = 2.5
_HORIZON = 8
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


def ground_units(battle: Battle, side: int) -> list[Unit]:
    return [unit for unit in battle.units if unit.side == side and unit.models and unit.deployed and not unit.flyer]


def _wheeling(unit: Unit, goal: Point) -> float:
    """The share of a turn that a regiment spends on facing the goal."""
    return min(abs(turn_between(unit.block.facing, bearing(unit.centre, goal))) / 75, 0.8) if unit.block else 0.0


def wheeling_metres(battle: Battle, unit: Unit, goal: Point, points: Floats) -> Floats:
    """The metres that a regiment spends on wheels, from each point that has no straight way to the goal."""
    if not (block := unit.block):
        return np.zeros(len(points))
    across = math.hypot(block.width, block.ranks * block.size)
    return np.minimum(
        distance_field_for(battle, unit).straight_line_penalty(goal, points, OBJECTIVE_RANGE), 0.8 * across
    )


def turns_to_objectives(battle: Battle, units: list[Unit]) -> Floats:
    """The turns that each unit (rows) needs to reach each objective (columns)."""
    turns = np.zeros((len(units), len(battle.field.objectives)))
    for row, unit in enumerate(units):
        distance_field, speed = distance_field_for(battle, unit), distance_per_turn(battle, unit)
        carrier = carrier_of(battle, unit)
        cells = distance_field.cells(carrier.bases.centres[:5])
        for column, goal in enumerate(battle.field.objectives):
            straight = math.dist(goal, carrier.centre)
            way = straight if straight < 1.5 * OBJECTIVE_RANGE else float(distance_field.costs_to(goal)[cells].min())
            if unit.block and way - straight > (saving := WORTH_BREAKING_RANKS * max(allowances(unit))):
                on_foot = distance_field_for(battle, unit.scattered()).to_go(goal, unit.bases.centres[:5])
                way = min(way, float(on_foot.min()) + saving)
            # The chart counts a risk as several metres, and they take no time.
            metres = max(straight + 0.7 * (way - straight) - OBJECTIVE_RANGE * 0.8, 0)
            delay = 1.5 * (unit.locked and metres > 25) + 1.5 * unit.fleeing + bool(unit.grounded and metres)
            if unit.block and metres > 25:
                delay += _wheeling(unit, goal)
                metres += float(wheeling_metres(battle, unit, goal, np.array([unit.centre]))[0])
            turns[row, column] = metres / max(speed, 1.0) + delay
    return turns


class _ObjectivePlanner:
    """The objectives over the rounds to come. A side's plan names one for each of its units, or -1."""

    def __init__(self, situation: Situation, side: int) -> None:
        battle, self._massing = situation.battle, situation.weights.strength_advantage
        self.units = ground_units(battle, side)
        self.turns = turns_to_objectives(battle, self.units)
        all_stats = [situation.stats(unit) for unit in self.units]
        everyone = [situation.stats(unit) for unit in battle.units if unit.models]
        usual = math.fsum(stats.worth for stats in everyone) / sum(stats.count for stats in everyone)
        # Bodies count at an objective, and strength decides how many are left to be counted.
        quality = situation.weights.quality
        weight = np.array(
            [
                min(stats.count, MAX_MODELS_AT_OBJECTIVE) ** (1 - quality) * (stats.worth / usual) ** quality
                for stats in all_stats
            ]
        )
        if melee_skill := situation.weights.melee_skill:
            weight = (
                weight ** (1 - melee_skill)
                * np.array([unit_strength(battle, unit) / usual for unit in self.units]) ** melee_skill
            )
        rounds = np.arange(_HORIZON)
        second = battle.side != battle.first
        scorings = [scores_in(battle, battle.turn + (not second) + 2 * n) for n in range(_HORIZON)]
        self.round_values = (
            situation.control.victory_point * np.array(scorings) * (1 - situation.weights.round_discount) ** rounds
        )
        # The side that played first has had its move in this round.
        late = (second and side != battle.side) * (self.turns > 0.1)
        self.arrived = np.clip((rounds + 1.25 - (self.turns + late)[..., None]) / 0.5, 0, 1)
        self.presence = weight.reshape(-1, 1, 1) * self.arrived
        # Guns that are on the march are not firing.
        guns = np.array([situation.firepower(unit) for unit in self.units]).reshape(-1, 1)
        self.costs = (situation.weights.idle_guns * guns + 0.3) * np.minimum(self.turns, _HORIZON)
        # Nor is a unit fighting while it stands guard.
        worths = np.array([stats.worth for stats in all_stats]).reshape(-1, 1)
        self.costs += situation.weights.min_contribution * worths * min(situation.control.scorings_left / 3, 1)

    def _held(self, own: Floats, theirs: Floats) -> Floats:
        """From -1 to 1: who will hold an objective that this might sets out for. One unit will do if none opposes."""
        return np.asarray(np.tanh(self._massing * (own - theirs) / (2 * np.minimum(own, theirs) + 0.3 * theirs + 1.2)))

    def expected_presence(self) -> Floats:
        """Its presence at each objective in each round, if each unit is likeliest to make for the nearest."""
        pull = np.exp(-2.0 * (self.turns - self.turns.min(axis=1, keepdims=True)))
        return np.asarray(np.einsum("uo,uor->or", pull / pull.sum(axis=1, keepdims=True), self.presence))

    def planned_presence(self, plan: list[int]) -> Floats:
        total = np.zeros(self.presence.shape[1:])
        for row, column in enumerate(plan):
            if column >= 0:
                total[column] += self.presence[row, column]
        return total

    def gains(self, plan: list[int], rivals: Floats) -> Floats:
        """What each unit (rows) would add at each objective (columns) to those that the plan sends."""
        own = self.planned_presence(plan)
        gains: Floats = (
            self._held(own + self.presence, rivals) - self._held(own, rivals)
        ) @ self.round_values - self.costs
        return gains

    def value(self, plan: list[int], rivals: Floats) -> float:
        costs = math.fsum(self.costs[row, column] for row, column in enumerate(plan) if column >= 0)
        return float((self._held(self.planned_presence(plan), rivals) @ self.round_values).sum() - costs)

    def filled(self, plan: list[int], rivals: Floats) -> list[int]:
        """The best pairing of an idle unit and an objective is made first, and so on."""
        plan = list(plan)
        while -1 in plan:
            gains = np.where(np.less(plan, 0)[:, None], self.gains(plan, rivals), 0)
            row, column = divmod(int(gains.argmax()), gains.shape[1])
            if gains[row, column] <= 0:
                break
            plan[row] = column
        return plan

    def improved(self, plan: list[int], rivals: Floats) -> list[int]:
        """Tries each pair of units at every pair of objectives, which finds swaps and joint attacks."""
        for pair in list(combinations(range(len(plan)), 2))[:120]:
            rest = [-1 if row in pair else column for row, column in enumerate(plan)]
            first, second = self.gains(rest, rivals)[list(pair)]
            own, both = self.planned_presence(rest), self.presence[list(pair)].sum(axis=0)
            totals = first[:, None] + second
            together = (self._held(own + both, rivals) - self._held(own, rivals)) @ self.round_values
            np.fill_diagonal(totals, together - self.costs[list(pair)].sum(axis=0))
            rest[pair[0]], rest[pair[1]] = divmod(int(totals.argmax()), len(totals))
            plan = max(plan, rest, key=lambda each: self.value(each, rivals))
        return plan


def assign_objectives(situation: Situation, before: Mapping[int, Assignment]) -> dict[int, Assignment]:
    """Missions at objectives. A unit that would add nothing at any has none. `before` are those of the last turn."""
    battle = situation.battle
    if not battle.field.objectives or not ground_units(battle, situation.side):
        return {}
    ours, theirs = _ObjectivePlanner(situation, situation.side), _ObjectivePlanner(situation, 1 - situation.side)
    goals = [before[unit.id].goal if unit.id in before else None for unit in ours.units]
    # Without a price on changing its mind, a unit between two objectives would dither.
    ours.costs += (
        situation.weights.objective_switch_cost
        * situation.control.victory_point
        * np.array([[goal != each for each in battle.field.objectives] for goal in goals])
        * (ours.turns > 0.1)
        * bool(before)
    )
    rivals = situation.weights.expected_opposition * theirs.expected_presence()
    plan = ours.filled([-1] * len(ours.units), rivals)
    if situation.style.teamwork:
        plan = ours.improved(plan, rivals)
    assignments = {}
    for row, (unit, column) in enumerate(zip(ours.units, plan, strict=True)):
        if column >= 0 and (rounds := float(ours.arrived[row, column] @ ours.round_values)):
            gain = ours.gains([*plan[:row], -1, *plan[row + 1 :]], rivals)[row, column] + ours.costs[row, column]
            per_round = situation.weights.objective_approach * situation.control.victory_point * float(gain) / rounds
            per_round = max(
                per_round, situation.weights.min_advance * situation.stats(unit).worth - situation.firepower(unit)
            )
            assignments[unit.id] = objective_assignment(battle, unit, battle.field.objectives[column], per_round)
    return assignments


def contested_value(situation: Situation) -> float:
    """What the victory points are worth that either side could win: those where both will be in like strength."""
    battle = situation.battle
    if not battle.field.objectives:
        return 0.0
    ours, theirs = _ObjectivePlanner(situation, situation.side), _ObjectivePlanner(situation, 1 - situation.side)
    own, rivals = ours.expected_presence(), theirs.expected_presence()
    return float((2 * np.minimum(own, rivals) / (own + rivals + 1) @ ours.round_values).sum())


def has_room_to_charge(battle: Battle, unit: Unit, enemy: Unit) -> bool:
    """Whether a regiment's block would fit against the enemy, and has a way there as wide as itself."""
    if not (there := (charge_path := ChargePath(battle, unit, enemy)).block):
        return False
    # The search for a way is slow, and needless if nothing stands between.
    between = shapely.MultiPoint((*unit.outline.corners, *there.outline.corners)).convex_hull
    others = (each for each in battle.about(between.bounds) if each.id != enemy.id and not each.flyer)
    solid = (each.bases.centres for each in others if each.hull or each.side != unit.side)
    in_the_way = [*battle.field.marching_ground.solid, *map(shapely.MultiPoint, solid)]
    return not any(map(between.intersects, in_the_way)) or charge_path.has_wide_way


def _room_to_charge(situation: Situation, unit: Unit, enemy: Unit) -> float:
    """With teamwork, a regiment thinks less of a near quarry that it could not close with as things stand."""
    near = situation.style.teamwork and unit.block and math.dist(unit.centre, enemy.centre) < 1.5 * LONGEST_CHARGE
    return 0.3 if near and not ChargePath(situation.battle, unit, enemy).block else 1.0


def assign_target(situation: Situation, unit: Unit, before: Assignment | None) -> Assignment:
    """After the enemy that it can hurt most and soonest, to the range that suits it. It is loath to change quarry."""
    stats, speed = situation.stats(unit), max(distance_per_turn(situation.battle, unit), MEAN_RUN)
    best, assignment = -math.inf, Assignment(unit.centre, UNREACHABLE, 0.0, "its place")
    start = carrier_of(situation.battle, unit).centre
    # Guns that stand still are not hanging back.
    keen = situation.weights.min_advance * stats.worth - situation.firepower(unit)
    for enemy in (enemy for enemy in situation.enemies if not enemy.flyer):
        unit_value, apart = float(situation.unit_values[enemy.id]), math.dist(start, enemy.centre)
        ways = [
            (
                volley_damage(
                    stats, situation.stats(enemy), metres, FiringState.MOVED if metres < apart else FiringState.STILL
                )
                * unit_value,
                metres,
            )
            for metres in (0.45 * stats.range, 0.8 * stats.range)
        ]
        if not unit.hull:
            ways.append(
                (0.7 * _room_to_charge(situation, unit, enemy) * situation.joining(unit, enemy, Face.FRONT), 60.0)
            )
        for value, near in ways:
            value = max(value, 0.02 * stats.worth)
            turns = max(apart - near, 0) / speed + _wheeling(unit, enemy.centre)
            target_switch_margin = (
                situation.weights.target_switch_margin if before and before.name == enemy.name else 1.0
            )
            if (soon := target_switch_margin * value / (1 + turns) ** situation.weights.near_target_bias) > best:
                best, assignment = (
                    soon,
                    Assignment(enemy.centre, near, max(situation.weights.hunt * value, keen) / speed, enemy.name, True),
                )
    return assignment
