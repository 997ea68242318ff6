"""Which units must start in reserve, when an army is too large for its zone."""

from typing import NamedTuple

from game.cache import cached
from game.model.apply import apply
from game.model.battle import Battle
from game.model.events import Reserved
from game.model.units import Unit
from game.rules.deployment.army_fit import base_area, unit_that_does_not_fit
from game.rules.reserves.waiting import cannot_reserve


class Overflow(NamedTuple):
    """The waiting units to put in reserve so that the rest fit. If that cannot be done, `misfit` has no room."""

    reserves: tuple[Unit, ...] = ()
    misfit: Unit | None = None


@cached
def overflow(battle: Battle) -> Overflow:
    reserves: list[Unit] = []
    first_misfits: dict[int, Unit] = {}
    while unit := unit_that_does_not_fit(battle):
        first_misfits.setdefault(unit.side, unit)
        if cannot_reserve(battle, unit):
            # Those that take the most room for their points make way for it.
            others = (other for other in battle.waiting(unit.side) if not cannot_reserve(battle, other))
            if not (other := max(others, key=lambda each: base_area(each) / (each.entry.points + 1), default=None)):
                return Overflow(misfit=first_misfits[unit.side])
            unit = other
        reserves.append(unit)
        battle = apply(battle, Reserved(unit.id))
    return Overflow(tuple(reserves))
