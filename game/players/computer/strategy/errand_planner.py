"""Choosing which units run a side's errands, and by which way."""

from typing import NamedTuple

import numpy as np

from game.geometry.shapes.points import Point, as_array, as_point, distances
from game.model.battle import Battle
from game.model.units import Unit
from game.players.computer.evaluation.mobility import MEAN_RUN, distance_per_turn
from game.players.computer.evaluation.situation import Situation
from game.players.computer.goals.errands import Errand, errands_of
from game.players.computer.goals.trigger_worth import turns_left
from game.players.computer.movement.distance_field import distance_field_for
from game.players.computer.strategy.assignments import Assignment
from game.players.computer.strategy.travel_time import turns_to

# It sends enough units to do an errand so many times over, since some will be stopped.
_SPARES = 2.5
# The routes to so many of the nearest entrances are compared.
_ENTRANCES_TRIED = 4
# A unit is sent though it seems to need so many turns more than there are, since its runs may be long.
_HOPE = 0.6


class Runner(NamedTuple):
    """A unit that can reach an errand's place at `entrance`, in so many `turns`."""

    unit: Unit
    errand: Errand
    entrance: Point
    turns: float


def _runner(battle: Battle, unit: Unit, errand: Errand) -> Runner:
    carrier, entrances = battle.carrier_of(unit), errand.place.entrances
    distance_field, here = distance_field_for(battle, carrier), as_array([carrier.centre])
    walled = distance_field.walled(entrances)
    order = np.lexsort((distances(here, entrances)[0], walled))[: min(_ENTRANCES_TRIED, max((~walled).sum(), 1))]
    entrance = min(map(as_point, entrances[order]), key=lambda point: float(distance_field.to_go(point, here)[0]))
    depth = 0.0 if errand.place.areas else errand.place.radius
    return Runner(unit, errand, entrance, turns_to(battle, unit, entrance, depth + MEAN_RUN))


def choose_runners(battle: Battle, side: int) -> list[Runner]:
    """For each errand in turn, the quickest of the units that are still free and can get there in time."""
    runners: dict[int, Runner] = {}
    for errand in errands_of(battle, side):
        units = (battle.units[id] for id, worth in errand.worths.items() if worth > 0 and id not in runners)
        able = (_runner(battle, unit, errand) for unit in units if battle.carrier_of(unit).on_table)
        wanted = _SPARES * errand.most
        for runner in sorted(able, key=lambda runner: runner.turns):
            if wanted > 0 and runner.turns <= turns_left(battle, side) + _HOPE:
                runners[runner.unit.id] = runner
                wanted -= errand.worths[runner.unit.id]
    return list(runners.values())


def assign_errands(situation: Situation) -> dict[int, Assignment]:
    """Sends units on errands that gain more than they would by fighting. Those with no time to spare hurry most."""
    battle, weights, assignments = situation.battle, situation.weights, {}
    for unit, errand, entrance, turns in choose_runners(battle, situation.side):
        gain = situation.errand_value(errand, unit, errand.worths[unit.id])
        if gain * (1 - weights.round_discount) ** turns > weights.idle_guns * situation.firepower(unit) * turns:
            spare = max(turns_left(battle, situation.side) - turns, 0.0)
            per_round = weights.errand_approach * gain / (1 + min(spare, turns))
            per_round = max(per_round, weights.min_advance * situation.stats(unit).worth)
            cost_per_metre = per_round / max(distance_per_turn(battle, unit), MEAN_RUN)
            assignments[unit.id] = Assignment(entrance, 0.0, cost_per_metre, errand.place.name, leaves=errand.exit)
    return assignments
