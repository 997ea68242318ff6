"""Forecasts who will hold each objective in the turns to come, and so what each unit is worth in victory points.

A unit's features give its presence at an objective, and the two sides' presences give the holder. Each step is a
network of two layers, which tools/tuning/fit_forecast.py fits to self-play. That script runs `presence` and `holders`
on PyTorch tensors, so they use only operators that tensors and numpy arrays share.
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
from game.players.computer.goals.sites import sites_of

# How many turns are forecast. The last stands for all that are later.
HORIZON = 10
# Which parts of a presence count: for the side that has just played, and for the side that plays next.
ROLES = np.repeat(np.eye(2), 4, axis=1)
WEIGHTS_FILE = bundled("assets") / "computer" / "forecast.json"


@cache
def _layers() -> list[Floats]:
    return [np.array(layer) for layer in json.loads(WEIGHTS_FILE.read_bytes())]


def _dense(values: Floats, layer: Floats) -> Floats:
    """Applies a layer, which has a row of weights for each input and a last row of biases."""
    sums: Floats = values @ layer[:-1] + layer[-1]
    return sums


def _activation(values: Floats) -> Floats:
    return values / (1 + values**2) ** 0.5


def presence(found: Floats, layers: Sequence[Floats]) -> Floats:
    """Turns a unit's features (the last axis) into its presence at an objective, which is always above 0."""
    values = _dense(_dense(found, layers[0]).clip(0), layers[1])
    return (values + (1 + values**2) ** 0.5) ** 2


def holders(presences: Floats, layers: Sequence[Floats]) -> Floats:
    """Who holds the objective in each turn (the last axis): from 1, for the side that has just played, to -1."""
    # What matters is one side's strength against the other's, and not the difference.
    return _activation(_dense(_activation(_dense(4 * (presences + 0.1) ** 0.25 - 4, layers[2])), layers[3]))


@cached_by_identity(500, lambda battle, unit: (*feature_inputs(battle, unit), battle.side))
def _presence_of(battle: Battle, unit: Unit) -> Floats:
    found: Floats = presence(unit_features(battle, unit), _layers()) * ROLES[int(unit.side != battle.side)]
    return found


def points_at_stake(battle: Battle) -> Floats:
    """For each unit, how many victory points worse off its side would be without it, once this turn is over."""
    unit_values, to_come = np.zeros(len(battle.units)), sites_of(battle).to_come(battle.turn + 1)
    if not to_come.size:
        return unit_values
    scorings = np.zeros((HORIZON, to_come.shape[1]))
    np.add.at(scorings, np.arange(len(to_come)).clip(0, HORIZON - 1), to_come)
    units = [unit for unit in battle.units if unit.models and unit.deployed and not (unit.in_reserve or unit.absence)]
    each = np.array([_presence_of(battle, unit) for unit in units])
    everyone, layers = each.sum(axis=0), _layers()
    swings = ((holders(everyone, layers) - holders(everyone - each, layers)) * scorings.T).sum(axis=(1, 2))
    unit_values[[unit.id for unit in units]] = swings * [1 if unit.side == battle.side else -1 for unit in units]
    return np.maximum(unit_values, 0)
