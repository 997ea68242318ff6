import random
from collections import Counter

import pytest

from game.files.armies.reader import load_army, load_army_source
from game.files.errors import BadFile
from game.model.profiles import PowerTarget, ShotDice
from game.rules.special.registry import RULES
from tests.conftest import FULL
from tests.support.corruption import corrupt_toml
from tests.support.sample_army import FULL_ARMY, army_file, source_of
from tests.support.sample_files import refusal, write


def test_every_key_is_read(tmp_path):
    source = source_of(tmp_path)
    (trooper, captain), mortar = source.profiles, source.options[1].weapon
    skin, bolt = captain.powers
    assert (trooper.size, trooper.most, trooper.files) == ((5, 15), 2, 5)
    assert (mortar.shot_dice, mortar.min_range, mortar.rules) == (ShotDice.D3, 90, ("blast 30", "indirect"))
    assert (skin.cast, skin.range, skin.stats, skin.grants) == (7, 180, (("T", 1),), ("stubborn",))
    assert (bolt.cast, bolt.target, bolt.weapon.key) == (None, PowerTarget.ENEMY, "las-carbine")
    assert source.army.colours == (("cloth", "#be303e"), ("trim", "#ffcc00"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"blast 30"', '"Blast_30"'),
        ('"blast 30"', '" BLAST  30 m"'),
        ('"blast 30"', '"blast(30)"'),
        ('"blast 30"', '"blast-30", "Blast 30"'),
        ('"poison 4"', '"Poison 4+"'),
        ('"d3"', '"1D3"'),
        ("min_range = 90", '"Min Range" = "90 m"'),
        ("cast = 7", 'Cast = "7+"'),
        ('"Ld"', '"leadership"'),
        ('"friend"', '"Friend"'),
        ("{ T = 1 }", '{ t = "+1" }'),
        ('["iron-skin"', '["Iron Skin"'),
        ('for = ["trooper"]', 'For = "Trooper"'),
        ("{ flamer = 2 }", "{ relic = 0, FLAMER = 2 }"),
        ('"fc0"', '"#FFCC00"'),
    ],
)
def test_other_spellings_change_nothing(tmp_path, old, new):
    changed, plain = source_of(tmp_path, old, new), source_of(tmp_path)
    assert (changed.army, changed.options) == (plain.army, plain.options)


@pytest.mark.parametrize(
    ("old", "new", "place", "words"),
    [
        ('"flame"', '"flaem"', "[weapons.flamer] rules", 'Did you mean "flame"?'),
        ('"flame"', '"twin-linked"', "[weapons.flamer] rules", 'Did you mean "twin"?'),
        ('"flame"', '"fearless"', "[weapons.flamer] rules", "It belongs in the rules of a profile"),
        ('"flame"', '"flame 3"', "[weapons.flamer] rules", 'Write just "flame"'),
        ('"flame"', '"reach 2"', "[weapons.flamer]", "only for melee weapons"),
        ('"flame"', '"flame", "blast 20"', "[weapons.flamer]", "Remove one of the two"),
        ('"blast 30"', '"blast"', "[weapons.mortar] rules", "Write the number after the name"),
        ('"blast 30"', '"blast 30000"', "[weapons.mortar] rules", "needs a number from"),
        ('"blast 30"', '"blast -30"', "[weapons.mortar] rules", "needs a number from"),
        ('"blast 30"', f'"blast {"9" * 150}"', "[weapons.mortar] rules", "needs a number from"),
        ('"blast 30"', '"blast 2.5"', "[weapons.mortar] rules", "needs a number from"),
        ('"blast 30"', '"blast 30", "blast 20"', "[weapons.mortar] rules", "Keep one"),
        ('"blast 30", ', "", "[weapons.mortar]", 'such as "blast 30"'),
        ('"d3"', '"d8"', "[weapons.mortar] shots", '"d3", "d6" or "2d6"'),
        ("min_range = 90", "min_range = 720", "[weapons.mortar]", "Lower min_range"),
        ("min_range = 90", "damage = 2", "[weapons.mortar] damage", '["damage 2"]'),
        ('["iron-skin"', '["iron-skim"', "[profiles.captain]", 'Did you mean "iron-skin"?'),
        ("cast = 7", "cast = 13", "[powers.iron-skin] cast", "from 2 to 12"),
        ("cast = 7\n", "", "[powers.iron-skin]", "cast is missing"),
        ('"friend"', '"frend"', "[powers.iron-skin] target", 'Did you mean "friend"?'),
        ('stats = { T = 1 }\ngrants = ["stubborn"]', "", "[powers.iron-skin]", "Give it at least one of"),
        ("{ T = 1 }", "{ toughness = 1 }", "[powers.iron-skin] stats", 'Did you mean "T"?'),
        ("{ T = 1 }", "{ T = 100 }", "[powers.iron-skin] stats", "10"),
        ('"stubborn"', '"stuborn"', "[powers.iron-skin] grants", 'Did you mean "stubborn"?'),
        ('weapon = "las-carbine"', 'weapon = "zap"', "[powers.bolt]", "under [weapons.zap]"),
        ('"enemy"', '"friend"', "[powers.bolt]", 'Write target = "enemy"'),
        ('weapon = "las-carbine"', "heal = 1", "[powers.bolt]", "works only on a friend"),
        ('for = ["trooper"]', 'for = ["troper"]', "[options.flamer]", 'Did you mean "trooper"?'),
        ('for = ["trooper"]', "for = []", "[options.flamer] for", "Name the profiles"),
        ('for = ["trooper"]', 'for = ["captain"]', "[options.flamer]", 'no "las-carbine" to replace'),
        ("per = 5", "per = 0", "[options.flamer] per", "1 to 200"),
        ("{ flamer = 2 }", "{ flamr = 2 }", "[units.first-rifles]", 'Did you mean "flamer"?'),
        ("{ flamer = 2 }", "{ flamer = 11 }", "[units.first-rifles]", "has room for 10"),
        ("{ flamer = 2 }", "{ flamer = 6, mortar = 5 }", "[units.first-rifles]", "can be replaced only once"),
        ("{ flamer = 2 }", "{ flamer = -1 }", "[units.first-rifles]", "not a possible number"),
        ("{ captain = 1 }", "{ captain = 1 }\noptions = { flamer = 1 }", "[units.captain]", "It is for: trooper"),
        ("[5, 15]", "[15, 5]", "[profiles.trooper] size", "size = [5, 15]"),
        ("most = 2", "most = 0", "[profiles.trooper] most", "1 to 1,000"),
        ('"fc0"', '"gold"', "colours", "hexadecimal"),
        ("cloth =", "clot =", "colours", 'Did you mean "cloth"?'),
    ],
    ids=lambda text: text[:24],
)
def test_a_fault_is_told_once_with_its_place_and_its_cure(tmp_path, old, new, place, words):
    (message,) = refusal(source_of, tmp_path, old, new).splitlines()
    assert f"army.toml: {place}: " in message
    assert words in message


