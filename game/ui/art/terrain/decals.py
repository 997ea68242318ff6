"""Small things that are modelled once as a lit height field and then set down many times: trees, stones and tufts."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from game.ui.graphics.noise import tiling_noise
from game.ui.graphics.pixels import SHADOW, Colour, Values, lit, mix, ramp, relief, surface_of
from game.ui.graphics.surface_cache import SurfaceCache

VARIANTS = 5
_SIDE = 104
_Y, _X = (np.mgrid[:_SIDE, :_SIDE].astype(np.float32) + 0.5) / (_SIDE / 2) - 1
_RADIUS, _ANGLE = np.hypot(_X, _Y), np.arctan2(_Y, _X)

# A decal's form gives brightness and cover over the square from -1 to 1.
HeightField = Callable[[np.random.Generator], tuple[Values, Values]]


class Decal(NamedTuple):
    form: HeightField
    colour: Colour


def _clumps(rng: np.random.Generator, count: int, size: float) -> tuple[Values, Values]:
    height = np.zeros_like(_X)
    for index in range(count):
        radius = size * rng.uniform(0.8, 1.25)
        out, angle = math.sqrt(index / (count - 1)) * (0.9 - radius) * rng.uniform(0.88, 1), index * 2.4 + rng.random()
        ball = radius**2 - (_X - out * math.cos(angle)) ** 2 - (_Y - out * math.sin(angle)) ** 2
        height = np.maximum(height, (np.sqrt(np.maximum(ball, 0)) + 0.75 * (1 - out * out) - 0.2) * (ball > 0))
    leaves = tiling_noise(_SIDE, 5, int(rng.integers(99)))
    dome = 1 - 0.26 * (_X + _Y)
    brightness = relief(height * _SIDE * 0.4 + leaves * 0.8) * dome * (0.62 + 0.55 * height)
    return brightness, ramp(height, 0, 0.1)


def tree_crown(rng: np.random.Generator) -> tuple[Values, Values]:
    return _clumps(rng, 24, 0.25)


def bush(rng: np.random.Generator) -> tuple[Values, Values]:
    return _clumps(rng, 8, 0.4)


def conifer(rng: np.random.Generator) -> tuple[Values, Values]:
    height = np.zeros_like(_X)
    for tier, (reach, boughs) in enumerate(((0.92, 13), (0.68, 10), (0.44, 8), (0.22, 5))):
        edge = reach * (1 - 0.3 * np.abs(np.sin(_ANGLE * boughs / 2 + rng.uniform(0, 6))))
        height = np.maximum(height, (edge > _RADIUS) * (0.1 + tier * 0.26 + (edge - _RADIUS) * 0.7))
    return relief(height * _SIDE * 0.5) * (0.75 + 0.5 * height) * (1 - 0.2 * (_X + _Y)), ramp(height, 0, 0.1)


def dead_tree(rng: np.random.Generator) -> tuple[Values, Values]:
    """A bare tree: limbs that fork twice and taper."""
    height = np.zeros_like(_X)
    limbs = [(0.0, 0.0, (limb + rng.uniform(-0.3, 0.3)) * math.tau / 5) for limb in range(5)]
    for length, girth in ((0.36, 0.075), (0.32, 0.048), (0.24, 0.03)):
        forks = []
        for x, y, angle in limbs:
            dx, dy, reach = math.cos(angle), math.sin(angle), length * rng.uniform(0.7, 1.05)
            along = np.clip((_X - x) * dx + (_Y - y) * dy, 0, reach)
            height = np.maximum(height, girth - np.hypot(_X - x - along * dx, _Y - y - along * dy))
            forks += [(x + reach * dx, y + reach * dy, angle + side * rng.uniform(0.2, 0.7)) for side in (-1, 1)]
        limbs = forks
    return relief(height * _SIDE * 0.5), ramp(height, 0, 0.015)


def stone(rng: np.random.Generator) -> tuple[Values, Values]:
    height = 0.5 + rng.uniform(-0.2, 0.2) * _X + rng.uniform(-0.2, 0.2) * _Y
    for faces, slope, near, far in ((7, 2.2, 0.66, 0.88), (4, 0.6, 0.95, 1.15)):
        for face in range(faces):
            angle = (face + rng.uniform(-0.3, 0.3)) * math.tau / faces + slope
            height = np.minimum(height, slope * (rng.uniform(near, far) - _X * math.cos(angle) - _Y * math.sin(angle)))
    pits = tiling_noise(_SIDE, 7, int(rng.integers(99)))
    return relief(height * _SIDE * 0.45 + pits * 0.28) * (0.8 + 0.45 * height), ramp(height, 0, 0.06)


def sack(rng: np.random.Generator) -> tuple[Values, Values]:
    turn = rng.uniform(0, math.pi)
    along, across = _X * math.cos(turn) + _Y * math.sin(turn), _Y * math.cos(turn) - _X * math.sin(turn)
    height = np.sqrt(np.maximum(1 - np.abs(along / 0.9) ** 3 - np.abs(across / 0.66) ** 3, 0))
    return relief(height * _SIDE * 0.2), ramp(height, 0, 0.3)


def tuft(rng: np.random.Generator) -> tuple[Values, Values]:
    blades = rng.uniform(0.5, 0.98, 15).astype(np.float32)
    turn = (_ANGLE / math.tau + 0.5) * 14
    edge = blades[turn.astype(np.intp)] * (1 - 1.1 * np.abs(turn % 1 - 0.5))
    return 0.8 + 0.5 * _RADIUS - 0.3 * (_X + _Y), ramp(edge - _RADIUS, 0, 0.08)


def flowers(rng: np.random.Generator) -> tuple[Values, Values]:
    nearest = np.min([np.hypot(_X - x, _Y - y) for x, y in rng.uniform(-0.8, 0.8, (6, 2))], axis=0)
    return np.ones_like(nearest), 0.85 * ramp(nearest, 0.16, 0.08)


def smudge(rng: np.random.Generator) -> tuple[Values, Values]:
    blotches = tiling_noise(_SIDE, 30, int(rng.integers(99)))
    return np.ones_like(blotches), 0.4 * ramp(_RADIUS, 1, 0.1) * ramp(blotches, -1.5, 1.5)


# A decal shades whatever it is set down over, but the lightest things hardly do.
_CONTACT_SHADOWS: dict[HeightField, float] = {tuft: 0.14, flowers: 0.0, dead_tree: 0.1}


@lru_cache(maxsize=64)
def _modelled(form: HeightField, variant: int) -> tuple[Values, Values]:
    return form(np.random.default_rng(variant))


@SurfaceCache(megabytes=12)
def _master(decal: Decal, variant: int) -> pygame.Surface:
    brightness, cover = _modelled(decal.form, variant)
    if decal.form is smudge:
        # A stain lies flat, so its edge is not shaded.
        return surface_of(decal.colour, cover)
    contact = _CONTACT_SHADOWS.get(decal.form, 0.4) * ramp(np.hypot(_X - 0.12, _Y - 0.14), 0.88, 0.5)
    alpha = cover + contact * (1 - cover)
    return surface_of(mix(SHADOW, lit(decal.colour, brightness), cover), alpha)


@SurfaceCache(megabytes=6)
def decal_picture(decal: Decal, variant: int, pixels: int) -> pygame.Surface:
    return pygame.transform.smoothscale(_master(decal, variant), (pixels, pixels))
