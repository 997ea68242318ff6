"""The Rally phase: the fallen try to stand, and fleeing units try to stop."""

from game.model.battle import Battle
from game.model.decisions import FormUp
from game.model.events import GotUp, KindOfTest, MoveKind, Rallied
from game.model.orders import Reform
from game.model.units import Grounded, Unit
from game.rules.morale.falling_back import fall_back
from game.rules.morale.leadership import take_leadership_test
from game.rules.movement.forming_up import form_up, formed_up
from game.rules.umpire import Procedure, Umpire
from game.rules.wounds.hit_locations import stand_up
from game.rules.wounds.regeneration import regenerate


def step(umpire: Umpire) -> Procedure[bool]:
    """Plays the whole phase, and returns True because it is then over."""
    units = [unit for unit in umpire.battle.army(umpire.battle.side) if unit.models]
    for unit in units:
        if unit.grounded is Grounded.PINNED:
            umpire.record(GotUp(unit.id))
        for model in unit.models:
            if model.injuries.down:
                stand_up(umpire, unit.id, model)
        regenerate(umpire, unit.id)
    # All test at one moment, so a general who rallies now steadies nobody yet.
    rallies = {unit.id: take_leadership_test(umpire, unit.id, KindOfTest.RALLY) for unit in units if unit.fleeing}
    for id, passed in rallies.items():
        if passed:
            umpire.record(Rallied(id))
        else:
            fall_back(umpire, id)
    for id in rallies:
        yield from offer_to_form_up(umpire, umpire.unit(id))
    return True


def usual_formation(battle: Battle, unit: Unit) -> Reform:
    """The order that forms a regiment up facing across the table, with the frontage of its army list."""
    files = min(unit.entry.files or 1, len(unit.models))
    return Reform(unit.id, battle.field.zones[unit.side].home_edge.inward, files)


def offer_to_form_up(umpire: Umpire, unit: Unit) -> Procedure[None]:
    """Lets a regiment that has rallied form up. If it finds no room, it stays out of its ranks."""
    if unit.out_of_ranks and formed_up(umpire.battle, usual_formation(umpire.battle, unit)):
        order = yield FormUp(unit.side, unit.id)
        assert isinstance(order, Reform)
        form_up(umpire, order, MoveKind.FORM_UP)
