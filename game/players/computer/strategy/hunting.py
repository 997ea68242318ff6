"""Choosing an enemy to go after, for a unit that is not needed at an objective."""

import math

from game.model.units import Face, Unit
from game.players.computer.evaluation.mobility import MEAN_RUN, carrier_of, distance_per_turn
from game.players.computer.evaluation.shooting_estimate import FiringState, volley_damage
from game.players.computer.evaluation.situation import Situation
from game.players.computer.movement.distance_field import UNREACHABLE
from game.players.computer.strategy.assignments import Assignment
from game.players.computer.strategy.travel_time import wheeling_turns
from game.rules.melee.charge_path import LONGEST_CHARGE, ChargePath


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
            turns = max(apart - near, 0) / speed + wheeling_turns(unit, enemy.centre)
            target_switch_margin = (
                situation.weights.target_switch_margin if before and before.name == enemy.name else 1.0
            )
            if (soon := target_switch_margin * value / (1 + turns) ** situation.weights.near_target_bias) > best:
                best, assignment = (
                    soon,
                    Assignment(enemy.centre, near, max(situation.weights.hunt * value, keen) / speed, enemy.name, True),
                )
    return assignment
