"""What a player is told about a unit that a scenario keeps off the table."""

from typing import NamedTuple

from game.i18n import tr, tr_name, tr_plural
from game.model.battle import Battle
from game.model.units import Absence, Unit
from game.rules.missions.arrivals import may_yet_arrive, placement_of
from game.text.lists import join_names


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


def arrival_sentences(battle: Battle, side: int) -> list[str]:
    """Who is still to come, and when. What sets off a trigger is left a surprise."""
    by_round: dict[int | None, list[str]] = {}
    for unit in battle.army(side):
        if unit.absence is Absence.AWAITED and may_yet_arrive(battle, unit):
            placement = placement_of(battle, unit)
            by_round.setdefault(None if placement.after else placement.round, []).append(tr_name(unit.name))
    later = by_round.pop(None, [])
    sentences = [
        tr_plural(
            "{units} arrives in round {round}.",
            "{units} arrive in round {round}.",
            len(names),
            units=join_names(names),
            round=round,
        )
        for round, names in sorted(by_round.items())
    ]
    if later:
        sentences.append(
            tr_plural("{units} may come later.", "{units} may come later.", len(later), units=join_names(later))
        )
    return sentences
