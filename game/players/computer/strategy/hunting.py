"""Choosing an enemy to go after, for a unit that is not needed at an objective."""

import math
from collections.abc import Iterator

from game.model.units import Face, Unit
from game.players.computer.evaluation.mobility import MEAN_RUN, distance_per_turn
from game.players.computer.evaluation.shooting_estimate import FiringState, volley_damage
from game.players.computer.evaluation.situation import Situation
from game.players.computer.movement.distance_field import UNREACHABLE
from game.players.computer.strategy.assignments import Assignment
from game.players.computer.strategy.travel_time import wheeling_turns
from game.rules.melee.charge_path import LONGEST_CHARGE, ChargePath


def _room_to_charge(situation: Situation, unit: Unit, enemy: Unit) -> float:
    """A factor on a charge's value. With teamwork it is low for a near enemy that a regiment cannot fit against."""
    near = situation.style.teamwork and unit.block and math.dist(unit.centre, enemy.centre) < 1.5 * LONGEST_CHARGE
    return 0.3 if near and not ChargePath(situation.battle, unit, enemy).block else 1.0


def _attacks(situation: Situation, unit: Unit, enemy: Unit, apart: float) -> Iterator[tuple[float, float]]:
    """The ways in which the unit could attack this enemy: what each is worth, and the range that it needs."""
    stats, enemy_value = situation.stats(unit), float(situation.unit_values[enemy.id])
    for metres in (0.45 * stats.range, 0.8 * stats.range):
        firing_state = FiringState.MOVED if metres < apart else FiringState.STILL
        yield volley_damage(stats, situation.stats(enemy), metres, firing_state) * enemy_value, metres
    if not unit.hull:
        yield 0.7 * _room_to_charge(situation, unit, enemy) * situation.joining(unit, enemy, Face.FRONT), 60.0


def assign_target(situation: Situation, unit: Unit, before: Assignment | None) -> Assignment:
    """Sends the unit after the enemy that it can hurt most and soonest. It prefers the one that it had `before`."""
    stats, speed = situation.stats(unit), max(distance_per_turn(situation.battle, unit), MEAN_RUN)
    best, assignment = -math.inf, Assignment(unit.centre, UNREACHABLE)
    start, weights = situation.battle.carrier_of(unit).centre, situation.weights
    # Guns that stand still are not hanging back.
    least = weights.min_advance * stats.worth - situation.firepower(unit)
    for enemy in (enemy for enemy in situation.enemies if not enemy.flyer):
        apart = math.dist(start, enemy.centre)
        preference = weights.target_switch_margin if before and before.name == enemy.name else 1.0
        for value, near in _attacks(situation, unit, enemy, apart):
            value = max(value, 0.02 * stats.worth)
            turns = max(apart - near, 0) / speed + wheeling_turns(unit, enemy.centre)
            if (score := preference * value / (1 + turns) ** weights.near_target_bias) > best:
                cost_per_metre = max(weights.hunt * value, least) / speed
                best, assignment = score, Assignment(enemy.centre, near, cost_per_metre, enemy.name, moving=True)
    return assignment
