import json

from game.campaign.files.reader import built_in_campaigns
from game.cli.main import main
from game.files.maps.loader import built_in_scenarios


def test_everything_that_is_listed_passes_its_check(capsys):
    assert main(["list", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert {"human", "random", "normal"} <= set(found["players"])
    assert {"name": "ford", "skirmish": False}.items() <= {map["name"]: map for map in found["maps"]}["ford"].items()
    assert all(army["points"] > army["models"] > 0 for army in found["armies"])
    assert [map["name"] for map in found["maps"] if map["scenario"]] == built_in_scenarios()
    assert [campaign["name"] for campaign in found["campaigns"]] == built_in_campaigns()
    # The scenarios and the campaigns are checked where they are played.
    for item in [map for map in found["maps"] if not map["scenario"]] + found["armies"]:
        assert main(["check", item["name"]]) == 0


def test_the_list_for_people(capsys):
    assert main(["list"]) == 0
    assert {"Maps", "Scenarios", "Campaigns", "Armies", "Players", "ford", "siege", "watch"} <= set(
        capsys.readouterr().out.split()
    )
