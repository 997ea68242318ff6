import json

from game.cli.main import main


def test_everything_that_is_listed_passes_its_check(capsys):
    assert main(["list", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert {"human", "random", "normal"} <= set(found["players"])
    assert {"name": "ford", "skirmish": False}.items() <= {map["name"]: map for map in found["maps"]}["ford"].items()
    assert all(army["points"] > army["models"] > 0 for army in found["armies"])
    for item in found["maps"] + found["armies"]:
        assert main(["check", item["name"]]) == 0


def test_the_list_for_people(capsys):
    assert main(["list"]) == 0
    assert {"Maps", "Armies", "Players", "ford", "watch"} <= set(capsys.readouterr().out.split())
