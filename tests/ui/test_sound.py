import numpy as np
import pygame
import pytest

from game.model.battlefield import Landscape
from game.ui.sound import Sounds
from game.ui.sound_synthesis import RATE, SoundRecipe, Voice, recipes, synthesise
from tests.ui.window_driver import WindowDriver


@pytest.fixture
def driver(monkeypatch):
    pygame.mixer.quit()
    yield lambda name: monkeypatch.setenv("SDL_AUDIODRIVER", name)
    pygame.mixer.quit()


def playing():
    channels = (pygame.mixer.Channel(index) for index in range(pygame.mixer.get_num_channels()))
    return [channel.get_sound() for channel in channels if channel.get_busy()]


def spectrum(samples):
    power = np.abs(np.fft.rfft(samples)) ** 2
    return np.fft.rfftfreq(len(samples), 1 / RATE), power / power.sum()


@pytest.mark.parametrize("name", [name for name, recipe in recipes().items() if not recipe.loop])
def test_a_sound_is_short_and_quiet_with_no_click_or_hiss(name):
    samples = synthesise(recipes()[name])
    assert len(samples) < 2 * RATE
    assert 0.1 < np.abs(samples).max() < 0.5
    assert np.abs(samples[[0, 1, -2, -1]]).max() < 0.002
    frequency, power = spectrum(samples)
    assert power[frequency > 8000].sum() < 0.01
    assert power[frequency > 150].sum() > 0.25, "small speakers would lose it"


@pytest.mark.parametrize("landscape", Landscape)
def test_ambience_is_quieter_than_any_other_sound_and_has_no_gap_or_join(landscape):
    samples = synthesise(recipes()[f"ambience-{landscape}"])
    assert np.abs(samples).max() < min(recipe.peak for recipe in recipes().values() if not recipe.loop) * 0.7
    levels = samples.reshape(-1, RATE // 4).std(axis=1)
    assert levels.min() > 0.4 * levels.max()
    assert abs(samples[0] - samples[-1]) < 4 * np.diff(samples).std()
    frequency, power = spectrum(samples)
    assert power[frequency > 8000].sum() < 0.01 and power[frequency > 150].sum() > 0.25


def test_ambience_plays_in_a_battle_until_it_is_turned_off(driver, tmp_path, cheap):
    driver("dummy")
    window = WindowDriver(tmp_path)
    window.window.settings.ambience = True
    window.settle()
    assert pygame.mixer.get_init() is None
    window.press("Set up a battle")
    window.press("Start the battle")
    assert pygame.mixer.Channel(0).get_sound().get_length() > 10
    window.press("Menu")
    assert window.window.sounds._looping
    window.press("Ambience: False")
    assert not window.window.sounds._looping
    window.close()


def test_a_voice_sounds_at_its_pitch_and_its_time():
    samples = synthesise(SoundRecipe(0.2, (Voice(0.5, pitch=(220, 220), semitones=(12,), at=(0.5,)),)))
    frequency, power = spectrum(samples)
    assert frequency[power.argmax()] == pytest.approx(440, abs=2)
    assert not samples[: RATE // 2].any()


def test_a_sound_plays_at_the_volume_set_and_does_not_pile_up(driver):
    driver("dummy")
    sounds = Sounds()
    for _ in range(6):
        sounds.play("victory")
    sounds.volume = 0.5
    assert [sound.get_volume() for sound in playing()] == [0.5, 0.5]


def test_a_sound_keeps_its_length_on_a_device_with_another_format(driver):
    driver("dummy")
    pygame.mixer.init(48000, channels=2)
    Sounds().play("victory")
    assert playing()[0].get_length() == pytest.approx(len(synthesise(recipes()["victory"])) / RATE, abs=0.01)


@pytest.mark.parametrize(("device", "volume"), [("none-such", 1), ("dummy", 0), ("dummy", -2)])
def test_with_no_device_or_no_volume_nothing_is_opened(driver, device, volume):
    driver(device)
    sounds = Sounds(volume)
    for name in recipes():
        sounds.play(name)
    assert pygame.mixer.get_init() is None
    with pytest.raises(KeyError):
        sounds.play("../armies/watch")
