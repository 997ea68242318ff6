"""Positions in which a building decides what the computer should do."""

import pytest

from game.model import events as ev
from game.model.orders import Board, Charge, Shoot
from game.players.computer.levels import Hard, Normal
from game.rules.engine import Engine
from game.rules.missions.mission import claims
from tests.players.computer.test_puzzles import FAR_OFF, play
from tests.support.builders import CARBINE, Table, army, field, squad, terrain
from tests.support.garrisons import CANNON, FLAMER, TOP, house

pytestmark = pytest.mark.parametrize("level", [Normal, Hard])
BY_THE_HOUSE = [(500.0, TOP - 25.0)]


def rifles(count, at):
    return squad(count, at, step=(16, 0), weapons=[CARBINE])


def test_it_holds_an_objective_from_the_house_beside_it(level):
    blue, orange = rifles(6, (330, 300)), rifles(10, (150, 600))
    table = play(
        Table(blue, orange, house(fire_points=6), phase="movement", round=2, objectives=BY_THE_HOUSE), level, 2
    )
    assert table.unit(0).holds and claims(table.battle)[0] == (6, 0)


def test_it_stays_in_and_fires(level):
    table = Table(
        rifles(6, (0, 0)), rifles(10, (420, 600)), house(), phase="movement", held={0: 0}, objectives=BY_THE_HOUSE
    )
    assert play(table, level).unit(0).holds and table.all(ev.OpenedFire, unit=0)


def test_it_comes_out_for_an_objective_elsewhere(level):
    table = Table(rifles(6, (0, 0)), FAR_OFF, house(), phase="movement", held={0: 0}, objectives=[(150.0, 360.0)])
    assert claims(play(table, level, 3).battle)[0][0] > 0 and not table.all(ev.Embarked)


def test_it_burns_the_garrison_and_shoots_those_in_the_open(level):
    orange = [squad(8, (0, 0)), squad(8, (250, 200), step=(0, 30))]
    blue = [squad(1, (500, 230), weapons=[FLAMER]), rifles(5, (370, 250))]
    table = play(Table(blue, orange, house(), phase="shooting", held={2: 0}), level, through="shooting")
    assert {shot.unit: shot.target for shot in table.all(ev.OpenedFire)} == {0: 2, 1: 3}


def test_it_knocks_down_a_weak_house_round_a_strong_garrison(level):
    table = Table(
        squad(1, (500, 100), weapons=[CANNON]), rifles(10, (0, 0)), house(hp=1), phase="shooting", held={1: 0}
    )
    assert level().decide(table.battle, table.decision) == Shoot(0, 2)


def test_it_marches_up_and_storms_a_weak_garrison(level):
    brutes = squad(8, (440, 80), step=(16, 0), WS=5, S=5, A=2, Sv=4, points=20)
    table = play(Table(brutes, squad(5, (0, 0)), house(), phase="movement", held={1: 0}), level, 4)
    assert table.all(ev.Locked, unit=0, by_charge=True)


def test_it_does_not_storm_a_strong_one(level):
    table = Table(squad(4, (470, 280)), squad(10, (0, 0), WS=5, A=2, Sv=3), house(), phase="charge", held={1: 0})
    assert not isinstance(level().decide(table.battle, table.decision), Charge)


@pytest.mark.parametrize(("objective", "inside"), [((150.0, 160.0), True), ((800.0, 360.0), False)])
def test_it_deploys_in_a_house_that_holds_an_objective(level, objective, inside):
    cottages = [terrain("building", 100, top, 200, top + 80, capacity=10, fire_points=5) for top in (50, 590)]
    x, y = objective
    ground = field(*cottages, objectives=[objective, (x, 720 - y)])
    engine = Engine.start(ground, (army("blue", [rifles(6, (0, 0))]), army("orange", [rifles(6, (0, 0))])), 1)
    assert isinstance(level().decide(engine.battle, engine.decision), Board) is inside
