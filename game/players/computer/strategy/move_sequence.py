"""The order in which units move, so that they do not stand in one another's way."""

import math
from collections.abc import Callable
from itertools import compress

import numpy as np

from game.geometry.shapes.arcs import local_coordinates
from game.geometry.shapes.points import as_array
from game.model.units import Unit
from game.players.computer.evaluation.mobility import MEAN_RUN
from game.players.computer.evaluation.situation import Situation
from game.players.computer.strategy.assignments import Assignment
from game.rules.movement.move_distances import allowances


def _in_the_way(situation: Situation, unit: Unit, others: list[Unit]) -> list[Unit]:
    """Those of the others that stand on the ground in front of a regiment or a hull."""
    others = [other for other in others if other.on_table and not other.flyer]
    right, ahead = local_coordinates(unit.outline, as_array(other.centre for other in others))
    base, margins = unit.outline.base, np.array([situation.stats(other).width / 2 for other in others])
    reach = base.length / 2 + max(*allowances(unit), MEAN_RUN)
    blocking = (ahead > 0) & (ahead < reach + margins) & (np.abs(right) < base.width / 2 + margins)
    return list(compress(others, blocking))


def move_order(situation: Situation, units: list[Unit], assignment: Callable[[Unit], Assignment]) -> list[Unit]:
    """Sorts the units for moving. Regiments have the least choice, so they go first, each after those in its way.

    The order of march at a narrow crossing comes before all that.
    """
    battle = situation.battle

    def turn(unit: Unit) -> tuple[float, int, bool, float]:
        """Units nearest to their goals get out of the others' way, and an empty transport waits for passengers."""
        empty = bool(unit.models[0].profile.capacity) and not battle.passengers(unit)
        late = 2 if unit.flyer else int(empty or unit.aboard is not None)
        task = assignment(unit)
        place = task.march.place if task.march else math.inf
        return place, late, not unit.block, math.dist(battle.carrier_of(unit).centre, task.goal)

    waiting, order = {unit.id: unit for unit in sorted(units, key=turn)}, []

    def add_after_blockers(unit: Unit) -> None:
        del waiting[unit.id]
        if unit.block or (unit.hull and not unit.flyer):
            for other in _in_the_way(situation, unit, list(waiting.values())):
                if other.id in waiting:
                    add_after_blockers(other)
        order.append(unit)

    while waiting:
        add_after_blockers(next(iter(waiting.values())))
    return order
