"""Who will hold each objective in the turns to come, and so what each unit is worth in victory points.

A unit's signs give its presence at an objective, and the two sides' presences give the holder. Each of these steps is
two layers of numbers, which tools/tuning/fit_forecast.py fits to self-play.
It runs `presence` and `holders` on tensors, so they use operators alone.
"""

import json
from collections.abc import Sequence
from functools import cache

import numpy as np

from game.cache import cached_by_identity
from game.files.bundled import bundled
from game.geometry.shapes.points import Floats
from game.model.battle import Battle
from game.model.units import Unit
from game.players.computer.forecast.features import feature_inputs, unit_features
from game.rules.missions.registry import mission_of

# The last of so many turns stands for all that are later.
HORIZON = 10
# Which parts of a presence count: for the side that has just played, and for the side that plays next.
ROLES = np.repeat(np.eye(2), 4, axis=1)
WEIGHTS_FILE = bundled("assets") / "computer" / "forecast.json"


@cache
def _layers() -> list[Floats]:
    return [np.array(layer) for layer in json.loads(WEIGHTS_FILE.read_bytes())]


def _dense(values: Floats, layer: Floats) -> Floats:
    """A layer has a row for each value, and a last one that is added."""
    sums: Floats = values @ layer[:-1] + layer[-1]
    return sums


def _activation(values: Floats) -> Floats:
    return values / (1 + values**2) ** 0.5


def presence(found: Floats, layers: Sequence[Floats]) -> Floats:
    """From signs (the last axis). It is always above 0."""
    values = _dense(_dense(found, layers[0]).clip(0), layers[1])
    return (values + (1 + values**2) ** 0.5) ** 2


def holders(presences: Floats, layers: Sequence[Floats]) -> Floats:
    """By turn (the last axis): from 1, if the side that has just played is sure to hold the objective then, to -1."""
    # What matters is one side's strength against the other's, and not the difference.
    return _activation(_dense(_activation(_dense(4 * (presences + 0.1) ** 0.25 - 4, layers[2])), layers[3]))


@cached_by_identity(500, lambda battle, unit: (*feature_inputs(battle, unit), battle.side))
def _presence_of(battle: Battle, unit: Unit) -> Floats:
    found: Floats = presence(unit_features(battle, unit), _layers()) * ROLES[int(unit.side != battle.side)]
    return found


def points_at_stake(battle: Battle) -> Floats:
    """By unit: how many victory points worse off its side would be without it, once this turn is over."""
    unit_values, turns = np.zeros(len(battle.units)), range(battle.turn + 1, 2 * battle.field.rounds)
    mission = mission_of(battle.field)
    if not turns or not mission.objectives:
        return unit_values
    scorings = np.bincount(np.arange(len(turns)).clip(0, HORIZON - 1), [mission.scores_in(n) for n in turns], HORIZON)
    units = [unit for unit in battle.units if unit.models and unit.deployed]
    each = np.array([_presence_of(battle, unit) for unit in units])
    everyone, layers = each.sum(axis=0), _layers()
    swings = (holders(everyone, layers) - holders(everyone - each, layers)).sum(axis=1) @ scorings
    unit_values[[unit.id for unit in units]] = swings * [1 if unit.side == battle.side else -1 for unit in units]
    return np.maximum(unit_values, 0)
