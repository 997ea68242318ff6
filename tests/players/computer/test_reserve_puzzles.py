"""Reserves, drops, scouts and jumps, in positions with one right answer."""

import pytest

from game import bots
from game.model.decisions import Deployment
from game.model.orders import Accept, Decline, Deploy, Reserve
from game.players.computer.levels import Hard, Normal
from game.players.registry import COMPUTERS
from game.rules.missions.mission import claims
from tests.support.builders import CARBINE, PISTOL, Table, regiment, squad, terrain, vehicle, weapon

NOWHERE = (0, 0)
FAR = squad(1, (1000, 700))
STORMERS = squad(5, NOWHERE, rules=["drop"], weapons=[PISTOL], BS=5)
GUNS = squad(2, (500, 680), weapons=[weapon("heavy", range=600, S=6)], points=40)


def play(table, player):
    return table.give(player.decide(table.battle, table.decision))


def deploying(blue, orange, **values):
    return Table([each.that(deployed=False) for each in blue], orange, phase="deployment", round=0, **values)


@pytest.mark.parametrize(
    ("enemy", "objective", "waits"), [(FAR, (500, 260), False), (FAR, (200, 600), True), (GUNS, (500, 260), True)]
)
def test_it_waits_to_drop_only_for_a_goal_that_is_too_far_to_march_to(enemy, objective, waits):
    table = deploying([STORMERS, squad(15, NOWHERE)], enemy, objectives=(objective,))
    assert isinstance(Normal().options(table.battle, table.decision, table.unit(0))[0].order, Reserve) == waits


@pytest.mark.parametrize(
    ("rules", "objective", "waits"),
    [
        (("blast 20", "indirect"), (500, 120), True),
        (("blast 20", "indirect"), (500, 260), False),
        ((), (500, 120), False),
    ],
)
def test_it_shelters_from_shells_a_squad_that_can_walk_on_to_an_objective(rules, objective, waits):
    guns = squad(2, (500, 680), weapons=[weapon("heavy", range=720, S=4, rules=rules)])
    table = deploying([squad(5, NOWHERE), squad(15, NOWHERE)], guns, objectives=(objective,))
    assert isinstance(Normal().options(table.battle, table.decision, table.unit(0))[0].order, Reserve) == waits


def test_a_bot_that_leaves_deployment_to_the_game_gets_no_reserves():
    table = deploying([STORMERS, squad(15, NOWHERE)], GUNS)
    battle, only = table.battle, Deployment(0, (0,))
    advice = [bots.hint(battle, only)[0], bots.sensible_orders(battle, only)[0].order]
    advice += [bots.player(name, seed).decide(battle, only) for name in COMPUTERS for seed in range(3)]
    assert all(isinstance(order, Deploy) for order in advice)
    assert bots.player("normal", reserves=True).decide(battle, only) == Reserve(0)


@pytest.mark.parametrize("level", [Normal, Hard])
def test_it_drops_on_the_objective_that_has_no_guard(level):
    guard = squad(10, (750, 600), weapons=[CARBINE], T=6, Sv=2)
    table = Table(STORMERS.that(away=True), guard, phase="movement", round=2, objectives=((200, 600), (800, 600)))
    assert claims(play(table, level()).battle)[0][0] >= 3


def test_it_drops_within_pistol_range_of_the_guns():
    table = play(Table(STORMERS.that(away=True), GUNS, phase="movement", round=2), Normal())
    assert 135 <= table.unit(0).gap_to(table.unit(1)) < 183


@pytest.mark.parametrize("placed", [squad(5, NOWHERE), regiment(10, NOWHERE)])
def test_it_walks_on_opposite_its_objective(placed):
    table = Table(placed.that(away=True), FAR, phase="movement", round=2, objectives=((150, 200),))
    assert abs(play(table, Normal()).unit(0).centre[0] - 150) < 70


@pytest.mark.parametrize("name", [name for name in COMPUTERS if name != "random"])
def test_every_player_brings_on_the_reserves_of_a_battle_that_it_takes_over(name):
    army = [STORMERS, regiment(20, NOWHERE), vehicle(NOWHERE)]
    table = Table([each.that(away=True) for each in army], FAR, phase="movement", round=4, objectives=((500, 300),))
    player = COMPUTERS[name]()
    while (table.battle.side, table.battle.phase) == (0, "movement"):
        play(table, player)
    assert all(unit.on_table for unit in table.battle.army(0))


@pytest.mark.parametrize("first", [True, False])
def test_it_scouts_toward_its_objective_whoever_plays_first(first):
    table = deploying([squad(1, NOWHERE, rules=["scout"])], FAR, objectives=((100, 400),))
    table.give(Deploy(0, ((100.0, 170.0),)), Accept() if first else Decline())
    x, y = play(table, Normal()).unit(0).centre
    assert y > 245 and abs(x - 100) < 25


def test_it_jumps_the_wall_that_others_walk_round():
    wall = terrain("impassable", 0, 220, 700, 230)
    table = Table(squad(3, (400, 200), rules=["jump"]), FAR, wall, phase="movement", objectives=((420, 400),))
    assert play(table, Normal()).unit(0).centre[1] > 260
