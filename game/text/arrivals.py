"""What a player is told about a unit that a scenario keeps off the table."""

from typing import NamedTuple

from game.i18n import tr
from game.model.battle import Battle
from game.model.units import Absence, Unit
from game.rules.missions.arrivals import may_yet_arrive, placement_of


class AbsenceText(NamedTuple):
    label: str
    sentence: str


def absence_text(battle: Battle, unit: Unit) -> AbsenceText:
    if unit.absence is Absence.EXITED:
        return AbsenceText(tr("Got away"), tr("It has left the table by an exit, and is safe."))
    if not may_yet_arrive(battle, unit):
        return AbsenceText(tr("Not coming"), tr("It will not arrive in this battle."))
    if (placement := placement_of(battle, unit)).after:
        return AbsenceText(tr("Awaited"), tr("It arrives by itself when the scenario calls for it."))
    return AbsenceText(
        tr("Due in round {round}", round=placement.round),
        tr("It arrives by itself as its side's turn begins in round {round}.", round=placement.round),
    )
