"""What is meant to be shared holds no path of the user's."""

import sys
import zipfile

import pytest
from msgspec.structs import replace

from game.cli.main import main
from game.files.crash_reports import write_crash_report
from game.files.saves.save_file import read_save
from game.rules.dice import Dice, Purpose
from tests.files.saves.test_released_saves import RELEASED

FOLDERS = [
    "/home/jdoe/bots/",
    "/Users/Ann O'jdoe/my bots/",
    "C:\\Users\\Ann jdoe\\",
    "D:/jdoe/",
    "\\\\server\\jdoe\\",
    "../../jdoe/",
    "~jdoe/",
    "jdoe/bots/",
]


def text_of(save):
    with zipfile.ZipFile(save) as archive:
        return b"".join(map(archive.read, archive.namelist()))


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_report_and_its_save_name_a_bot_without_its_folder(tmp_path, monkeypatch, folder):
    bot, save = f"{folder}bot.py:Mine", read_save(RELEASED / "format-1-overwatch.steadfast")
    monkeypatch.setattr(sys, "argv", ["steadfast", "play", "--players", "human", bot])
    save = replace(save, header=replace(save.header, players=("human", bot)))
    error = OSError(2, f"The bot {bot} failed", bot)
    path = write_crash_report(tmp_path, error, f"running {bot}", save, None, [f"<Event(DropFile {{'file': {bot!r}}})>"])
    assert "jdoe" not in path.read_text() and path.read_text().count("bot.py:Mine") == 5
    assert b"jdoe" not in text_of(path.with_suffix(".steadfast"))
    assert read_save(path.with_suffix(".steadfast")).header.players == ("human", "bot.py:Mine")


def test_a_traceback_keeps_the_games_modules_and_its_code_but_no_folder_above_them(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home := tmp_path / "jdoe"))
    with pytest.raises(ValueError) as raised:
        Dice(1).force(Purpose.HIT, 14 / 2 // 1)
    text = write_crash_report(tmp_path, raised.value, f"listing {home}", None, None, []).read_text()
    assert 'File \\"game/rules/dice.py\\"' in text and 'File \\"test_crash_reports.py\\"' in text
    assert "14 / 2 // 1" in text and "jdoe" not in text


def test_a_save_from_simulate_holds_no_path(tmp_path):
    (folder := tmp_path / "jdoe").mkdir()
    bot = "from game.bots import *\nclass Mine(Bot):\n"
    bot += "    def decide(self, *asked): return sensible_orders(*asked)[0].order"
    (folder / "bot.py").write_text(bot)
    assert main(["new-map", str(folder / "map")]) == 0
    (map,) = (folder / "map").glob("*.tmx")
    players = "--players", f"{folder / 'bot.py'}:Mine", "random"
    armies = "--armies", "march-skirmish", "thorn-skirmish"
    assert main(["simulate", str(map), *players, *armies, "--games", "1", "--save", str(folder)]) == 0
    assert b"jdoe" not in text_of(folder / "battle-1.steadfast")
