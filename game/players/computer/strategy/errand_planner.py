"""By which way a unit runs an errand, and which units a player with no plan sends on one."""

from typing import NamedTuple

import numpy as np
import shapely

from game.geometry.shapes.points import Floats, Point, as_array, as_point, distances
from game.model.battle import Battle
from game.model.units import Unit
from game.players.computer.evaluation.mobility import MEAN_RUN, distance_per_turn
from game.players.computer.evaluation.situation import Situation
from game.players.computer.evaluation.unit_stats import stats_of
from game.players.computer.goals.errands import SPARES, Errand, errands_of
from game.players.computer.goals.trigger_worth import turns_left
from game.players.computer.movement.distance_field import UNREACHABLE, distance_field_for
from game.players.computer.strategy.assignments import Assignment
from game.players.computer.strategy.travel_time import turns_to

# The routes to so many of the nearest entrances are compared.
_ENTRANCES_TRIED = 4
# An enemy within so many metres of a way is in it.
_BERTH = 150.0
# The share of its speed in the open that a unit can count on.
_SURELY = 0.9


class Runner(NamedTuple):
    """A unit that can reach an errand's place at `entrance`, in so many `turns`."""

    unit: Unit
    errand: Errand
    entrance: Point
    turns: float


def _opposition(battle: Battle, unit: Unit, entrances: Floats) -> Floats:
    """How many units of this one's worth stand near the straight way to each entrance, and 1 at most for each."""
    enemies = [enemy for enemy in battle.enemies(unit) if not enemy.flyer and not enemy.fleeing]
    start = battle.carrier_of(unit).centre
    ways = shapely.linestrings([(start, entrance) for entrance in entrances.tolist()])
    apart = shapely.distance(ways[:, None], shapely.points(as_array(enemy.centre for enemy in enemies)))
    sizes = np.array([min(stats_of(battle, enemy).worth / stats_of(battle, unit).worth, 1) for enemy in enemies])
    return np.asarray(np.clip(1 - apart / _BERTH, 0, 1) @ sizes)


def runner_for(battle: Battle, unit: Unit, errand: Errand, detour: float) -> Runner:
    """Picks the entrance with the shortest route, counting so many metres of `detour` for each enemy in the way."""
    carrier, entrances = battle.carrier_of(unit), errand.place.entrances
    distance_field, here = distance_field_for(battle, carrier), as_array([carrier.centre])
    straight = distances(here, entrances)[0]
    # It can go round the enemy only as far as it has time to.
    spare = max(turns_left(battle, unit.side) * distance_per_turn(battle, unit) * _SURELY - straight.min(), 0.0)
    extra = min(detour, spare) * np.minimum(_opposition(battle, unit, entrances), 2)
    extra += UNREACHABLE * distance_field.walled(entrances)
    tried = np.argsort(straight + extra, kind="stable")[:_ENTRANCES_TRIED].tolist()
    best = min(tried, key=lambda row: float(distance_field.to_go(as_point(entrances[row]), here)[0] + extra[row]))
    entrance = as_point(entrances[best])
    depth = 0.0 if errand.place.areas else errand.place.radius
    return Runner(unit, errand, entrance, turns_to(battle, unit, entrance, depth + MEAN_RUN))


def choose_runners(battle: Battle, side: int, detour: float = 0.0) -> list[Runner]:
    """For each errand in turn, the quickest of the units that are still free and can get there in time."""
    runners: dict[int, Runner] = {}
    for errand in errands_of(battle, side):
        units = (battle.units[id] for id, worth in errand.worths.items() if worth > 0 and id not in runners)
        able = (runner_for(battle, unit, errand, detour) for unit in units if battle.carrier_of(unit).on_table)
        wanted = SPARES * errand.most
        for runner in sorted(able, key=lambda runner: runner.turns):
            if wanted > 0 and runner.turns <= turns_left(battle, side) + errand.hope:
                runners[runner.unit.id] = runner
                wanted -= errand.worths[runner.unit.id]
    return list(runners.values())


def errand_assignment(situation: Situation, runner: Runner) -> Assignment:
    """A runner with no time to spare hurries most."""
    (unit, errand, entrance, turns), battle, weights = runner, situation.battle, situation.weights
    gain = situation.errand_value(errand, unit, errand.worths[unit.id])
    spare = max(turns_left(battle, situation.side) - turns, 0.0)
    # A named unit keeps its spare time in hand, since nobody can go in its place if it is held up.
    per_round = gain if errand.named else weights.errand_approach * gain / (1 + min(spare, turns))
    per_round = max(per_round, weights.min_advance * situation.stats(unit).worth)
    cost_per_metre = per_round / max(distance_per_turn(battle, unit), MEAN_RUN)
    return Assignment(entrance, 0.0, cost_per_metre, errand.place.name, leaves=errand.exit)
