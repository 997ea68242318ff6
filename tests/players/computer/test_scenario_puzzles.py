"""Scenarios in which the computer must read what scores, against an enemy that only passes."""

import math

import pytest
from msgspec.structs import replace

from game.model.battle import Verdict
from game.model.decisions import Act
from game.model.events import Exited
from game.model.orders import BreakRanks, Charge, Decline, EndPhase, Shoot
from game.model.scenario import Objective, Scenario, Scored
from game.players.computer.evaluation.situation import Situation
from game.players.computer.goals.trigger_worth import trigger_worths, turns_left
from game.players.computer.levels import Easy, Hard, Normal
from game.players.computer.strategy.hunting import assign_target
from game.players.computer.styles import NORMAL
from game.players.hints import hint
from game.players.sparring.grab import Grab
from tests.support.builders import CARBINE, Table, regiment, squad, terrain, vehicle, weapon
from tests.support.scenarios import gunner, trigger

FAR = squad(1, (1040, 700))
FAR_EDGE, HOME_EDGE = (0, 680, 1080, 720), (0, 0, 1080, 40)
WEST, EAST = (100, 200, 200, 300), (700, 200, 800, 300)
RELIC = Objective((500.0, 300.0), "relic", radius=20.0, scored=Scored.END, carried=True)
CANNON = weapon("heavy", "cannon", range=300, S=10, shots=4)
everyone = pytest.mark.parametrize("player", [Easy, Normal, Hard, Grab])
both_levels = pytest.mark.parametrize("player", [Normal, Hard])


def scene(blue, orange, *pieces, triggers=(), objectives=(), phase="movement", **values):
    scenario = Scenario(objectives=tuple(objectives), triggers=tuple(triggers), head_start=False, tie_break=False)
    return Table(blue, orange, *pieces, phase=phase, scenario=scenario, **values)


def breakthrough(side=0, edge=FAR_EDGE):
    exit = trigger("enters", edge, name="the edge", side=side, exit=True, repeat=True)
    return [exit, trigger("exits", side=side, count=50, win=side), trigger("end", win=1 - side)]


def played(table, player, until=math.inf):
    """The battle when it is over, or as that round begins. Orange only passes."""
    blue = player()
    while (decision := table.decision) and table.battle.round < until:
        passes = EndPhase() if isinstance(decision, Act) else Decline()
        table.give(passes if decision.side else blue.decide(table.battle, decision))
    return table.battle


def order(table, player=Normal):
    return player().decide(table.battle, table.decision)


def test_a_trigger_is_worth_a_share_of_what_it_opens_the_way_to_or_bars():
    triggers = [
        trigger("enters", WEST, name="key", side=0),
        trigger("enters", EAST, name="gate", side=0, after=("Key",)),
        trigger("end", unless=("gate",), score=(0, 10)),
    ]
    worths = trigger_worths(scene(squad(1, (500, 100)), FAR, triggers=triggers).battle)
    assert [each.worth for each in worths] == pytest.approx([4.9, 7, -10])


def test_a_round_that_ends_the_battle_leaves_only_the_turns_before_it():
    battle = scene(squad(1, (500, 100)), FAR, triggers=[trigger("round", round=4, win=1)], round=2, side=1).battle
    assert (turns_left(battle, 0), turns_left(battle, 1)) == (1, 2)


@both_levels
@pytest.mark.parametrize(("west", "east"), [({"points": 3}, {}), ({}, {"side": 1, "points": 1})])
def test_it_takes_the_objective_that_is_worth_more(player, west, east):
    objectives = [Objective((380.0, 200.0), **west), Objective((640.0, 200.0), **east)]
    assert played(scene(squad(3, (500, 150)), FAR, objectives=objectives), player, until=3).units[0].centre[0] < 430


@everyone
def test_it_is_on_an_objective_that_scores_only_at_the_end(player):
    objectives = [Objective((200.0, 300.0), scored=Scored.END)]
    assert played(scene(squad(3, (400, 100)), FAR, objectives=objectives, rounds=4), player).score == (1, 0)


@everyone
def test_it_holds_an_area_for_as_long_as_it_takes(player):
    table = scene(squad(3, (300, 150)), FAR, triggers=[trigger("holds", WEST, side=0, count=2, win=0)])
    assert played(table, player).result.winner == 0


@both_levels
def test_it_outnumbers_an_enemy_that_would_win_by_holding(player):
    triggers = [trigger("holds", WEST, side=1, count=3, win=1), trigger("end", win=0)]
    table = scene(squad(6, (300, 150), WS=1, S=1), squad(1, (110, 290), T=9), triggers=triggers, rounds=4)
    assert played(table, player).result.winner == 0


