import itertools
import random

import pygame
import pytest

from game.players import registry
from game.players.sparring.rush import Rush
from game.rules import dice
from game.ui import background, window
from game.ui.menus import battle_setup, pickers
from game.ui.menus.error_screen import ErrorScreen
from game.ui.table import ground_tiles
from game.ui.window import Screen
from tests.conftest import FULL
from tests.ui.random_input import InlineExecutor, InputFuzzer

PARTS, INPUTS, PACE = (20, 5_000, 90) if FULL else (1, 1, 12)


def kinds_of(kind):
    """Those of the game that have no `_` before their name and can be opened."""
    kinds = {each for child in kind.__subclasses__() for each in (child, *kinds_of(child))}
    return {
        each
        for each in kinds
        if each.__module__.startswith("game.") and not each.__abstractmethods__ and not each.__name__.startswith("_")
    }


@pytest.fixture
def cheap(monkeypatch):
    """No table is painted, and the ground is scaled to the camera in only some frames."""
    monkeypatch.setattr(background, "_workers", InlineExecutor())
    monkeypatch.setattr(background, "_painter", InlineExecutor())
    monkeypatch.setattr(window, "preload_sounds", lambda: None)
    monkeypatch.setattr(ground_tiles, "_painted", lambda map, pixels: pygame.Surface((540, 360), depth=32))
    monkeypatch.setattr(pickers, "map_preview", lambda map, width: pygame.Surface((width, 1)))
    monkeypatch.setattr(battle_setup, "_preview", pickers.map_preview)
    frames, draw = itertools.count(), ground_tiles.GroundTiles.draw
    monkeypatch.setattr(ground_tiles.GroundTiles, "draw", lambda *given: next(frames) % 16 or draw(*given))
    for level in ("easy", "normal", "hard"):
        monkeypatch.setitem(registry.COMPUTERS, level, Rush)
    yield
    ground_tiles.coarse_pictures.clear()
    ground_tiles.fine_picture.cache_clear()


@pytest.mark.parametrize("seed", range(PARTS))
def test_a_monkey_meets_no_crash_and_no_dead_end_on_any_screen(cheap, driver, monkeypatch, tmp_path, seed):
    monkeypatch.setattr(dice.random, "randrange", random.Random(seed).randrange)
    monkey = InputFuzzer(driver, seed)
    while monkey.seen.total() < INPUTS:
        monkey.tour(PACE)
    print(monkey.seen.total(), "inputs:", {kind.__name__: number for kind, number in monkey.seen.most_common()})
    assert set(monkey.seen) == kinds_of(Screen) - {ErrorScreen}
    assert not (tmp_path / "reports").exists()
