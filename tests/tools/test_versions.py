from msgspec.structs import replace

from game.files.saves.save_file import read_save, write_save
from tests.files.saves.test_released_saves import RELEASED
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
