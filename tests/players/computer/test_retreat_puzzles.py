"""Positions in which the right answer is to give ground, and others just like them in which it is not."""

import pytest

from game.model.decisions import ExtraMove
from game.model.orders import Accept, Charge, Decline, Flee, Reform, Withdraw
from game.players.computer.levels import Hard, Normal
from game.players.hints import hint, sensible_orders
from tests.support.builders import CARBINE, Table, regiment, squad, vehicle, weapon

FAR = squad(5, (900, 60)), squad(5, (900, 660))


def order(table, level=Normal):
    return level().decide(table.battle, table.decision)


def locked(own, foe, **values):
    return Table([own, FAR[0]], [foe, FAR[1]], locks=[(0, 2)], retreats=True, **values)


@pytest.mark.parametrize("level", [Normal, Hard])
def test_it_withdraws_from_the_walker(level):
    walker = vehicle((340, 322.5), "walker", A=3, points=100)
    table = locked(squad(5, (300, 300)), walker, phase="movement").force(initiative=[1])
    assert order(table, level) == Withdraw(0) == hint(table.battle, table.decision, table.unit(0))[0]
    assert Withdraw(0) in [option.order for option in sensible_orders(table.battle, table.decision)]
    table.give(Withdraw(0))
    assert not table.give(order(table, level)).unit(0).locked


def test_it_does_not_withdraw_from_a_fight_that_it_is_winning():
    table = locked(squad(5, (300, 300), A=2, S=4), squad(5, (300, 315)), phase="movement")
    assert order(table) != Withdraw(0)
    assert order(table.give(table.shift(1, (0, 10)))) == Decline()


def charged(target, charger):
    table = Table([charger, FAR[0]], [target, FAR[1]], phase="charge", retreats=True)
    return order(table.give(Charge(0, 2)))


def test_it_flees_a_charge_that_would_destroy_it_but_not_over_the_edge_or_from_the_weak():
    def gunners(y):
        return squad(5, (300, y), weapons=[CARBINE], Ld=8)

    def brutes(y):
        return squad(8, (280, y), WS=5, S=5, T=5, A=3, I=5)

    assert charged(gunners(390), brutes(300)) == Flee()
    assert charged(gunners(690), brutes(600)) == Accept()
    assert charged(gunners(390), squad(3, (300, 300))) == Accept()


def test_lancers_hit_and_run_to_charge_again_and_winners_stay():
    def answer(own, foe, side):
        return order(locked(own, foe, phase="fight", side=side).force(hit=[1] * 40))

    lancers = squad(5, (300, 300), rules=["hit and run"], I=5, weapons=[weapon("melee", rules=("lance 4",))])
    assert answer(lancers, squad(5, (300, 315), T=5), side=1) == Accept()
    assert answer(squad(5, (300, 300), rules=["hit and run"], A=3, S=5), squad(5, (300, 315)), side=0) == Decline()


def test_it_reforms_and_marches_on_with_a_musician():
    band = regiment(20, (500, 200), facing=0, rules=["musician"])
    table = Table(band, FAR[1], phase="movement", objectives=((500, 450),))
    assert isinstance(reform := order(table), Reform) and isinstance(table.give(reform).decision, ExtraMove)
    before = table.unit(0).centre[1]
    assert table.give(order(table)).unit(0).centre[1] > before + 30
