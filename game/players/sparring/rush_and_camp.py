"""Sparring partners with one idea each. They move with the same planner as the three levels."""

import math

import numpy as np
from msgspec.structs import replace

from game.geometry.shapes.points import as_array, as_point, distances
from game.players.computer.computer_player import ComputerPlayer
from game.players.computer.evaluation.objective_control import distance_per_turn
from game.players.computer.evaluation.situation import Situation
from game.players.computer.strategy.assignments import Assignment, ground_units
from game.players.computer.weights import PlayStyle, Weights
from game.rules.missions.victory import OBJECTIVE_RANGE

_SINGLE_MINDED = Weights(
    melee=0, next_turn_charge=0, preemptive_charge=0, fear_of_fire=0, fear_of_charges=0, line=0, facing=0, general=0
)


class Rush(ComputerPlayer):
    """Runs at the nearest enemy and charges it."""

    style = PlayStyle(
        weights=replace(_SINGLE_MINDED, fire=0.2, melee=1, charge_bias=1.5, victory_point=0, survival=0),
        directions=4,
        special_actions=False,
    )

    def assignments(self, situation: Situation) -> dict[int, Assignment]:
        assignments, enemies = {}, [enemy for enemy in situation.enemies if not enemy.flyer]
        for unit in ground_units(situation.battle, situation.side) if enemies else ():
            start = situation.battle.units[unit.id if unit.aboard is None else unit.aboard].centre
            quarry = min(enemies, key=lambda enemy: math.dist(start, enemy.centre))
            cost_per_metre = 0.3 * situation.stats(unit).worth / max(distance_per_turn(situation.battle, unit), 1.0)
            assignments[unit.id] = Assignment(
                quarry.centre, 120.0 if unit.hull else 45.0, cost_per_metre, quarry.name, moving=True
            )
        return assignments


class Camp(ComputerPlayer):
    """Holds cover in its own half of the table, by an objective if it can, and shoots."""

    style = PlayStyle(
        weights=replace(_SINGLE_MINDED, holding_value=1, fear_of_fire=0.3, facing=0.06, shelter=30), directions=8
    )

    def assignments(self, situation: Situation) -> dict[int, Assignment]:
        battle, field, assignments = situation.battle, situation.battle.field, {}
        homes = as_array((zone.shape.centroid.x, zone.shape.centroid.y) for zone in field.zones)
        camps = as_array(piece.area.inside for piece in field.terrain if piece.cover)
        sides = distances(camps, homes)
        camps = camps[sides[:, situation.side] <= 1.1 * sides[:, 1 - situation.side]]
        to_objectives = distances(camps, as_array(field.objectives)).min(axis=1, initial=math.hypot(*field.size))
        costs = 3 * np.clip(to_objectives - OBJECTIVE_RANGE, 0, 100)
        for unit in sorted(ground_units(battle, situation.side), key=lambda unit: -len(unit.models)):
            goal = here = battle.units[unit.id if unit.aboard is None else unit.aboard].centre
            if len(camps) and not unit.hull:
                best = int((costs + distances(camps, as_array([here]))[:, 0]).argmin())
                goal, costs[best] = as_point(camps[best]), costs[best] + 200
            assignments[unit.id] = Assignment(
                goal, 20.0, 0.002 * situation.stats(unit).worth * (not unit.hull), "cover"
            )
        return assignments