@pytest.mark.parametrize("rule", [rule for rule in RULES if rule.numbers], ids=lambda rule: rule.name)
def test_a_rule_takes_its_least_and_greatest_numbers_and_no_others(tmp_path, rule):
    def granted(number):
        return source_of(tmp_path, '"stubborn"', f'"{rule.name} {number}"').profiles[1].powers[0].grants

    least, most = rule.numbers[0], rule.numbers[-1]
    assert (granted(least), granted(most)) == ((f"{rule.name} {least}",), (f"{rule.name} {most}",))
    for number in (least - 1, most + 1, ""):
        assert f"from {least} to {most}" in refusal(granted, number)


def test_wargear_replaces_a_weapon_and_adds_its_price(tmp_path):
    rifles = source_of(tmp_path, "{ flamer = 2 }", "{ flamer = 2, mortar = 1 }").army.units[1]
    assert Counter(weapon.key for model in rifles.models for weapon in model.weapons) == {
        "flamer": 2,
        "mortar": 1,
        "las-carbine": 7,
    }
    assert rifles.points == 10 * 6 + 2 * 5 + 20


def test_wargear_gives_stats_and_powers_and_puts_each_rule_where_it_belongs(tmp_path):
    models = source_of(tmp_path, "{ flamer = 2 }", "{ relic = 1 }").army.units[1].models
    (bearer,) = (model for model in models if model.points == 6 + 11)
    assert (bearer.W, bearer.Sv, bearer.rules, bearer.weapons[0].rules) == (2, 4, ("fear",), ("poison 4",))
    assert [power.key for power in bearer.powers] == ["bolt"]


def test_wargear_is_spread_over_the_models_in_whatever_order_it_is_written(tmp_path):
    one, other = (
        source_of(tmp_path, "{ flamer = 2 }", options).army
        for options in ("{ flamer = 2, relic = 3 }", "{ relic = 3, flamer = 2 }")
    )
    assert one == other
    assert Counter(model.points for model in one.units[1].models) == {6: 5, 6 + 5: 2, 6 + 11: 3}


def test_extends_borrows_powers_and_options(tmp_path):
    army_file(tmp_path)
    text = 'extends = "army.toml"\n[units.a]\nmodels = { trooper = 5 }\noptions = { relic = 5 }\n'
    text += '[powers.bolt]\ncast = 4\nrange = 90\ntarget = "friend"\nrally = true\n'
    (unit,) = load_army(write(tmp_path / "mine.toml", text)).units
    assert (unit.points, {power.cast for model in unit.models for power in model.powers}) == (5 * 17, {4})


def test_a_damaged_file_is_read_or_refused_and_never_crashes(tmp_path):
    refused = 0
    for seed in range(tries := 5000 if FULL else 60):
        (path := tmp_path / "army.toml").write_bytes(corrupt_toml(FULL_ARMY.encode(), random.Random(seed)))
        try:
            assert load_army_source(path).army.units
        except BadFile as error:
            refused += 1
            assert all(problem.cause and problem.cure for problem in error.problems)
    assert 0 < refused < tries
