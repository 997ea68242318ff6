"""Quick battle, and the random map in the set-up."""

from itertools import pairwise

from game.files.maps.loader import load_map
from game.files.settings import LastSetup
from game.ui.menus.quick_battle import QuickBattles
from tests.ui.form_input import fill


def start(driver):
    driver.press("Start the battle")
    return driver.game.match.setup


def test_a_quick_battle_never_repeats_the_last_ones_mission_or_enemy():
    quick = QuickBattles()
    setups = [quick.set_up(5) for _ in range(4)]
    for before, after in pairwise(setups):
        assert before.map.field.scenario.mission != after.map.field.scenario.mission
        assert before.armies[1].name != after.armies[1].name != after.armies[0].name
    assert all(setup.start().decision for setup in setups)


def test_quick_battle_is_fought_on_the_map_of_its_seed(driver):
    driver.press("Quick battle")
    setup = driver.window.screens[-2].match.setup
    assert setup.map.field == load_map("random", setup.map.field.scenario.mission, setup.seed).field
    assert setup.players == ("human", "normal")


def test_a_typed_seed_makes_the_map_and_the_mission_stays_on_it(driver):
    driver.window.settings.last_setup = LastSetup(map="random-skirmish")
    driver.press("Set up a battle")
    driver.press("Mission: next")
    fill(driver, "Seed", "42")
    driver.press("Start the battle")
    setup = driver.window.screens[-2].match.setup
    assert setup.seed == 42
    assert setup.map.field == load_map("random-skirmish-42", "hold").field


def test_rolling_another_changes_the_map_and_random_is_remembered(driver, monkeypatch):
    seeds = iter(range(100, 200))
    monkeypatch.setattr("game.ui.menus.battle_setup.fresh_seed", seeds.__next__)
    driver.press("Set up a battle")
    driver.press("All maps")
    driver.press("Choose random-skirmish")
    fill(driver, "Seed", "42")
    driver.press("Roll another")
    setup = start(driver)
    assert (setup.seed, setup.map.field) == (101, load_map("random-skirmish-101").field)
    assert driver.window.settings.last_setup.map == "random-skirmish"
    assert setup.skirmish
