"""Pictures of bursts, flame and smoke, and of the marks that they leave. Each fits inside its true outline."""

import math
from functools import cache

import numpy as np
import pygame
from pygame import Surface

from game.ui.graphics.noise import NoiseGrid
from game.ui.graphics.pixels import Colour, Values, blurred, lit, mix, ramp, relief, surface_of
from game.ui.graphics.surface_cache import SurfaceCache, sprite_cache

FRAMES = 30
_VARIANTS = 4
# The colours of fire from cold to hot: soot, embers, orange, yellow and white.
_HEATS = (0.0, 0.18, 0.36, 0.58, 0.8, 1.05)
_FIRE = ((46, 40, 38), (84, 48, 34), (206, 62, 20), (250, 138, 30), (255, 214, 96), (255, 250, 226))
# A larger picture is stretched with no smoothing, which is many times as quick and does not show in motion.
_LARGEST_SMOOTH = 384

# A small cloud has so many opacities, and each of its sizes is so much larger than the last.
_OPACITIES, _GROWTH = 14, 1.08

_frames = SurfaceCache(megabytes=6)
_particles = SurfaceCache(megabytes=6)


@cache
def _disc(cells: int) -> tuple[Values, Values, Values]:
    """The x, the y and the distance from the middle of each cell of a square from -1 to 1."""
    x, y = np.meshgrid(*(np.linspace(-1, 1, cells, dtype=np.float32),) * 2)
    return x, y, np.hypot(x, y)


@cache
def _wedge() -> tuple[Values, Values]:
    """For each cell of a wedge that points right: how far along it is, and how far aside. Both are 1 at its edge."""
    along, aside = np.meshgrid(np.linspace(0, 1, 168, dtype=np.float32), np.linspace(-1, 1, 56, dtype=np.float32))
    return along, np.abs(aside) / (along + 0.03)


@cache
def _billows(cells: int, seed: int) -> Values:
    """The height of a heap of round puffs that fills the disc, from 0 to about 1."""
    (x, y, _), chance, height = _disc(cells), np.random.default_rng(seed), np.zeros((cells, cells), np.float32)
    for index in range(34):
        radius = chance.uniform(0.2, 0.32)
        out, angle = math.sqrt(index / 33) * (1 - radius), index * 2.4 + chance.random()
        ball = radius**2 - (x - out * math.cos(angle)) ** 2 - (y - out * math.sin(angle)) ** 2
        height = np.maximum(height, (1.6 * np.sqrt(np.maximum(ball, 0)) + 0.6 * (1 - out * out)) * (ball > 0))
    return blurred(height, cells / 80)


@cache
def _clouds(columns: int, rows: int, size: float, seed: int, stretch: float = 1.0) -> Values:
    grid = NoiseGrid(0, 0, columns, rows, 1)
    return 0.85 * grid.noise(size, seed, stretch) + 0.4 * grid.noise(size / 2.6, seed + 5, stretch)


def _fire(heat: Values) -> Values:
    return np.array([np.interp(heat, _HEATS, channel) for channel in zip(*_FIRE, strict=True)], dtype=np.float32)


def _stretched(picture: Surface, pixels: int) -> Surface:
    smooth = pygame.transform.smoothscale(picture, (max(1, min(pixels, _LARGEST_SMOOTH)),) * 2)
    return smooth if pixels <= _LARGEST_SMOOTH else pygame.transform.scale(smooth, (pixels, pixels))


def burst(pixels: int, frame: int, seed: int) -> Surface:
    """One of the `FRAMES` of a fireball that swells, cools to smoke and thins away."""
    share = (frame + 1) / FRAMES
    return _stretched(_burst(frame, seed % _VARIANTS), round(pixels * (1 - 0.7 * math.exp(-9 * share))))


@_frames
def _burst(frame: int, seed: int) -> Surface:
    share, height, distance = frame / FRAMES, _billows(96, seed), _disc(96)[2]
    swirl = _clouds(96, 96 + FRAMES, 24, seed)[frame : frame + 96]
    heat = 0.75 + 0.65 * height - 0.25 * distance + 0.1 * swirl - 2.1 * share
    soot = lit((92, 84, 78), relief(height * 22 + swirl))
    cover = ramp(height + 0.08 * swirl, 0.05 + 0.4 * share**2, 0.35 + 0.8 * share) * ramp(distance, 1, 0.9)
    return surface_of(mix(soot, _fire(heat), ramp(heat, 0, 0.3)), cover * min(1.0, 2.2 * (1 - share)))


def flame(pixels: int, facing: float, frame: int) -> Surface:
    """One of the `FRAMES` of a tongue of fire that is so many pixels long. It shoots out, roars and breaks away."""
    picture, smooth = _flame(frame), min(pixels, _LARGEST_SMOOTH)
    picture = pygame.transform.rotozoom(picture, 90 - facing, smooth / picture.width)
    return picture if pixels == smooth else pygame.transform.scale_by(picture, pixels / smooth)


@_frames
def _flame(frame: int) -> Surface:
    share, (along, aside), start = frame / FRAMES, _wedge(), 7 * (FRAMES - frame)
    licks = _clouds(168 + 7 * FRAMES, 56, 17, 3, 2.0)[:, start : start + 168] * (0.35 + 0.65 * along)
    front, tail = min(0.15 + 3.2 * share, 1.06), 2.9 * (share - 0.66)
    body = ramp(aside + 0.17 * licks, 1.1, 0.5) * ramp(along + 0.06 * licks + 0.14 * aside**2, front, front - 0.24)
    body *= ramp(along + 0.07 * licks, tail - 0.1, tail + 0.15)
    heat = body * (1.12 - 0.42 * along - 0.25 * aside + 0.17 * licks) - max(tail, 0) * 0.55
    inside = ramp(aside, 1.05, 0.85) * ramp(along, 1, 0.95)
    return surface_of(_fire(heat + 0.2 * (1 - along)), ramp(body, 0, 0.55) * inside * 0.96)


