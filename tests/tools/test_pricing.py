"""The tools that fit prices to battles and search for broken lists."""

import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from game.files.armies.reader import load_army, load_army_source
from game.files.armies.regularity import irregularities
from tests.support.builders import profile
from tools.pricing.evidence import Evidence
from tools.pricing.lists import as_list, bred, random_list, random_units
from tools.pricing.results import BattleResult, UnitResult, play, read_results
from tools.pricing.search import as_toml

FIRST_MARCH = Path(__file__).parents[1] / "files" / "armies" / "first_release" / "march.toml"


@pytest.mark.parametrize("name", ["watch", "thorn", FIRST_MARCH], ids=["watch", "thorn", "file"])
def test_a_random_list_is_regular_and_opens_as_it_was_written(name, tmp_path):
    source, chance = load_army_source(name), random.Random(1)
    listed = as_list(random_list(random_units(source, chance), 800, chance), "Random")
    assert 700 < listed.points <= 800
    assert not irregularities(listed)
    (file := tmp_path / "list.toml").write_text(as_toml(listed, source), encoding="utf-8")
    opened = load_army(file)
    assert [Counter(unit.models) for unit in opened.units] == [Counter(unit.models) for unit in listed.army.units]


def test_breeding_takes_as_many_of_a_bargain_as_the_limits_allow():
    def value(unit):
        return unit.points * (2 if unit.main_profile.key == "war-wagon" else 1)

    def wagons(source):
        chance = random.Random(0)
        units = bred(random_units(source, chance), 784, value, chance)
        return sum(unit.main_profile.key == "war-wagon" for unit in units)

    limited = load_army_source("march")
    assert wagons(load_army_source(FIRST_MARCH)) == 784 // 56
    assert wagons(limited) == next(each.most for each in limited.profiles if each.key == "war-wagon")


def test_the_fit_finds_what_made_up_battles_hide():
    chance, kinds, worth = random.Random(0), [profile(key) for key in "abc"], {"a": 10, "b": 15, "c": 7}

    def unit(kind):
        did = round(10 * worth[kind.key] * chance.uniform(0.5, 1.5))
        return UnitResult(((kind, 10),), kind.key, points=100, earned=did, lost=0, held=did / 100)

    def battle():
        sides = tuple(tuple(map(unit, chance.choices(kinds, k=4))) for _ in range(2))
        score = tuple(sum(each.earned for each in side) // 20 for side in sides)
        return BattleResult(("", ""), "", 0, sides, score, None, (chance.gauss(0, 1),))

    evidence = Evidence([battle() for _ in range(200)])
    logs, _ = evidence.best_factors(lambda factors: evidence.by_unit(10 * factors), np.ones(3))
    found = dict(zip((each.key for each in evidence.profiles), np.exp(logs), strict=True))
    assert [found["b"] / found["a"], found["c"] / found["a"]] == pytest.approx([1.5, 0.7], rel=0.08)


def test_a_battle_is_kept_in_its_lists_order_whichever_edge_they_had(tmp_path):
    armies = load_army("watch-skirmish"), load_army("horde-skirmish")
    played = [play(armies, "grab", seed, tmp_path / "results.jsonl") for seed in (0, 1)]
    assert read_results(tmp_path / "results.jsonl") == played
    for result in played:
        assert [sum(unit.points for unit in side) for side in result.sides] == [army.points for army in armies]
        # The side that plays first has a head start, which no unit earned.
        unearned = sorted(result.score[at] - sum(unit.held for unit in result.sides[at]) for at in (0, 1))
        assert unearned[0] == pytest.approx(0)
