"""How a unit's move affects its fire."""

import numpy as np

from game.geometry.shapes.points import Floats, Ints, within
from game.model.units import Unit
from game.players.computer.evaluation.shooting_estimate import FiringState, only_snap_shots
from game.rules.movement.move_distances import COMBAT_SPEED


def firing_state_after(metres: float) -> FiringState:
    """How a unit fires after a move of so many metres."""
    if not metres:
        return FiringState.STILL
    return FiringState.MOVED if within(metres, COMBAT_SPEED) else FiringState.CRUISED


def firing_states_after(metres: Floats) -> Ints:
    return np.array([firing_state_after(each) for each in metres.tolist()], dtype=np.intp)


def allowing_for_snap_shots(unit: Unit, firing_states: Ints) -> Ints:
    """The same firing states, unless the unit can fire only snap shots wherever it goes."""
    return np.full(len(firing_states), FiringState.SNAP) if only_snap_shots(unit) else firing_states


def firing_state_now(firer: Unit) -> FiringState:
    """How the unit fires in this turn, given the move that it has made."""
    if only_snap_shots(firer):
        return FiringState.SNAP
    return firing_state_after(firer.metres) if firer.movers else FiringState.STILL
