"""How far a unit gets in a turn."""

from game.model.battle import Battle
from game.model.units import Unit
from game.rules.movement.move_distances import allowances

MEAN_RUN = 52.5


def carrier_of(battle: Battle, unit: Unit) -> Unit:
    """The transport that the unit is in, or else the unit itself."""
    return unit if unit.aboard is None else battle.units[unit.aboard]


def distance_per_turn(battle: Battle, unit: Unit) -> float:
    """How far the unit, or its transport, gets in a turn by moving and running."""
    move = max(allowances(carrier_of(battle, unit)))
    return move + MEAN_RUN * (0.6 if unit.block else 0.8) if move else 0.0
