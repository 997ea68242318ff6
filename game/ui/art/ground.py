"""Open ground: turf with grain at every scale from fields to blades."""

import math

import numpy as np
import pygame

from game.geometry.points import Point
from game.ui.art.noise import Grid, roughen
from game.ui.art.patch import MOST_SPOTS, set_down
from game.ui.art.pixels import Values, mix, ramp, relief, surface_of
from game.ui.art.stamps import Stamp, stone, tuft

_DETAIL = 0.55
_MOST_CELLS = 300_000
_TUFTS = Stamp(tuft, (104, 122, 70)), Stamp(tuft, (138, 142, 86)), Stamp(tuft, (88, 108, 64))
_PEBBLES = Stamp(stone, (146, 143, 126)), Stamp(stone, (124, 122, 108))


def paint_ground(size: Point, pixels: tuple[int, int], scale: float) -> pygame.Surface:
    width, height = size
    grid = Grid(0, 0, width, height, min(_DETAIL, math.sqrt(_MOST_CELLS / width / height)))
    dryness, tussocks, speckle = grid.clouds(330, seed=4), grid.clouds(60, seed=5), grid.noise(7, seed=6)
    colour = mix((108, 130, 80), (146, 148, 92), ramp(dryness + 0.25 * speckle, -1.3, 1.7))
    colour = mix(colour, (88, 114, 74), 0.45 * ramp(tussocks + 0.4 * speckle - 0.3 * dryness, 0.4, 1.6))
    bare = ramp(0.6 * dryness - 0.7 * tussocks + 0.3 * speckle, 1.2, 2.1)
    colour = mix(colour, (150, 134, 98), 0.6 * bare)
    swell = grid.noise(300, seed=8) * 5 + grid.noise(70, seed=9) * 0.5
    lamp = 1.04 - 0.3 * ((grid.xs / width - 0.45) ** 2 + (grid.ys[:, None] / height - 0.43) ** 2)
    colour *= relief(swell * grid.detail) * lamp

    coarse = pygame.Surface(grid.size, depth=32)
    coarse.blit(surface_of(colour, np.ones_like(bare)))
    table = pygame.transform.smoothscale(coarse, pixels)
    roughen(table, (0, 0), scale)
    rng = np.random.default_rng(1)
    set_down(table, (0, 0), scale, _strewn(grid, 0.03 + ramp(tussocks, 0.2, 1.6), 1.1, 2.5, rng), _TUFTS, rng)
    set_down(table, (0, 0), scale, _strewn(grid, 0.012 + 0.5 * bare, 0.6, 1.5, rng), _PEBBLES, rng)
    return table


def _strewn(grid: Grid, chance: Values, smallest: float, largest: float, rng: np.random.Generator) -> Values:
    tries = min(MOST_SPOTS, chance.size // 16)
    columns, rows = rng.integers(grid.size[0], size=tries), rng.integers(grid.size[1], size=tries)
    spots = np.column_stack((grid.xs[columns], grid.ys[rows], rng.uniform(smallest, largest, tries)))
    kept: Values = spots[rng.random(tries) < chance[rows, columns]]
    return kept
