"""Playing the game's sounds. With no sound device, nothing plays and nothing else changes."""

import io
import wave
from concurrent.futures import Future
from functools import cache, partial

import pygame

from game.ui.background_tasks import in_background
from game.ui.sound_synthesis import RATE, recipes, synthesise

# A volley asks for the same sound many times at once, and the copies would add up to a roar.
_MOST_AT_ONCE = 2
_FADE_MS = 1200


class Sounds:
    def __init__(self, volume: float = 1.0) -> None:
        self._made: dict[str, pygame.mixer.Sound] = {}
        self._no_device = False
        self._looping = ""
        self._loops: dict[str, Future[bytes]] = {}
        self._volume = 0.0
        self.volume = volume

    @property
    def volume(self) -> float:
        """From 0 to 1. A change reaches the sounds that are playing, too."""
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        before, self._volume = self._volume, min(1.0, max(0.0, volume))
        if self._volume != before and self._made and pygame.mixer.get_init():
            for sound in self._made.values():
                sound.set_volume(self._volume)

    def play(self, name: str) -> None:
        """Starts a sound and returns. A name with no recipe is a KeyError, with or without a device."""
        if name not in recipes():
            raise KeyError(name)
        if not self._volume or not self._open():
            return
        if self._sound(name).get_num_channels() < _MOST_AT_ONCE:
            self._sound(name).play()

    def loop(self, name: str) -> None:
        """Has this sound play round and round, or none if the name is empty. Call it in every frame.

        A loop is long, so it is made on another thread, and starts in the frame after that.
        """
        name = name if name and self._volume and self._open() else ""
        if name == self._looping:
            return
        if self._looping and pygame.mixer.get_init():
            pygame.mixer.Channel(0).fadeout(_FADE_MS)
        self._looping = ""
        if name and name not in self._loops:
            self._loops[name] = in_background(partial(_wav, name))
        if name and self._loops[name].done():
            self._looping = name
            pygame.mixer.set_reserved(1)
            pygame.mixer.Channel(0).play(self._sound(name), loops=-1, fade_ms=_FADE_MS)

    def _sound(self, name: str) -> pygame.mixer.Sound:
        if name not in self._made:
            self._made[name] = pygame.mixer.Sound(file=io.BytesIO(_wav(name)))
            self._made[name].set_volume(self._volume)
        return self._made[name]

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
    """Synthesises every short sound, from any thread, so that none delays the frame in which it is first played."""
    for name, recipe in recipes().items():
        if not recipe.loop:
            _wav(name)


@cache
def _wav(name: str) -> bytes:
    """A sound as a WAV file. The mixer converts a file to the device's own format, but not bare samples."""
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes((32767 * synthesise(recipes()[name])).astype("int16").tobytes())
    return file.getvalue()
