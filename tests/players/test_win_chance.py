"""The estimate of each side's chance to win."""

from itertools import takewhile

import pytest
from msgspec.structs import replace

from game.files.armies.reader import load_army
from game.files.maps.loader import load_map
from game.files.missions.reader import built_in_missions
from game.model.apply import apply
from game.model.battle import Battle, Result, Verdict
from game.model.events import FightBegan
from game.model.orders import Charge
from game.model.scenario import Objective, Scenario, Scored
from game.players.win_chance import win_chances
from tests.support.builders import CARBINE, Table, squad, terrain, vehicle
from tests.support.scenarios import trigger

MIDDLE, FAR_EDGE = (540.0, 360.0), (0, 680, 1080, 720)
FAR = squad(5, (900, 650), move=0)


def chances(blue, orange=FAR, triggers=(), objectives=(), round=2, **changes):
    scenario = Scenario(objectives=tuple(objectives), triggers=tuple(triggers))
    return win_chances(replace(Table(blue, orange, phase="movement", round=round, scenario=scenario).battle, **changes))


@pytest.mark.parametrize(("winner", "expected"), [(0, (1, 0)), (1, (0, 1)), (None, (0, 0))])
def test_a_battle_that_is_over_is_certain(winner, expected):
    assert chances(squad(5, MIDDLE), result=Result(winner, Verdict.OBJECTIVES)) == expected


def test_a_lead_counts_for_more_as_the_end_nears():
    def chance(round):
        blue, orange = squad(5, (500, 200), A=0), squad(5, (500, 520), A=0)
        return chances(blue, orange, objectives=[Objective(MIDDLE)], round=round, score=(2, 0))[0]

    assert 0.5 < chance(2) < chance(5) < chance(6) and chance(6) > 0.95


def test_the_larger_army_is_the_likelier_to_win_a_fight_to_the_death():
    rifles = [squad(count, (400, y), weapons=[CARBINE]) for count, y in ((15, 200), (5, 500))]
    assert chances(*rifles)[0] > 0.75 and chances(*rifles[::-1])[0] < 0.25


@pytest.mark.parametrize(("y", "gets_out"), [(620, True), (100, False)])
def test_a_runner_wins_only_if_it_can_reach_the_exit_in_time(y, gets_out):
    exit = trigger("enters", FAR_EDGE, side=0, exit=True, repeat=True)
    triggers = [exit, trigger("exits", side=0, count=50, win=0), trigger("end", win=1)]
    assert chances(squad(5, (200, y)), triggers=triggers, round=5)[0] == pytest.approx(int(gets_out), abs=0.2)


@pytest.mark.parametrize("opened", [False, True])
def test_a_trigger_counts_only_after_the_one_that_it_waits_for(opened):
    triggers = [
        trigger("round", name="dawn", round=4) if opened else trigger("enters", FAR_EDGE, name="dawn", side=0),
        trigger("round", round=5, after=("dawn",), win=0),
        trigger("end", win=1),
    ]
    assert chances(squad(5, (200, 100), move=0), triggers=triggers)[0] == pytest.approx(int(opened), abs=0.15)


def test_the_bearer_of_a_relic_is_the_likely_winner():
    relic = Objective(MIDDLE, radius=20.0, scored=Scored.END, carried=True)
    assert chances(squad(5, (300, 100)).that(carries=(0,)), objectives=[relic], round=5)[0] > 0.9


@pytest.mark.parametrize("mission", built_in_missions())
def test_every_mission_has_chances_before_deployment_and_like_sides_have_like_ones(mission):
    field = load_map("steading", mission).field
    first, second = win_chances(Battle.muster(field, (load_army("watch-skirmish"),) * 2))
    assert min(first, second) >= 0 and 0.99 < first + second < 1 + 1e-6
    assert any(field.scenario.roles) or first == pytest.approx(0.5, abs=0.15)


@pytest.mark.parametrize(("y", "in_time"), [(560, True), (60, False)])
def test_terrain_that_a_trigger_takes_away_counts_as_lost(y, in_time):
    stone = terrain("impassable", 50, 600, 70, 620, name="Stone")
    topples = trigger("enters", (100, 580, 300, 700), side=0, remove=("stone",))
    scenario = Scenario(triggers=(topples, trigger("loses", side=1, unit="stone", win=0), trigger("end", win=1)))
    table = Table(squad(5, (200, y)), FAR, stone, phase="movement", round=6, scenario=scenario)
    assert win_chances(table.battle)[0] == pytest.approx(int(in_time), abs=0.15)


def test_blows_that_are_about_to_fall_on_a_hull_count():
    wreckers = squad(5, (400, 300), S=10, A=5, WS=6)
    table = Table(wreckers, [vehicle((440, 370), points=100), FAR], phase="charge", round=6).force(charge=(6, 6))
    battle = replace(table.give(Charge(0, 1)).engine.opening, first=1)
    for event in takewhile(lambda event: not isinstance(event, FightBegan), table.engine.events):
        battle = apply(battle, event)
    assert battle.units[1].models and win_chances(battle)[0] > 0.75
