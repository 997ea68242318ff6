"""Choosing an enemy to go after, for a unit that is not needed at an objective."""

import math
from collections.abc import Iterator

import numpy as np

from game.geometry.shapes.points import Point, as_array
from game.model.battle import NEUTRAL
from game.model.orders import Shoot
from game.model.units import Face, Unit
from game.players.computer.combat.demolition import wanted_buildings
from game.players.computer.evaluation.mobility import MEAN_RUN, distance_per_turn
from game.players.computer.evaluation.shooting_estimate import FiringState, volley_damage
from game.players.computer.evaluation.situation import Situation
from game.players.computer.movement.distance_field import UNREACHABLE
from game.players.computer.strategy.assignments import Assignment
from game.players.computer.strategy.guarding import is_prized, keep_safe, meeting_point, places_to_guard
from game.players.computer.strategy.travel_time import wheeling_turns
from game.rules.melee.charge_path import LONGEST_CHARGE, ChargePath
from game.rules.shooting.shooting_phase import check_shot
from game.rules.shooting.sight_and_cover import lines_of_sight
from game.rules.shooting.volleys import Volley

# So many metres from an enemy, a unit can expect to see it and to charge it.
_CLOSE = 60.0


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
        yield 0.7 * _room_to_charge(situation, unit, enemy) * situation.joining(unit, enemy, Face.FRONT), _CLOSE


def _in_sight(situation: Situation, start: Point, enemy: Unit) -> bool:
    return bool(lines_of_sight(situation.battle, as_array([start]), enemy.bases.centres).any())


def _demolitions(situation: Situation, unit: Unit, start: Point) -> Iterator[tuple[Unit, float, float]]:
    """The buildings that the side wants down, each with what a volley at it is worth and the range that this needs."""
    stats = situation.stats(unit)
    for building, worth in wanted_buildings(situation):
        if stats.range and (share := volley_damage(stats, situation.stats(building), stats.range / 2)):
            shootable = unit.on_table and isinstance(check_shot(situation.battle, Shoot(unit.id, building.id)), Volley)
            yield building, share * worth, math.dist(start, building.centre) if shootable else 0.0


def assign_target(situation: Situation, unit: Unit, before: Assignment | None) -> Assignment:
    """Sends the unit after the target that it can hurt most and soonest. It prefers the one that it had `before`."""
    if shelter := keep_safe(situation, unit):
        return shelter
    stats, speed = situation.stats(unit), max(distance_per_turn(situation.battle, unit), MEAN_RUN)
    best, choice = -math.inf, None
    start, weights = situation.battle.carrier_of(unit).centre, situation.weights
    # Guns that stand still are not hanging back.
    least = 0.0 if is_prized(situation, unit) else weights.min_advance * stats.worth - situation.firepower(unit)
    attacks = [
        (enemy, max(value, 0.02 * stats.worth), near)
        for enemy in situation.enemies
        if not enemy.flyer
        for value, near in _attacks(situation, unit, enemy, math.dist(start, enemy.centre))
    ]
    wards = places_to_guard(situation)
    for target, value, near in (*attacks, *_demolitions(situation, unit, start)):
        preference = weights.target_switch_margin if before and before.name == target.name else 1.0
        turns = max(math.dist(start, target.centre) - near, 0) / speed + wheeling_turns(unit, target.centre)
        if wards and target.side != NEUTRAL:
            turns += weights.guarding * min(float(ward.outside(np.array(target.centre))) for ward in wards) / speed
        if (score := preference * value / (1 + turns) ** weights.near_target_bias) > best:
            best, choice = score, (target, value, near)
    if not choice:
        return Assignment(unit.centre, UNREACHABLE)
    target, value, near = choice
    needs_sight = target.side != NEUTRAL and not stats.blind_fire
    if needs_sight and not situation.sites and not _in_sight(situation, start, target):
        # No objective will draw the enemy out, so it is no use to wait in range.
        near = min(near, _CLOSE)
    goal = meeting_point(situation, target, max(math.dist(start, target.centre) - near, 0) / speed)
    return Assignment(goal, near, max(weights.hunt * value, least) / speed, target.name, moving=True)
