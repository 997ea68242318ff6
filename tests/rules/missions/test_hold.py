"""The standard mission: objectives, the head start, the tie-break and being wiped out."""

from itertools import accumulate

import pytest
from msgspec.structs import replace

from game.model import events as ev
from game.model.apply import apply
from game.model.battle import Result, Verdict
from game.model.orders import Accept, Decline, EndPhase, Shoot
from game.text.log.events import describe_event
from tests.support.builders import PISTOL, Table, squad


def play_out(table):
    while table.decision:
        table.give(EndPhase())
    return table.battle


def test_objectives_score_at_the_end_of_each_round_from_round_2():
    table = Table(squad(1, (500, 307.5)), squad(1, (500, 413)), phase="movement", objectives=((500, 360),), rounds=3)
    battle = play_out(table)
    assert (battle.score, battle.result) == ((2, 0), Result(0, Verdict.OBJECTIVES))


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("rounds", [1, 2, 5])
def test_both_sides_score_together_after_the_second_turn_of_a_round(first, rounds):
    spots = (200, 100), (800, 600)
    table = Table(squad(1, spots[0]), squad(1, spots[1]), phase="movement", objectives=spots, rounds=rounds)
    table.opening = replace(table.opening, first=first, side=first)
    play_out(table)
    battles = accumulate(table.engine.events, apply, initial=table.opening)
    scorings = [
        (battle.round, battle.side, event.gained)
        for battle, event in zip(battles, table.engine.events, strict=False)
        if isinstance(event, ev.ObjectivesScored)
    ]
    assert scorings == [(round, 1 - first, (1, 1)) for round in range(2, rounds + 1)]


@pytest.mark.parametrize("answer", [Accept(), Decline()])
@pytest.mark.parametrize(
    ("objectives", "rounds", "points"), [(0, 6, 0), (1, 6, 1), (2, 6, 1), (3, 2, 2), (5, 6, 3), (3, 1, 0)]
)
def test_the_first_side_starts_with_a_point_for_every_two_objectives(answer, objectives, rounds, points):
    spots = tuple((100.0 + 150 * index, 360.0) for index in range(objectives))
    table = Table(squad(1, (500, 50)), squad(1, (500, 670)), phase="deployment", objectives=spots, rounds=rounds)
    assert table.give(answer).battle.score == ((points, 0) if answer == Accept() else (0, points))
    told = describe_event(table.first(ev.FirstChosen), table.opening).text
    assert (f"starts with {points} point" in told) == bool(points)


def test_an_objective_that_is_outnumbered_in_the_second_turn_scores_nothing_for_its_first_holder():
    table = Table(squad(1, (500, 320)), squad(2, (500, 470)), phase="movement", round=2, objectives=((500, 360),))
    table.skip_to("movement", side=1).give(table.shift(1, (0, -80)))
    assert table.skip_to("movement", round=3).battle.score == (0, 1)


@pytest.mark.parametrize(("models", "flees", "gained"), [(1, False, (0, 0)), (2, False, (0, 1)), (2, True, (1, 0))])
def test_more_models_hold_an_objective_and_fleeing_ones_do_not_count(models, flees, gained):
    orange = squad(models, (500, 400)).that(fleeing=flees)
    table = Table(squad(1, (500, 320)), orange, phase="fight", round=2, objectives=((500, 360),))
    table.skip_to("movement", round=3)
    assert table.first(ev.ObjectivesScored).gained == gained


def test_level_on_objectives_the_side_that_destroyed_more_points_wins():
    table = Table(squad(1, (100, 100), weapons=[PISTOL]), squad(5, (100, 200)), phase="shooting", rounds=1)
    assert play_out(table.force(hit=[6], wound=[6]).unopposed(Shoot(0, 1))).result == Result(0, Verdict.DESTRUCTION)


def test_a_side_with_nothing_left_loses_at_once():
    table = Table(squad(1, (100, 100), weapons=[PISTOL]), squad(1, (100, 200)), phase="shooting")
    table.force(hit=[6], wound=[6]).unopposed(Shoot(0, 1))
    assert (table.decision, table.battle.result) == (None, Result(0, Verdict.WIPED_OUT))


def test_if_both_are_wiped_out_it_is_a_draw():
    table = Table(squad(1, (100, 100)), squad(1, (100, 115)), phase="fight", locks=[(0, 1)])
    assert table.force(hit=[6, 6], wound=[6, 6]).battle.result == Result(None, Verdict.WIPED_OUT)
