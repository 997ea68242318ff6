import json

import pytest

from game.cli.main import main
from game.files.missions.reader import built_in_missions
from tests.support.sample_files import map_object, object_layer, properties, tmx, write


def thing(kind, name="", **values):
    return lambda id: map_object(kind, properties(**values), name=name, id=id, x=100 * id, y=300)


def trigger(name="", when="end", say="Hello.", **values):
    return thing("trigger", name, when=when, say=say, **values)


@pytest.fixture
def check(tmp_path, capsys):
    def run(*things, **own):
        own = {"army1": "watch", "army2": "horde"} | own
        items = (make(id) for id, make in enumerate(things, 1))
        path = write(tmp_path / "a.tmx", tmx(properties(**own), object_layer(*items), width=72, height=48))
        status = main(["check", str(path), "--json"])
        found = json.loads(capsys.readouterr().out)
        assert status == (not found["ok"])
        return found

    return run


def assert_reports(found, severity, id, words):
    (problem,) = (each for each in found["problems"] if words in each["message"])
    assert problem["severity"] == severity and problem["cure"]
    assert f"object {id}" in problem["place"]


def test_it_explains_a_scenario_in_words_and_for_scripts(check):
    found = check(
        thing("objective", "the gold", carried=1, points=3, scored="end", radius=20),
        thing("unit", "first-rifles", side=1, round=3, after="alarm"),
        trigger("alarm", "enters", side=2, count=5, score1=2, score2=-1),
        trigger("", "holds", "", side=2, count=2, after="alarm", win=2, goal="Hold on."),
        first_turn=2,
        mission="none",
    )
    assert found["problems"] == []
    assert found["scenario"]["explanation"] == [
        "The first turn goes to side 2.",
        "The gold:",
        "It is picked up from within 20 m, and carried. As the battle ends, it gives its holder 3 points.",
        "“first-rifles” arrives for side 1 after “alarm”, from round 3.",
        "Trigger 1, “alarm”:",
        "It is set off when 5 models of side 2 stand in its area after a move.",
        "It says: “Hello.”",
        "It gives 2 points to side 1.",
        "It takes 1 point from side 2.",
        "Trigger 2:",
        "It is set off when side 2 has had more models in its area at the end of 2 rounds running.",
        "It waits for “alarm”.",
        "It wins the battle for side 2.",
        "The players are told: “Hold on.”",
        "If nothing ends the battle sooner, the higher score wins, and a tie is a draw.",
    ]
    last = found["scenario"]["triggers"][1]
    assert (last["when"], last["side"], last["win"], last["bounds"]) == ("holds", 2, 2, [400, 300, 440, 320])
    assert found["scenario"]["arrivals"] == [{"unit": "first-rifles", "side": 1, "round": 3, "after": ["alarm"]}]


@pytest.mark.parametrize(
    ("things", "words"),
    [
        ([trigger(after="alram"), trigger("alarm")], 'no trigger is called "alram". Did you mean "alarm"?'),
        ([trigger(unless="x")], 'no trigger is called "x"'),
        ([thing("unit", "first-rifles", side=1, after="x"), trigger()], 'no trigger is called "x"'),
        ([trigger(remove="gaet"), thing("building", "Gate")], 'no terrain is called "gaet". Did you mean "Gate"?'),
        ([trigger(when="delivers", objective="x"), thing("objective", carried=1)], "no carried objective is called"),
        ([trigger(when="loses", unit="genral")], 'no unit is called "genral". Did you mean "general"?'),
        ([trigger(when="enters", side=2, unit="first-rifles")], "side has no unit called"),
        ([trigger("a", after="A")], "waits on itself"),
        ([trigger("a", after="b", repeat=1, when="round"), trigger("b", after="a")], "itself, by way of “b”"),
        (
            [trigger("a", "enters", side=1, unit="first-rifles"), thing("unit", "first-rifles", side=1, after="a")],
            "waits on itself",
        ),
    ],
)
def test_errors(check, things, words):
    assert_reports(check(*things), "error", 1, words)


