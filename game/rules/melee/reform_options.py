"""Compares the combat reforms that are open to a regiment, for the prompt, the standing answers and the computer."""

from msgspec import Struct

from game.geometry.shapes.arcs import Quarter
from game.model.battle import Battle
from game.model.orders import Reform
from game.model.units import Unit
from game.rules.melee.combat_reform import combat_reforms, models_in_contact
from game.rules.melee.ranks_and_flanks import counting_ranks, quarter_of
from game.rules.melee.score_and_break_test import MOST_FOR_RANKS
from game.rules.movement.regiment_moves import block_of, reformed


class ReformOption(Struct, frozen=True):
    """A regiment after a combat reform.

    `exposed` counts its foes, or else the nearest enemy, that are not to its front.
    """

    order: Reform
    unit: Unit
    in_contact: int
    exposed: int

    @property
    def worth(self) -> tuple[int, int, int]:
        """A key to sort by. A rank scores for certain, so it outweighs a model in contact, which only may."""
        ranks = counting_ranks(self.unit)
        return -self.exposed, self.in_contact + 3 * min(ranks, MOST_FOR_RANKS + 1), ranks


def reform_option(battle: Battle, unit: Unit, order: Reform | None = None) -> ReformOption:
    """The regiment after this reform or, with no order, as it stands."""
    after, block = reformed(unit, order) if order else unit, block_of(unit)
    foes = [battle.units[id] for id in unit.foes] or sorted(battle.enemies(unit), key=unit.gap_to)[:1]
    exposed = sum(quarter_of(after, foe) is not Quarter.FRONT for foe in foes)
    if unit.locked and not order:
        exposed = len(unit.sides_attacked)
    return ReformOption(
        order or Reform(unit.id, block.facing, block.files), after, models_in_contact(battle, after), exposed
    )


def reform_options(battle: Battle, unit: Unit) -> list[ReformOption]:
    """The regiment's legal combat reforms: the best first, and among equals the least change."""
    files = block_of(unit).files
    found = [reform_option(battle, unit, order) for order in combat_reforms(battle, unit)]
    return sorted(found, key=lambda each: (each.worth, -abs(each.order.files - files)), reverse=True)


def best_gainful_reform(battle: Battle, unit: Unit) -> Reform | None:
    """The best of the combat reforms that would turn it to a foe or bring more models into contact."""
    now = reform_option(battle, unit)
    for each in reform_options(battle, unit):
        if each.exposed < now.exposed or (each.exposed == now.exposed and each.in_contact > now.in_contact):
            return each.order if each.worth > now.worth else None
    return None
