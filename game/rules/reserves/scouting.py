"""The moves that scouts make before the first turn."""

from itertools import chain, zip_longest

from game.model.events import MoveKind
from game.model.units import Unit
from game.rules.eligibility import cannot_move
from game.rules.movement.move_distances import allowances
from game.rules.movement.movement_phase import extra_move
from game.rules.special.registry import rules_of_all
from game.rules.umpire import Procedure, Umpire


def can_scout(unit: Unit) -> bool:
    return unit.on_table and any(rule.scouts for rule in rules_of_all(unit)) and not cannot_move(unit)


def scout(umpire: Umpire) -> Procedure[None]:
    """Offers each scout its move. The sides take turns, and the one that plays first begins."""
    battle = umpire.battle
    scouts = (filter(can_scout, battle.army(side)) for side in (battle.first, 1 - battle.first))
    for unit in filter(None, chain.from_iterable(zip_longest(*scouts))):
        yield from extra_move(umpire, unit.id, MoveKind.SCOUT, min(filter(None, allowances(unit))))