@pytest.mark.parametrize(
    ("things", "words"),
    [
        ([trigger(when="round", round=7)], "the battle ends with round 6"),
        ([trigger(when="holds", count=7)], "the battle ends with round 6"),
        ([trigger(after="a"), trigger("a", "round", round=9)], "waits for “a”, which cannot"),
        ([trigger(when="round", round=2, after="a"), trigger("a", "holds", count=2)], "its time is past"),
        ([trigger(when="start", after="a"), trigger("a", "enters")], "its time is past"),
        ([trigger(when="enters", unless="a"), trigger("a", "start")], "“a” has always fired first"),
        ([trigger(after="a", unless="a"), trigger("a", "enters")], "“a” has always fired first"),
        ([trigger(), trigger("a", "round", round=5, win=1)], "has always ended the battle first"),
        ([trigger(when="exits", side=1), trigger(when="enters", side=2, exit=1)], "has no exit"),
        ([trigger(when="delivers")], "no objective is carried"),
        ([trigger(when="loses", count=101)], "is over 100"),
        ([trigger(when="loses", unit="old bridge"), thing("bridge", "Old Bridge")], "cannot be destroyed"),
        ([trigger(when="enters", count=900)], "fewer models"),
        (
            [trigger(when="holds"), lambda id: map_object("impassable", id=id, x=90, y=290, width=90, height=90)],
            "impas",
        ),
        ([trigger(when="start", repeat=1)], "without end"),
        ([trigger(when="enters", repeat=1, score1=1)], "without end"),
        ([trigger(when="loses", side=1, repeat=1, revive=1)], "without end"),
        ([trigger(when="enters", round=3)], "round has no effect"),
        ([trigger(say="")], "does nothing"),
        ([thing("unit", "first-rifles", side=1, round=7)], "never arrives"),
        ([thing("unit", "first-rifles", side=1, after="a"), trigger("a", "round", round=7)], "never arrives"),
        ([trigger(wins=1)], 'has no property "wins", so it is ignored. Did you mean "win"?'),
        ([thing("objective", raduis=9)], 'Did you mean "radius"?'),
        ([thing("woods", smell="pine")], 'the class woods has no property "smell"'),
    ],
)
def test_warnings(check, things, words):
    found = check(*things)
    assert found["ok"]
    assert_reports(found, "warning", 1, words)


@pytest.mark.parametrize(
    "things",
    [
        [trigger(when="round", round=6), trigger(when="holds", count=6)],
        [trigger(when="round", round=3, after="a"), trigger("a", "holds", count=2)],
        [trigger(when="round", round=1, repeat=1, after="a"), trigger("a", "holds", count=5)],
        [trigger(when="start", after="a"), trigger("a", "start")],
        [trigger(unless="a"), trigger("a")],
        [trigger("a", after="b"), trigger("b", after="a"), trigger("b", "start")],
        [trigger(when="loses", unit="OLD_bridge"), thing("bridge", "Old Bridge", hp=2)],
        [trigger(when="loses", unit="wood"), thing("woods", "Wood"), trigger(when="round", remove="wood")],
        [trigger(when="exits", side=1), trigger(when="enters", exit=1, repeat=1, score1=1)],
        [thing("lamp", smell="oil")],
    ],
)
def test_what_is_sound_is_not_reported(check, things):
    assert check(*things)["problems"] == []


@pytest.mark.parametrize(
    ("things", "own", "losers"),
    [
        ([], {}, []),
        ([], {"mission": "none"}, [1, 2]),
        ([trigger(win=2)], {}, [1]),
        ([trigger(when="enters", win=1), trigger(win=2)], {}, []),
        ([trigger(win=2), trigger(win=1)], {}, [1]),
        ([thing("objective", side=1)], {"mission": "none"}, [2]),
        # The objective can score in rounds 2 to 6.
        ([thing("objective"), trigger(score2=4)], {"mission": "none"}, []),
        ([thing("objective"), trigger(score2=5)], {"mission": "none"}, [1]),
    ],
)
def test_a_side_that_cannot_win(check, things, own, losers):
    causes = [each["cause"] for each in check(*things, **own)["problems"] if "cannot win" in each["cause"]]
    assert causes == [f"side {side} cannot win, except by wiping out the enemy" for side in losers]


def test_a_slip_in_a_property_of_the_map(check):
    (problem,) = check(frist_turn=1, author="me")["problems"]
    assert problem["cure"] == 'Did you mean "first_turn"?'


def test_a_mission_file_gets_the_same_checks(tmp_path, capsys):
    text = 'title = "T"\n[[trigger]]\nwhen = "end"\nwin = 1\n[[trigger]]\nname = "a"\nwhen = "start"\nafter = "a"\n'
    assert main(["check", str(path := write(tmp_path / "m.toml", text))]) == 1
    said = capsys.readouterr().err
    assert f"{path}: [[trigger]] number 2: this trigger waits on itself" in said
    assert "side 2 cannot win" in said


@pytest.mark.parametrize("name", built_in_missions())
def test_the_built_in_missions_are_sound(capsys, name):
    assert main(["check", name]) == 0
    assert capsys.readouterr().out.endswith("No problems.\n")


def test_a_trigger_may_name_several_units_by_key_or_by_name(check):
    found = check(trigger("", "loses", side=1, unit="tank,Mule Carrier , strider", count=2))
    assert found["problems"] == []
    words = "It is set off when side 1 has lost 2 of “tank”, “Mule Carrier” and “strider”."
    assert words in found["scenario"]["explanation"]


@pytest.mark.parametrize(
    ("unit", "count", "severity", "words"),
    [
        ("tank, stridr", 1, "error", 'no unit called "stridr"'),
        ("tank, general", 1, "error", 'no unit called "general"'),
        ("tank, strider", 3, "warning", "more than the number of names"),
    ],
)
def test_each_of_several_names_is_checked(check, unit, count, severity, words):
    assert_reports(check(trigger("", "loses", side=1, unit=unit, count=count)), severity, 1, words)
