"""The icons that stand for a unit's state."""

from typing import NamedTuple

from game.model.battle import Battle
from game.model.rolls import ReasonCode
from game.model.units import Unit
from game.rules.melee.ranks_and_steadfast import break_test, disrupted
from game.text.labels import status_labels
from game.ui.graphics.pixels import Colour
from game.ui.widgets.theme import ACCENT, BAD, GOOD, TEXT


class StatusIcon(NamedTuple):
    """`name` is both the icon's and the state's."""

    name: str
    colour: Colour


def condition_icons(battle: Battle, unit: Unit) -> list[StatusIcon]:
    found = [StatusIcon(state, BAD) for state in status_labels(unit)]
    if unit.block and unit.locked:
        limit = break_test(battle, unit, [battle.units[id] for id in unit.foes], 0)
        found += [StatusIcon("Steadfast", GOOD)] * any(each.why is ReasonCode.STEADFAST for each in limit.reasons)
        found += [StatusIcon("Disrupted", BAD)] * disrupted(battle, unit)
    return found


def status_icons(battle: Battle, unit: Unit) -> tuple[StatusIcon, ...]:
    """Its conditions, and then whom it has with it."""
    found = condition_icons(battle, unit)
    found += [StatusIcon("passengers", TEXT)] * (unit.aboard is not None or battle.passengers(unit) is not None)
    return (*found, *[StatusIcon("general", ACCENT)] * any(model.general for model in unit.models))


def strength_text(unit: Unit) -> str:
    return f"{unit.models[0].profile.W} HP" if unit.vehicle else str(len(unit.models))
