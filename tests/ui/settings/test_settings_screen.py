import pygame

from game.files.settings import SettingsFile
from game.ui.widgets import keys
from tests.support.builders import CARBINE, Table, squad
from tests.ui.form_input import hotspot, write_user_file
from tests.ui.window_driver import WindowDriver


def rebind(driver, command, scancode):
    driver.press(f"Key: {command}")
    driver.key(scancode)


def test_every_setting_is_there_at_the_next_start(driver, tmp_path):
    driver.press("Settings")
    driver.press("Motion: reduced")
    volume = hotspot(driver, "Volume")
    driver.drag(volume.midleft, volume.center)
    driver.press("Scale: 80")
    driver.press("Settings: keys")
    rebind(driver, "ruler", pygame.KSCAN_M)
    keys.bind({})

    again = WindowDriver(tmp_path)
    settings = again.window.settings
    assert (settings.reduced_motion, settings.volume, again.window.painter.scale, keys.RULER.cap) == (
        True,
        0.5,
        0.8,
        "M",
    )
    again.close()


def test_a_larger_interface_never_outgrows_the_window(driver):
    driver.press("Settings")
    driver.press("Scale: 120")
    assert driver.window.painter.area.size == (1280, 720)
    driver.resize((1920, 1080))
    assert driver.window.painter.scale == 1.5


def test_a_key_rebound_in_a_battle_works_at_once_and_the_old_one_does_not(sit):
    driver = sit(Table(squad(5, (300, 200), weapons=(CARBINE,)), squad(5, (300, 500)), phase="movement"))
    driver.press("Menu")
    driver.press("Settings: keys")
    rebind(driver, "ruler", pygame.KSCAN_M)
    rebind(driver, "undo", pygame.KSCAN_U)
    driver.press("Resume")
    driver.key(pygame.KSCAN_R)
    assert not driver.game.overlays.ruler
    driver.key(pygame.KSCAN_M)
    assert "M puts the ruler away" in driver.game.overlays.ruler.instruction()
    driver.key(pygame.KSCAN_M)
    driver.click(driver.on(0))
    driver.click(driver.pixel((300, 240)))
    assert driver.buttons()["Undo"].tip == "Ctrl+U"


def test_a_stored_key_is_kept_when_a_newer_command_would_use_it(tmp_path):
    (tmp_path / "settings.json").write_text('{"keys": {"ruler": "X"}}')
    driver = WindowDriver(tmp_path)
    assert (keys.RULER.key, keys.SPLIT_FIRE.usual) == ("X", "X")
    assert not any(command.rivals() for command in keys.COMMANDS)
    driver.close()


def test_a_conflict_is_shown_until_the_keys_are_reset(driver, tmp_path):
    driver.press("Settings")
    driver.press("Settings: keys")
    assert not any(command.rivals() for command in keys.COMMANDS)
    rebind(driver, "ruler", pygame.KSCAN_1)
    assert "fixed use" in driver.screen.bindings.message
    driver.key(pygame.KSCAN_T)
    assert "“Ruler” and “Threat range” share T" in driver.screen.bindings.message
    driver.press("Reset the keys")
    assert "share" not in driver.screen.bindings.message
    assert SettingsFile(tmp_path / "settings.json").settings.keys == {}


def test_an_unknown_key_in_the_settings_leaves_the_usual_one(tmp_path):
    write_user_file(tmp_path, "settings.json", '{"keys": {"ruler": "Any", "dance": "R", "run": "G"}}')
    driver = WindowDriver(tmp_path)
    assert (keys.RULER.cap, keys.RUN.cap) == ("R", "G")
    driver.close()
