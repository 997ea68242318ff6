import pytest

from game.model import events as ev
from game.model.decisions import ExtraMove
from game.model.orders import Charge, Strike
from tests.support.builders import Table, squad, vehicle

FAR = squad(1, (1000, 20)), squad(1, (1000, 700))


@pytest.mark.parametrize(("leadership", "follows"), [([6, 6], True), ([1, 1], False)])
def test_a_unit_that_runs_down_a_fleeing_one_may_follow_up(leadership, follows):
    table = Table([squad(1, (300, 200)), FAR[0]], [squad(1, (300, 260)).that(fleeing=True), FAR[1]], phase="charge")
    table.force(charge=[6, 6], leadership=leadership, follow_up=[4], hit=[1] * 3).give(Charge(0, 2))
    assert (table.decision == ExtraMove(0, 0, ev.MoveKind.FOLLOW_UP, 60)) is follows


@pytest.mark.parametrize(("HP", "follows"), [(1, True), (3, False)])
def test_so_may_one_that_wrecks_a_vehicle_in_melee(HP, follows):
    table = Table([squad(1, (300, 200), S=6), FAR[0]], [vehicle((300, 237.5), HP=HP), FAR[1]], phase="fight")
    table.force(hit=[6], armour=[4], follow_up=[2])
    assert (table.decision == ExtraMove(0, 0, ev.MoveKind.FOLLOW_UP, 30)) is follows


def test_but_not_while_it_is_locked_with_another_enemy():
    orange = [vehicle((300, 237.5), HP=1), squad(1, (300, 185), A=0, Ld=12)]
    table = Table([squad(1, (300, 200), S=6), FAR[0]], orange, phase="fight", locks=[(0, 3)])
    assert table.force(hit=[6], armour=[4]).give(Strike(2)).all(ev.Wrecked) and not table.all(ev.DistanceRolled)
