"""Choosing an enemy to go after, for a unit that is not needed at an objective."""

import math
from collections.abc import Iterator

import numpy as np

from game.geometry.shapes.points import Point
from game.model.battle import NEUTRAL
from game.model.orders import Shoot
from game.model.units import Face, Unit
from game.players.computer.combat.demolition import wanted_buildings
from game.players.computer.evaluation.mobility import MEAN_RUN, distance_per_turn
from game.players.computer.evaluation.shooting_estimate import FiringState, volley_damage
from game.players.computer.evaluation.situation import Situation
from game.players.computer.goals.bounties import building_bounties
from game.players.computer.goals.errands import errands_of, has_stakes
from game.players.computer.goals.places import Place
from game.players.computer.movement.distance_field import UNREACHABLE
from game.players.computer.strategy.assignments import Assignment
from game.players.computer.strategy.travel_time import wheeling_turns
from game.rules.melee.charge_path import LONGEST_CHARGE, ChargePath
from game.rules.shooting.shooting_phase import check_shot
from game.rules.shooting.volleys import Volley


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


def _wards(situation: Situation) -> list[Place]:
    """What the side must keep the enemy from: its errands' places, and the units and buildings that matter most."""
    battle, side = situation.battle, situation.side
    if not has_stakes(battle):
        return []
    bounties, own = situation.bounties, battle.standing(side)
    usual = float(np.median([bounties[unit.id] / situation.stats(unit).worth for unit in own] or [0.0]))
    prized = [unit for unit in own if bounties[unit.id] > (2 * usual + 0.5) * situation.stats(unit).worth]
    prized += [battle.target(id) for id, points in building_bounties(battle, side).items() if points < 0]
    places = [errand.place for errand in errands_of(battle, 1 - side) if errand.most > 0]
    return places + [Place(each.name, each.centre, 0.0) for each in prized]


def _demolitions(situation: Situation, unit: Unit, start: Point) -> Iterator[tuple[Unit, float, float]]:
    """The buildings that the side wants down, each with what a volley at it is worth and the range that this needs."""
    stats = situation.stats(unit)
    for building, worth in wanted_buildings(situation):
        if stats.range and (share := volley_damage(stats, situation.stats(building), stats.range / 2)):
            shootable = unit.on_table and isinstance(check_shot(situation.battle, Shoot(unit.id, building.id)), Volley)
            yield building, share * worth, math.dist(start, building.centre) if shootable else 0.0


def assign_target(situation: Situation, unit: Unit, before: Assignment | None) -> Assignment:
    """Sends the unit after the target that it can hurt most and soonest. It prefers the one that it had `before`."""
    stats, speed = situation.stats(unit), max(distance_per_turn(situation.battle, unit), MEAN_RUN)
    best, assignment = -math.inf, Assignment(unit.centre, UNREACHABLE)
    start, weights = situation.battle.carrier_of(unit).centre, situation.weights
    # Guns that stand still are not hanging back.
    least = weights.min_advance * stats.worth - situation.firepower(unit)
    attacks = [
        (enemy, max(value, 0.02 * stats.worth), near)
        for enemy in situation.enemies
        if not enemy.flyer
        for value, near in _attacks(situation, unit, enemy, math.dist(start, enemy.centre))
    ]
    wards = _wards(situation)
    for target, value, near in (*attacks, *_demolitions(situation, unit, start)):
        preference = weights.target_switch_margin if before and before.name == target.name else 1.0
        turns = max(math.dist(start, target.centre) - near, 0) / speed + wheeling_turns(unit, target.centre)
        if wards and target.side != NEUTRAL:
            turns += weights.guarding * min(float(ward.outside(np.array(target.centre))) for ward in wards) / speed
        if (score := preference * value / (1 + turns) ** weights.near_target_bias) > best:
            cost_per_metre = max(weights.hunt * value, least) / speed
            best, assignment = score, Assignment(target.centre, near, cost_per_metre, target.name, moving=True)
    return assignment
