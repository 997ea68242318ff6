"""Sharing a side's units out among the objectives."""

import math
from collections.abc import Container, Mapping
from itertools import combinations

import numpy as np

from game.geometry.shapes.points import Floats
from game.model.battle import Battle
from game.model.units import Unit
from game.players.computer.evaluation.objective_control import MAX_MODELS_AT_OBJECTIVE
from game.players.computer.evaluation.situation import Situation
from game.players.computer.evaluation.unit_strength import unit_strength
from game.players.computer.goals.trigger_worth import last_round
from game.players.computer.strategy.assignments import Assignment, objective_assignment
from game.players.computer.strategy.errand_planner import assign_errands
from game.players.computer.strategy.travel_time import turns_to_objectives
from game.rules.reserves.waiting import can_drop

_HORIZON = 8


def ground_units(battle: Battle, side: int) -> list[Unit]:
    """The side's units on the table that are not flyers, with passengers included."""
    return [unit for unit in battle.army(side) if unit.models and battle.carrier_of(unit).on_table and not unit.flyer]


def _claimants(battle: Battle, side: int) -> list[Unit]:
    """The units to share out. One that will walk on is left out until it has a place to start from."""
    droppers = (unit for unit in battle.army(side) if unit.in_reserve and unit.aboard is None and can_drop(unit))
    return [*ground_units(battle, side), *droppers]


class _ObjectivePlanner:
    """Values a side's plans over the rounds to come. A plan gives each unit an objective's index, or -1 for none."""

    def __init__(self, situation: Situation, side: int, busy: Container[int] = ()) -> None:
        battle, self._strength_advantage = situation.battle, situation.weights.strength_advantage
        self.units = [unit for unit in _claimants(battle, side) if unit.id not in busy]
        self.turns = turns_to_objectives(battle, self.units)
        all_stats = [situation.stats(unit) for unit in self.units]
        everyone = [situation.stats(unit) for unit in battle.units if unit.models]
        usual = math.fsum(stats.worth for stats in everyone) / sum(stats.count for stats in everyone)
        # Bodies count at an objective, and strength decides how many are left to be counted.
        quality = situation.weights.quality
        counts = [min(stats.count, MAX_MODELS_AT_OBJECTIVE) ** (1 - quality) for stats in all_stats]
        weight = np.multiply(counts, [(stats.worth / usual) ** quality for stats in all_stats])
        if melee_skill := situation.weights.melee_skill:
            strengths = np.array([unit_strength(battle, unit) / usual for unit in self.units])
            weight = weight ** (1 - melee_skill) * strengths**melee_skill
        rounds = np.arange(_HORIZON)
        second = battle.side != battle.first
        round_ends = battle.turn if second else battle.turn + 1
        # By objective, and then by round.
        points = np.array([situation.sites.due(round_ends + 2 * n) for n in range(_HORIZON)]).T
        # An objective that scores only at the end is worth no less for the wait.
        waits = np.maximum(rounds - np.maximum((points > 0).argmax(axis=1, keepdims=True) - 1, 0), 0)
        self.round_values = situation.control.victory_point * points * (1 - situation.weights.round_discount) ** waits
        # What each gives in a round, with its points spread over all the rounds from the second.
        self.round_points = points.sum(axis=1) / np.clip(last_round(battle) - max(battle.round, 2) + 1, 1, _HORIZON)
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
        """Who will hold an objective, from 1 to -1, given each side's presence. Unopposed, one unit is enough."""
        return np.asarray(
            np.tanh(self._strength_advantage * (own - theirs) / (2 * np.minimum(own, theirs) + 0.3 * theirs + 1.2))
        )

    def _worth(self, held: Floats) -> Floats:
        """What it is worth to hold each objective so surely in each round (the last axis)."""
        return np.asarray((held * self.round_values).sum(axis=-1))

    def expected_presence(self) -> Floats:
        """The side's presence at each objective in each round, if each unit is likeliest to make for the nearest."""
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
        held = self._held(own + self.presence, rivals) - self._held(own, rivals)
        gains: Floats = self._worth(held) - self.costs
        return gains

    def value(self, plan: list[int], rivals: Floats) -> float:
        costs = math.fsum(self.costs[row, column] for row, column in enumerate(plan) if column >= 0)
        return float(self._worth(self._held(self.planned_presence(plan), rivals)).sum() - costs)

    def filled(self, plan: list[int], rivals: Floats) -> list[int]:
        """Gives idle units objectives, the best pairing first, for as long as that gains anything."""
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
            together = self._worth(self._held(own + both, rivals) - self._held(own, rivals))
            np.fill_diagonal(totals, together - self.costs[list(pair)].sum(axis=0))
            rest[pair[0]], rest[pair[1]] = divmod(int(totals.argmax()), len(totals))
            plan = max(plan, rest, key=lambda each: self.value(each, rivals))
        return plan


def assign_objectives(situation: Situation, before: Mapping[int, Assignment]) -> dict[int, Assignment]:
    """Gives units errands and objectives, leaving out those that would add nothing. `before` is the last turn's."""
    battle, weights, markers = situation.battle, situation.weights, situation.sites.markers
    assignments = assign_errands(situation)
    if not markers or all(unit.id in assignments for unit in _claimants(battle, situation.side)):
        return assignments
    ours = _ObjectivePlanner(situation, situation.side, assignments)
    theirs = _ObjectivePlanner(situation, 1 - situation.side)
    if before:
        # Without a price on changing its mind, a unit between two objectives would dither.
        goals = [before[unit.id].goal if unit.id in before else None for unit in ours.units]
        switches = np.array([[goal != marker for marker in markers] for goal in goals]) & (ours.turns > 0.1)
        ours.costs += weights.objective_switch_cost * situation.control.victory_point * switches
    opposition = np.where(situation.sites.decisive, weights.decisive_opposition, weights.expected_opposition)
    rivals = opposition[:, None] * theirs.expected_presence()
    plan = ours.filled([-1] * len(ours.units), rivals)
    if situation.style.teamwork:
        plan = ours.improved(plan, rivals)
    for row, (unit, column) in enumerate(zip(ours.units, plan, strict=True)):
        if column >= 0 and (rounds := float(ours.arrived[row, column] @ ours.round_values[column])):
            gain = ours.gains([*plan[:row], -1, *plan[row + 1 :]], rivals)[row, column] + ours.costs[row, column]
            per_round = weights.objective_approach * situation.control.victory_point * float(gain) / rounds
            per_round *= float(ours.round_points[column])
            per_round = max(per_round, weights.min_advance * situation.stats(unit).worth - situation.firepower(unit))
            assignments[unit.id] = objective_assignment(battle, unit, markers[column], per_round)
    return assignments


def contested_value(situation: Situation) -> float:
    """What the victory points are worth that either side could win: those where both will be in like strength."""
    if not situation.sites:
        return 0.0
    ours, theirs = _ObjectivePlanner(situation, situation.side), _ObjectivePlanner(situation, 1 - situation.side)
    own, rivals = ours.expected_presence(), theirs.expected_presence()
    return float((2 * np.minimum(own, rivals) / (own + rivals + 1) * ours.round_values).sum())
