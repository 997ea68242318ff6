import pickle
from pathlib import Path

import pytest

from game.files.armies.reader import built_in_armies, load_army
from game.files.errors import BadFile
from game.model.profiles import WeaponType
from tests.support.sample_files import ARMY, refusal, write


def army_of(folder, text):
    return load_army(write(folder / "army.toml", text))


def changed(old, new):
    assert old in ARMY
    return ARMY.replace(old, new, 1)


def test_an_army_is_read(tmp_path):
    army = army_of(tmp_path, ARMY)
    captain, rifles = army.units
    assert (army.name, army.general, army.points, army.models) == ("Border Watch", "captain", 100, 11)
    assert (rifles.key, rifles.name, rifles.files) == ("first-rifles", "First rifles", None)
    assert (captain.models[0].rules, captain.models[0].Sv) == (("character",), None)
    (carbine,) = rifles.models[0].weapons
    assert (carbine.type, carbine.range, carbine.S, carbine.AP) == (WeaponType.RAPID_FIRE, 366, 3, None)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + ARMY,
        ARMY.replace("\n", "\r\n"),
        changed("Sv = 5", 'SV = "5+"'),
        changed("Ld = 7", 'ld = "7"'),
        changed("feel_no_pain = 6", '"Feel No-Pain" = 6\nSv = "-"'),
        changed('"rapid fire"', '"Rapid_Fire"'),
        changed('["las-carbine"]', '"Las Carbine"'),
        changed("[units.captain]", "[Units.captain]").replace("[units.", "[Units."),
        changed("{ trooper", "{ TROOPER"),
        changed("range = 366", 'range = "366 m"'),
        changed("range = 366", 'range = "366.0 Metres"'),
        changed("range = 366", "range = 366.000"),
        changed("Ld = 7", 'Ld = 7\nmove = "90m"\nbase = "15 m"'),
        changed('general = "captain"', 'General = " Captain "'),
    ],
)
def test_other_spellings_change_nothing(tmp_path, text):
    assert army_of(tmp_path, text) == army_of(tmp_path, ARMY)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("points = 6", "pionts = 6", ["[profiles.trooper] pionts", 'Did you mean "points"?']),
        ("[units.captain]", "[unit.captain]", ['Did you mean "units"?']),
        ("{ trooper", "{ troper", ["[units.first-rifles]", 'Did you mean "trooper"?']),
        ('["las-carbine"]', '["las carbin"]', ["[profiles.trooper]", 'Did you mean "las-carbine"?']),
        ('general = "captain"', 'general = "captian"', ["general", 'Did you mean "captain"?']),
        ('"character"', '"charcter"', ['Did you mean "character"?']),
        ('"character"', '"anti-air"', ["not a special rule of models"]),
        ("Sv = 5", "Sv = 1", ["[profiles.trooper] Sv", "2 to 6"]),
        ("Sv = 5", "Sv = 5+", ["line 18", '"5+"']),
        ("Sv = 5", "Sv =\xa05", ["line 18", "no-break space"]),
        ("name =", "```toml\nname =", ["line 1", "backticks"]),
        ("WS = 3", "WS = 11", ["WS", "0 to 10"]),
        ("WS = 3", "WS = 3.5", ["WS", "whole number"]),
        ("WS = 3", "WS = true", ["WS", "true"]),
        ("WS = 3", "WS = 3\nws = 4", ['"WS" and "ws" are the same']),
        ("WS = 3\nBS = 3\n", "", ["WS, BS are missing"]),
        ("range = 366", "range = nan", ["range", "0 to 10,000"]),
        ("range = 366", 'range = "24 in"', ['"24 in" is not in metres']),
        ("range = 366", 'range = "360,5 m"', ["has a comma", "with a point"]),
        ("range = 366", "range = 1.200", ["1.200 could mean 1.2 or 1200"]),
        ("range = 366", "range = 1e99999999999999999999", ["too long"]),
        ("points = 6", "points = 1.000", ["[profiles.trooper] points", "1.000 could mean 1 or 1000"]),
        ("points = 6", 'points = "1.000"', ["could mean 1 or 1000"]),
        ("S = 3", "S = 3\ndamage = 2", ['"damage" is not a known key. Write it as a rule']),
        ("T = 3", "T = 3\ndamage = 2", ['"damage" is not a known key. Use one of']),
        ("T = 3", "toughness = 3", ['Did you mean "T"?']),
        ("T = 3", "T = 3\nlimit = 500", ["above the first [heading]"]),
        ("range = 366", "", ["needs a range"]),
        ("range = 366", "range = 366\nshots = 2", ["Remove shots"]),
        ("trooper = 10", "trooper = 0", ["1 to 200"]),
        ("trooper = 10", "trooper = 1000000000", ["1 to 200"]),
        ("trooper = 10 }", "trooper = 10 }\nfiles = 2", ["files", "3 to 10"]),
        ("Sv = 5", "armour = { front = 12 }", ["[profiles.trooper]", "armour", "Sv"]),
        ('name = "Border Watch"', "name = " + "[" * 5000, ["nested"]),
    ],
)
def test_a_fault_is_placed_and_cured(tmp_path, old, new, words):
    message = refusal(army_of, tmp_path, changed(old, new))
    assert "army.toml" in message
    assert [word for word in words if word not in message] == []


