"""Small real battles and common gestures, for the tests of saves and replays."""

from functools import cache

import pygame

from game.files.armies.reader import load_army
from game.files.maps.loader import load_map
from game.files.saves.save_file import Save, SaveHeader
from game.files.saves.save_folder import saves_in
from game.match.headless import play_headless
from game.ui.match_setup import BattleSetup

steading = cache(lambda: load_map("steading"))


def skirmish(players=("human", "human"), map=None):
    map = map or steading()
    return BattleSetup(map, tuple(load_army(name) for name in map.armies), players, 1, map.field.rounds)


@cache
def finished():
    setup = skirmish(("normal", "normal"))
    _, engine = play_headless(setup.map.field, setup.armies, setup.players, setup.seed)
    return Save(SaveHeader.of(engine.battle, setup.players), engine.record())


def place_a_unit(driver, settle=True):
    """Clicks along the middle of the zone until the unit fits."""
    given = len(driver.engine.events)
    left, top, right, bottom = driver.battle.field.zones[driver.engine.decision.side].areas[0].polygon.bounds
    for step in range(11, 0, -1):
        driver.click(driver.pixel((left + (right - left) * step / 12, top + (bottom - top) * step / 12)), settle=settle)
        if len(driver.engine.events) > given:
            return
    raise AssertionError("the unit fits nowhere")


def press_with_ctrl(driver, key, *more):
    for held in (pygame.KSCAN_LCTRL, *more):
        driver.hold(held)
    driver.key(key)
    for held in (pygame.KSCAN_LCTRL, *more):
        driver.release(held)


def saves(driver):
    """Once they are all written, and the window has heard of it."""
    driver.window.save_store.flush()
    driver.window.step(0)
    return saves_in(driver.window.save_store.folder)


def leave(driver):
    driver.press("Menu")
    driver.press("Main menu")
