"""The computer knows when objectives are scored, and what the last turn before a scoring is worth."""

import numpy as np
import pytest
from msgspec.structs import replace

from game.model.decisions import PlayFirst
from game.model.orders import Accept, Decline
from game.model.scenario import Objective, Scenario
from game.players.computer.evaluation.objective_control import ObjectiveControl
from game.players.computer.levels import Easy, Hard, Normal
from game.players.computer.styles import NORMAL
from tests.players.computer.test_puzzles import FAR_OFF, both_levels, play
from tests.support.builders import CARBINE, Table, squad, terrain

MIDDLE = (540.0, 360.0)
TWO = (480.0, 360.0), (600.0, 360.0)
NO_HEAD_START = Scenario(objectives=(Objective(MIDDLE),), head_start=False)
every_level = pytest.mark.parametrize("level", [Easy, Normal, Hard])


def choice(level, blue, orange, *pieces, **ground):
    battle = replace(Table(blue, orange, *pieces, phase="deployment", **ground).opening, round=0)
    return level().decide(battle, PlayFirst(0))


@both_levels
def test_it_plays_second_when_nobody_can_strike_at_once_and_the_objective_is_anybodys(level):
    assert choice(level, squad(8, (470, 90), A=0), squad(8, (470, 630), A=0), scenario=NO_HEAD_START) == Decline()


@every_level
def test_it_takes_the_head_start_when_each_side_has_an_objective_to_itself(level):
    homes = (100.0, 60.0), (980.0, 660.0)
    assert choice(level, squad(8, (40, 90)), squad(8, (900, 630)), objectives=homes) == Accept()


@every_level
@pytest.mark.parametrize("armed", [(True, True), (True, False), (False, True)])
def test_it_plays_first_when_either_side_could_open_with_a_heavy_volley(level, armed):
    blue, orange = (
        squad(10, (450, y), BS=6, weapons=[CARBINE] * guns, points=20)
        for y, guns in zip((280, 440), armed, strict=True)
    )
    assert choice(level, blue, orange, objectives=TWO) == Accept()


@both_levels
def test_guns_that_cannot_see_are_less_reason_to_play_first(level):
    def worth_of_playing_first(*pieces):
        blue, orange = (squad(10, (450, y), BS=6, weapons=[CARBINE], points=20) for y in (280, 440))
        battle = replace(Table(blue, orange, *pieces, phase="deployment").opening, round=0)
        return next(each.value for each in level().options(battle, PlayFirst(0)) if each.order == Accept())

    assert worth_of_playing_first(terrain("building", 200, 350, 900, 370)) < 0.8 * worth_of_playing_first()


def objective_control(second, round, orange):
    table = Table(squad(4, (510, 340)), orange, phase="movement", round=round, objectives=(MIDDLE,))
    battle = replace(table.battle, first=int(second))
    return battle.units[0], ObjectiveControl(battle, 0, NORMAL.weights)


@pytest.mark.parametrize("second", [False, True])
@pytest.mark.parametrize(("round", "scorings_left"), [(1, 5), (2, 5), (3, 4), (6, 1)])
def test_it_counts_one_scoring_in_each_round_from_the_second(second, round, scorings_left):
    assert objective_control(second, round, squad(1, (20, 700)))[1].scorings_left == scorings_left


def test_a_mob_that_is_one_move_away_spoils_an_objective_only_if_it_moves_before_the_count():
    def worth(second):
        unit, found = objective_control(second, 6, squad(8, (470, 440)))
        # Against leaving it to the enemy, or to nobody.
        return float(found.holding(unit, np.array([4.0]))) / found.victory_point

    assert worth(second=False) < 0.5 and worth(second=True) == pytest.approx(1, abs=0.05)


@both_levels
def test_with_the_last_turn_it_steps_in_to_outnumber_the_holder(level):
    orange = [squad(3, (520, 385)), FAR_OFF]
    table = Table(squad(8, (470, 260)), orange, phase="movement", round=6, objectives=(MIDDLE,))
    table.opening = replace(table.opening, first=1)
    assert play(table, level).battle.score == (1, 0)
