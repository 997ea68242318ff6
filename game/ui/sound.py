"""Playing the game's sounds. With no sound device, nothing plays and nothing else changes."""

import io
import wave
from functools import cache

import pygame

from game.ui.sound_synthesis import RATE, recipes, synthesise

# A volley asks for the same sound many times at once, and the copies would add up to a roar.
_MOST_AT_ONCE = 2


class Sounds:
    def __init__(self, volume: float = 1.0) -> None:
        self._made: dict[str, pygame.mixer.Sound] = {}
        self._no_device = False
        self.volume = volume

    @property
    def volume(self) -> float:
        """From 0 to 1. A change reaches the sounds that are playing, too."""
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self._volume = min(1.0, max(0.0, volume))
        if self._made and pygame.mixer.get_init():
            for sound in self._made.values():
                sound.set_volume(self._volume)

    def play(self, name: str) -> None:
        """Starts a sound and returns. A name with no recipe is a KeyError, with or without a device."""
        if name not in recipes():
            raise KeyError(name)
        if not self._volume or not self._open():
            return
        if name not in self._made:
            self._made[name] = pygame.mixer.Sound(file=io.BytesIO(_wav(name)))
            self._made[name].set_volume(self._volume)
        if self._made[name].get_num_channels() < _MOST_AT_ONCE:
            self._made[name].play()

    def _open(self) -> bool:
        """Opens the sound device, and returns whether there is one. Looking can be slow, so a failure is final."""
        if self._no_device:
            return False
        try:
            if not pygame.mixer.get_init():
                self._made.clear()
                pygame.mixer.init(RATE)
        except (pygame.error, NotImplementedError):
            self._no_device = True
        return not self._no_device


def preload_sounds() -> None:
    """Synthesises every sound, from any thread, so that none delays the frame in which it is first played."""
    for name in recipes():
        _wav(name)


@cache
def _wav(name: str) -> bytes:
    """A sound as a WAV file. The mixer converts a file to the device's own format, but not bare samples."""
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes((32767 * synthesise(recipes()[name])).astype("int16").tobytes())
    return file.getvalue()
