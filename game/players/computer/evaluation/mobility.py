"""How far a unit gets in a turn."""

from game.model.battle import Battle
from game.model.events import MoveKind
from game.model.units import Unit
from game.rules.distance_rolls import distance_roll
from game.rules.movement.move_distances import allowances

MEAN_RUN = distance_roll(MoveKind.RUN).mean


def distance_per_turn(battle: Battle, unit: Unit) -> float:
    """How far the unit, or its transport, gets in a turn by moving and running."""
    move = max(allowances(battle.carrier_of(unit)))
    return move + MEAN_RUN * (0.6 if unit.block else 0.8) if move else 0.0
