"""How long a whole frame takes at 1080p, with 200 models and a reach outline.

Run it as `python -m tests.benchmarks.frame`. Times are of the processor and of the thread that draws,
so other programs matter little.
"""

import tempfile
import time
from pathlib import Path

import numpy as np
import pygame
from msgspec.structs import replace

from game.files.armies import load_army
from game.files.maps import load_map
from game.files.settings import Speed
from game.model.battle import Phase
from game.model.decisions import Act
from game.players import roster
from game.ui.match import Setup
from game.ui.table.backdrop import fine_picture
from tests.ui.driver import FRAME, Driver
from tests.ui.general import play_until

FRAMES = 600


def hundred(name):
    army = load_army(name)
    largest = max(army.units, key=lambda entry: len(entry.models))
    return replace(army, units=(replace(largest, models=largest.models[:10]),) * 10, general=None)


def timed(driver, before):
    times = []
    for frame in range(FRAMES):
        before(frame)
        began = time.thread_time()
        driver.window.step(FRAME)
        times.append(1000 * (time.thread_time() - began))
    return f"median {np.median(times):.1f} ms, 99th percentile {np.percentile(times, 99):.1f} ms"


def pan(driver, frame):
    keys = (pygame.KSCAN_D, pygame.KSCAN_W, pygame.KSCAN_A, pygame.KSCAN_S)
    if frame % 15 == 0:
        driver.release(keys[(frame // 15 - 1) % 4])
        driver.hold(keys[frame // 15 % 4])


def zoom(driver, frame):
    driver.post(pygame.MOUSEWHEEL, x=0, y=1 if frame % 10 < 5 else -1)


def fighting(driver, steer):
    """Gives an order whenever the last has been shown, so that there is always something playing."""
    match = driver.game.match
    players = [roster.computer("normal", 1, side, match.engine) for side in (0, 1)]

    def give():
        match.give(players[match.engine.decision.side].decide(match.engine.battle, match.engine.decision))

    while not isinstance(match.engine.decision, Act) or match.engine.decision.phase is not Phase.SHOOTING:
        give()
    match.queue.skip()
    driver.picture()
    driver.window.settings.speed = Speed.NORMAL

    def before(frame):
        if not match.queue.playing:
            give()
        steer(driver, frame)

    return before


def main():
    with tempfile.TemporaryDirectory() as folder:
        driver, map = Driver(Path(folder), (1920, 1080)), load_map("ford")
        fine_picture(map).result()
        driver.open(Setup(map, (hundred("watch"), hundred("horde")), ("human", "human"), 1, 6))
        play_until(driver, lambda decision: isinstance(decision, Act))
        unit = driver.battle.units[driver.engine.decision.units[0]]
        driver.press(f"Unit {unit.id}")
        print(f"{sum(len(each.models) for each in driver.battle.standing())} models at 1920 × 1080")

        def aim(frame):
            x, y = unit.centre + pygame.Vector2(120, 0).rotate(frame)
            driver.post(pygame.MOUSEMOTION, pos=driver.pixel((x, y)))

        print("At rest, the whole table:", timed(driver, lambda frame: None))
        print("Aiming a move:", timed(driver, aim))
        driver.wheel(driver.pixel(unit.centre), 2)
        driver.picture()
        print("Panning:", timed(driver, lambda frame: pan(driver, frame)))
        driver.release(pygame.KSCAN_S)
        print("Zooming:", timed(driver, lambda frame: zoom(driver, frame)))
        print("Panning, with shots and dice:", timed(driver, fighting(driver, pan)))
        driver.release(pygame.KSCAN_S)
        print("Zooming, with shots and dice:", timed(driver, fighting(driver, zoom)))


if __name__ == "__main__":
    main()
