import pygame

from game.files.armies.reader import load_army
from game.files.maps.loader import load_map
from game.files.saves.save_file import read_save
from game.files.saves.save_folder import saves_in
from game.text.descriptions.units import side_name
from game.ui.battle.screen import BattleScreen
from game.ui.menus.builder.screen import ArmyBuilderScreen
from game.ui.menus.main_menu import MainMenu
from tests.ui.form_input import drop, fill, write_user_file

MAP = '<map orientation="orthogonal" width="40" height="30" tilewidth="16" tileheight="16"></map>'
ARMY = 'name = "Few"\nextends = "watch"\n[units.few]\nmodels = { trooper = 3 }\n'


def tip_of(driver, name):
    return next(spot.tip for spot in driver.window.painter.hotspots if name in (spot.id, spot.label))


def small_battle(driver, tmp_path):
    drop(driver, write_user_file(tmp_path, "meadow.tmx", MAP))
    for side, army in ((1, "watch-skirmish"), (2, "horde-skirmish")):
        driver.press(f"Armies {side}")
        driver.press(f"Choose {army}")


def test_the_options_and_the_names_reach_the_battle_and_its_save(driver, tmp_path):
    small_battle(driver, tmp_path)
    fill(driver, "Name 1", "Győző Жуков")
    driver.key(pygame.KSCAN_TAB)
    driver.type("<b>Bob")
    driver.press("Skirmish: on")
    driver.press("Rounds: next")
    fill(driver, "Seed", "4x2")
    driver.press("Start the battle")
    field = driver.battle.field
    assert (field.title, field.skirmish, field.rounds, driver.game.match.setup.seed) == ("Meadow", True, 7, 42)

    driver.press("Arrange for me")
    driver.window.save_store.flush()
    (path,) = saves_in(tmp_path / "saves")
    assert read_save(path).header.names == ("Győző Жуков", "<b>Bob")
    left = driver.game
    drop(driver, path)
    driver.press("Open it")
    assert driver.game is not left
    assert [side_name(driver.battle, side) for side in (0, 1)] == ["Győző Жуков", "<b>Bob"]


def test_armies_far_apart_in_points_get_a_note(driver, tmp_path):
    small_battle(driver, tmp_path)
    assert not driver.screen.note
    driver.press("Army 2: next")
    assert "Rust Horde has" in driver.screen.note


def test_the_players_own_files_are_listed_and_a_broken_one_says_why(driver, tmp_path):
    write_user_file(tmp_path, "maps/project/meadow.tmx", MAP)
    write_user_file(tmp_path, "maps/torn.tmx", "<map")
    write_user_file(tmp_path, "armies/bad.toml", ARMY.replace("trooper", "troper"))
    for number in range(20):
        write_user_file(tmp_path, f"armies/few-{number:02}.toml", ARMY)
    driver.press("Set up a battle")
    driver.press("All maps")
    driver.wheel(driver.buttons()["Choose random"].rect.center, -10)
    assert "Choose torn.tmx" not in driver.buttons()
    assert tip_of(driver, "Choose torn.tmx")
    driver.press("Choose meadow.tmx")
    driver.press("Armies 1")
    assert 'Did you mean "trooper"?' in tip_of(driver, "Choose bad.toml")
    driver.wheel(driver.buttons()["Choose few-00.toml"].rect.center, -10)
    driver.press("Choose few-19.toml")
    driver.press("Start the battle")
    assert (driver.battle.field.title, driver.battle.armies[0].name) == ("Meadow", "Few")


def test_an_army_dropped_on_the_menu_opens_in_the_builder(driver, tmp_path):
    drop(driver, write_user_file(tmp_path, "few.toml", ARMY))
    assert isinstance(driver.screen, ArmyBuilderScreen)
    assert driver.screen.draft.army.name == "Few"


def test_a_dropped_file_that_cannot_be_opened_says_so(driver, tmp_path):
    drop(driver, write_user_file(tmp_path, "notes.txt", "Hello."))
    drop(driver, write_user_file(tmp_path, "bad.toml", "name = "))
    drop(driver, write_user_file(tmp_path, "bad.steadfast", "Hello."))
    assert isinstance(driver.screen, MainMenu)
    assert "not a Steadfast save" in driver.window.notices.warnings["loading"]
    assert "not valid TOML" in driver.window.notices.warnings["army"]


def test_a_file_dropped_on_a_battle_asks_first(driver, tmp_path):
    small_battle(driver, tmp_path)
    driver.press("Start the battle")
    drop(driver, tmp_path / "meadow.tmx")
    driver.press("Cancel")
    assert isinstance(driver.screen, BattleScreen)


def test_what_the_player_chose_stays_as_the_map_changes_and_the_rest_follows_it(driver, tmp_path):
    drop(driver, write_user_file(tmp_path, "few.toml", ARMY))
    driver.press("Fight with it")
    driver.press("Rounds: next")
    driver.press("All maps")
    driver.press("Choose steading")
    driver.press("Start the battle")
    battle, steading = driver.battle, load_map("steading")
    assert [army.name for army in battle.armies] == ["Few", load_army(steading.armies[1]).name]
    assert (battle.field.rounds, battle.field.skirmish) == (7, True)
