import itertools

import pygame
import pytest

from game.files.maps.loader import Map
from game.files.maps.tiled.scenery import Scenery
from game.files.settings import StandingAnswer
from game.net.addresses import LOOPBACK, Address
from game.net.client import connecting
from game.net.server.server import Server
from game.players import registry
from game.players.sparring.rush import Rush
from game.ui import background_tasks, window
from game.ui.match_setup import BattleSetup
from game.ui.menus import battle_setup, pickers
from game.ui.menus.campaign import briefing, campaign_list
from game.ui.menus.network import hosting
from game.ui.table.ground import ground_tiles
from tests.ui.random_input import InlineExecutor
from tests.ui.window_driver import WindowDriver

OWN_HOSTS = ("192.168.1.20", "100.64.0.7")


@pytest.fixture
def listened(monkeypatch):
    """The addresses that the window has asked to listen on.

    Whatever is chosen or typed, it listens on loopback, at a port that the system gives it, and connects only there.
    """
    asked, ports, connect = [], set(), connecting.connect

    def on_loopback(folder, listen, port):
        asked.append(listen)
        server = Server(folder, LOOPBACK, port if port in ports else 0)
        if listen != LOOPBACK:
            server.addresses[:0] = [Address(host, server.key.address.port) for host in OWN_HOSTS]
        ports.add(server.key.address.port)
        return server

    def to_loopback(*given, host, port, **named):
        return connect(*given, host=host, port=port, **named) if host == LOOPBACK and port in ports else unreachable()

    async def unreachable():
        raise OSError

    monkeypatch.setattr(hosting, "Server", on_loopback)
    monkeypatch.setattr(connecting, "connect", to_loopback)
    return asked


@pytest.fixture
def driver(tmp_path, monkeypatch, listened):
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
