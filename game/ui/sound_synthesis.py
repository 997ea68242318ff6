"""Sounds made from the recipes in assets/sounds."""

from collections.abc import Mapping
from functools import cache

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.files.bundled import bundled

RATE = 44100
Samples = NDArray[np.floating]

_RELEASE = 0.25  # The share of a voice over which it fades to nothing, so that it never ends in a click.


class Voice(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One tone or one band of noise, sounded once or more. The README beside the recipes explains each field."""

    length: float
    pitch: tuple[float, float] | None = None
    noise: tuple[float, float] | None = None
    partials: tuple[tuple[float, float], ...] = ((1, 1),)
    attack: float = 0.003
    decay: float = 5.0
    flutter: float = 0.0
    gain: float = 1.0
    at: tuple[float, ...] = (0,)
    semitones: tuple[float, ...] = (0,)
    falling: float = 1.0


class SoundRecipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    peak: float
    voice: tuple[Voice, ...]
    loop: float = 0.0


@cache
def recipes() -> Mapping[str, SoundRecipe]:
    files = sorted((bundled("assets") / "sounds").glob("*.toml"))
    return {file.stem: msgspec.toml.decode(file.read_bytes(), type=SoundRecipe) for file in files}


def synthesise(recipe: SoundRecipe) -> Samples:
    """The samples of a sound: one channel, between -1 and 1, and the same every time."""
    chance = np.random.default_rng(0)
    mix = np.zeros(round(RATE * max(max(voice.at) + voice.length for voice in recipe.voice)) + 1, dtype=np.float32)
    for voice in recipe.voice:
        time = np.arange(round(RATE * voice.length), dtype=np.float32) / RATE
        envelope = _envelope(voice, time)
        for index, start in enumerate(voice.at):
            shift = 2 ** (voice.semitones[index % len(voice.semitones)] / 12)
            first, loudness = round(start * RATE), voice.gain * voice.falling**index * envelope
            if voice.pitch:
                mix[first : first + len(time)] += loudness * _tone(voice, voice.pitch, shift, time)
            if voice.noise:
                mix[first : first + len(time)] += loudness * _noise(voice.noise, shift, len(time), chance)
    if period := round(RATE * recipe.loop):
        # What runs past the end is heard at the start, so that there is no join.
        mix = np.pad(mix, (0, -len(mix) % period)).reshape(-1, period).sum(axis=0)
    return mix * (recipe.peak / float(np.abs(mix).max()))


def _envelope(voice: Voice, time: Samples) -> Samples:
    share = time / voice.length
    edges = np.minimum(time / voice.attack, 1) * np.minimum((1 - share) / _RELEASE, 1)
    envelope: Samples = edges * edges * (3 - 2 * edges) * np.exp(-voice.decay * share)
    if voice.flutter:
        envelope *= 0.65 + 0.35 * np.sin(2 * np.pi * voice.flutter * time)
    return envelope


def _tone(voice: Voice, pitch: tuple[float, float], shift: float, time: Samples) -> Samples:
    first, last = pitch
    frequency = shift * (last + (first - last) * np.exp(-4 * time / voice.length))
    phase = (2 * np.pi / RATE * np.cumsum(frequency, dtype=np.float64)).astype(np.float32)
    tone = np.zeros_like(time)
    for multiple, gain in voice.partials:
        tone += gain * np.sin(multiple * phase)
    return tone


def _noise(band: tuple[float, float], shift: float, count: int, chance: np.random.Generator) -> Samples:
    size = 1 << count.bit_length()
    frequency = np.fft.rfftfreq(size, 1 / RATE).astype(np.float32) / shift
    rising, falling = np.square(frequency / band[0]), np.square(frequency / band[1])
    spectrum = chance.standard_normal(2 * len(frequency), dtype=np.float32).view(np.complex64)
    noise = np.fft.irfft(spectrum * (rising / (1 + rising) / (1 + falling * falling)))[:count]
    return noise * (0.5 / float(noise.std()))
