"""A second mission, to show that the rules, the computer and the log ask the mission and assume nothing."""

import math

import pytest

from game.bots import claims
from game.match.headless import play_headless
from game.model import events as ev
from game.model.battle import Result, Verdict
from game.model.orders import Accept, Shoot
from game.odds.tally import tally
from game.rules.missions.mission import Mission, Objective, side_ahead
from game.rules.missions.registry import MISSIONS
from tests.rules.missions.test_hold import play_out
from tests.support.builders import PISTOL, Table, army, field, squad

HILL = Objective((800.0, 360.0), 100.0)


class KingOfTheHill(Mission):
    """One wide hill, which is not on the map, gives 2 points a round from the first. 6 points win at once."""

    def __init__(self, field):
        super().__init__([HILL], first_scoring_round=1, last_round=field.rounds, head_start=1)

    def score(self, battle):
        (models,) = self.claims(battle)
        holder = self.holder(models)
        yield ev.ObjectivesScored((models,), (2 * (holder == 0), 2 * (holder == 1)))

    def early_result(self, battle):
        return self.final_result(battle) if max(battle.score) >= 6 else super().early_result(battle)

    def final_result(self, battle):
        """The second side wins a tie."""
        return Result(0 if side_ahead(*battle.score) == 0 else 1, Verdict.OBJECTIVES)


@pytest.fixture(autouse=True)
def king_of_the_hill(monkeypatch):
    monkeypatch.setitem(MISSIONS, "hill", KingOfTheHill)


def table_with_blue_at(spot, phase="movement", **values):
    """Orange stands on the map's own objective, which this mission ignores."""
    blue, orange = squad(1, spot), squad(1, (100, 600))
    return Table(blue, orange, phase=phase, mission="hill", objectives=((100, 600), (100, 100)), **values)


@pytest.mark.parametrize(("y", "models"), [(252.5, 1), (252.0, 0)])
def test_models_count_at_the_missions_objectives_within_its_radius(y, models):
    # A base is 15 m across, so its edge is 100 m from the hill when its centre is 107.5 m away.
    assert claims(table_with_blue_at((800, y)).battle) == ((models, 0),)


def test_the_mission_says_when_points_are_scored_and_how_many():
    table = table_with_blue_at((800, 300), rounds=2)
    assert play_out(table).result == Result(0, Verdict.OBJECTIVES)
    assert [each.score for each in tally(table.opening, table.engine.events).rounds] == [(2, 0), (4, 0)]
    assert "wins on objectives, 4 to 0" in table.log


def test_the_mission_can_end_the_battle_as_soon_as_it_has_scored():
    table = table_with_blue_at((800, 300))
    battle = play_out(table)
    assert (battle.round, battle.score, battle.result.winner) == (3, (6, 0), 0)
    assert [type(event) for event in table.engine.events[-2:]] == [ev.ObjectivesScored, ev.BattleEnded]


def test_the_mission_settles_a_tie():
    assert play_out(table_with_blue_at((400, 100), rounds=1)).result.winner == 1


def test_the_mission_gives_the_head_start():
    assert table_with_blue_at((400, 100), phase="deployment", rounds=1).give(Accept()).battle.score == (1, 0)


def test_a_side_that_is_wiped_out_still_loses():
    table = Table(squad(1, (100, 100), weapons=[PISTOL]), squad(1, (100, 200)), phase="shooting", mission="hill")
    assert table.force(hit=[6], wound=[6]).unopposed(Shoot(0, 1)).battle.result == Result(0, Verdict.WIPED_OUT)


@pytest.mark.parametrize("player", ["easy", "normal", "hard", "grab"])
def test_the_computer_goes_for_the_missions_objective_and_not_the_maps(player):
    armies = [army(name, [squad(5, (0, 0))]) for name in ("blue", "orange")]
    table = field(mission="hill", objectives=((100.0, 200.0),))
    _, engine = play_headless(table, armies, (player, "random"), seed=1)
    assert engine.battle.score[0] >= 4
    assert math.dist(engine.battle.units[0].centre, HILL.at) < 1.5 * HILL.radius
