import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from game.match.headless import play_headless
from game.model.events import ObjectivesScored, WoundRolled
from game.model.rolls import Roll, TargetNumber
from tests.support.builders import Table, squad
from tools.tuning import ladder, series
from tools.tuning.fit_forecast import samples
from tools.tuning.luck import surprise
from tools.tuning.series import army, field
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


def test_mirror_matches_go_round_every_map_and_never_repeat_a_battle(monkeypatch):
    monkeypatch.setattr(series, "play_headless", lambda table, armies, players, seed: [(table.skirmish, *armies, seed)])
    matches = list(series.mirror_matches("hard", 24, 500))
    shipped = {path.stem for path in (Path(__file__).parents[2] / "maps").glob("*.tmx")}
    assert {name for name, _ in matches} == shipped
    assert len({(name, ours.name) for name, (_, ours, *_) in matches}) == 24
    assert [seed for _, (*_, seed) in matches] == list(range(500, 524))
    assert all(ours is theirs and (ours.models < 20) == skirmish for _, (skirmish, ours, theirs, _) in matches)


def test_the_ladder_counts_a_draw_as_no_win_for_the_side_that_plays_first(monkeypatch, capsys):
    outcomes = (0, 0), (1, 1), (1, 0), (None, 0)
    matches = [("ford", SimpleNamespace(winner=winner, first=first)) for winner, first in outcomes]
    monkeypatch.setattr(ladder, "mirror_matches", lambda *_: matches)
    assert list(ladder.first(4, (), 0, 1)) == [True]
    assert "2/4 = 50%" in capsys.readouterr().out.splitlines()[-1]


def test_a_sample_for_the_forecast_says_who_went_on_to_hold_its_objective():
    _, engine = play_headless(field(3), [army("watch"), army("horde")], ("grab", "grab"), 5)
    record, goals = engine.record(), len(field(3).objectives)
    counts = [event.models for event in record.events if isinstance(event, ObjectivesScored)]
    held = np.sign(np.subtract(*np.transpose(counts))) * (-1 if engine.battle.first else 1)
    # As the third turn begins, the second player has just played and every scoring is still to come.
    found = list(samples(record))[2 * goals : 3 * goals]
    assert held.shape == (goals, 5) and np.array_equal([results[1::2] for *_, results in found], -held)


def test_the_ladder_tries_each_side_of_a_mission_against_an_enemy_that_passes(monkeypatch, capsys):
    # Side 1 wins three battles of every four, whoever plays it.
    reports = [SimpleNamespace(winner=winner) for winner in (0, 0, 0, 1)]
    monkeypatch.setattr(ladder, "mission_matches", lambda *_: reports)
    assert list(ladder.missions(4, (), 0, 1, ["relic"])) == [False] * 4
    assert [line.split(" = ")[1][:3] for line in capsys.readouterr().out.splitlines()[1:]] == ["75%", "25%"] * 2


def test_two_enemies_that_only_pass_draw_with_nothing_lost():
    (report,) = series.mission_matches("annihilation", (ladder.Passive,) * 2, 1, ["steading"], 1)
    assert (report.winner, report.rounds) == (None, 6)