@sprite_cache
def smoke_cloud(pixels: int, seed: int, opacity: float) -> Surface:
    return pygame.transform.smoothscale(_smoke(seed % _VARIANTS, opacity), (max(1, pixels),) * 2)


def drifting_smoke(pixels: int, seed: int, opacity: float) -> Surface:
    """The same cloud at a size and an opacity that will not be wanted again."""
    picture = _smoke(seed % _VARIANTS, 1.0).copy()
    picture.fill((255, 255, 255, round(255 * opacity)), special_flags=pygame.BLEND_RGBA_MULT)
    return _stretched(picture, pixels)


@sprite_cache
def _smoke(seed: int, opacity: float) -> Surface:
    height, distance, wisps = blurred(_billows(128, seed), 2), _disc(128)[2], _clouds(128, 128, 26, seed)
    brightness = 0.42 + 0.5 * relief(height * 30 + wisps * 0.9) + 0.12 * height
    cover = (0.55 + 0.45 * ramp(height + 0.12 * wisps, 0.1, 0.9)) * ramp(distance + 0.03 * abs(wisps), 1, 0.8)
    return surface_of(lit((222, 225, 228), brightness), cover * opacity)


def crater(pixels: int, seed: int) -> Surface:
    """A shallow pit with a lip of earth, in a ring of thrown soil."""
    return pygame.transform.smoothscale(_crater(seed % _VARIANTS), (max(1, pixels),) * 2)


@sprite_cache
def _crater(seed: int) -> Surface:
    (x, y, distance), lumps, grit = _disc(128), _clouds(128, 128, 30, seed), _clouds(128, 128, 5, seed)
    spokes = np.random.default_rng(seed).random(44)
    rays = np.interp(np.arctan2(y, x), np.linspace(-np.pi, np.pi, 44, endpoint=False), spokes, period=2 * np.pi)
    out = distance + 0.022 * lumps
    height = 5 * np.exp(-(((out - 0.42) / 0.1) ** 2)) - 13 * ramp(out, 0.42, 0.02) + 0.3 * grit
    earth = mix(mix((40, 33, 28), (108, 88, 66), ramp(out, 0.16, 0.42)), (42, 34, 28), ramp(out, 0.44, 0.62))
    thrown = 0.62 * ramp(out / (0.68 + 0.32 * rays) + 0.07 * grit, 1, 0.5) * ramp(distance, 1, 0.92)
    return surface_of(lit(earth, relief(height)), np.maximum(thrown, 0.9 * ramp(out, 0.58, 0.44)))


def burnt_ground(pixels: int, facing: float) -> Surface:
    """The streaks of soot that a flame so many pixels long leaves."""
    return pygame.transform.rotozoom(_burnt(), 90 - facing, pixels / _burnt().width)


@sprite_cache
def _burnt() -> Surface:
    (along, aside), streaks, grit = _wedge(), _clouds(168, 56, 9, 1, 4.0), _clouds(168, 56, 4, 2)
    cover = ramp(aside + 0.14 * streaks, 1, 0.45) * ramp(along + 0.04 * streaks, 0.98, 0.72) * ramp(along, 0.05, 0.35)
    colour = mix((58, 40, 24), (20, 17, 16), ramp(cover + 0.12 * grit, 0.3, 0.9))
    return surface_of(colour, cover * (0.52 + 0.07 * streaks + 0.05 * grit))


def cloud_of(pixels: float, colour: Colour, opacity: float, seed: int) -> Surface | None:
    """A small billow of dust or smoke, or None if it is too faint to see.

    Its size and opacity go in steps, so that the many that are drawn in a frame are mostly kept pictures.
    """
    if (level := min(round(_OPACITIES * opacity), _OPACITIES)) <= 0:
        return None
    return _cloud(round(_GROWTH ** round(math.log(max(pixels, 2), _GROWTH))), colour, level, seed % 2)


@_particles
def _cloud(pixels: int, colour: Colour, level: int, seed: int) -> Surface:
    return _stretched(_tinted_cloud(colour, level, seed), pixels)


@_particles
def _tinted_cloud(colour: Colour, level: int, seed: int) -> Surface:
    picture = _white_cloud(seed).copy()
    picture.fill((*colour, 255 * level // _OPACITIES), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


@sprite_cache
def _white_cloud(seed: int) -> Surface:
    height, distance = blurred(_billows(48, seed), 1), _disc(48)[2]
    cover = ramp(height, 0.0, 0.8) * ramp(distance, 1, 0.45)
    return surface_of(lit((255, 255, 255), 0.45 + 0.5 * relief(height * 9)), cover)


@_particles
def glow(pixels: int, colour: Colour) -> Surface:
    """A point of light, which is white at its heart."""
    return _stretched(_glow(colour), pixels)


@sprite_cache
def _glow(colour: Colour) -> Surface:
    distance = _disc(48)[2]
    return surface_of(mix(colour, (255, 253, 240), ramp(distance, 0.45, 0.1)), ramp(distance, 1, 0.15))
