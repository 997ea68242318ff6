"""Records the README's animation from the real window: `python -m tools.animation`."""

import tempfile
import time
from pathlib import Path

import pygame
from PIL import Image

from game.files.settings import AnimationSpeed
from game.geometry.shapes.points import lerp
from game.model.battle import Phase
from game.players.registry import make_player
from game.rules.shooting import shooting_phase
from tests.ui.scripted_player import setup_of
from tests.ui.window_driver import FRAME, WindowDriver
from tools.screenshots import IMAGES, MAX_BYTES, attacks, open_battle

PATH = IMAGES / "play.webp"
# One of so many of the window's frames is kept.
EVERY = 6
ARROW = ((0, 0), (0, 22), (6, 17), (10, 25), (13, 23), (10, 16), (17, 16))


class Film:
    """Moves the pointer as a hand would, and keeps the frames."""

    def __init__(self, driver, pointer):
        self.driver, self.frames, self.milliseconds = driver, [], []
        self.pointer = pointer
        driver.hover(pointer)
        driver.picture()
        self.frame(1000)

    def frame(self, milliseconds=1000 * EVERY * FRAME):
        surface = self.driver.window.frame.get_surface().copy()
        arrow = [pygame.Vector2(self.pointer) + corner for corner in ARROW]
        pygame.draw.polygon(surface, "white", arrow)
        pygame.draw.aalines(surface, "black", True, arrow)
        self.frames.append(Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB")))
        self.milliseconds.append(round(milliseconds))

    def point_at(self, pixel, pause):
        start = self.pointer
        for share in (0.3, 0.65, 0.9, 1):
            self.pointer = tuple(map(round, lerp(start, pixel, share)))
            self.frame()
        self.driver.hover(pixel)
        self.driver.picture()
        self.frame(pause)

    def click(self, pause):
        """Clicks, and films whatever follows until the player is asked again."""
        match = self.driver.game.match
        self.driver.click(self.pointer, settle=False)
        while not match.question:
            self.frame()
            while match.thinking and not match.queue.playing:
                time.sleep(0.01)
                self.driver.window.step(0)
            for _ in range(EVERY):
                self.driver.window.step(FRAME)
        self.frame(pause)

    def save(self, path):
        """Writes the animation at the best quality that fits the docs' limit."""
        first, *others = self.frames
        for quality in range(80, 20, -10):
            first.save(path, append_images=others, duration=self.milliseconds, quality=quality, minimize_size=True)
            if path.stat().st_size < MAX_BYTES:
                return
        raise SystemExit(f"{path} does not fit in {MAX_BYTES:,} bytes.")


def record(driver):
    """Computer players fight the opening. A person then aims a volley, and fires it."""
    setup = setup_of("heath", ("human", "normal"))
    engine, players = setup.start(), [make_player("normal", setup.seed, side) for side in (0, 1)]
    while (engine.battle.round, engine.battle.side, engine.battle.phase) != (2, 0, Phase.SHOOTING):
        engine.give(players[engine.decision.side].decide(engine.battle, engine.decision))
    open_battle(driver, setup, engine)
    driver.window.settings.speed = AnimationSpeed.NORMAL
    unit, target = attacks(driver, engine.decision, Phase.SHOOTING, shooting_phase)[0]
    driver.press(f"Unit {unit.id}")
    driver.wheel(driver.on(unit.id), 2)
    driver.picture()
    film = Film(driver, driver.on(unit.id))
    film.point_at(driver.on(target.id), 3000)
    film.click(2500)
    return film


def main():
    with tempfile.TemporaryDirectory() as folder:
        driver = WindowDriver(Path(folder))
        film = record(driver)
        driver.close()
    film.save(PATH)
    print(f"{PATH}: {len(film.frames)} frames, {sum(film.milliseconds) / 1000:.0f} s, {PATH.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
