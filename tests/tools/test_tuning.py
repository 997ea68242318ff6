import subprocess
import sys
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from game.match.headless import HeadlessResult
from game.model.events import WoundRolled
from game.model.orders import Charge, EndPhase, Move
from game.model.rolls import Roll, TargetNumber
from tests.support.builders import Table, squad
from tools.tuning import blunders, calibration, ladder, past_players, series
from tools.tuning.luck import surprise
from tools.tuning.tune_weights import effects


def test_a_roll_is_as_lucky_as_its_passes_exceed_the_average():
    battle = Table(squad(1, (100, 100)), squad(1, (100, 200)), phase="shooting").battle

    def to_wound(needs, *dice):
        return surprise(battle, WoundRolled(0, 1, Roll(TargetNumber(needs), len(dice), dice)))

    assert to_wound(5, 6, 6, 5, 1, 2, 3) == pytest.approx(3 - 6 / 3)
    assert sum(to_wound(3, die) for die in range(1, 7)) == pytest.approx(0)


def test_effects_are_found_through_the_noise():
    chance = np.random.default_rng(1)
    causes = chance.choice((-1.0, 1.0), (2500, 2))
    found, errors = effects(causes, causes @ (0.1, -0.05) + chance.normal(0, 0.5, 2500))
    assert found == pytest.approx((0.1, -0.05), abs=0.03)
    assert errors == pytest.approx(0.5 / 2500**0.5, rel=0.1)


def test_the_tuning_command_reports_on_each_weight_that_is_named():
    command = sys.executable, "-m", "tools.tuning.tune_weights", "normal", "hunt=0.5:1", "--games", "2", "--jobs", "1"
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, encoding="utf-8", timeout=120)
    assert run.returncode == 0, run.stderr
    assert [line[:13].strip() for line in run.stdout.splitlines()[1::5]] == ["hunt 1, not 0", "playing first"]


def test_fixtures_play_each_seed_from_both_edges_and_go_round_the_maps_and_armies():
    maps = series.generated_maps(3, 500)
    assert [name.split("-")[1] for name in maps] == ["open", "dense", "river"]
    found = series.fixtures(("hard", "normal"), 24, maps, 500)
    assert {(each.seed, each.swapped) for each in found} == set(product(range(500, 512), (False, True)))
    assert {(each.map, each.armies) for each in found} == {(m, (a, a)) for m in maps for a in series.ARMIES}


def test_fixtures_between_equals_never_repeat_a_battle():
    assert [each.seed for each in series.fixtures(("hard", "hard"), 6, ["ford"], 500)] == list(range(500, 506))


def outcome(fixture, winner):
    """The first entrant plays first, leads by 2 if it wins, and makes one long charge to the other's four."""
    side = winner if winner is None else winner ^ fixture.swapped
    result = HeadlessResult(winner, side, 0, (2 * (winner == 0), 0), (0, 0), 6, 1.0, (0.1, 0.1))
    return series.Outcome(fixture, result, [[1, 0, 0, 0], [4, 0, 0, 0]], [0.5, 0.9])


@pytest.fixture
def winners(monkeypatch):
    """The winners of the battles that are still to be played."""
    waiting = []
    monkeypatch.setattr(ladder, "played", lambda battles, jobs: [outcome(each, waiting.pop(0)) for each in battles])
    return waiting


def test_the_ladder_counts_a_draw_as_no_win_for_the_side_that_plays_first(winners, capsys):
    winners += [0, 0, 1, None]
    (rungs := ladder.Ladder(4, ["ford"], 0)).first()
    assert not rungs.missed and "2/4 = 50%" in capsys.readouterr().out


def test_the_ladder_misses_a_target_that_fails_on_one_kind_of_map(winners, capsys):
    winners += [0] * 10 + [1, 1]
    (rungs := ladder.Ladder(12, series.generated_maps(3, 0), 0)).pairing(("normal", "rush"))
    missed = [line for line in capsys.readouterr().out.splitlines() if line.endswith("MISSED")]
    assert rungs.missed == 1 and missed[0].split()[:4] == ["on", "river", "maps", "2/4"]


