"""Objectives' points, radius, side and time of scoring, and those that are carried."""

import pytest

from game.bots import claims, objective_positions
from game.model import events as ev
from game.model.battle import Result, Verdict
from game.model.orders import Move, Run, Shoot
from game.model.refusals import RefusalCode
from game.model.scenario import Objective, Scenario, Scored
from tests.support.builders import PISTOL, Table, regiment, squad, vehicle
from tests.support.scenarios import Staged, gunner, trigger

ORANGE = squad(1, (900, 650))
RELIC = Objective((500.0, 200.0), "the relic", points=3, radius=15.0, scored=Scored.END, carried=True)


@pytest.mark.parametrize(("y", "models"), [(252.5, 1), (252.0, 0)])
def test_models_count_within_the_objectives_own_radius(y, models):
    # A base is 15 m across, so its edge is 100 m from the hill when its centre is 107.5 m away.
    scenario = Scenario(objectives=(Objective((800.0, 360.0), radius=100.0),))
    assert claims(Table(squad(1, (800, y)), ORANGE, phase="movement", scenario=scenario).battle) == ((models, 0),)


@pytest.mark.parametrize(
    ("values", "rounds", "score"),
    [
        ({"points": 3}, 3, 6),
        ({"side": 0}, 3, 2),
        ({"side": 1}, 3, 0),
        ({"scored": Scored.END, "points": 5}, 3, 5),
        ({"scored": Scored.END}, 1, 1),
    ],
)
def test_what_an_objective_gives_its_holder(values, rounds, score):
    table = Staged(squad(1, (500, 100)), ORANGE, objectives=[Objective((500.0, 100.0), **values)], rounds=rounds)
    assert table.play_out().battle.score == (score, 0)


def test_the_head_start_is_half_of_what_both_sides_can_score_in_a_round():
    at = (500.0, 360.0)
    objectives = [Objective(at, points=5), Objective(at, side=0), Objective(at, scored=Scored.END)]
    table = Staged(squad(1, (500, 100)), ORANGE, objectives=objectives, head_start=True, first_turn=1)
    assert (table.battle.score, table.battle.side) == ((0, 3), 1)


def test_with_no_tie_break_a_level_score_is_a_draw():
    table = Staged(gunner((100, 100)), [squad(1, (100, 650)), ORANGE], tie_break=False)
    table.skip_to("shooting").unopposed(Shoot(0, 1)).play_out()
    assert (table.battle.destroyed_by(0), table.battle.result) == (10, Result(None, Verdict.LEVEL))


def bearer_table(*others, orange=ORANGE, **values):
    return Staged([squad(1, (500, 120)), *others], orange, objectives=[RELIC], **values).move(0, 0, 70)


def test_a_squad_picks_it_up_carries_it_and_scores_it_at_the_end():
    table = bearer_table().skip_to("movement", round=2).move(0, 80, 0)
    assert objective_positions(table.battle) == (table.unit(0).centre,)
    assert table.battle.field.objectives == (RELIC.at,)
    assert (table.play_out().battle.score, table.fired) == ((3, 0), [])
    assert "blue0 picks up the relic." in table.log and "The relic (3 points): blue carries it" in table.log


def test_a_move_that_only_passes_it_picks_nothing_up_and_nobody_holds_it_on_the_ground():
    table = Staged([squad(1, (500, 170)), squad(1, (480, 200))], ORANGE, objectives=[RELIC]).move(0, 0, 70)
    assert not table.all(ev.PickedUp) and table.play_out().battle.score == (0, 0)


@pytest.mark.parametrize(("unit", "carries"), [(regiment(10, (500, 150)), (0,)), (vehicle((500, 150)), ())])
def test_a_regiment_can_carry_it_and_a_vehicle_cannot(unit, carries):
    table = Table(unit, ORANGE, phase="movement", scenario=Scenario(objectives=(RELIC,)))
    assert table.give(table.steer(0, (500, 200, 180))).unit(0).carries == carries


def test_its_bearer_cannot_run_or_embark():
    table = bearer_table(vehicle((545, 190), capacity=5)).skip_to("shooting")
    assert table.refuses(Run(0)) is RefusalCode.BEARER_CANNOT_RUN
    table.skip_to("movement", round=2)
    assert table.refuses(Move(0, ((table.unit(0).centre,),), embark=1)) is RefusalCode.BEARER_CANNOT_EMBARK


def test_it_lies_where_its_bearer_falls_until_another_takes_it():
    table = bearer_table(squad(1, (100, 100)), orange=gunner((500, 330)))
    fell_at = table.unit(0).centre
    table.skip_to("shooting", side=1).unopposed(Shoot(2, 0))
    assert (objective_positions(table.battle), claims(table.battle)) == ((fell_at,), ((0, 0),))
    table.skip_to("movement", side=1).move(2, 0, -60).skip_to("movement", side=1, round=3).move(2, 0, -70)
    assert (table.unit(2).carries, table.play_out().battle.score, table.fired) == ((0,), (0, 3), [])


def test_it_is_dropped_where_its_bearer_breaks_and_not_where_it_runs_to():
    bearer = squad(2, (500, 300)).that(carries=(0,))
    table = Table(
        squad(1, (400, 300), weapons=[PISTOL]), bearer, phase="shooting", scenario=Scenario(objectives=(RELIC,))
    )
    table.force(hit=[6], wound=[6], leadership=[6, 6]).unopposed(Shoot(0, 1))
    assert table.unit(1).fleeing and table.unit(1).centre != (520, 300)
    assert (table.unit(1).carries, objective_positions(table.battle)) == ((), ((520, 300),))


def test_delivers_fires_for_the_bearer_of_its_objective_alone():
    home = (400, 0, 700, 130)
    triggers = [
        trigger("delivers", home, name="other", objective="the crown"),
        trigger("delivers", home, name="home", side=0, objective="The Relic", win=0),
    ]
    table = bearer_table(squad(1, (600, 100)), triggers=triggers).move(1, 0, -10)
    assert table.fired == []
    assert table.skip_to("movement", round=2).move(0, 0, -70).fired == ["home"]
    assert table.battle.result == Result(0, Verdict.TRIGGER, 1)
