import json
import re
from pathlib import Path

import pytest

from game.cli.main import main
from game.files.errors import BadFile
from game.files.maps.loader import load_map
from game.files.missions.reader import built_in_missions, load_mission
from game.model.scenario import When

SEVEN = ["hold", "annihilation", "breakthrough", "assault", "relic", "headhunt", "last-stand"]


def written(tmp_path, text):
    (path := tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    return path


def test_the_seven_are_listed_and_pass_their_check(capsys):
    assert built_in_missions() == SEVEN
    assert main(["list", "--json"]) == 0
    assert [each["name"] for each in json.loads(capsys.readouterr().out)["missions"]] == SEVEN
    for name in SEVEN:
        assert main(["check", name, "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["problems"] == []


def test_the_manuals_example_is_a_mission(tmp_path, capsys):
    page = (Path(__file__).parents[3] / "docs" / "missions.md").read_text(encoding="utf-8")
    path = written(tmp_path, re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    assert main(["check", str(path)]) == 0
    assert "King of the hill" in capsys.readouterr().out
    scenario = load_map("heath", path).field.scenario
    assert [(each.at, each.radius) for each in scenario.objectives] == [((540, 360), 90)]
    assert [each.shape.bounds for each in scenario.triggers] == [(432, 288, 648, 432)] * 2


def test_case_and_spacing_do_not_matter(tmp_path):
    mission = load_mission(written(tmp_path, 'First-Turn = "2"\r\n[[TRIGGER]]\r\nWhen = " End "\r\nWIN = 1\r\n'))
    trigger = mission.triggers[0].trigger
    assert (mission.scenario.title, mission.scenario.first_turn, trigger.when, trigger.win) == ("Mine", 1, When.END, 0)
    assert load_mission("Last Stand").scenario.mission == "last-stand"


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("titel = 'x'", "titel", 'Did you mean "title"?'),
        ("strength2 = 0", "strength2", "from 1 to 100"),
        ("title = Mine", "line 1", "Write"),
        ("objective = 3", "[[objective]] number 1", "where a table belongs"),
        ("[[objective]]\npoints = 2", "[[objective]] number 1", "at is missing"),
        ("[[objective]]\nat = 'center'", "[[objective]] number 1, at", 'Did you mean "centre"?'),
        ("[[trigger]]\nwhen = 'enters'", "[[trigger]] number 1", "needs an area"),
        ("[[trigger]]\nwhen = 'end'\narea = 'centre'", "[[trigger]] number 1", "no use for an area"),
        ("[[trigger]]\nwhen = 'end'\nexit = true", "[[trigger]] number 1", "nobody can exit"),
        ("[[trigger]]\nwhen = 'holds'\narea = 'zone1'\nsize = 5", "[[trigger]] number 1", "size has no effect"),
        ("[[trigger]]\nname = 'alarm'\nwhen = 'end'\nafter = 'alarn'", "[[trigger]] number 1", 'mean "alarm"?'),
        ("[[trigger]]\nwhen = 'delivers'\narea = 'edge1'\nobjective = 'cup'", "[[trigger]] number 1", "no carried"),
        ("[[zone]]\nside = 1\narea = 'centre'\n" * 2, "[[zone]] number 2", "has a zone already"),
        ("[[trigger]]\nwhen = 'end'\n" * 201, "trigger", "Keep it to 200"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_reported_with_its_place_and_its_cure(tmp_path, text, place, words):
    with pytest.raises(BadFile) as raised:
        load_mission(path := written(tmp_path, text))
    (problem,) = raised.value.problems
    assert problem.file == str(path) and problem.place.startswith(place) and words in str(problem)


def test_every_mistake_is_reported_at_once(tmp_path):
    with pytest.raises(BadFile) as raised:
        load_mission(written(tmp_path, "first_turn = 3\n[[objective]]\nat = 'moon'\n[[trigger]]\nwhen = 'soon'"))
    assert len(raised.value.problems) == 3


@pytest.mark.parametrize("command", ["check", "render", "simulate", "play"])
def test_each_command_suggests_the_mission_that_was_meant(command, capsys):
    assert main([command, "steading", "--mission", "relik"]) == 1
    assert 'Did you mean "relic"?' in capsys.readouterr().err
