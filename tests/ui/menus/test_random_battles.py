"""Quick battle, and the random map in the set-up."""

from itertools import count, pairwise

from game.files.maps.loader import load_map
from game.files.settings import LastSetup
from game.ui.menus.quick_battle import QuickBattles
from tests.ui.form_input import fill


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
    driver.window.settings.last_setup = LastSetup(map="random-skirmish", mission="hold")
    driver.press("Set up a battle")
    fill(driver, "Seed", "42")
    driver.press("Start the battle")
    setup = driver.window.screens[-2].match.setup
    assert setup.seed == 42
    assert setup.map.field == load_map("random-skirmish-42", "hold").field


def test_rolling_another_changes_the_map_and_random_is_remembered(driver, monkeypatch):
    monkeypatch.setattr("game.ui.menus.battle_setup.fresh_seed", count(100).__next__)
    driver.press("Set up a battle")
    driver.press("All maps")
    driver.press("Choose random-skirmish")
    fill(driver, "Seed", "4")
    driver.press("Roll another")
    driver.press("Start the battle")
    setup = driver.game.match.setup
    assert (setup.seed, setup.map.field) == (101, load_map("random-skirmish-101").field)
    assert setup.skirmish and driver.window.settings.last_setup.map == "random-skirmish"
