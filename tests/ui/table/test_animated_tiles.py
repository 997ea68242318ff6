import time

import pygame
import pytest

from game.files.armies.reader import load_army
from game.files.maps.tiled.scenery import TileAnimation
from game.ui.match_setup import BattleSetup
from tests.support.sample_files import map_object, object_layer, read, tag, tile_layer, tileset
from tests.ui.window_driver import FRAME

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
WATER, BRIDGE, ROOF, FLAG, TURF = (220, 225), (150, 225), (300, 225), (500, 185), (500, 260)


@pytest.mark.parametrize(
    ("durations", "now", "shown"),
    [((100, 50), 0, (0, 100)), ((100, 50), 100, (1, 50)), ((100, 50), 310, (0, 90)), ((100, 0, 50), 999, (1, None))],
)
def test_frames_come_round_again_unless_one_has_no_duration(durations, now, shown):
    assert TileAnimation((None,) * len(durations), durations).at(now) == shown


@pytest.fixture
def clock(monkeypatch):
    """The time that the test sets, and the waits that the window has asked to be woken after."""
    state = {"now": 0, "waits": []}
    monkeypatch.setattr(pygame.time, "get_ticks", lambda: state["now"])
    monkeypatch.setattr(pygame.time, "set_timer", lambda _, wait, loops: state["waits"].append(wait))
    return state


def open_river(driver, folder, frames):
    """A river of tile 0, under a blue bridge and a building, and a turned tile object of the same."""
    sheet = pygame.Surface((45, 15))
    for index, colour in enumerate((RED, GREEN, BLUE)):
        sheet.fill(colour, (15 * index, 0, 15, 15))
    pygame.image.save(sheet, folder / "tiles.png")
    animation = tag("animation", *(tag("frame", tileid=id, duration=100) for id in frames))
    river = tile_layer([[int(12 <= row < 18 and column < 26) for column in range(40)] for row in range(30)])
    bridge = tile_layer([[3 * (8 <= column < 12) for column in range(40)] for _ in range(30)])
    house, flag = (
        map_object("building", x=270, y=195, width=60, height=60),
        map_object(gid=1, x=490, y=165, rotation=90),
    )
    layers = river, bridge, object_layer(house, flag)
    map = read(folder, tileset(tag("tile", animation, id=0)), *layers, width=40, height=30)
    driver.open(BattleSetup(map, (load_army("watch-skirmish"),) * 2, ("human", "human"), 1, 6))


def colours(driver):
    driver.window.step(FRAME)
    while driver.game.table.rough:
        driver.window.step(FRAME)
    surface, camera = driver.window.frame.get_surface(), driver.game.table.camera
    points = WATER, BRIDGE, ROOF, FLAG, TURF
    return {point: pytest.approx(tuple(surface.get_at(camera.pixel(point)))[:3], abs=16) for point in points}


@pytest.mark.parametrize("zoom", [0, 2])
def test_tiles_play_under_what_covers_them_and_reduced_motion_stills_them(driver, tmp_path, clock, zoom):
    open_river(driver, tmp_path, (0, 1))
    driver.wheel(driver.game.table.camera.view.center, zoom)
    driver.hover((0, 0))
    first, deadline = colours(driver), time.monotonic() + 60
    assert (first[WATER], first[FLAG]) == (RED, RED)
    clock["now"] = 130
    while (second := colours(driver))[WATER] != GREEN:
        assert time.monotonic() < deadline
        time.sleep(0.02)
    assert (second[FLAG], second[BRIDGE]) == (GREEN, BLUE)
    assert GREEN not in (second[ROOF], second[TURF])
    assert clock["waits"][-1] == 70

    driver.window.settings.reduced_motion = True
    clock["waits"].clear()
    assert colours(driver)[WATER] == RED
    assert not clock["waits"]


def test_a_map_with_nothing_animated_never_wakes_the_window(driver, tmp_path, clock):
    open_river(driver, tmp_path, (1,))
    assert colours(driver)[WATER] == GREEN
    assert not clock["waits"]
