"""Who may start in reserve, when reserves may arrive, and the loss of those that never do."""

from game.model.battle import Battle
from game.model.events import Destroyed, DestructionCause
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Unit
from game.rules.movement.move_distances import allowances
from game.rules.special.registry import rules_of_all
from game.rules.umpire import Umpire

FIRST_ROUND, LAST_ROUND = 2, 4


def arrival_rounds(battle: Battle) -> range:
    """The rounds in which reserves may arrive. A battle of one round has none."""
    return range(FIRST_ROUND, min(LAST_ROUND, battle.field.rounds) + 1)


def can_drop(unit: Unit) -> bool:
    return not unit.revivals and any(rule.drops for rule in rules_of_all(unit))


def points_to_spare(battle: Battle, side: int) -> int:
    """How many more points a side may keep in reserve. Its flyers are off the table too, and count."""
    return battle.points_fielded(side) // 2 - sum(unit.entry.points for unit in battle.army(side) if unit.away)


def cannot_reserve(battle: Battle, unit: Unit, carried: bool = False) -> Refusal | None:
    """Why a unit that has still to deploy cannot start in reserve, on its own or `carried` by a transport."""
    if refusal := unfit_for_reserve(battle, unit, carried):
        return refusal
    full = unit.entry.points > points_to_spare(battle, unit.side)
    return Refusal(RefusalCode.RESERVE_FULL, unit.name) if full else None


def unfit_for_reserve(battle: Battle, unit: Unit, carried: bool = False) -> Refusal | None:
    """Why the unit could not start in reserve, however much room the reserve had."""
    if not arrival_rounds(battle):
        return Refusal(RefusalCode.NO_RESERVES)
    if unit.generals:
        return Refusal(RefusalCode.GENERAL_IN_RESERVE, unit.name)
    mobile = carried or all(allowances(unit)) or can_drop(unit)
    return None if mobile else Refusal(RefusalCode.CANNOT_MOVE, unit.name)


def cannot_arrive(battle: Battle, unit: Unit) -> Refusal | None:
    if not unit.in_reserve:
        return Refusal(RefusalCode.NOT_IN_RESERVE, unit.name)
    if unit.aboard is not None:
        return Refusal(RefusalCode.ABOARD, unit.name)
    in_time = unit.revivals or battle.round in arrival_rounds(battle)
    return None if in_time else Refusal(RefusalCode.TOO_EARLY, unit.name)


def last_chance(battle: Battle) -> list[Unit]:
    """The units, with any passengers, that are destroyed unless they arrive in this turn's Movement phase."""
    if battle.round < arrival_rounds(battle).stop - 1:
        return []
    return [unit for unit in battle.army(battle.side) if unit.in_reserve and not unit.revivals]


def lose_latecomers(umpire: Umpire) -> None:
    """Destroys the reserves whose last Movement phase is ending."""
    for unit in last_chance(umpire.battle):
        umpire.record(Destroyed(unit.id, DestructionCause.NEVER_ARRIVED))
