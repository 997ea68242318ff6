"""The forecast's inputs for a unit: where it is relative to each objective, and what kind of unit it is.

Each figure is of the order of 1. The forecast must be fitted again after any change here.
"""

import math

import numpy as np

from game.geometry.shapes.points import Floats, as_array, distances
from game.model.battle import Battle
from game.model.units import Unit
from game.players.computer.evaluation.mobility import distance_per_turn
from game.players.computer.evaluation.objective_control import MAX_MODELS_AT_OBJECTIVE, models_at_objectives
from game.players.computer.evaluation.unit_stats import stats_of
from game.players.computer.evaluation.unit_strength import best_leadership, combat_rating, mean_army_value
from game.players.computer.goals.sites import sites_of
from game.players.computer.movement.distance_field import distance_field_for
from game.rules.missions.mission import mission_of


def _position_features(battle: Battle, unit: Unit) -> Floats:
    """A row for each objective: the unit's nearness by line, route and time, and how many of its models are there."""
    mission, sites, distance_field = mission_of(battle.field), sites_of(battle), distance_field_for(battle, unit)
    goals, here = sites.markers, as_array([battle.carrier_of(unit).centre])
    apart = distances(here, as_array(goals))[0]
    ways = np.concatenate([distance_field.to_go(goal, here) for goal in goals])
    turns = np.maximum(ways - sites.radii, 0) / max(distance_per_turn(battle, unit), 10.0)
    there = models_at_objectives(battle, unit)[0] if mission.can_claim(unit) else np.zeros(len(goals))
    far = apart / 60, apart / 200, ways / 200, turns, (ways - ways.min()) / 80, np.full(len(goals), ways.min() / 100)
    return np.column_stack((*np.exp(np.negative(far)), there / len(unit.models), np.log1p(there) / 2))


def _profile_features(battle: Battle, unit: Unit) -> Floats:
    """What kind of unit it is and what state it is in, wherever it stands."""
    stats, usual = stats_of(battle, unit), 2 * mean_army_value(battle) / len(battle.units)
    melee_skill, guns, vulnerability = combat_rating(battle, unit)
    figures = (
        math.log(min(stats.count, 2 * MAX_MODELS_AT_OBJECTIVE)) / 2,
        math.log(stats.worth / usual),
        melee_skill,
        math.sqrt(4 * guns),
        math.sqrt(4 * vulnerability),
        min(stats.range, 480) / 300,
        0.0 if unit.vehicle else (best_leadership(unit) - 7) / 2,
        distance_per_turn(battle, unit) / 150,
    )
    kinds = unit.vehicle, unit.hull, unit.flyer, bool(unit.entry.files), bool(stats.general_Ld)
    states = unit.locked, unit.fleeing, bool(unit.grounded), unit.aboard is not None
    # A user's army may have units far beyond any that it was fitted to.
    return np.clip((*figures, *kinds, *states), -3.0, 3.0)


def unit_features(battle: Battle, unit: Unit) -> Floats:
    """The unit's features, with a row for each objective. A flyer is as far from one as from another."""
    found = _position_features(battle, unit) * (not unit.flyer)
    return np.hstack((found, np.tile(_profile_features(battle, unit), (len(found), 1))))


def feature_inputs(battle: Battle, unit: Unit) -> tuple[object, ...]:
    """Everything that the unit's features depend on, as a key for caching them."""
    carrier = battle.carrier_of(unit)
    state = unit.models, unit.foes, unit.fleeing, unit.grounded, carrier.models, carrier.effects
    return *state, battle.field, sites_of(battle)
