"""Ground that a block cannot cross, tanks with no run-up, flyers in the way, and transports behind walls."""

import pytest

from game.model.events import BrokeRanks, BuildingDestroyed, ChargeDeclared, Embarked, Rammed
from game.model.orders import BreakRanks, EndPhase, Reform
from game.players.computer.levels import Easy, Hard, Normal
from game.players.hints import hint, sensible_orders
from game.players.sparring.grab import Grab
from game.players.sparring.random_player import RandomPlayer
from game.rules.missions.mission import claims
from tests.players.computer.test_puzzles import both_levels, play, river
from tests.support.builders import Table, regiment, squad, terrain, vehicle, weapon

POST = squad(1, (20, 700), move=0, T=10, points=300)
BEYOND = (715.0, 520.0)
every_player = pytest.mark.parametrize("level", [Easy, Normal, Hard, Grab])
OBSTACLES = {
    "footbridge": river(30),
    "postern": (terrain("impassable", 0, 350, 700, 355), terrain("impassable", 740, 350, 1080, 355)),
    "wall": (terrain("climbable", 0, 350, 1080, 358),),
}


def before(*pieces, unit=None, rounds=12):
    unit = unit or regiment(15, (680, 270), facing=180, I=5)
    return Table(unit, POST, *pieces, phase="movement", objectives=(BEYOND,), rounds=rounds)


@every_player
@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_a_regiment_breaks_ranks_to_cross_and_forms_up_on_the_far_side(level, obstacle):
    table = play(before(*OBSTACLES[obstacle]), level, turns=9)
    assert len(table.all(BrokeRanks)) == 1
    assert table.unit(0).block and claims(table.battle)[0][0] > 0


@pytest.mark.parametrize("level", [Easy, Normal, Hard])
@pytest.mark.parametrize("pieces", [(), river(120), (terrain("climbable", 670, 370, 740, 378),)], ids=len)
def test_a_regiment_keeps_its_ranks_where_its_block_has_a_fair_way(level, pieces):
    table = play(before(*pieces), level, turns=7)
    assert not table.all(BrokeRanks) and claims(table.battle)[0][0] > 0


@both_levels
def test_a_regiment_keeps_its_ranks_where_a_squad_has_no_way_either(level):
    assert not play(before(terrain("impassable", 0, 330, 1080, 390)), level, turns=3).all(BrokeRanks)


@both_levels
def test_a_regiment_does_not_break_ranks_to_follow_its_target_into_an_alley(level):
    walls = [terrain("impassable", x, 330, x + 40, 480) for x in (440, 520)]
    table = Table(regiment(20, (500, 120)), squad(1, (500, 400), move=0), *walls, phase="movement")
    assert not play(table, level, turns=3).all(BrokeRanks)


@both_levels
def test_with_no_objectives_a_regiment_files_over_the_bridge_and_forms_up_to_charge(level):
    prey = squad(2, (715, 620), move=0)
    table = play(Table(regiment(15, (680, 270), facing=180), prey, *river(30), phase="movement", rounds=12), level, 9)
    assert table.all(BrokeRanks) and table.all(ChargeDeclared)


@both_levels
def test_archers_shoot_over_the_river_and_do_not_break_ranks_to_cross_it(level):
    archers = regiment(10, (600, 300), facing=180, weapons=[weapon("assault", range=360, S=3)])
    table = Table(archers, squad(10, (520, 450), move=0), *river(30), phase="movement")
    assert not play(table, level).all(BrokeRanks)


def test_the_hint_is_to_break_ranks_and_says_why():
    table = before(*river(30))
    order, why = hint(table.battle, table.decision)
    assert order == BreakRanks(0) and why.startswith("Break ranks")


def test_random_breaks_ranks_and_forms_up_again():
    given = set()
    for seed in range(20):
        table, player = before(), RandomPlayer(seed)
        while decision := table.decision:
            order = player.decide(table.battle, decision)
            given.add((type(order), table.unit(0).out_of_ranks))
            table.give(order)
        if given >= {(BreakRanks, False), (Reform, True)}:
            return
    pytest.fail(f"it gave only {given}")


def test_hard_backs_off_for_a_run_up_at_the_gate_that_bars_its_way():
    tank = vehicle((760, 300), "tank", "heavy", facing=180, armour=(14, 13, 10), points=100)
    gate = terrain("building", 700, 330, 820, 390, armour=10, hp=3)
    table = play(Table(tank, squad(3, (740, 600)), *river(120), gate, phase="movement", rounds=12), Hard, turns=10)
    assert len(table.all(Rammed)) > 1 and table.all(BuildingDestroyed)


@both_levels
def test_a_regiment_charges_under_a_flyer(level):
    orange = [squad(2, (490, 390), points=40), vehicle((500, 345), "flyer")]
    table = Table(regiment(10, (500, 300), facing=180, A=2), orange, phase="charge")
    assert play(table, level).first(ChargeDeclared).target == 1


@both_levels
def test_a_squad_holds_the_objective_under_a_flyer(level):
    orange = [POST, vehicle((500, 360), "flyer")]
    table = Table(squad(5, (460, 280)), orange, phase="movement", round=3, objectives=((500, 360),))
    assert claims(play(table, level).battle)[0][0] == 5


@both_levels
def test_a_regiment_does_not_count_on_a_charge_through_a_slit(level):
    walls = [terrain("impassable", *box, blocks_sight=False) for box in ((0, 330, 490, 340), (510, 330, 1080, 340))]
    prey = [squad(1, (500, 400), points=90), squad(1, (420, 300), points=30)]
    table = Table(regiment(20, (500, 200), facing=180, A=2), prey, *walls, phase="movement").force(charge=(6, 6))
    assert play(table, level).first(ChargeDeclared).target == 2


@both_levels
@pytest.mark.parametrize("walled", [False, True])
def test_a_squad_takes_a_lift_unless_a_wall_is_between(level, walled):
    blue = [squad(5, (160, 80)), vehicle((200, 140), "fast", facing=90, capacity=10)]
    walls = [terrain("impassable", 0, 100, 500, 105)] * walled
    table = Table(blue, POST, *walls, phase="movement", objectives=((1000, 600),), rounds=10)
    assert bool(play(table, level).all(Embarked)) is not walled


AWKWARD = {
    "a tank against a mob": (vehicle((500, 300), "tank", facing=180), squad(8, (430, 352), Ld=4)),
    "a tank against a truck": (vehicle((500, 300), "tank", facing=180), vehicle((500, 365), armour=(9, 9, 9))),
    "passengers by the river": ([vehicle((500, 440), capacity=9), squad(9, (500, 440)).that(aboard=0)], POST),
    "a regiment by the river": (regiment(20, (500, 480), facing=180), POST),
}


@pytest.mark.parametrize("scene", AWKWARD)
def test_every_order_that_it_thinks_of_is_legal(scene):
    banks = terrain("impassable", 0, 485, 490, 520), terrain("impassable", 520, 485, 1080, 520)
    table = Table(*AWKWARD[scene], *banks, phase="movement", round=3, objectives=((500, 600),))
    orders = {option.order for option in sensible_orders(table.battle, table.decision)} - {EndPhase()}
    assert orders and not any(map(table.refuses, orders))
