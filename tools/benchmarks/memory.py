"""The whole process's resident memory, while the computer plays itself in a window at 1080p."""

import time

import psutil
import pygame

from game.files.settings import AnimationSpeed
from game.ui.battle import start
from tests.ui.window_driver import FRAME, WindowDriver
from tools.benchmarks.measurements import against_limit


def most_in_a_battle(driver, setup):
    """Returns the most megabytes held in a battle, during which the view zooms all the way in and out."""
    start.start_battle(driver.window, setup, setup.start())
    match, process, most, frame = driver.game.match, psutil.Process(), 0, 0
    driver.post(pygame.MOUSEMOTION, pos=driver.game.table.camera.view.center)
    while not match.over:
        if match.thinking and not match.queue.playing:
            time.sleep(0.001)
            continue
        if frame % 4 == 0:
            driver.post(pygame.MOUSEWHEEL, x=0, y=1 if frame % 64 < 32 else -1)
        driver.window.step(20 * FRAME)
        most, frame = max(most, process.memory_info().rss), frame + 1

    return most / 1e6


def one_battle(inputs):
    driver = WindowDriver(inputs.folder, (1920, 1080))
    driver.window.settings.speed = AnimationSpeed.FAST
    setup = inputs.setup(inputs.standard, ("normal", "normal"), rounds=inputs.count(6))
    most = most_in_a_battle(driver, setup)
    driver.close()
    yield against_limit("Memory in a battle", inputs.standard.name, most, 350, "MB")
