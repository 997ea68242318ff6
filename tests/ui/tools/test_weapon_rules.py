"""Precise and one-use weapons by mouse, and what the cards and the dice tray say of each special rule."""

import pytest

from game.model import events as ev
from game.model.orders import Aim, Shoot
from game.model.profiles import ShotDice
from game.ui.animation.dice_tray import tray_rows_for
from game.ui.odds_cards.shot import chain_rows, volley_rows
from tests.rules.special.positions import SHOOT, shooting, troops
from tests.support.builders import CARBINE, Table, squad, terrain, vehicle, weapon
from tests.ui.window_driver import text_of

LONG_RIFLE = weapon("heavy", "long rifle", range=500, S=3, rules=("precise",))


def marksman_at_a_medic(BS=4):
    ours = squad(1, (300, 200), BS=BS, weapons=[LONG_RIFLE, CARBINE])
    return Table(ours, squad(8, (240, 420)) + squad(1, (400, 420), key="medic", points=20), phase="shooting")


def test_a_click_picks_out_a_model_with_a_precise_weapon(sit):
    table = marksman_at_a_medic().force(hit=[4], wound=[4], save=[1])
    driver = sit(table)
    driver.press("Aim")
    driver.hover(driver.pixel((400, 420)))
    assert "Pick out medic" in driver.note and "hit 4+" in driver.note and "Slain: 25%" in driver.note
    driver.click(driver.pixel((400, 420)))
    driver.press("Stay standing")
    assert table.first(ev.OpenedFire).aim == Aim(8)
    assert {model.profile.key for model in table.unit(1).models} == {"trooper"}


def test_a_pick_that_is_too_hard_says_so_and_fires_nothing(sit):
    table = marksman_at_a_medic(BS=1)
    driver = sit(table)
    driver.press("Aim")
    driver.click(driver.pixel((400, 420)))
    assert "BS" in driver.note and not table.all(ev.OpenedFire)


def test_with_the_precise_weapon_held_back_nobody_can_be_picked_out(sit):
    driver = sit(marksman_at_a_medic())
    driver.press("Gun long rifle")
    assert "Aim" not in driver.buttons()


@pytest.mark.parametrize(("chosen", "fired"), [(False, "carbine"), (True, "rocket")])
def test_a_weapon_of_one_use_waits_to_be_switched_on_even_if_it_is_listed_first(sit, chosen, fired):
    rocket = weapon("assault", "rocket", range=366, S=8, rules=("one use",))
    table = Table(squad(1, (300, 200), weapons=[rocket, CARBINE]), squad(8, (240, 420)), phase="shooting")
    driver = sit(table)
    if chosen:
        driver.press("Gun rocket")
    driver.hover(driver.on(1))
    assert ("this spends the rocket" in driver.note) is chosen
    driver.click(driver.on(1))
    driver.press("Stay standing")
    assert table.first(ev.HitRolled).weapon.key == fired


def card(target, *pieces, **values):
    gun = weapon("assault", **{"range": 366, "S": 3} | values)
    battle, order = Table(squad(2, (300, 200), weapons=[gun]), target, *pieces, phase="shooting").opening, Shoot(0, 1)
    return text_of((*chain_rows(battle, order), *volley_rows(battle, order)))


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("twin", "Twin"),
        ("barbed", "Barbed"),
        ("rending", "save 4+ on a 6 to wound"),
        ("poison 2", "wound 2+"),
        ("damage 2", "damage 2"),
        ("ignores cover", "Ignores cover"),
        ("pinning", "Pinned"),
        ("one use", "One use"),
    ],
)
def test_the_card_shows_a_weapons_rule(rule, words):
    target, wood = squad(5, (300, 400), Sv=3), terrain("cover", 250, 380, 450, 420, cover=4)
    assert words in card(target, wood, rules=(rule,)) and words not in card(target, wood)


def test_the_card_shows_random_shots_an_armour_breaker_and_the_targets_rules():
    assert "2d6 shots" in card(squad(5, (300, 400)), shot_dice=ShotDice.D6)
    assert "the higher of two dice" in card(vehicle((300, 400), "tank"), S=6, rules=("armour-breaker",))
    text = card(squad(5, (300, 400), rules=["stealth", "medic 5"]))
    assert all(words in text for words in ("save 6+", "Stealth", "Feel No Pain 5+", "Medic 5+"))


def tray_titles(table):
    return [
        row.title for event in table.unopposed(SHOOT).engine.events for row in tray_rows_for(event, table.opening, 1)
    ]


def test_the_tray_names_the_rule_behind_a_roll():
    table = shooting(troops(9, "stealth", "medic 5"), rules=["twin", "barbed"]).force(
        hit=[1, 4], wound=[1, 4], save=[1]
    )
    assert tray_titles(table) == [
        "To hit",
        "To hit (Twin)",
        "To wound",
        "To wound (Barbed)",
        "To save (Stealth)",
        "Feel No Pain (Medic 5+)",
    ]
    table = shooting(vehicle((300, 400), facing=0), rules=["armour-breaker"], S=6).force(hit=[4], armour=[1, 2])
    assert tray_titles(table) == ["To hit", "Armour, best of two dice"]
