import subprocess
import sys

from msgspec.structs import replace

from game.files.saves import read_save, write_save
from tests.files.test_released import RELEASED
from tools.versions import ROOT, first_difference, minimums


def test_each_library_is_pinned_to_its_least_version():
    project = """project.dependencies = ["a>=1.0; python_version >= '3.14'", "b_c>=0.6.14,<0.7"]"""
    assert minimums(project) == ["a==1.0; python_version >= '3.14'", "b_c==0.6.14"]
    assert all("==" in pin for pin in minimums((ROOT / "pyproject.toml").read_text()))


def test_two_battles_that_differ_in_one_event_are_told_apart(tmp_path):
    save = read_save(RELEASED / "format-1-overwatch.steadfast")
    first, *rest = save.record.events
    write_save(one := tmp_path / "one", save)
    events = replace(first, winner=1 - first.winner), *rest
    write_save(other := tmp_path / "other", replace(save, record=replace(save.record, events=events)))
    assert first_difference(one, one) is None
    assert "item 1 of the events" in first_difference(one, other)


def test_mypy_refuses_a_sum_of_floats_in_the_rules(tmp_path):
    (folder := tmp_path / "rules").mkdir()
    lines = "sum([1, 2])", "sum(n / 2 for n in range(3))", "sum(n > 1.5 for n in range(3))", "sum(eval('[0.1]'))"
    (folder / "adding.py").write_text("\n".join(lines))
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path / "cache", folder / "adding.py"]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    assert [line.split(":")[-3] for line in said.splitlines() if "math.fsum" in line] == ["2", "4"]
