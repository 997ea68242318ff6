import os
import random
import subprocess
import sys
import time
from pathlib import Path

import msgspec
import pygame
import pytest

from game.files.crash_reports import CrashReport
from game.files.saves.save_file import read_save
from game.files.saves.save_folder import saves_in
from game.files.saves.save_store import SaveStore
from game.players import registry
from game.rules import engine as engine_module
from game.rules.engine import Engine
from game.ui.launch import run_guarded
from game.ui.menus.error_screen import ErrorScreen
from tests.conftest import FULL
from tests.ui.sample_battles import place_a_unit, saves, skirmish


def fail(*_):
    raise ZeroDivisionError("as planned")


def run_to_the_fault(driver, monkeypatch):
    """Presses Arrange for me in the guarded loop, and closes the window once it shows the fault."""
    seen, draw = [], ErrorScreen.draw

    def draw_and_close(screen, painter):
        draw(screen, painter)
        seen.append("\n".join(screen.lines))
        driver.post(pygame.QUIT)

    monkeypatch.setattr(ErrorScreen, "draw", draw_and_close)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        driver.post(kind, pos=driver.buttons()["Arrange for me"].rect.center, button=pygame.BUTTON_LEFT)
    assert run_guarded(driver.window) == 1
    return seen[0]


@pytest.mark.parametrize("thread", ["main", "computer"])
def test_an_error_keeps_the_autosave_and_writes_a_report(driver, tmp_path, monkeypatch, capsys, thread):
    driver.open(skirmish())
    place_a_unit(driver)
    record, (autosave,) = driver.engine.record(), saves(driver)
    if thread == "main":
        monkeypatch.setattr(
            engine_module, "stop_if_decided", lambda umpire: len(umpire.events) > len(record.events) and fail()
        )
    else:
        monkeypatch.setattr(registry.COMPUTERS["normal"], "decide", fail)

    shown = run_to_the_fault(driver, monkeypatch)

    (path,) = (tmp_path / "reports").glob("*.json")
    for told in (shown, capsys.readouterr().err):
        assert str(path) in told and str(autosave) in told
    report = msgspec.json.decode(path.read_bytes(), type=CrashReport)
    assert read_save(autosave).record == read_save(path.with_name(report.save)).record == record
    assert report.traceback[-1] == "ZeroDivisionError: as planned"
    assert "MouseButtonUp" in report.inputs[-1]
    assert report.versions["pygame-ce"] == pygame.__version__
    if thread == "main":
        again = Engine.resume(record)
        with pytest.raises(ZeroDivisionError):
            again.give(report.order)


@pytest.mark.parametrize("answer", ["1 / 0", "None"])
def test_a_bots_fault_is_told_by_name_and_the_battle_goes_on(driver, tmp_path, answer):
    bot = tmp_path / "mine.py"
    bot.write_text(f"from game.bots import Bot\nclass Mine(Bot):\n    def decide(self, *_): return {answer}")
    driver.open(skirmish(("human", f"{bot}:Mine")))
    driver.press("Arrange for me")
    assert f"The bot {bot}:Mine" in driver.window.notices.warnings["bot 2"]
    assert not driver.battle.waiting(1)


def test_drafts_left_by_a_killed_game_are_swept_up(tmp_path):
    old, fresh = tmp_path / ".steadfast-1-1.tmp", tmp_path / ".steadfast-2-2.tmp"
    old.touch(), fresh.touch(), os.utime(old, (1, 1))
    SaveStore(tmp_path).flush()
    assert list(tmp_path.iterdir()) == [fresh]


@pytest.mark.skipif(sys.platform != "linux", reason="only there does the environment say where saves go")
def test_killed_at_any_moment_the_game_leaves_a_save_that_opens(tmp_path):
    chance, folder = random.Random(1), tmp_path / "steadfast" / "saves"
    environment = os.environ | {
        "SDL_VIDEODRIVER": "dummy",
        "SDL_AUDIODRIVER": "dummy",
        "XDG_DATA_HOME": str(tmp_path),
        "XDG_CONFIG_HOME": str(tmp_path),
    }
    folder.parent.mkdir()
    (folder.parent / "settings.json").write_text('{"speed": "instant"}')
    save, path = None, None
    for number in range(200 if FULL else 3):
        going = save and not save.header.result
        battle = [str(path)] if going else ["steading", "--seed", str(number)]
        before = {each: each.stat().st_mtime_ns for each in saves_in(folder)}
        command = [sys.executable, "-m", "game", "play", *battle, "--players", "normal", "normal"]
        with subprocess.Popen(command, env=environment) as game:
            try:
                deadline = time.monotonic() + 120
                while before == {each: each.stat().st_mtime_ns for each in saves_in(folder)}:
                    assert game.poll() is None and time.monotonic() < deadline
                    time.sleep(0.01)
                time.sleep(chance.uniform(0, 0.4))
            finally:
                game.kill()
        held, path = save.record.orders if going else (), saves_in(folder)[0]
        save = read_save(path)
        assert Engine.resume(save.record).record() == save.record
        assert save.record.orders[: len(held)] == held
        assert len(saves_in(folder)) == len(before) + (not going)


def test_a_bot_that_never_answers_does_not_keep_the_process_alive(tmp_path):
    (bot := tmp_path / "mine.py").write_text(
        "import pygame\nfrom game.bots import Bot\nclass Mine(Bot):\n    def decide(self, *_):\n"
        "        pygame.event.post(pygame.Event(pygame.QUIT))\n        while True: pass"
    )
    folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "APPDATA", "LOCALAPPDATA"), str(tmp_path))
    env = {**os.environ, **folders, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    command = [sys.executable, "-m", "game", "play", "ford", "--players", f"{bot}:Mine", f"{bot}:Mine"]
    assert subprocess.run(command, cwd=Path(__file__).parents[2], env=env, timeout=120).returncode == 0
