import re

from game.files.settings import SettingsFile
from tests.support.builders import Table, squad


def test_the_setting_changes_a_battle_under_way_and_is_kept(sit, tmp_path):
    table = Table([squad(1, (300, 300)), squad(1, (100, 100))], squad(3, (900, 650)), phase="movement")
    driver = sit(table.give(table.shift(1, (0, 60))))
    driver.press("Menu")
    driver.press("Language: ru")
    assert re.fullmatch("[А-я ]+", driver.button("done").label)
    for button in ("done", "Unit 0"):
        driver.press(button)
    driver.hover(driver.pixel((600, 300)))
    assert "90 м" in driver.note
    assert any("60 м" in line.text for line in driver.game.match.queue.log)
    assert SettingsFile(tmp_path / "settings.json").settings.language == "ru"


def test_the_language_can_follow_the_system_again(driver, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "hu")
    for button in ("Settings", "Language: ru", "Language: ", "done"):
        driver.press(button)
    assert driver.button("Settings").label == "Beállítások"
