import os
import subprocess
import sys
from itertools import combinations

import pygame
import pytest

from game.files.settings import AnimationSpeed, SettingsFile
from game.text.log.lines import LogLevel
from game.ui.menus.battle_setup import SetupScreen
from tests.support.builders import CARBINE, Table, squad
from tests.ui.window_driver import FRAME


def volley():
    table = Table(squad(5, (300, 200), weapons=(CARBINE,)), squad(9, (300, 500), Sv=4), phase="shooting")
    return table.force(hit=[6, 1, 1, 1, 1], wound=[6], save=[1])


@pytest.mark.parametrize("arguments", [[], ["play"]])
def test_with_no_display_it_points_to_simulate(arguments, tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    environment["XDG_CONFIG_HOME"] = str(tmp_path)
    if sys.platform != "linux":
        environment["SDL_VIDEODRIVER"] = "none"
    command = [sys.executable, "-m", "game", *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "steadfast simulate" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("size", [(1920, 1080), (3840, 2160), (1280, 1024)])
def test_after_a_resize_buttons_fit_and_clicks_land(sit, size):
    table = volley()
    driver = sit(table)
    driver.resize(size)
    rects = [spot.rect for spot in driver.buttons().values()]
    assert driver.picture().size == size
    assert all(pygame.Rect((0, 0), size).contains(rect) for rect in rects)
    assert not any(a.colliderect(b) for a, b in combinations(rects, 2))
    driver.click(driver.on(1))
    assert len(table.unit(1).models) == 8


def test_the_wheel_zooms_at_the_pointer_and_a_drag_pans(sit):
    driver = sit(volley())
    camera, pixel = driver.game.table.camera, (520, 300)
    zoom, point = camera.zoom, camera.point(pixel)
    driver.wheel(pixel, 5)
    assert camera.zoom > zoom
    assert driver.pixel(point) == pytest.approx(pixel, abs=1)
    driver.drag(pixel, (560, 330), pygame.BUTTON_RIGHT)
    assert driver.pixel(point) == pytest.approx((560, 330), abs=1)


def test_a_model_falls_when_the_shot_lands_and_a_click_skips_to_it(sit):
    table = volley()
    driver = sit(table)
    driver.window.settings.speed = AnimationSpeed.NORMAL
    driver.click(driver.on(1), settle=False)
    queue = driver.game.match.queue
    assert (len(table.unit(1).models), len(queue.battle.units[1].models)) == (8, 9)
    driver.click((100, 100), settle=False)
    assert queue.battle == table.battle


def test_animations_end_and_the_loop_comes_to_rest(sit):
    table = volley()
    driver = sit(table)
    driver.window.settings.speed = AnimationSpeed.FAST
    driver.click(driver.on(1))
    for _ in range(200):
        driver.window.step(FRAME)
    assert not driver.window.in_motion
    assert driver.game.match.queue.battle == table.battle


def test_the_log_shows_every_die_of_a_volley(sit):
    driver = sit(volley())
    driver.resize((1280, 1024))
    driver.click(driver.on(1))
    lines = [line for line in reversed(driver.game.sidebar.log.in_view) if line.level is LogLevel.DETAIL]
    assert [throw.dice for line in lines for throw in line.rolls] == [(6, 1, 1, 1, 1), (6,), (1,)]


def test_a_click_opens_an_entry_to_its_target_and_its_reasons(sit):
    driver = sit(volley())
    driver.click(driver.on(1))
    log = driver.game.sidebar.log
    index = next(at for at, line in enumerate(driver.game.match.queue.log) if line.rolls and line.rolls[0].dice == (1,))
    shut = log.rows(index)
    driver.press(f"Log {index}")
    dice, target, reason = log.rows(index)[1:4]
    assert (dice.faces, target.text) == (((1, False),), "Needed 4+ on each die")
    assert "4+ armour" in reason.text
    driver.press(f"Log {index}")
    assert log.rows(index) == shut


def test_a_bad_army_gives_its_message_in_the_set_up(driver, tmp_path):
    (tmp_path / "bad.toml").write_text("name = ")
    driver.press("Set up a battle")
    driver.post(pygame.DROPFILE, file=str(tmp_path / "bad.toml"))
    driver.settle()
    assert "bad.toml" in driver.screen.error_text
    assert "Start the battle" not in driver.buttons()


def test_an_army_that_does_not_fit_gives_its_message_in_the_set_up(driver, tmp_path):
    (tmp_path / "tiny.tmx").write_text(
        '<map orientation="orthogonal" width="6" height="6" tilewidth="16" tileheight="16"></map>'
    )
    driver.press("Set up a battle")
    driver.post(pygame.DROPFILE, file=str(tmp_path / "tiny.tmx"))
    driver.settle()
    driver.press("Start the battle")
    assert isinstance(driver.screen, SetupScreen)
    assert "does not fit" in driver.screen.error_text


def test_settings_last(driver, tmp_path):
    driver.press("Settings")
    driver.press("Speed: fast")
    assert SettingsFile(tmp_path / "settings.json").settings.speed is AnimationSpeed.FAST


def test_a_prompt_finds_the_open_ground_between_units_at_every_edge(sit):
    edges = [(x, y) for x in (140, 540, 940) for y in (90, 630)] + [(60, 360), (1020, 360)]
    firers = [squad(1, at, weapons=[CARBINE]) for at in edges[:-1]]
    driver = sit(Table(firers, squad(1, edges[-1]), phase="shooting"))
    driver.press("Unit 5")
    driver.click(driver.on(7))
    assert "Go to ground" in driver.buttons()
    assert not any(driver.window.painter.hotspot_at(driver.on(id)) for id in range(8))
