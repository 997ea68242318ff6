"""Tests that one cause calls for are taken together, in whichever order the army lists its units."""

import pytest

from game.model import events as ev
from game.model.orders import Shock
from game.rules.umpire import Umpire
from game.rules.vehicles.damage import wreck
from game.rules.vehicles.explosions import resolve_wrecks
from tests.support.builders import Table, squad, vehicle

FAR_OFF = squad(1, (1000, 20))
either_order = pytest.mark.parametrize("order", [1, -1])


def limits(events):
    return [event.limit.value for event in events if isinstance(event, ev.Tested)]


@either_order
def test_after_shooting(order):
    guard = squad(2, (100, 400), Ld=9).that(general=True, lost_this_phase=1)
    hounds = squad(2, (200, 400), Ld=5).that(lost_this_phase=1)
    table = Table(FAR_OFF.that(fleeing=True), [guard, hounds][::order], phase="shooting").force(leadership=[6] * 4)
    assert limits(table.all(ev.Tested, trial=ev.KindOfTest.MORALE)) == [9, 9]


@either_order
def test_in_a_tank_shock(order):
    guard, hounds = squad(1, (300, 300 + 25 * order), Ld=9).that(general=True), squad(1, (300, 300 - 25 * order), Ld=5)
    table = Table(vehicle((300, 190), "tank"), [guard, hounds], phase="movement").force(leadership=[6] * 4)
    assert limits(table.give(Shock(0, 180.0, 170.0)).all(ev.Tested, trial=ev.KindOfTest.MORALE)) == [9, 9]


@either_order
def test_a_general_who_rallies_steadies_nobody_in_that_phase(order):
    guard, hounds = squad(1, (100, 400), Ld=9).that(general=True, fleeing=True), squad(1, (200, 400), Ld=5)
    table = Table([guard, hounds.that(fleeing=True)][::order], FAR_OFF, phase="rally").force(leadership=[1] * 4)
    assert limits(table.all(ev.Tested)) == [9, 5][::order]


@either_order
def test_passengers_of_two_wrecks(order):
    carriers = [vehicle((x, 400), capacity=5) for x in (200, 300)]
    riders = [squad(1, (0, 0), Ld=9).that(general=True, aboard=0), squad(1, (0, 0), Ld=5).that(aboard=1)]
    table = Table(carriers + riders, FAR_OFF, phase="fight").force(leadership=[6] * 4)
    umpire = Umpire(table.opening, table.dice)
    for id in (0, 1)[::order]:
        wreck(umpire, id, exploded=False)
    resolve_wrecks(umpire)
    assert limits(umpire.events) == [9, 9]
