"""The formula for a fair price: what it measures, how it answers to a change, and the built-in prices."""

import random

import numpy as np
import pytest
from msgspec.structs import replace

from game.files.armies.reader import load_army_source
from game.files.armies.wargear import Option, equipped
from game.files.catalog import army_lists_by_faction
from game.model.profiles import Armour, Power, PowerTarget
from game.pricing import measures
from game.pricing.formula import exact_price, fair_price
from game.pricing.options import fair_option_price
from game.pricing.standard_enemy import BRAWLER, STANDARD_ENEMY
from game.rules.special.registry import RULES
from game.rules.special.special_rule import Bearer
from game.rules.special.weapon_fit import misfit
from tests.odds.random_units import seeds, trooper, vehicle
from tests.support.builders import CARBINE, profile, weapon

SOLDIER = profile(weapons=[CARBINE], Sv=5)
CANNON = weapon("heavy", "cannon", range=600, S=9, AP=2)
SWORD = weapon("melee", "sword", S=1)
TANK = profile(weapons=[CANNON], armour=Armour(12, 11, 10), hull=(60.0, 36.0), W=3, WS=0, S=0, T=0, I=0, A=0, Ld=0)


def power(**values):
    return Power(**{"key": "p", "name": "p", "cast": 7, "range": 180, "target": PowerTarget.FRIEND} | values)


@pytest.mark.parametrize("name", [family[1] for family in army_lists_by_faction()])
def test_the_built_in_prices_are_the_fair_ones(name):
    """After a change to an army, a rule or the formula, run `python -m tools.pricing.reprice`."""
    source = load_army_source(name)
    assert {each.key: each.points for each in source.profiles} == {
        each.key: fair_price(each) for each in source.profiles
    }
    for option in source.options:
        assert option.points == fair_option_price(option, source.profiles), option.key


def test_fire_is_measured_by_the_rules_rolls():
    row = [each.profile for each in STANDARD_ENEMY].index(BRAWLER)
    standing, moving = measures.fire(SOLDIER, (CARBINE,))[row, :, :, measures.DIRECT] / BRAWLER.points
    # BS 3 and S3 at T4 with a save of 6+, and twice within half range.
    one_shot = 1 / 2 * 1 / 3 * 5 / 6
    shots = np.select([measures.RANGES <= 183, measures.RANGES <= 366], [2, 1])
    assert standing == pytest.approx(one_shot * shots)
    assert moving == pytest.approx(standing)


def test_a_heavy_weapon_on_the_move_is_measured_as_snap_shots():
    standing, moving = measures.fire(SOLDIER, (CANNON,))[0, :, 0, measures.DIRECT]
    assert moving / standing == pytest.approx((1 / 6) / (1 / 2))


def test_feel_no_pain_of_4_doubles_toughness():
    doubled = measures.toughness(replace(SOLDIER, feel_no_pain=4))
    assert doubled == pytest.approx(2 * measures.toughness(SOLDIER), rel=0.01)


def test_nerve_is_the_chance_to_pass():
    assert measures.nerve(SOLDIER) == pytest.approx((21 + 10) / 72)
    assert measures.nerve(replace(SOLDIER, rules=("stubborn",))) == pytest.approx(21 / 36)
    assert measures.nerve(replace(SOLDIER, rules=("fearless",))) == 1


def test_a_price_does_not_depend_on_the_modders_own_or_on_names():
    assert exact_price(replace(SOLDIER, key="other", name="Other", points=9000, most=1)) == exact_price(SOLDIER)


@seeds(3, 100)
def test_a_better_value_or_another_gun_never_lowers_a_price(seed):
    chance = random.Random(seed)
    model, (machine,) = trooper(chance, "model"), vehicle(chance, "tank", "walker", "skimmer", "flyer")
    better = [replace(model, **{stat: min(getattr(model, stat) + 1, 10)}) for stat in ("WS", "BS", "S", "T", "W", "I")]
    better += [replace(model, A=3), replace(model, Ld=11), replace(model, move=120), replace(model, Sv=2)]
    better += [replace(model, weapons=(*model.weapons, CANNON))]
    assert min(map(exact_price, better)) >= exact_price(model) - 1e-9
    better = [replace(machine, armour=Armour(14, 14, 14)), replace(machine, W=5), replace(machine, capacity=5)]
    better += [replace(machine, weapons=(*machine.weapons, CANNON))]
    assert min(map(exact_price, better)) >= exact_price(machine) - 1e-9