@everyone
def test_it_follows_a_chain_in_its_order_though_the_last_step_is_nearer(player):
    triggers = [
        trigger("enters", WEST, name="key", side=0),
        trigger("enters", (300, 200, 380, 300), side=0, after=("key",), win=0),
    ]
    assert played(scene(squad(3, (330, 150)), FAR, triggers=triggers), player).result.winner == 0


def test_it_keeps_out_of_an_area_that_scores_for_the_enemy():
    trap = trigger("enters", (440, 160, 560, 230), side=0, score=(0, 5))
    table = scene(squad(1, (500, 100)), FAR, triggers=[trap], objectives=[Objective((500.0, 400.0))])
    assert played(table, Normal, until=2).score == (0, 0)


@everyone
@pytest.mark.parametrize("unit", [squad(5, (300, 450)), regiment(10, (300, 480)), vehicle((300, 450))])
def test_it_leaves_by_the_exit_when_that_wins(player, unit):
    assert played(scene(unit, FAR, triggers=breakthrough()), player).result.winner == 0


def test_it_does_not_leave_by_an_exit_that_gains_nothing():
    exit = trigger("enters", (440, 160, 560, 230), side=0, exit=True)
    table = scene(squad(1, (500, 100)), FAR, triggers=[exit], objectives=[Objective((500.0, 400.0))])
    played(table, Normal, until=2)
    assert not table.all(Exited)


def test_passengers_ride_all_the_way_to_the_exit():
    blue = [vehicle((300, 400), capacity=10), squad(10, (0, 0)).that(aboard=0)]
    table = scene(blue, FAR, triggers=breakthrough())
    assert played(table, Normal).result.winner == 0 and {event.unit for event in table.all(Exited)} == {0, 1}


def test_a_regiment_that_faces_away_from_the_exit_breaks_ranks_to_get_there():
    table = scene(regiment(20, (300, 400), facing=0), FAR, triggers=breakthrough(), round=4)
    assert order(table) == BreakRanks(0)


def test_it_makes_for_the_part_of_the_edge_that_has_no_guard():
    table = scene(squad(5, (460, 300)), [squad(10, (x, 620)) for x in (450, 700)], triggers=breakthrough())
    assert played(table, Normal, until=3).units[0].centre[0] < 430


@both_levels
def test_it_shoots_the_runner_that_can_get_out_and_not_one_that_is_too_late(player):
    blue, orange = squad(5, (460, 300), weapons=[CARBINE]), [squad(5, (460, 450)), squad(5, (460, 120))]
    table = scene(blue, orange, triggers=breakthrough(1, HOME_EDGE), phase="shooting", round=6)
    assert order(table, player) == Shoot(0, 2)


def test_it_charges_a_stronger_unit_to_keep_it_from_the_exit():
    def charges(triggers):
        blue = [squad(8, (460, 150)), *(squad(8, (x, 650)) for x in (50, 400, 800))]
        orange = squad(8, (460, 100), WS=4, S=4, T=5, I=4)
        return order(scene(blue, orange, triggers=triggers, phase="charge", round=6)) == Charge(0, 4)

    assert charges(breakthrough(1, HOME_EDGE)) and not charges([])


def test_it_heads_off_a_runner_and_does_not_follow_it():
    battle = scene(squad(5, (100, 200)), squad(5, (700, 400)), triggers=breakthrough(1, HOME_EDGE)).battle
    assert assign_target(Situation(battle, 0, NORMAL), battle.units[0], None).goal[1] < 330


@everyone
def test_it_fetches_the_relic_and_carries_it_home(player):
    home = trigger("delivers", HOME_EDGE, side=0, win=0)
    table = scene([vehicle((300, 100)), squad(3, (480, 200))], FAR, objectives=[RELIC], triggers=[home])
    assert played(table, player).result.verdict is Verdict.TRIGGER


def test_a_bearer_with_nowhere_to_deliver_goes_back_to_its_zone():
    table = scene(squad(3, (480, 400)).that(carries=(0,)), squad(1, (500, 650), WS=1), objectives=[RELIC])
    assert played(table, Normal, until=3).units[0].centre[1] < 260


@both_levels
def test_it_shoots_the_bearer(player):
    orange = [squad(5, (380, 230), points=12), squad(5, (540, 230)).that(carries=(0,))]
    table = scene(squad(5, (460, 100), weapons=[CARBINE]), orange, objectives=[RELIC], phase="shooting")
    assert order(table, player) == Shoot(0, 2)


