import pytest

from game.model import events as ev
from game.model.events import HitRolled, KindOfTest
from game.model.orders import Pursue, Shoot
from game.model.rolls import Roll, RollLimit, TargetNumber
from game.odds.sampling.luck import Luck, RollKind, luck_by_side
from game.odds.tally import tally
from tests.support.builders import CARBINE, Table, squad, terrain


def summed_up(table):
    return tally(table.opening, table.engine.events)


def test_a_volley_is_credited_to_the_unit_that_fired_it():
    blue = [squad(2, (100, 100), weapons=[CARBINE]), squad(1, (600, 100))]
    table = Table(blue, squad(9, (100, 200), W=2, Sv=5, points=15), phase="shooting")
    table.force(hit=[6, 6, 6, 6], wound=[6, 6, 6, 6], save=[1, 1, 1, 6]).unopposed(Shoot(0, 2))
    found = summed_up(table)
    rifles, bystander, target = found.units
    assert (rifles.wounds, rifles.kills, rifles.earned, rifles.worth) == (3, 1, 15, 0.75)
    assert (bystander.wounds, bystander.worth) == (0, 0)
    assert (target.lost, target.points_lost) == (1, 15)
    assert found.luck[0].overall == Luck(8, 8, 4.0, 1, 7, pytest.approx(1 - 1 / 512))
    assert not found.luck[0].overall.normal
    assert found.luck[1].kinds.keys() == {RollKind.SAVE}
    assert found.luck[1].overall.expected == pytest.approx(4 / 3)


def test_a_pursuer_earns_the_whole_unit_that_it_catches():
    table = Table(squad(1, (300, 300), I=4), squad(2, (300, 315)), phase="fight", locks=[(0, 1)])
    table.force(hit=[6, 1], wound=[6], leadership=[6, 6], pursuit=[6, 1]).give(Pursue(1))
    winner = summed_up(table).units[0]
    assert (winner.wounds, winner.kills, winner.earned) == (1, 2, 20)


def test_nobody_earns_what_the_ground_takes():
    table = Table(squad(2, (300, 200)), squad(1, (900, 600)), terrain("dangerous", 0, 210, 1080, 220), phase="movement")
    table.force(danger=[1, 6]).give(table.shift(0, (0, 40)))
    walkers, enemy = summed_up(table).units
    assert (walkers.lost, enemy.kills) == (1, 0)


def test_the_normal_range_narrows_with_more_dice_and_certain_rolls_do_not_count():
    battle = Table(squad(1, (300, 200)), squad(1, (900, 600)), phase="movement").opening
    events = [
        HitRolled(0, 1, (0,), None, Roll(TargetNumber(4), 100, (1, 6) * 50)),
        HitRolled(0, 1, (0,), None, Roll(TargetNumber(1), 5, ())),
        ev.Tested(1, KindOfTest.MORALE, RollLimit(7), (6, 6), passed=False),
    ]
    blue, orange = luck_by_side(battle, events)
    assert blue.overall == Luck(100, 50, 50.0, 40, 60, pytest.approx(0.5))
    assert orange.kinds[RollKind.LEADERSHIP] == Luck(1, 0, pytest.approx(21 / 36), 0, 1, pytest.approx(15 / 72))