def with_rule(kind):
    """Pairs of profiles, without the rule and with it, for each place in which it may be written."""
    rule = kind(kind.numbers and kind.numbers[len(kind.numbers) // 4])
    rider = profile(weapons=[CANNON, SWORD], W=3, A=2, I=4, files=5)
    for bearer, plain in ((Bearer.MODEL, rider), (Bearer.VEHICLE, TANK)):
        if bearer in kind.bearers:
            yield plain, replace(plain, rules=(str(rule),))
    for arm in (CARBINE, CANNON, replace(CANNON, rules=("blast 20",)), SWORD) if Bearer.WEAPON in kind.bearers else ():
        if not misfit(rule, ruled := replace(arm, rules=(*arm.rules, str(rule)))):
            yield replace(rider, weapons=(arm,)), replace(rider, weapons=(ruled,))


@pytest.mark.parametrize("kind", RULES, ids=lambda kind: kind.name)
def test_every_special_rule_has_a_price(kind):
    assert any(exact_price(plain) != exact_price(ruled) for plain, ruled in with_rule(kind))


@pytest.mark.parametrize(
    "effect",
    [
        {"stats": (("T", 1),)},
        {"grants": ("twin",)},
        {"grants": ("banner",)},
        {"move": 45},
        {"heal": 1},
        {"rally": True},
        {"target": PowerTarget.ENEMY, "stats": (("BS", -1),)},
        {"target": PowerTarget.ENEMY, "weapon": CANNON},
    ],
)
def test_a_power_costs_in_proportion_to_its_chance(effect):
    easy, hard = (exact_price(replace(SOLDIER, powers=(power(cast=cast, **effect),))) for cast in (5, 10))
    plain = exact_price(SOLDIER)
    assert hard > plain
    assert (easy - plain) / (hard - plain) == pytest.approx(30 / 6)


def test_a_power_that_helps_the_enemy_costs_nothing():
    gift = power(target=PowerTarget.ENEMY, stats=(("T", 1),))
    assert exact_price(replace(SOLDIER, powers=(gift,))) == exact_price(SOLDIER)


@pytest.mark.parametrize(
    "model",
    [
        profile(WS=0, BS=0, S=1, T=1, I=1, A=0, Ld=1, move=0, base=5, weapons=[CARBINE]),
        profile(rules=["monster"], WS=10, S=10, T=10, W=100, A=100, Sv=2, feel_no_pain=2, move=1000, base=150),
        replace(TANK, armour=Armour(30, 30, 30), W=100, capacity=200, powers=(power(cast=None, rally=True),)),
        profile(weapons=[weapon("heavy", range=10_000, min_range=9000, S=20, shots=100, rules=("blast 120",))]),
        profile(weapons=[weapon("assault", range=0.5, S=1)]),
    ],
)
def test_the_most_extreme_profiles_have_a_price(model):
    assert 1 <= fair_price(model) <= 100_000


def test_wargear_costs_what_it_adds_and_is_never_free():
    cannon = Option(key="cannon", name="", profiles=("trooper",), replaces=CARBINE, weapon=CANNON)
    added = exact_price(equipped(SOLDIER, (cannon,))) - exact_price(SOLDIER)
    assert fair_option_price(cannon, [replace(TANK, key="tank"), SOLDIER]) == round(added) > 1
    assert fair_option_price(replace(cannon, weapon=None), [SOLDIER]) == 1
    assert fair_option_price(cannon, []) == 1


def test_wargear_for_a_model_that_can_carry_no_more_has_a_price():
    laden = replace(SOLDIER, weapons=(SWORD,) * 20)
    assert fair_option_price(Option(key="o", name="", profiles=("trooper",), weapon=CANNON), [laden]) == 1
