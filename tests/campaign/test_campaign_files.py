"""A campaign as an author writes it, and the commands that take one."""

import json

import pytest

from game.campaign.files import keys
from game.campaign.files.loader import load_campaign
from game.campaign.files.reader import is_campaign, read_campaign
from game.cli.main import main
from game.files.bundled import bundled
from tests.support.campaigns import ROAD, begin, captain, unit, write_campaign
from tools.message_extractors import extract_campaign


def changed(place="Marsh", **values):
    return {"road": ROAD | {place: ROAD.get(place, {}) | values}}


@pytest.mark.parametrize(
    ("changes", "place", "says"),
    [
        (changed(won="Kepe"), '"Marsh"', 'won leads to "Kepe", but no battle is called that. Did you mean "Keep"?'),
        (changed(lost="Keep; Ford"), '"Marsh"', 'lost leads to "Keep; Ford"'),
        (changed(map="nowhere.tmx"), '"Marsh"', '"nowhere.tmx" is neither a built-in map nor a file'),
        (changed(map="frod"), '"Marsh"', 'Did you mean "ford"?'),
        (changed(map=None), '"Marsh"', "the battle has no map"),
        (changed(map="ours.toml"), '"Marsh"', "its map or its mission cannot be used"),
        (changed(mission="hols"), '"Marsh"', 'Did you mean "hold"?'),
        (changed(enemy="hord"), '"Marsh"', 'Did you mean "horde"?'),
        (changed(enemy="table.tmx"), '"Marsh"', "its enemy cannot be used"),
        (changed(enemy_points=1), '"Marsh"', "the enemy has no unit"),
        (changed(enemy_points=4000), '"Marsh"', "does not fit on the table"),
        (changed(points="1.200"), '"Marsh"', "property points"),
        (changed(side=3), '"Marsh"', "property side"),
        (changed(lots="Keep"), '"Marsh"', 'Did you mean "lost"?'),
        (changed("Ford", first=False), '"Ford"', "the campaign has no first battle"),
        (changed(" KEEP"), '"KEEP"', "another battle is called"),
        (changed("A, B"), '"A, B"', "no name that can be used"),
        ({"army2": None}, '"Ford"', "the battle has no enemy"),
        ({"road": {}}, "saga.tmx", "the campaign has no battles"),
        ({"road": {f"P{n}": {} for n in range(41)}}, "saga.tmx", "at most 40 battles"),
        ({"army1": None}, "army1", "no starting roster"),
        ({"warband": "8-5"}, "property warband", "not the size of a warband"),
        ({"warband": "5-8", "supplies": 29}, "supplies", "cannot hire the smallest warband"),
        ({"named": {"Bo": {"unit": "rifle"}}}, '"Bo"', 'Did you mean "rifles"?'),
        ({"named": {"Bo": {"unit": "rifles", "model": "captain"}}}, '"Bo"', "has no model called"),
        ({"named": {"Bo": {"unit": "command"}, "Al": {"unit": "command"}}}, '"Al"', "named it already"),
    ],
)
def test_a_fault_gets_a_message_that_names_the_place_before_play_starts(tmp_path, capsys, changes, place, says):
    path = str(write_campaign(tmp_path, **changes))
    for command in ("check", "play") if "won leads" in says or "first" in says else ("check",):
        assert main([command, path]) == 1
        assert any(place in line and says in line for line in capsys.readouterr().err.splitlines())


def test_a_place_off_the_road_and_a_road_with_no_end_are_warned_of(tmp_path):
    road = {"Ford": {"first": True, "won": "Ford"}, "Keep": {}}
    never, unreached = read_campaign(write_campaign(tmp_path, road)).warnings
    assert ('"Ford"' in never.place, never.cause) == (True, "from here the campaign can never be completed")
    assert ('"Keep"' in unreached.place, unreached.cause) == (True, "no road leads to this battle")


def test_links_and_properties_may_be_typed_in_any_case_and_spacing(tmp_path):
    road = {"Gué d'Été": {"First": "Yes", "Won": " old_KEEP ,\ngué  d'été,", "Enemy Points": " 24 "}, "Old Keep": {}}
    place = begin(tmp_path, road=road).open_places[0]
    assert (place.won, place.enemy.points, place.supplies) == (("Old Keep", "Gué d'Été"), 24, 100)
    assert place.at == (60 / 480, 150 / 300)


def test_an_author_names_units_and_characters_and_gives_them_backgrounds(tmp_path):
    named = {
        "Orsk": {"unit": "command", "background": "A poacher."},
        "The Strays": {"unit": "Rifles", "background": "Found, not raised."},
        "Old Tull": {"unit": "rifles", "model": "Sergeant"},
    }
    roster = begin(tmp_path, named=named).roster
    rifles = unit(roster, "rifles")
    assert (captain(roster).name, captain(roster).career.background) == ("Orsk", "A poacher.")
    assert (rifles.name, rifles.career.background) == ("The Strays", "Found, not raised.")
    assert ([each.name for each in rifles.characters], roster.general) == (["Old Tull"], captain(roster).id)


