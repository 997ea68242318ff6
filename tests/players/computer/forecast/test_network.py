"""What `hard` takes each unit to be worth in victory points."""

import numpy as np
import pytest
from msgspec.structs import replace

from game.players.computer.evaluation.situation import Situation
from game.players.computer.forecast.network import points_at_stake
from game.players.computer.styles import HARD
from tests.support.builders import Table, squad, vehicle

WEST, EAST = (250.0, 360.0), (830.0, 360.0)


def stakes(blue, orange, round=2, **ground):
    table = Table(blue, orange, phase="movement", **{"objectives": (WEST, EAST), **ground})
    return points_at_stake(replace(table.battle, round=round))


def test_a_lone_holder_is_worth_more_than_its_like_far_from_any_objective():
    holder, straggler, _ = stakes([squad(8, WEST), squad(8, (20, 20))], squad(8, (250, 620)))
    assert holder > 2 * straggler


def test_each_of_a_crowd_on_an_unopposed_objective_is_worth_less_than_the_one_that_holds_another():
    bases = [squad(8, (190, y)) for y in (330, 360, 390)]
    *many, lone = stakes(bases, squad(8, (780, 360)))
    assert lone > 2 * max(many)


def test_the_same_unit_is_worth_less_with_fewer_rounds_left():
    early, late = (stakes(squad(8, WEST), squad(8, (250, 620)), round)[0] for round in (2, 5))
    assert early > late > 0


def test_nothing_is_at_stake_with_no_objectives_or_in_the_last_turn():
    assert not stakes(squad(8, WEST), squad(8, EAST), objectives=()).any()
    battle = Table(squad(8, WEST), squad(8, EAST), phase="movement", objectives=(WEST, EAST)).battle
    assert not points_at_stake(replace(battle, round=6, side=1)).any()


@pytest.mark.parametrize("rounds", [2, 6, 40])
@pytest.mark.parametrize("profile", [{}, {"WS": 10, "S": 10, "T": 10, "A": 10, "points": 9000}, {"move": 0, "Ld": 2}])
def test_no_unit_is_worth_more_than_turning_every_objective_in_every_round(rounds, profile):
    found = stakes([squad(1, WEST, **profile), vehicle((540, 100))], squad(30, (200, 500)), 1, rounds=rounds)
    scorings = rounds - 1
    assert np.all((found >= 0) & (found <= 2 * 2 * scorings))


def test_hard_would_sooner_destroy_the_unit_that_holds_an_objective_than_a_dearer_one_that_cannot_reach_any():
    orange = [squad(8, EAST, points=6), squad(8, (20, 700), points=9, move=15)]
    battle = Table(squad(8, (830, 100)), orange, phase="shooting", objectives=(WEST, EAST)).battle
    _, holder, dearer = Situation(replace(battle, round=3), 0, HARD).unit_values
    assert holder > dearer
