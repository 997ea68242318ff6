import pytest

from game.files.maps.loader import Map
from game.files.maps.tiled.scenery import Scenery
from game.ui.match_setup import BattleSetup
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
        map = Map(name="test", path=tmp_path, field=field, scenery=Scenery(field.size, (16, 16)))
        driver.open(BattleSetup(map, table.opening.armies, players, 1, field.rounds), table.engine)
        return driver

    return sit