@pytest.mark.parametrize(("side", "tempers"), [(1, ("steady", "wary")), (2, ("wary", "steady"))])
def test_an_author_sets_the_enemys_temper(tmp_path, side, tempers):
    match = begin(tmp_path, **changed("Ford", temper="Wary", side=side))
    assert match.open_places[0].field.scenario.tempers == tempers


def test_a_random_map_follows_the_campaigns_seed(tmp_path):
    written = read_campaign(write_campaign(tmp_path, {"Ford": {"first": True, "map": "Random Skirmish"}}))
    first, again, other = (load_campaign(written, seed, "easy").save.campaign for seed in (1, 1, 2))
    assert first == again != other


def test_a_map_is_a_campaign_only_if_it_says_so(tmp_path):
    assert is_campaign(write_campaign(tmp_path))
    assert not any(map(is_campaign, ("ford", tmp_path / "table.tmx", tmp_path / "ours.toml", tmp_path / "no.tmx")))
    assert not is_campaign(write_campaign(tmp_path, campaign="The northern war"))


def test_its_words_are_extracted_for_translation(tmp_path):
    road = {"Ford": {"first": True, "before": "Go.", "if_won": "Won.", "if_lost": "Lost."}}
    path = write_campaign(tmp_path, road, {"Orsk": {"unit": "command", "background": "Old."}}, briefing="A war.")
    with path.open("rb") as file:
        messages = {arguments[-1] for _, _, arguments, _ in extract_campaign(file)}
    assert messages == {"3", "Orsk", "Ford", "Go.", "Won.", "Lost.", "Old.", "A war."}


def test_the_tiled_project_has_every_property_and_its_templates_make_a_campaign(tmp_path):
    types = json.loads((bundled("maps") / "steadfast.tiled-project").read_text())["propertyTypes"]
    members = {
        (each["name"], *each["useAs"]): {m["name"] for m in each["members"]} for each in types if "useAs" in each
    }
    assert (members["battle", "object"], members["roster", "object"]) == (set(keys.BATTLE), set(keys.ROSTER))
    assert members["campaign", "map"] >= {*keys.CAMPAIGN, "army1", "army2", "skirmish", "title", "briefing"}
    assert main(["new-map", str(tmp_path), "--campaign"]) == 0
    objects = "".join(f'<object template="templates/campaign-{kind}.tx"/>' for kind in ("battle", "roster"))
    path = tmp_path / "my-campaign.tmx"
    path.write_text(path.read_text().replace("</objectgroup>", objects + "</objectgroup>", 1))
    written = read_campaign(path)
    added = written.battles[0]
    assert (added.map, added.mission, added.waypoint.points, written.veterans[0].name) == (
        "random",
        "hold",
        None,
        "Name",
    )


def test_the_starter_campaign_passes_its_check_and_plays(tmp_path, capsys):
    path = str(tmp_path / "my-campaign.tmx")
    assert main(["new-map", str(tmp_path), "--campaign"]) == 0
    capsys.readouterr()
    assert main(["check", path, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["problems"] == []
    assert main(["simulate", path, "--games", "1", "--players", "rush", "rush"]) == 0
    assert "The Steading" in capsys.readouterr().out


def test_simulate_prints_just_its_json_and_saves_each_run(tmp_path, capsys):
    path, saves = str(write_campaign(tmp_path)), tmp_path / "saves"
    call = [
        "simulate",
        path,
        "--games",
        "2",
        "--jobs",
        "1",
        "--players",
        "grab",
        "rush",
        "--json",
        "--save",
        str(saves),
    ]
    assert main(call) == 0
    result = json.loads(capsys.readouterr().out)
    assert (set(result), result["games"], len(result["runs"])) == ({"games", "completed", "runs"}, 2, 2)
    assert result["completed"] == sum(run["battles"][-1]["won"] for run in result["runs"])
    for run in result["runs"]:
        assert (set(run), run["battles"][0]["name"]) == ({"battles", "roster"}, "Ford")
        assert all(set(battle) == {"name", "won"} for battle in run["battles"])
        assert all(set(each) == {"name", "models", "level", "injuries"} for each in run["roster"])
    save, picture = str(saves / "campaign-1.steadfast"), tmp_path / "road.png"
    assert main(["check", save]) == main(["replay", save, "--battle", "1", "--verify"]) == 0
    assert main(["replay", save, "--battle", "9", "--text"]) == 1
    assert main(["simulate", path, "--armies", "watch", "horde"]) == main(["play", path, "--watch"]) == 2
    assert main(["render", save, "-o", str(picture)]) == 0
    assert picture.read_bytes().startswith(b"\x89PNG")
