import json

import pytest

from game.cli.main import main
from game.files.armies.reader import built_in_armies, load_army_source
from game.files.armies.regularity import irregularities
from tests.support.sample_army import army_file, source_of


def more_units(count, models):
    return "[weapons.flamer]", "".join(
        f"[units.u{n}]\nmodels = {{ {models} }}\n" for n in range(count)
    ) + "[weapons.flamer]"


def troopers(count, flamers=0):
    return "trooper = 10", f"trooper = {count}", "flamer = 2", f"flamer = {flamers}"


SKIRMISH = 'general = "captain"', "skirmish = true"


@pytest.mark.parametrize(
    ("changes", "broken"),
    [
        (troopers(4), ["size"]),
        (troopers(5), []),
        (troopers(15), []),
        (troopers(16), ["size"]),
        ((*troopers(4), *SKIRMISH), []),
        ((*troopers(16), *SKIRMISH), ["size"]),
        (troopers(9, flamers=2), ["per"]),
        (troopers(10, flamers=2), []),
        (more_units(1, "trooper = 5"), []),
        (more_units(2, "trooper = 5"), ["most"]),
        # A character counts by the model, wherever it stands.
        (more_units(1, "trooper = 5, captain = 1"), ["most"]),
        # With 70 points of troopers, two captains come to 1,000 points and then to 1,002.
        ((*more_units(1, "captain = 1"), "points = 40", "points = 465"), ["most"]),
        ((*more_units(1, "captain = 1"), "points = 40", "points = 466"), []),
    ],
)
def test_what_makes_a_list_irregular(tmp_path, changes, broken):
    assert [each.key for each in irregularities(source_of(tmp_path, *changes).listed)] == broken


def test_check_warns_of_an_irregular_list_and_passes_it(tmp_path, capsys):
    path = str(army_file(tmp_path, *troopers(4, flamers=1)))
    assert main(["check", path]) == 0
    size, per = capsys.readouterr().err.splitlines()
    assert "[units.first-rifles]" in size and "has 4 models, and needs at least 5" in size
    assert "one for every 5 models" in per
    assert main(["check", path, "--json"]) == 0
    assert [each["key"] for each in json.loads(capsys.readouterr().out)["irregular"]] == ["size", "per"]


@pytest.mark.parametrize("name", built_in_armies())
def test_the_built_in_lists_are_regular(name):
    source = load_army_source(name)
    assert (irregularities(source.listed), source.warnings) == ([], ())
