from game.files.armies.reader import load_army
from game.files.saves.save_file import read_save
from game.files.saves.save_folder import saves_in
from game.files.settings import LastSetup, SettingsFile
from game.ui.battle.briefing import BriefingScreen
from tests.ui.form_input import drop, fill, write_user_file

MAP = '<map orientation="orthogonal" width="40" height="30" tilewidth="16" tileheight="16">{}</map>'
OWN_MISSION = '<properties><property name="mission" value="Relic"/></properties>'


def tip_of(driver, name):
    return next(spot.tip for spot in driver.window.painter.hotspots if spot.id == name)


def set_up(driver, tmp_path, mission):
    drop(driver, write_user_file(tmp_path, "meadow.tmx", MAP.format("")))
    for side, army in ((1, "watch-skirmish"), (2, "horde-skirmish")):
        driver.press(f"Armies {side}")
        driver.press(f"Choose {army}")
    driver.press("all missions")
    driver.press(f"Choose {mission}")


def test_a_mission_and_its_roles_reach_the_briefing_the_top_bar_the_save_and_the_next_set_up(driver, tmp_path):
    set_up(driver, tmp_path, "breakthrough")
    fill(driver, "Name 1", "Ada")
    driver.press("swap sides")
    driver.press("Rounds: next")
    driver.press("Start the battle")
    assert isinstance(driver.screen, BriefingScreen)
    driver.press("to battle")
    first = driver.game.match.setup
    assert first.players == ("normal", "human") and [army.player for army in first.armies] == ["", "Ada"]
    assert first.armies[0] == load_army("horde-skirmish")
    assert "off the far edge" in tip_of(driver, "Goal 1") and "7 rounds left" in tip_of(driver, "Goal 2")
    driver.press("Arrange for me")
    driver.window.save_store.flush()
    assert read_save(saves_in(tmp_path / "saves")[0]).header.heading == "Meadow · Breakthrough"

    assert SettingsFile(driver.window.store.path).settings.last_setup.mission == "breakthrough"
    driver.window.return_to_main_menu()
    driver.settle()
    driver.press("Set up a battle")
    driver.press("Start the battle")
    again = driver.game.match.setup
    assert (again.map.field, again.armies, again.players, again.rounds) == (
        first.map.field,
        first.armies,
        first.players,
        7,
    )


def test_a_map_with_a_mission_of_its_own_starts_with_it(driver, tmp_path):
    set_up(driver, tmp_path, "headhunt")
    drop(driver, write_user_file(tmp_path, "shrine.tmx", MAP.format(OWN_MISSION)))
    driver.press("Start the battle")
    assert driver.battle.field.scenario.mission == "relic"


def test_the_players_own_missions_are_listed_and_a_broken_one_says_why(driver, tmp_path):
    write_user_file(tmp_path, "missions/duel.toml", "first_turn = 1")
    set_up(driver, tmp_path, "duel.toml")
    assert not driver.screen.error_text
    drop(driver, write_user_file(tmp_path, "torn.toml", "first_turn = 3"))
    assert "first_turn" in driver.screen.error_text
    driver.press("Mission: previous")
    driver.press("Start the battle")
    assert driver.battle.field.scenario.title == "Duel"


def test_choices_that_are_no_longer_there_are_forgotten(driver):
    for map in ("gone.tmx", "steading"):
        driver.window.settings.last_setup = LastSetup(map=map, mission="gone", armies=("gone", ""), players=("x", ""))
        driver.press("Set up a battle")
        assert not driver.screen.error_text
        driver.press("Back")


def test_a_scenario_starts_as_its_author_made_it_whatever_was_chosen_before_and_can_be_played_from_side_2(driver):
    driver.press("Set up a battle")
    for button in ("Army 1: next", "Rounds: previous", "Mission: next", "scenarios", "Choose rescue"):
        driver.press(button)
    assert not driver.screen.note
    driver.press("swap sides")
    driver.press("Start the battle")
    setup = driver.game.match.setup
    assert [army.name for army in setup.armies] == ["Fen Rescuers", "Fen Post Watch"]
    assert (setup.players, setup.rounds, driver.battle.field.skirmish) == (("normal", "human"), 7, True)
    assert driver.battle.field.scenario.triggers


def test_the_set_up_warns_when_a_scenario_is_given_an_army_that_lacks_its_units(driver):
    for button in ("Set up a battle", "all maps", "Page: scenarios", "Choose rescue", "Armies 1", "Choose watch"):
        driver.press(button)
    assert "needs units of its own armies" in driver.screen.note


def test_a_temper_goes_with_its_player_into_the_battle_and_is_remembered(driver, tmp_path):
    set_up(driver, tmp_path, "annihilation")
    assert not any(spot.id == "Temper 1: wary" for spot in driver.window.painter.hotspots)
    driver.press("Temper 2: wary")
    driver.press("swap sides")
    driver.press("Start the battle")
    driver.press("to battle")
    assert driver.game.match.engine.battle.field.scenario.tempers == ("wary", "steady")
    assert SettingsFile(driver.window.store.path).settings.last_setup.tempers == ("wary", None)
