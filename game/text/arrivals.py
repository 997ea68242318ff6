"""What a player is told about a unit that a scenario keeps off the table."""

from game.i18n import tr
from game.model.battle import Battle
from game.model.units import Absence, Unit
from game.rules.missions.arrivals import may_yet_arrive, placement_of


def absence_label(battle: Battle, unit: Unit) -> str:
    """A word or two for a list of units."""
    if unit.absence is Absence.EXITED:
        return tr("Got away")
    if not may_yet_arrive(battle, unit):
        return tr("Not coming")
    placement = placement_of(battle, unit)
    return tr("Awaited") if placement.after else tr("Due in round {round}", round=placement.round)


def absence_text(battle: Battle, unit: Unit) -> str:
    if unit.absence is Absence.EXITED:
        return tr("It has left the table by an exit, and is safe.")
    if not may_yet_arrive(battle, unit):
        return tr("It will not arrive in this battle.")
    placement = placement_of(battle, unit)
    if placement.after:
        return tr("It arrives by itself when the scenario calls for it.")
    return tr("It arrives by itself as its side's turn begins in round {round}.", round=placement.round)
