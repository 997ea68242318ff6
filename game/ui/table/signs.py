"""The icons that stand for a unit's state."""

from typing import NamedTuple

from game.model.battle import Battle
from game.model.rolls import Why
from game.model.units import Unit
from game.model.words.labels import states
from game.rules.ranks import break_test, disrupted
from game.ui.kit.theme import BAD, BRASS, GOOD, TEXT, Colour


class Sign(NamedTuple):
    """`name` is both the icon's and the state's."""

    name: str
    colour: Colour


def conditions(battle: Battle, unit: Unit) -> list[Sign]:
    found = [Sign(state, BAD) for state in states(unit)]
    if unit.block and unit.locked:
        limit = break_test(battle, unit, [battle.units[id] for id in unit.foes], 0)
        found += [Sign("Steadfast", GOOD)] * any(each.why is Why.STEADFAST for each in limit.reasons)
        found += [Sign("Disrupted", BAD)] * disrupted(battle, unit)
    return found


def signs(battle: Battle, unit: Unit) -> tuple[Sign, ...]:
    """Its conditions, and then whom it has with it."""
    found = conditions(battle, unit)
    found += [Sign("passengers", TEXT)] * (unit.aboard is not None or battle.passengers(unit) is not None)
    return (*found, *[Sign("general", BRASS)] * any(model.general for model in unit.models))


def strength(unit: Unit) -> str:
    return f"{unit.models[0].profile.W} HP" if unit.vehicle else str(len(unit.models))
