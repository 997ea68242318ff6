"""Paints the pictures of tracks.tsx, at 3 pixels to the metre: python -m tools.tiles.paint_tracks"""

from pathlib import Path

import numpy as np
import pygame

from game.ui.art.terrain.decals import Decal, stone
from game.ui.art.terrain.patch import place_decals
from game.ui.graphics.noise import NoiseGrid, add_grain
from game.ui.graphics.pixels import Values, mix, ramp, surface_of

TILES = Path(__file__).parents[2] / "maps" / "tiles"
SCALE = 3
PEBBLES = Decal(stone, (158, 152, 134)), Decal(stone, (132, 128, 116)), Decal(stone, (150, 136, 112))


def _centred(width: int, height: int) -> tuple[NoiseGrid, Values, Values]:
    """A grid, with each cell's distance in metres from its two middle lines."""
    grid = NoiseGrid(-width / 2, -height / 2, width / 2, height / 2, SCALE)
    return grid, np.abs(grid.xs)[None, :], np.abs(grid.ys)[:, None]


def _finished(colour: Values, alpha: Values, stony: Values, tries: int) -> pygame.Surface:
    picture = surface_of(colour, alpha)
    add_grain(picture, (0, 0), SCALE)
    rng = np.random.default_rng(tries)
    rows, columns = (rng.integers(6, length - 6, size=tries) for length in alpha.shape)
    spots = np.column_stack((columns / SCALE, rows / SCALE, 0.45 + rng.random(tries) ** 3 * 1.1))
    place_decals(picture, (0, 0), SCALE, spots[rng.random(tries) < (stony * alpha)[rows, columns]], PEBBLES, rng)
    return picture


def road(seed: int) -> pygame.Surface:
    """A length of cart track whose ends fade, so that overlapping lengths join at any angle."""
    grid, x, y = _centred(60, 36)
    ragged = grid.clouds(14, seed)
    ruts = ramp(np.abs(y - 5 + 0.3 * grid.noise(12, seed, stretch=3)), 2, 0.3)
    colour = mix((168, 152, 118), (140, 124, 96), 0.7 * ruts + 0.09 * ragged)
    colour = mix(colour, (128, 136, 88), 0.55 * ramp(y + 0.9 * ragged, 1.8, -0.6))
    colour *= 1 + 0.025 * grid.noise(2, seed, stretch=7)
    alpha = ramp(y + 1.3 * ragged, 15, 8.5) * ramp(x, 30, 12) * ramp(y, 18, 16)
    return _finished(colour, alpha, 0.6 * ramp(y, 6, 10), 70 + seed)


def shingle(seed: int) -> pygame.Surface:
    """A length of stream bed: gravel banks, and braids of water too thin to slow anyone."""
    grid, x, y = _centred(80, 66)
    ragged = grid.clouds(16, seed)
    wet = y + 3.6 * grid.noise(9, seed + 1, stretch=3.5) + 0.7 * ragged
    colour = mix((182, 174, 144), (160, 154, 128), ramp(wet, 22, 12) + 0.2 * grid.noise(2, seed))
    bars = grid.noise(11, seed + 4, stretch=5) + 0.08 * ragged
    colour = mix(colour, (136, 164, 158), ramp(wet, 15, 9) * (0.3 + 0.6 * ramp(bars, 0.9, -0.3)))
    alpha = ramp(y + 2 * ragged, 29, 21) * ramp(x, 40, 16) * ramp(y, 33, 30)
    return _finished(colour, alpha, np.full_like(alpha, 0.8), 260 + seed)


def yard() -> pygame.Surface:
    grid, x, y = _centred(120, 120)
    out, ragged = np.hypot(x, y), grid.clouds(20, seed=2)
    colour = mix((170, 154, 118), (152, 138, 106), ramp(grid.clouds(26, seed=5), -1.2, 1.4))
    return _finished(
        colour,
        0.85 * ramp(out + 6 * ragged + 2 * grid.noise(3), 54, 26) * ramp(out, 60, 54),
        np.full_like(out, 0.4),
        60,
    )


def moor() -> pygame.Surface:
    """A thin stain of dry grass and peat, to be stretched over open ground."""
    grid, x, y = _centred(120, 120)
    colour = mix((156, 142, 98), (122, 106, 88), ramp(grid.clouds(22, seed=8), -0.8, 1.2))
    streaks = ramp(grid.clouds(12, seed=3) + 0.5 * grid.noise(1.2), -1.8, 1.2)
    picture = surface_of(colour, 0.62 * streaks * ramp(np.hypot(x, y), 60, 22))
    add_grain(picture, (0, 0), 1)
    return picture


def soot() -> pygame.Surface:
    """The stain that a fire or a shell leaves."""
    grid, x, y = _centred(60, 60)
    out = np.hypot(x, y)
    return surface_of((34, 30, 30), 0.6 * ramp(out + 3.5 * grid.clouds(10, seed=4), 27, 2) * ramp(out, 30, 24))


if __name__ == "__main__":
    pictures = {"yard": yard(), "moor": moor(), "soot": soot()}
    for number in (1, 2, 3):
        pictures |= {f"road-{number}": road(number), f"shingle-{number}": shingle(number)}
    for name, picture in pictures.items():
        pygame.image.save(picture, TILES / f"{name}.png")
