"""The whole process's resident memory, while the computer plays itself in a window at 1080p."""

import time

import numpy as np
import psutil
import pygame

from game.files.settings import AnimationSpeed
from game.ui.battle import start
from tests.ui.window_driver import FRAME, WindowDriver
from tools.benchmarks.inputs import SMALL, TEN_TIMES
from tools.benchmarks.measurements import Measurement, by_size, format_value
from tools.benchmarks.registry import in_a_new_process

BATTLES = 50
FLAT = 1.05


def most_in_a_battle(driver, setup):
    """Megabytes. The view zooms all the way in and out as it goes, and the window ends at its menu."""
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
    driver.window.save_store.flush()
    driver.window.return_to_main_menu()
    driver.window.step(FRAME)
    return most / 1e6


def peak(inputs, size):
    driver, huge = WindowDriver(inputs.folder, (1920, 1080)), size == TEN_TIMES
    driver.window.settings.speed = AnimationSpeed.INSTANT if huge else AnimationSpeed.FAST
    setup = inputs.setup(size, ("grab" if huge else "normal",) * 2, rounds=1 if huge else inputs.count(6))
    return most_in_a_battle(driver, setup)


def one_battle(inputs):
    peaks = [in_a_new_process(peak, inputs, size) for size in inputs.sizes]
    yield from by_size("Memory in a battle", inputs.sizes, peaks, 350, "MB")


def many_battles(inputs):
    """Each is one round, on a new map with new armies. The caches have a limit, and fill during the first half."""
    driver, count = WindowDriver(inputs.folder, (1920, 1080)), 5 if inputs.quick else BATTLES
    peaks = [most_in_a_battle(driver, inputs.setup(SMALL, ("grab",) * 2, number, rounds=1)) for number in range(count)]
    fifths = [np.median(part) for part in np.array_split(peaks, 5)]
    ours, target = (
        f"{', '.join(f'{each:.0f}' for each in fifths)} MB by fifths",
        f"≤ {format_value(FLAT * fifths[2], 'MB')}",
    )
    yield Measurement(
        f"Memory over {count} battles in one window", SMALL.name, ours, "", target, fifths[4] <= FLAT * fifths[2]
    )
