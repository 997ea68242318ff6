"""What a player is told about units in reserve."""

from game.i18n import tr, tr_name, tr_plural
from game.model.battle import Battle
from game.model.units import Unit
from game.rules.reserves.waiting import arrival_rounds, can_drop, last_chance
from game.text.lists import join_names


def arrival_text(battle: Battle, unit: Unit) -> str:
    """How and when a unit may come out of reserve."""
    if unit.revivals:
        return tr("It has come back, and may come on from its home edge in any round.")
    rounds = arrival_rounds(battle)
    if can_drop(battle.carrier_of(unit)):
        how = tr("It may drop, or come on from its home edge, from round {round}.", round=rounds.start)
    else:
        how = tr("It may come on from its home edge from round {round}.", round=rounds.start)
    return how + " " + tr("It is destroyed if it has not come by round {round}.", round=rounds.stop - 1)


def last_chance_text(battle: Battle) -> str:
    """A warning about the reserves that must arrive in this turn. It is empty if there are none."""
    if not (late := last_chance(battle)):
        return ""
    return tr_plural(
        "{units} must arrive in this Movement phase, or it is destroyed.",
        "{units} must arrive in this Movement phase, or they are destroyed.",
        len(late),
        units=join_names(tr_name(unit.name) for unit in late),
    )
