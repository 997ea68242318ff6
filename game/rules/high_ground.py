"""The levels of models and units. Every rule about height asks here."""

import numpy as np

from game.cache import cached
from game.geometry.shapes.points import Ints
from game.geometry.shapes.relief import Relief
from game.model.battle import Battle
from game.model.units import Unit


def on_the_flat(battle: Battle, *units: Unit) -> bool:
    """A quick test that is True only if every model of these units is at level 0."""
    return battle.field.relief.flat and not any(unit.holds for unit in units)


def model_levels(battle: Battle, unit: Unit) -> Ints:
    """The level of each of the unit's models."""
    if unit.holds:
        height = piece.height if (piece := battle.building(unit.holds.id)) else 0
        return np.full(len(unit.models), battle.field.relief.level_under(unit.holds.area.polygon) + height)
    return _ground_levels(unit, battle.field.relief)


@cached
def _ground_levels(unit: Unit, relief: Relief) -> Ints:
    return relief.levels_at(unit.bases.centres)


def unit_level(battle: Battle, unit: Unit) -> int:
    """The highest level that at least half of the unit's models reach."""
    if on_the_flat(battle, unit):
        return 0
    return int(sorted(model_levels(battle, unit).tolist())[len(unit.models) // 2])


def is_higher(battle: Battle, unit: Unit, other: Unit) -> bool:
    """Whether the unit looks down on the other. Nothing looks down on a flyer."""
    return not other.flyer and unit_level(battle, unit) > unit_level(battle, other)