@pytest.mark.parametrize(
    ("old", "typed", "cause", "mended"),
    [
        ("range = 366", "range = 360,5", "a decimal has a point", "range = 360.5"),
        ("range = 366", "range = 120 m", "a number with its unit", 'range = "120 m"'),
        ("range = 366", "range = 120,5 m # far", "a decimal has a point", 'range = "120.5 m" # far'),
        ("points = 6", "points = 1,000", "between its thousands", "points = 1000"),
        ("points = 6", "points = 1 000", "between its thousands", "points = 1000"),
        ("[units.first-rifles]", "[units.őrvitéz]", "letters other than A to Z", '[units."őrvitéz"]'),
        ("[units.first-rifles]", "[units.first rifles]", "a name with spaces", '[units."first rifles"]'),
        ("feel_no_pain = 6", "feel no pain = 6+", "a name with spaces", '"feel no pain" = "6+"'),
        ('type = "rapid fire"', "type = rapid fire", "text needs quotation marks", 'type = "rapid fire"'),
        ('weapons = ["las-carbine"]', "weapons = [las carbine]", "text needs", 'weapons = ["las carbine"]'),
        ('name = "Border Watch"', "name = “King’s Watch”", "curly", 'name = "King’s Watch"'),
        ('name = "Border Watch"', 'name = "A\\Z"', "backslash", "name = 'A\\Z'"),
        ("WS = 3", "WS: 3,", "need = between", "WS = 3"),
        ("models = { trooper = 10 }\n", "models = { trooper = 10 };", "semicolon", "models = { trooper = 10 }"),
    ],
)
def test_a_line_that_is_not_toml_gets_its_cause_and_a_cure_that_works(tmp_path, old, typed, cause, mended):
    message = refusal(army_of, tmp_path, changed(old, typed))
    assert cause in message and message.endswith(f"Write it as: {mended}")
    assert army_of(tmp_path, changed(old, mended)).models == 11


def test_fifty_faults_are_all_printed(tmp_path):
    message = refusal(army_of, tmp_path, "".join(f"stray{n} = 1\n" for n in range(70)) + ARMY)
    assert [line.split(": ")[1] for line in message.splitlines()] == [f"stray{n}" for n in range(50)]


def test_every_fault_is_reported_once(tmp_path):
    message = refusal(army_of, tmp_path, changed("range", "rnage").replace("Ld = 9", "Ld = 90"))
    assert len(message.splitlines()) == 2


def test_a_regiment_has_a_frontage_and_one_size_of_base(tmp_path):
    text = changed("trooper = 10 }", "trooper = 10, captain = 1 }\nfiles = 5")
    assert army_of(tmp_path, text).units[1].files == 5
    assert "different sizes" in refusal(army_of, tmp_path, text.replace("Ld = 9", "Ld = 9\nbase = 20"))


def test_an_army_needs_units_but_not_too_many_models(tmp_path):
    assert "no units" in refusal(army_of, tmp_path, "name = 'Nobody'")
    hordes = "".join(f"[units.horde{n}]\nmodels = {{ trooper = 200 }}\n" for n in range(5))
    assert "1,011 models" in refusal(army_of, tmp_path, ARMY + hordes)


def test_extends_borrows_profiles_and_takes_the_nearer_weapon(tmp_path):
    write(tmp_path / "régi seregek" / "base.toml", ARMY)
    text = """
        extends = 'régi seregek\\base.toml'
        weapons.las_carbine = { type = "assault", shots = 2, range = 200, S = 4 }
        units.scouts.models.trooper = 5
    """
    army = army_of(tmp_path, text)
    assert (army.name, army.general, army.models, army.points) == ("Army", None, 5, 30)
    assert army.units[0].models[0].weapons[0].S == 4


def test_extends_takes_a_built_in_name(tmp_path):
    name = built_in_armies()[0]
    profile = load_army(name).units[0].models[0]
    army = army_of(tmp_path, f'extends = "{name.upper()}"\nunits.few.models.{profile.key} = 2')
    assert army.units[0].models == (profile, profile)


def test_a_fault_in_an_extended_army_names_that_file(tmp_path):
    write(tmp_path / "base.toml", changed("T = 3", "T = 0"))
    assert "base.toml: [profiles.trooper] T" in refusal(army_of, tmp_path, 'extends = "base.toml"')


def test_extends_must_end(tmp_path):
    write(tmp_path / "other.toml", 'extends = "./army.toml"')
    assert "army.toml extends other.toml extends army.toml" in refusal(army_of, tmp_path, 'extends = "other.toml"')
    assert "neither a built-in army nor a file" in refusal(army_of, tmp_path, 'extends = "lost.toml"')


def test_files_that_cannot_be_read(tmp_path):
    (tmp_path / "latin.toml").write_bytes(b'\nname = "\xe9"')
    assert "line 2: the file is not UTF-8" in refusal(load_army, tmp_path / "latin.toml")
    assert "cannot be read" in refusal(load_army, tmp_path / "lost.toml")
    assert "folder" in refusal(load_army, tmp_path)
    assert "empty" in refusal(army_of, tmp_path, "")
    assert "1 MB" in refusal(army_of, tmp_path, "#" * 2**21)
    assert f'Did you mean "{built_in_armies()[0]}"?' in refusal(load_army, built_in_armies()[0] + "x")


def test_a_refusal_can_cross_between_processes():
    error = BadFile.at("a.toml", "general", "it is wrong", "Mend it.")
    assert str(pickle.loads(pickle.dumps(error))) == "a.toml: general: it is wrong. Mend it."


def test_the_example_in_the_docs_is_an_army(tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "armies.md").read_text(encoding="utf-8")
    assert army_of(tmp_path, page.split("```toml")[1].split("```")[0]).points == 64
