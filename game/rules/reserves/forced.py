"""The reserves that a scenario demands of a side."""

from game.model.battle import Battle
from game.model.events import Reserved
from game.model.units import Unit
from game.rules.reserves.waiting import unfit_for_reserve
from game.rules.umpire import Umpire


def points_owed(battle: Battle, side: int) -> int:
    """How many more points the side must keep off the table. All that is off it already counts."""
    demanded = -(-battle.points_fielded(side) * battle.field.scenario.reserves[side] // 100)
    return max(demanded - sum(unit.entry.points for unit in battle.army(side) if unit.away), 0)


def forced_reserves(battle: Battle, side: int) -> list[Unit]:
    """The waiting units that could not be deployed without leaving the reserve short."""
    if not (owed := points_owed(battle, side)):
        return []
    fit = [unit for unit in battle.waiting(side) if not unfit_for_reserve(battle, unit)]
    spare = sum(unit.entry.points for unit in fit) - owed
    return [unit for unit in fit if unit.entry.points > spare]


def keep_forced_reserves(umpire: Umpire) -> None:
    """So a player chooses his reserve by deploying the rest, and no order to deploy is ever refused for it."""
    for side in (0, 1):
        for unit in forced_reserves(umpire.battle, side):
            umpire.record(Reserved(unit.id, forced=True))
