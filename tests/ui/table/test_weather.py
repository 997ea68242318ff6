import pygame
import pytest
from pygame import Surface

from game.model.battlefield import Landscape
from game.ui.table.camera import Camera
from game.ui.table.ground import weather
from tests.support.builders import Table, squad


@pytest.fixture
def wakes(monkeypatch):
    asked = []
    monkeypatch.setattr(pygame.time, "set_timer", lambda event, *_, **__: asked.append(event == weather._FRAME_DUE))
    return asked


def battle_in(landscape):
    return Table(squad(1, (300, 200)), squad(1, (300, 650)), phase="movement", landscape=landscape)


@pytest.mark.parametrize("landscape", Landscape)
def test_weather_drifts_over_the_table_and_hides_little_of_it(landscape, wakes):
    camera, battle, frames = Camera((1080, 720)), battle_in(landscape).battle, []
    sky = weather.Weather(camera)
    for _ in range(2):
        sky.update(4, wanted=True, busy=True)
        sky.draw(surface := Surface(camera.view.size, pygame.SRCALPHA), battle)
        assert camera.table.contains(surface.get_bounding_rect())
        assert 0 < pygame.surfarray.array_alpha(surface).mean() < 0.01 * 255
        frames.append(pygame.image.tobytes(surface, "RGBA"))
    assert frames[0] != frames[1]


@pytest.mark.parametrize("calmed_by", ["the setting", "reduced motion", "being left alone"])
def test_without_weather_a_still_window_asks_for_no_frame(sit, cheap, wakes, calmed_by):
    driver = sit(battle_in(Landscape.SNOW))
    window, sky = driver.window, driver.game.table.weather
    driver.picture()
    window.settings.weather = True
    window.step(4)
    assert sky.strength == 1 and any(wakes) and not window.in_motion
    window.settings.weather = calmed_by != "the setting"
    window.settings.reduced_motion = calmed_by == "reduced motion"
    wakes.clear()
    window.step(weather.CLEARS_AFTER if calmed_by == "being left alone" else 0)
    assert sky.strength == 0 and not any(wakes)
    driver.hover((400, 400))
    assert any(wakes) == (calmed_by == "being left alone")
