import subprocess
import sys
from pathlib import Path

import pytest

from tools.benchmarks.inputs import SMALL, STANDARD, Inputs
from tools.benchmarks.measurements import against_limit, against_peer, p99_against_limit, slowest_kind
from tools.benchmarks.registry import BENCHMARKS


@pytest.mark.parametrize("row", BENCHMARKS)
def test_each_row_runs_and_gives_a_verdict(row):
    command = sys.executable, "-m", "tools.benchmarks", "--quick", "--seed", "1", "--only", row
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, encoding="utf-8", timeout=120)
    assert run.returncode == 0, run.stderr
    seed, _, *table = run.stdout.splitlines()
    assert seed.startswith("Seed 1.") and all(line.count("|") == 7 for line in table)
    assert any(line.endswith(("| met |", "| **missed** |")) for line in table)


def test_a_verdict_follows_from_its_figures():
    assert [against_peer("", "", [ours], "", [10], 0.5).met for ours in (5, 5.1)] == [True, False]
    assert [p99_against_limit("", "", [1] * 90 + [slow] * 10, 8).met for slow in (8, 9)] == [True, False]
    assert [against_limit("", "", value, 2, "s").met for value in (2, 2.1)] == [True, False]


def test_the_slowest_kind_is_judged_by_its_99th_percentile():
    assert slowest_kind({"steady": [5] * 100, "uneven": [1] * 90 + [9] * 10})[0] == "uneven"


def test_ten_times_is_ten_times_the_models_on_nine_times_the_table_and_terrain():
    assert STANDARD.tenfold()[1:] == (500, (3240, 2160), 216)


@pytest.mark.parametrize("size", [SMALL, STANDARD, STANDARD.tenfold()], ids=lambda size: size.name)
def test_a_seed_gives_the_same_armies_of_the_stated_size(size, tmp_path):
    first, again = (Inputs(7, tmp_path).setup(size) for _ in range(2))
    assert [army.models for army in first.armies] == [size.models] * 2
    assert (first.armies, first.map.field) == (again.armies, again.map.field)
