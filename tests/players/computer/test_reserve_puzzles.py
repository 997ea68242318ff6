"""Reserves, drops, scouts and jumps, in positions with one right answer."""

import pytest

from game import bots
from game.geometry.shapes.areas import Area
from game.model.battlefield import Zone
from game.model.decisions import Deployment
from game.model.orders import Accept, Decline, Deploy, Reserve
from game.players.computer.levels import Hard, Normal
from game.players.registry import COMPUTERS
from game.rules.missions.mission import claims
from tests.support.builders import CARBINE, PISTOL, ZONES, Table, regiment, squad, terrain, vehicle, weapon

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
def test_every_player_deploys_an_army_that_is_too_large_for_its_zone_and_brings_the_rest_on(name):
    small = Zone((Area.rectangle(500, 0, 600, 70),), ZONES[0].home_edge)
    army = [regiment(20, NOWHERE, points=30), regiment(20, NOWHERE), vehicle(NOWHERE)]
    table, player = deploying(army, FAR, zones=(small, ZONES[1]), objectives=((500, 300),)), COMPUTERS[name]()
    while (table.battle.round, table.battle.side) != (2, 1) or table.battle.first:
        play(table, player) if table.battle.round or isinstance(table.decision, Deployment) else table.give(Accept())
    assert all(unit.on_table for unit in table.battle.army(0)) and "arrives from reserve" in table.log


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