@both_levels
@pytest.mark.parametrize("unit", ["general", "orange1"])
def test_it_shoots_the_unit_whose_loss_scores(player, unit):
    orange = [squad(3, (460, 250), points=20), squad(3, (660, 300)).that(general=True)]
    triggers = [trigger("loses", side=1, unit=unit, score=(5, 0))]
    table = scene(squad(5, (460, 100), weapons=[CARBINE]), orange, triggers=triggers, phase="shooting")
    assert order(table, player).target == 2


def test_a_general_whose_loss_would_lose_the_battle_keeps_out_of_a_fight_that_he_would_otherwise_seek():
    def gap(triggers):
        blue = [squad(4, (460, 200), WS=4, Sv=5).that(general=True), *(squad(5, (x, 30)) for x in (50, 200, 900))]
        units = played(scene(blue, squad(6, (440, 420)), triggers=triggers), Normal, until=2).units
        return math.dist(units[0].centre, (490, 420))

    assert gap([trigger("loses", side=0, unit="general", win=1)]) > gap([]) + 45


def test_an_escort_goes_for_the_enemy_that_is_near_its_ward():
    blue, orange = [squad(5, (500, 200)), squad(1, (900, 200))], [squad(3, (200, 400)), squad(3, (850, 400))]

    def target(triggers):
        battle = scene(blue, orange, triggers=triggers).battle
        return assign_target(Situation(battle, 0, NORMAL), battle.units[0], None).name

    assert (target([]), target([trigger("loses", side=0, unit="blue1", win=1)])) == ("orange0", "orange1")


@pytest.mark.parametrize("player", [Easy, Normal, Hard])
@pytest.mark.parametrize("kind", ["building", "bridge"])
def test_it_goes_and_shoots_down_what_a_trigger_names(player, kind):
    target = replace(terrain(kind, 100, 450, 160, 510, name="mill"), hp=2)
    triggers = [trigger("loses", side=1, unit="mill", win=0), trigger("end", win=1)]
    table = scene(squad(2, (300, 100), BS=5, weapons=[CANNON]), FAR, target, triggers=triggers)
    assert played(table, player).result.winner == 0


def test_it_stays_back_when_it_has_only_to_survive():
    def advance(triggers):
        return played(scene(squad(5, (460, 100)), squad(5, (460, 650)), triggers=triggers), Normal, until=3)

    assert advance([trigger("round", round=5, win=0)]).units[0].centre[1] < 110 < advance([]).units[0].centre[1] - 100


@both_levels
def test_with_nothing_to_hold_it_finds_an_enemy_that_hides_behind_a_wall_in_the_far_corner(player):
    wall = terrain("building", 850, 600, 1080, 630, hp=99, armour=14)
    table = scene(gunner((700, 400)), squad(1, (1040, 680)), wall)
    assert played(table, player).result.verdict is Verdict.WIPED_OUT


def test_the_hint_says_where_the_unit_is_going():
    table = scene(squad(5, (300, 640)), FAR, triggers=breakthrough())
    assert "The aim is to reach The edge." in hint(table.battle, table.decision)[1]


def test_it_holds_its_ground_while_the_exit_is_shut_and_leaves_once_it_opens():
    triggers = [
        trigger("holds", (450, 250, 550, 350), side=1, unless=("recall",), win=1),
        trigger("round", name="recall", round=4),
        trigger("enters", HOME_EDGE, side=0, after=("recall",), exit=True, repeat=True),
        trigger("exits", side=0, count=50, win=0),
        trigger("end", win=1),
    ]
    table = scene(squad(5, (470, 300)), squad(2, (500, 560)), triggers=triggers, rounds=8)
    assert played(table, Normal, until=4).units[0].centre[1] > 250
    assert played(table, Normal).result.winner == 0 and table.all(Exited)


def test_taking_terrain_away_is_worth_its_share_of_the_loss_that_it_brings_nearer():
    triggers = [
        trigger("holds", WEST, side=0, remove=("west",)),
        trigger("loses", unit="west, east, north", count=2, score=(6, 0)),
    ]
    assert [live.worth for live in trigger_worths(scene(squad(1, (9, 9)), FAR, triggers=triggers).battle)] == [3, 6]


def test_a_unit_that_an_exit_names_makes_for_it_even_if_it_seems_too_late():
    triggers = [trigger("enters", FAR_EDGE, side=0, unit="blue0", win=0)]
    table = scene(squad(1, (300, 300)), squad(1, (300, 20)), triggers=triggers, rounds=2)
    assert played(table, Normal, until=2).units[0].centre[1] > 380
