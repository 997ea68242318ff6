import itertools

import pygame
import pytest

from game.files.maps.loader import Map
from game.files.maps.tiled.scenery import Scenery
from game.files.settings import StandingAnswer
from game.players import registry
from game.players.sparring.rush import Rush
from game.ui import background_tasks, window
from game.ui.match_setup import BattleSetup
from game.ui.menus import battle_setup, pickers
from game.ui.menus.campaign import briefing, campaign_list
from game.ui.table import ground_tiles
from tests.ui.random_input import InlineExecutor
from tests.ui.window_driver import WindowDriver


@pytest.fixture
def driver(tmp_path, monkeypatch):
    """At the main menu."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    driver = WindowDriver(tmp_path)
    yield driver
    driver.close()


@pytest.fixture
def sit(driver, tmp_path):
    """Opens a position from tests.support.builders, with a person on each side unless `players` says otherwise."""

    def sit(table, players=("human", "human")):
        field = table.opening.field
        if not table.retreats:
            for answers in driver.window.settings.habits:
                answers["flee a charge"] = StandingAnswer.NEVER
        map = Map(name="test", path=tmp_path, field=field, scenery=Scenery(field.size, (16, 16)))
        driver.open(BattleSetup(map, table.opening.armies, players, 1, field.rounds), table.engine)
        return driver

    return sit


@pytest.fixture
def cheap(monkeypatch):
    """No table is painted, and the ground is scaled to the camera in only some frames."""
    monkeypatch.setattr(background_tasks, "_workers", InlineExecutor())
    monkeypatch.setattr(background_tasks, "_painter", InlineExecutor())
    monkeypatch.setattr(window, "preload_sounds", lambda: None)
    monkeypatch.setattr(ground_tiles, "_painted", lambda map, pixels: pygame.Surface((540, 360), depth=32))
    monkeypatch.setattr(pickers, "map_preview", lambda map, width: pygame.Surface((width, 1)))
    monkeypatch.setattr(battle_setup, "_preview", pickers.map_preview)
    monkeypatch.setattr(briefing, "_preview", pickers.map_preview)
    monkeypatch.setattr(campaign_list, "built_in_campaigns", list)
    frames, draw = itertools.count(), ground_tiles.GroundTiles.draw
    monkeypatch.setattr(ground_tiles.GroundTiles, "draw", lambda *given: next(frames) % 16 or draw(*given))
    for level in registry.LEVELS:
        monkeypatch.setitem(registry.COMPUTERS, level, Rush)
    yield
    ground_tiles.coarse_pictures.clear()
    ground_tiles.fine_picture.cache_clear()
