import json
import subprocess
import sys

import pytest

from game.cli.main import main
from tests.odds.random_units import assert_near

ARMY = """
name = "[bold]Test {0}"
general = "captain"
[weapons.carbine]
type = "rapid fire"
range = 366
S = 3
[weapons.lance]
type = "heavy"
range = 540
S = 8
AP = 2
[weapons.needler]
type = "heavy"
range = 400
min_range = 50
shots = "d3"
S = 3
rules = ["precise", "pinning", "poison 2"]
[weapons.rocket]
type = "assault"
range = 366
S = 8
rules = ["one use", "twin"]
[profiles.marksman]
WS = 3
BS = 4
S = 3
T = 3
W = 1
I = 3
A = 1
Ld = 7
weapons = ["rocket", "needler"]
[units.marksman]
models = { marksman = 1 }
[profiles.captain]
WS = 5
BS = 5
S = 3
T = 3
W = 2
I = 4
A = 3
Ld = 9
rules = ["character"]
[profiles.tank]
BS = 3
armour = { front = 14, side = 12, rear = 10 }
HP = 3
weapons = ["lance"]
[profiles.trooper]
WS = 3
BS = 4
S = 3
T = 3
W = 1
I = 3
A = 1
Ld = 7
weapons = ["carbine"]
[units.captain]
models = { captain = 1 }
[units.one]
models = { trooper = 1 }
[units.first-rifles]
name = "[red]Élan {0} 100%s"
models = { trooper = 10 }
[units.line]
models = { trooper = 20 }
files = 5
[units.tank]
models = { tank = 1 }
"""


@pytest.fixture
def odds(tmp_path, capsys):
    army = tmp_path / "army.toml"
    army.write_text(ARMY, encoding="utf-8")

    def run(*arguments, status=0, text=False):
        armies = [] if arguments[0] == "charge" else ["--armies", str(army), str(army)]
        assert main(["odds", *arguments, *armies, *["--json"] * (not text)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out if text else json.loads(printed.out)

    return run


@pytest.mark.parametrize(("metres", "ways"), [("0", 36), ("30", 36), ("100", 21), ("140", 6), ("180", 1), ("180.1", 0)])
def test_a_charge(odds, metres, ways):
    assert odds("charge", metres) == {"reaches": pytest.approx(ways / 36)}


@pytest.mark.parametrize(("metres", "shots"), [("0", 2), ("183", 2), ("184", 1), ("366", 1), ("367", 0)])
def test_a_carbine_fires_twice_once_or_not_at_all(odds, metres, shots):
    for target, size in (("first-rifles", 10), ("line", 20)):
        lost = odds("shoot", "one", target, "--range", metres)["lost"]
        assert (len(lost), lost[0]) == (size + 1, pytest.approx((2 / 3) ** shots))


@pytest.mark.parametrize(
    ("options", "kills"),
    [
        (["--cover", "4"], 1 / 6),
        (["--snap"], 1 / 12),
        (["--skirmish"], 1 / 9),
        (["--skirmish", "--aim", "head"], 1 / 12),
        (["--skirmish", "--aim", "Left_Arm"], 0),
    ],
)
def test_the_options_of_one_shot(odds, options, kills):
    assert odds("shoot", "one", "first-rifles", "--range", "300", *options)["lost"][1] == pytest.approx(kills)


def test_a_regiment_shoots_with_two_ranks(odds):
    assert odds("shoot", "line", "line", "--range", "366")["lost"][0] == pytest.approx((2 / 3) ** 10)


@pytest.mark.parametrize(("facing", "through", "pierces"), [("front", 1, 0), ("side", 3, 2), ("rear", 5, 4)])
def test_a_vehicle_is_hit_on_the_side_that_is_named(odds, facing, through, pierces):
    figures = odds("shoot", "tank", "tank", "--range", "540", "--facing", facing)
    assert figures["hull_points_lost"][0] == pytest.approx(1 - through / 12)
    assert figures["explodes"] == figures["lost"][1] == figures["hull_points_lost"][3] == pytest.approx(pierces / 72)


def test_a_flank_charge_breaks_more_regiments_than_one_to_the_front(odds):
    front, flank = (odds("fight", "line", "line", "--charged", "--facing", side) for side in ("front", "flank"))
    assert front["defender"]["lost"][0] == pytest.approx((3 / 4) ** 15)
    assert flank["defender"]["flees"] > front["defender"]["flees"] + 0.2


def test_trials_have_the_same_shape_and_agree(odds):
    shot = odds("shoot", "first-rifles", "line", "--range", "100", "--trials", "200")
    assert shot.keys() - shot["observed"].keys() == {"observed"}
    assert_near(shot["flees"], shot["observed"]["flees"], 200)
    fight = odds("fight", "captain", "first-rifles", "--trials", "200")
    for side in ("attacker", "defender"):
        assert fight[side].keys() == fight["observed"][side].keys()
        assert_near(fight[side]["flees"], fight["observed"][side]["flees"], 200)


def test_names_match_however_they_are_typed_and_are_printed_as_written(odds):
    chart = odds("shoot", "FIRST_rifles", "[RED]élan {0} 100%s", "--range", "100", text=True)
    assert chart.startswith("[red]Élan {0} 100%s at [red]Élan {0} 100%s, 100 m\n")
    assert "20 shots, hit 3+, wound 4+, no save" in chart
    assert "█" * 30 in chart


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["shoot", "first-rifels", "line"], 'Did you mean "first-rifles"?'),
        (["shoot", "one", "line", "--aim", "head"], "can be aimed at"),
        (["shoot", "one", "captain", "--aim", "head", "--snap"], "aim"),
        (["fight", "tank", "line"], "only walkers fight"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(odds, arguments, message):
    assert message in odds(*arguments, status=2)


@pytest.mark.parametrize("metres", ["-5", "nan", "inf", "far"])
def test_a_distance_must_be_one(odds, metres):
    with pytest.raises(SystemExit, match="2"):
        odds("charge", metres)


def test_it_imports_nothing_of_the_window():
    code = "import sys; from game.cli.main import main; main(['odds', 'charge', '9']); print('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.endswith("False\n")


def test_a_weapon_with_rules_and_its_trials(odds):
    figures = odds("shoot", "marksman", "first-rifles", "--trials", "300")
    unhurt = sum((1 - 2 / 3 * 5 / 6) ** shots for shots in (1, 2, 3)) / 3
    assert (figures["lost"][0], figures["pinned"]) == pytest.approx((unhurt, (1 - unhurt) * 15 / 36))
    assert_near(figures["pinned"], figures["observed"]["pinned"], 300)
    assert "d3 shots, hit 3+, wound 2+" in odds("shoot", "marksman", "first-rifles", text=True)


def test_a_weapon_of_one_use_fires_when_it_is_spent(odds):
    assert odds("shoot", "marksman", "first-rifles", "--spend")["lost"][1] == pytest.approx(8 / 9 * 5 / 6)


def test_a_precise_weapon_picks_out_a_model(odds):
    unhurt = sum((1 - 1 / 2 * 5 / 6) ** shots for shots in (1, 2, 3)) / 3
    lost = odds("shoot", "marksman", "first-rifles", "--model", "Trooper")["lost"]
    assert lost[:3] == pytest.approx([unhurt, 1 - unhurt, 0])
    assert "trooper" in odds("shoot", "marksman", "first-rifles", "--model", "troper", status=2)