def test_the_ladder_tries_each_side_of_a_mission_against_an_enemy_that_passes(winners, capsys):
    winners += [0, 0, 0, 1]
    ladder.Ladder(4, ["ford"], 0).passing(["relic"])
    assert [line.split()[4] for line in capsys.readouterr().out.splitlines()] == ["2/2", "1/2"]


def test_the_ladder_plays_only_the_battles_that_its_file_of_results_lacks(winners, tmp_path):
    winners += [0, 1, None]
    ladder.Ladder(2, ["ford"], 0, results=tmp_path / "kept").first()
    (again := ladder.Ladder(3, ["ford"], 0, results=tmp_path / "kept")).first()
    assert [each.result.winner for each in again.outcomes] == [0, 1, None]


def test_chances_are_scored_and_sorted_into_bands():
    pairs = [(0.9, True), (1.0, False), (0.3, False)]
    assert calibration.brier_score(pairs) == pytest.approx((0.01 + 1 + 0.09) / 3)
    assert list(calibration.bands(pairs)) == [(0.2, 0.4, 1, 0.3, 0), (0.8, 1.0, 2, 0.95, 0.5)]


def test_two_enemies_that_only_pass_draw_and_waste_every_turn():
    found = series.play(series.Fixture(("passive",) * 2, ("watch",) * 2, "steading", "annihilation", 1, False))
    units = len(series.army("watch-skirmish").units)
    assert (found.result.winner, found.result.rounds, len(found.forecasts)) == (None, 6, 6)
    assert found.blunders == [[0, 0, units, 6 * units]] * 2


def made(table):
    return [(each.kind, each.side) for each in blunders.blunders_in(table.opening, table.engine.events)]


@pytest.mark.parametrize(("gap", "long"), [(130, False), (140, True)])
def test_a_charge_is_long_if_it_needs_ten_or_more(gap, long):
    table = Table(squad(1, (100, 100)), squad(1, (100, 115 + gap)), phase="charge").force(charge=(1, 1))
    assert made(table.give(Charge(0, 1))) == [(blunders.LONG_CHARGE, 0)] * long


@pytest.mark.parametrize(("y", "walked_off"), [(330, False), (380, True)])
def test_a_side_walks_off_an_objective_that_it_leaves_and_does_not_score(y, walked_off):
    table = Table(squad(1, (300, 300)), squad(1, (900, 600)), phase="movement", round=2, objectives=((300, 300),))
    table.give(Move(0, (((300.0, 300.0), (300.0, float(y))),)))
    while table.battle.round == 2:
        table.give(EndPhase())
    assert ((blunders.WALKED_OFF, 0) in made(table)) is walked_off


def test_a_past_player_comes_from_its_commit_and_not_from_the_files_of_today(tmp_path, monkeypatch):
    (players := tmp_path / "game" / "players").mkdir(parents=True)
    (tmp_path / "assets").mkdir()
    (tmp_path / "assets" / "name.txt").write_text("old")
    (players / "__init__.py").write_text("")
    (players / "levels.py").write_text(f"{past_players.BUNDLED}\nNAME = (bundled('assets') / 'name.txt').read_text()")
    (players / "registry.py").write_text("from game.players.levels import NAME\nCOMPUTERS = {'hard': NAME}")
    for command in ("init", "add .", "-c user.name=A -c user.email=a@example.com commit -m old"):
        subprocess.run(["git", *command.split()], cwd=tmp_path, check=True, capture_output=True)
    (tmp_path / "assets" / "name.txt").write_text("new")
    monkeypatch.setattr(past_players, "ROOT", tmp_path)
    assert (past_players.entrant("hard@HEAD"), past_players.entrant("hard")) == ("old", "hard")
