"""Plays the real window with nothing but mouse and key events. It looks at the game, and never calls into it."""

import os
import time
from functools import cache

import pygame

from game.files.saves.save_store import SaveStore
from game.files.settings import AnimationSpeed, SettingsFile, StandingAnswer
from game.i18n import current_catalog
from game.match.standing_answers import REACTION_NAMES
from game.ui.battle.screen import BattleScreen
from game.ui.menus.main_menu import MainMenu
from game.ui.odds_cards.charts import TwoColumns
from game.ui.window import Window

FRAME = 1 / 60


@cache
def originals(catalog):
    """The English messages that each translation stands for."""
    found = {}
    for message, translation in getattr(catalog, "_catalog", {}).items():
        if isinstance(message, str):
            found.setdefault(translation, []).append(message.rpartition("\x04")[2])
    return found


class WindowDriver:
    def __init__(self, folder, size=(1280, 720), speed=AnimationSpeed.INSTANT):
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
        store = SettingsFile(folder / "settings.json")
        store.settings.speed = speed
        # So that a test sees every prompt.
        for answers in store.settings.habits:
            answers.update(dict.fromkeys(REACTION_NAMES, StandingAnswer.ASK))
        # Weather would make no two frames alike, and ambience takes time to synthesise.
        store.settings.weather = store.settings.ambience = False
        self.window = Window(store, SaveStore(folder / "saves"), size)
        pygame.event.clear()
        self.window.push(MainMenu(self.window))
        self.settle()

    def close(self):
        self.window.close()

    def open(self, setup, engine=None):
        """Starts where the `play` command does, or from a position that the engine already holds."""
        self.window.push(BattleScreen(self.window, setup, engine or setup.start()))
        self.window.step(0)
        self.settle()

    @property
    def screen(self):
        return self.window.screens[-1]

    @property
    def game(self):
        return next(screen for screen in reversed(self.window.screens) if isinstance(screen, BattleScreen))

    @property
    def engine(self):
        return self.game.match.engine

    @property
    def battle(self):
        return self.engine.battle

    @property
    def note(self):
        """The words on the card beside the pointer."""
        return text_of(self.game.overlays.hover_card)

    @property
    def prompt(self):
        prompt = self.game.tool.prompt()
        return text_of(prompt.rows) if prompt else ""

    def settle(self):
        """Runs frames until the window waits for a player."""
        deadline = time.monotonic() + 120
        self._take_input()
        while self.window.screens and isinstance(self.screen, BattleScreen):
            match = self.screen.match
            if match.question or match.over or getattr(match, "waits_for_another", False):
                break
            assert time.monotonic() < deadline, "the window never came back to a player"
            if match.thinking or match.answering:
                time.sleep(0.002)
            if not match.thinking or match.queue.playing:
                self.window.step(FRAME)
        self._wait_for_odds()

    def _take_input(self):
        """A click waits for its preview, and later input for the click."""
        self.window.step(FRAME)
        while self.window._events or (self.window.screens and getattr(self.screen, "_pending_click", None)):
            time.sleep(0.002)
            self.window.step(0)
        # A standing answer is worked out in the background.
        while self.window.screens and isinstance(self.screen, BattleScreen) and self.screen.match.answering:
            time.sleep(0.002)
            self.window.step(0)

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, **details))

    def _motion(self, pixel):
        self.post(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))

    def hover(self, pixel):
        self._motion(pixel)
        self.window.step(FRAME)
        self._wait_for_odds()

    def _wait_for_odds(self):
        while self.window.screens and isinstance(self.screen, BattleScreen) and self.screen.tool.results.busy:
            time.sleep(0.002)
            self.window.step(0)

    def click(self, pixel, button=pygame.BUTTON_LEFT, settle=True):
        self._motion(pixel)
        self.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button)
        self.post(pygame.MOUSEBUTTONUP, pos=pixel, button=button)
        self.settle() if settle else self._take_input()

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        self._motion(start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        self.hover(((start[0] + end[0]) // 2, (start[1] + end[1]) // 2))
        self.hover(end)
        self.post(pygame.MOUSEBUTTONUP, pos=end, button=button)
        self.settle()

    def wheel(self, pixel, steps):
        self._motion(pixel)
        self.post(pygame.MOUSEWHEEL, x=0, y=steps)
        self.window.step(FRAME)
        self.window.step(FRAME)

    def hold(self, scancode):
        self.post(pygame.KEYDOWN, scancode=scancode, key=0, mod=0)

    def release(self, scancode):
        self.post(pygame.KEYUP, scancode=scancode, key=0, mod=0)

    def key(self, scancode):
        self.hold(scancode)
        self.release(scancode)
        self.settle()

    def type(self, text):
        for letter in text:
            self.post(pygame.TEXTINPUT, text=letter)
        self.settle()

    def resize(self, size):
        self.window.frame.size = size
        self.settle()
        self.settle()

    def buttons(self):
        """What can be pressed: by the words on it in English, as a player finds it, or else by its id."""
        english, spots = originals(current_catalog()), [spot for spot in self.window.painter.hotspots if spot.action]
        return {name: spot for spot in spots for name in english.get(spot.label, [spot.label or spot.id])}

    def button(self, name):
        """The button that has this label or id."""
        by_id = {spot.id: spot for spot in self.window.painter.hotspots if spot.action}
        return (by_id | self.buttons())[name]

    def press(self, name):
        self.click(self.button(name).rect.center)

    def pixel(self, point):
        x, y = self.game.table.camera.pixel(point)
        return round(x), round(y)

    def on(self, unit):
        """The pixel of a unit's first model."""
        return self.pixel(self.battle.units[unit].models[0].at)

    def picture(self):
        while self.window.in_motion:
            self.window.step(FRAME)
        return self.window.frame.get_surface().copy()


def text_of(rows):
    rows = [part for row in rows for part in (row.left + row.right if isinstance(row, TwoColumns) else [row])]
    return "\n".join(getattr(row, "text", None) or f"{row.name}: {row.figures}" for row in rows if vars(row))
