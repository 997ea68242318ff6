"""The order in which units move, so that they do not stand in one another's way."""

import math
from collections.abc import Callable

from game.model.units import Unit
from game.players.computer.evaluation.mobility import MEAN_RUN, carrier_of
from game.players.computer.evaluation.position_score import pose_of
from game.players.computer.evaluation.situation import Situation
from game.players.computer.strategy.assignments import Assignment
from game.rules.movement.move_distances import allowances


def _ahead_of(unit: Unit, other: Unit, situation: Situation) -> bool:
    """Whether the other stands on the ground that a regiment or a hull has before it."""
    (x, y, facing), base = pose_of(unit), unit.outline.base
    east, south, angle = other.centre[0] - x, other.centre[1] - y, math.radians(facing)
    right, on = east * math.cos(angle) + south * math.sin(angle), east * math.sin(angle) - south * math.cos(angle)
    wide = situation.stats(other).width / 2
    return 0 < on < base.length / 2 + max(*allowances(unit), MEAN_RUN) + wide and abs(right) < base.width / 2 + wide


def move_order(situation: Situation, units: list[Unit], assignment: Callable[[Unit], Assignment]) -> list[Unit]:
    """Regiments have the least choice, so they go first, each after those that are in front of it."""
    battle = situation.battle

    def turn(unit: Unit) -> tuple[int, bool, float]:
        """Those nearest to their goals get out of the others' way, and an empty transport waits for a fare."""
        empty = bool(unit.models[0].profile.capacity) and not battle.passengers(unit)
        late = 2 if unit.flyer else int(empty or unit.aboard is not None)
        return late, not unit.block, math.dist(carrier_of(battle, unit).centre, assignment(unit).goal)

    waiting, order = {unit.id: unit for unit in sorted(units, key=turn)}, []

    def call(unit: Unit) -> None:
        del waiting[unit.id]
        for other in list(waiting.values()) if unit.block or (unit.hull and not unit.flyer) else ():
            if other.id in waiting and other.on_table and not other.flyer and _ahead_of(unit, other, situation):
                call(other)
        order.append(unit)

    while waiting:
        call(next(iter(waiting.values())))
    return order
