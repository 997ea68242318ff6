"""What the forecast reads of a unit: how it stands to each objective, and what it is. Each figure is of the order of 1.

The forecast must be fitted again after any change here.
"""

import math

import numpy as np

from game.geometry.points import Floats, as_array, distances
from game.model.battle import Battle
from game.model.units import Unit
from game.players.atlas import chart_for
from game.players.contest import CROWD, carrier_of, claim, pace, worth_of_an_army
from game.players.kits import kit_of
from game.players.might import mettle
from game.rules.victory import OBJECTIVE_RANGE


def _whereabouts(battle: Battle, unit: Unit) -> Floats:
    """By objective: how near it is as the crow flies, by its route and in turns; if any is nearer; and who is there."""
    goals, here, chart = battle.field.objectives, as_array([carrier_of(battle, unit).centre]), chart_for(battle, unit)
    apart = distances(here, as_array(goals))[0]
    ways = np.concatenate([chart.to_go(goal, here) for goal in goals])
    turns = np.maximum(ways - OBJECTIVE_RANGE, 0) / max(pace(battle, unit), 10.0)
    there = claim(battle, unit)[0] * (not unit.fleeing)
    far = apart / 60, apart / 200, ways / 200, turns, (ways - ways.min()) / 80, np.full(len(goals), ways.min() / 100)
    return np.column_stack((*np.exp(np.negative(far)), there / len(unit.models), np.log1p(there) / 2))


def _traits(battle: Battle, unit: Unit) -> Floats:
    kit, usual = kit_of(battle, unit), 2 * worth_of_an_army(battle) / len(battle.units)
    prowess, guns, frailty = mettle(battle, unit)
    figures = (
        math.log(min(kit.count, 2 * CROWD)) / 2,
        math.log(kit.worth / usual),
        prowess,
        math.sqrt(4 * guns),
        math.sqrt(4 * frailty),
        min(kit.range, 480) / 300,
        0.0 if unit.vehicle else (max(model.profile.Ld for model in unit.models) - 7) / 2,
        pace(battle, unit) / 150,
    )
    kinds = unit.vehicle, unit.hull, unit.flyer, bool(unit.entry.files), bool(kit.lends)
    states = unit.locked, unit.fleeing, bool(unit.grounded), unit.aboard is not None
    # A user's army may have units far beyond any that it was fitted to.
    return np.clip((*figures, *kinds, *states), -3.0, 3.0)


def signs(battle: Battle, unit: Unit) -> Floats:
    """A row for each objective. A flyer is as far from one as from another."""
    found = _whereabouts(battle, unit) * (not unit.flyer)
    return np.hstack((found, np.tile(_traits(battle, unit), (len(found), 1))))


def basis(battle: Battle, unit: Unit) -> tuple[object, ...]:
    """All that its signs depend on."""
    carrier = carrier_of(battle, unit)
    return unit.models, unit.foes, unit.fleeing, unit.grounded, carrier.models, carrier.effects, battle.field
