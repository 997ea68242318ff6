import json

from game.cli.checks import price_report
from game.cli.main import main
from game.files.armies.reader import load_army_source
from tests.support.sample_files import ARMY, map_object, object_layer, properties, tag, tmx, write


def check(capsys, file, *options):
    status = main(["check", str(file), *options])
    out, err = capsys.readouterr()
    return status, json.loads(out) if options else out, err


def test_a_map_as_json(tmp_path, capsys):
    items = map_object("woods"), map_object("woods", x=120), map_object("objective", tag("point")), map_object("lamp")
    status, found, _ = check(
        capsys, write(tmp_path / "a.tmx", tmx(object_layer(*items), width=40, height=20)), "--json"
    )
    assert (status, found["ok"], found["problems"]) == (0, True, [])
    assert (found["size"], found["objectives"], found["unknown_classes"]) == ([600, 300], [[100, 50]], ["lamp"])
    assert found["terrain"] == {"woods": {"area": 1200, "bounds": [100, 50, 160, 70]}}


def test_warnings_do_not_fail_the_check(tmp_path, capsys):
    status, out, err = check(capsys, write(tmp_path / "a.tmx", tmx(object_layer(name="dificult"), width=80, height=48)))
    assert status == 0
    assert "1 warning" in out
    assert 'Did you mean "difficult"?' in err


def test_it_says_how_far_each_side_is_from_each_objective(tmp_path, capsys):
    items = map_object("objective", tag("point"), y=100), map_object("impassable", x=0, y=190, width=600)
    path = write(tmp_path / "a.tmx", tmx(object_layer(*items), width=40, height=20))
    status, found, _ = check(capsys, path, "--json")
    assert (status, found["distances"]) == (0, [[None, 100 - (75 - 7.5)]])
    assert {problem["severity"] for problem in found["problems"]} == {"warning"}
    assert "objective at 100,100: no way from side 1, 32 m from side 2" in check(capsys, path)[1]


def test_an_error_fails_the_check_and_is_still_json(tmp_path, capsys):
    status, found, err = check(capsys, write(tmp_path / "a.tmx", tmx(object_layer(map_object("dificult")))), "--json")
    (problem,) = found["problems"]
    assert (status, found["ok"], problem["severity"]) == (1, False, "error")
    assert problem["place"] == 'layer "things", object 1 at (100, 50)'
    assert problem["message"] in err


def test_a_placed_unit_must_be_in_its_army(tmp_path, capsys):
    write(tmp_path / "mine.toml", ARMY)
    text = tmx(properties(army1="mine.toml"), object_layer(map_object("unit", properties(side=1), name="captian")))
    status, _, err = check(capsys, write(tmp_path / "a.tmx", text))
    assert status == 1
    assert 'Did you mean "captain"?' in err


def test_an_army_as_json(tmp_path, capsys):
    status, found, _ = check(capsys, write(tmp_path / "a.toml", ARMY), "--json")
    assert (status, found["ok"], found["points"], found["models"]) == (0, True, 100, 11)


def test_names_stay_text(tmp_path, capsys):
    _, out, _ = check(capsys, write(tmp_path / "a.toml", ARMY.replace("Border Watch", r"[red]Watch[/]\u001b[2J")))
    assert out.startswith(r"[red]Watch[/]\x1b[2J: an army of 100 points and 11 models")


def test_other_files_are_refused(tmp_path, capsys):
    status, out, err = check(capsys, write(tmp_path / "a.png", ""))
    assert (status, out) == (1, "")
    assert "not a map, an army or a save" in err


def test_an_army_of_only_flyers_gets_a_warning(tmp_path, capsys):
    army = write(tmp_path / "a.toml", 'extends = "watch"\n[units.jet]\nmodels = { interceptor = 1 }')
    status, found, _ = check(capsys, army, "--json")
    assert (status, found["ok"]) == (0, True)
    assert "only flyers" in found["problems"][0]["cause"]


def test_a_no_break_space_and_a_joiner_are_printed_as_they_are(tmp_path, capsys):
    name = "Border\N{NO-BREAK SPACE}Wa\N{ZERO WIDTH JOINER}tch"
    assert check(capsys, write(tmp_path / "a.toml", ARMY.replace("Border Watch", name)))[1].startswith(name)


def test_an_armys_own_prices_are_shown_beside_the_fair_ones(tmp_path, capsys):
    trooper = next(each for each in load_army_source("watch").profiles if each.key == "trooper")
    stats = "".join(
        f"{stat} = {getattr(trooper, stat)}\n" for stat in ("WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv")
    )
    copy = f'[profiles.copy]\n{stats}weapons = ["las-carbine"]\nsize = {list(trooper.size)}\npoints = 2'
    army = write(tmp_path / "a.toml", f'extends = "watch"\n{copy}\n[units.u]\nmodels = {{ copy = 10 }}')
    assert check(capsys, army)[1].splitlines()[2:4] == [
        f"At fair prices it would cost {10 * trooper.points} points.",
        f"  Copy: 2 points, fair price {trooper.points}",
    ]
    found = check(capsys, army, "--json")[1]
    assert found["fair_points"] == 10 * trooper.points
    assert found["prices"]["profiles"]["copy"] == {"points": 2, "fair": trooper.points}


def test_only_so_many_prices_are_worked_out(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(price_report, "MOST_PRICED", 1)
    army = write(tmp_path / "a.toml", ARMY)
    assert "Only the first 1 profiles and options were priced." in check(capsys, army)[1]
    assert check(capsys, army, "--json")[1]["fair_points"] is None
