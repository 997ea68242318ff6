"""Open ground: turf with grain at every scale from fields to blades."""

import math

import numpy as np
import pygame

from game.geometry.points import Point
from game.ui.art.noise import Grid, roughen
from game.ui.art.patch import MOST_SPOTS, set_down
from game.ui.art.pixels import Values, mix, ramp, relief, surface_of
from game.ui.art.stamps import Stamp, flowers, stone, tuft

_DETAIL = 0.55
_MOST_CELLS = 300_000
_TUFTS = Stamp(tuft, (118, 136, 80)), Stamp(tuft, (148, 152, 96)), Stamp(tuft, (100, 122, 76))
_PEBBLES = Stamp(stone, (146, 143, 126)), Stamp(stone, (124, 122, 108))
_FLOWERS = Stamp(flowers, (222, 220, 196)), Stamp(flowers, (214, 196, 110))


def paint_ground(size: Point, pixels: tuple[int, int], scale: float, seed: int) -> pygame.Surface:
    width, height = size
    grid = Grid(0, 0, width, height, min(_DETAIL, math.sqrt(_MOST_CELLS / width / height)))
    dryness, tussocks, speckle = grid.clouds(330, seed), grid.clouds(60, seed + 1), grid.noise(7, seed=6)
    colour = mix((114, 133, 88), (148, 149, 100), ramp(dryness + 0.25 * speckle, -1.3, 1.7))
    colour = mix(colour, (94, 117, 80), 0.45 * ramp(tussocks + 0.4 * speckle - 0.3 * dryness, 0.4, 1.6))
    bare = ramp(0.6 * dryness - 0.7 * tussocks + 0.3 * speckle, 1.2, 2.1)
    colour = mix(colour, (150, 134, 98), 0.6 * bare)
    swell = grid.noise(300, seed + 2) * 5 + grid.noise(70, seed=9) * 0.8 + grid.noise(16, seed=3) * 0.16
    lamp = 1.08 - 0.3 * ((grid.xs / width - 0.45) ** 2 + (grid.ys[:, None] / height - 0.43) ** 2)
    colour *= relief(swell * grid.detail) * lamp

    coarse = pygame.Surface(grid.size, depth=32)
    coarse.blit(surface_of(colour, np.ones_like(bare)))
    table = pygame.transform.smoothscale(coarse, pixels)
    roughen(table, (0, 0), scale)
    rng = np.random.default_rng(1)
    set_down(table, (0, 0), scale, _strewn(grid, 0.03 + ramp(tussocks, 0.2, 1.6), 1.4, 3.0, rng), _TUFTS, rng)
    set_down(table, (0, 0), scale, _strewn(grid, 0.012 + 0.5 * bare, 0.6, 1.5, rng), _PEBBLES, rng)
    meadow = ramp(grid.noise(110, seed=11) + 0.4 * speckle, 1.1, 2)
    set_down(table, (0, 0), scale, _strewn(grid, meadow, 2.5, 4, rng), _FLOWERS, rng)
    return table


def _strewn(grid: Grid, chance: Values, smallest: float, largest: float, rng: np.random.Generator) -> Values:
    tries = min(MOST_SPOTS, chance.size // 16)
    columns, rows = rng.integers(grid.size[0], size=tries), rng.integers(grid.size[1], size=tries)
    spots = np.column_stack((grid.xs[columns], grid.ys[rows], rng.uniform(smallest, largest, tries)))
    kept: Values = spots[rng.random(tries) < chance[rows, columns]]
    return kept
