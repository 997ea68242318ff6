"""Open ground: turf, thin snow, ash or a town's dust, with grain at every scale from fields to blades."""

import math
from typing import NamedTuple

import numpy as np
import pygame

from game.geometry.shapes.points import Point
from game.model.battlefield import Landscape
from game.ui.art.terrain.decals import Decal, flowers, stone, tuft
from game.ui.art.terrain.patch import MOST_SPOTS, place_decals
from game.ui.graphics.noise import NoiseGrid, add_grain
from game.ui.graphics.pixels import Colour, Values, mix, ramp, relief, surface_of

_DETAIL = 0.55
_MOST_CELLS = 300_000


class _Soil(NamedTuple):
    """The colours of a landscape's open ground. `combing` is how strongly the wind has drawn it out in ripples."""

    damp: Colour
    dry: Colour
    tussock: Colour
    bare: Colour
    tufts: tuple[Colour, ...]
    pebbles: tuple[Colour, ...]
    specks: tuple[Colour, ...]
    combing: float = 0.0


_SOILS = {
    Landscape.GRASS: _Soil(
        damp=(114, 133, 88),
        dry=(148, 149, 100),
        tussock=(94, 117, 80),
        bare=(150, 134, 98),
        tufts=((118, 136, 80), (148, 152, 96), (100, 122, 76)),
        pebbles=((146, 143, 126), (124, 122, 108)),
        specks=((222, 220, 196), (214, 196, 110)),
    ),
    Landscape.SNOW: _Soil(
        damp=(194, 204, 216),
        dry=(212, 217, 222),
        tussock=(166, 176, 184),
        bare=(164, 166, 164),
        tufts=((160, 152, 126), (136, 134, 118), (182, 178, 160)),
        pebbles=((136, 140, 146), (112, 116, 122)),
        specks=((226, 232, 240),),
        combing=0.13,
    ),
    Landscape.ASH: _Soil(
        damp=(112, 108, 108),
        dry=(150, 142, 132),
        tussock=(92, 88, 90),
        bare=(138, 116, 100),
        tufts=((66, 60, 58), (100, 90, 80)),
        pebbles=((84, 80, 80), (134, 128, 122)),
        specks=((170, 166, 160), (52, 48, 48)),
        combing=0.26,
    ),
    Landscape.TOWN: _Soil(
        damp=(128, 122, 104),
        dry=(154, 142, 118),
        tussock=(104, 118, 84),
        bare=(112, 104, 96),
        tufts=((118, 130, 82), (146, 142, 96)),
        pebbles=((156, 150, 136), (146, 110, 92), (118, 116, 110)),
        specks=((176, 170, 156), (140, 100, 84)),
    ),
}


def paint_ground(size: Point, pixels: tuple[int, int], scale: float, seed: int, landscape: Landscape) -> pygame.Surface:
    (width, height), soil = size, _SOILS[landscape]
    grid = NoiseGrid(0, 0, width, height, min(_DETAIL, math.sqrt(_MOST_CELLS / width / height)))
    dryness, tussocks, speckle = grid.clouds(330, seed), grid.clouds(60, seed + 1), grid.noise(7, seed=6)
    colour = mix(soil.damp, soil.dry, ramp(dryness + 0.25 * speckle, -1.3, 1.7))
    colour = mix(colour, soil.tussock, 0.45 * ramp(tussocks + 0.4 * speckle - 0.3 * dryness, 0.4, 1.6))
    bare = ramp(0.6 * dryness - 0.7 * tussocks + 0.3 * speckle, 1.2, 2.1)
    colour = mix(colour, soil.bare, 0.6 * bare)
    swell = grid.noise(300, seed + 2) * 5 + grid.noise(70, seed=9) * 0.8 + grid.noise(16, seed=3) * 0.16
    if soil.combing:
        swell += soil.combing * grid.noise(9, seed=12, stretch=4) * ramp(dryness - tussocks, -1.5, 1.5)
    lamp = 1.08 - 0.3 * ((grid.xs / width - 0.45) ** 2 + (grid.ys[:, None] / height - 0.43) ** 2)
    colour *= relief(swell * grid.detail) * lamp

    coarse = pygame.Surface(grid.size, depth=32)
    coarse.blit(surface_of(colour, np.ones_like(bare)))
    table = pygame.transform.smoothscale(coarse, pixels)
    add_grain(table, (0, 0), scale)
    rng = np.random.default_rng(1)
    meadow = ramp(grid.noise(110, seed=11) + 0.4 * speckle, 1.1, 2)
    for form, colours, chance, smallest, largest in (
        (tuft, soil.tufts, 0.03 + ramp(tussocks, 0.2, 1.6), 1.4, 3.0),
        (stone, soil.pebbles, 0.012 + 0.5 * bare, 0.6, 1.5),
        (flowers, soil.specks, meadow, 2.5, 4.0),
    ):
        decals = [Decal(form, tone) for tone in colours]
        place_decals(table, (0, 0), scale, _strewn(grid, chance, smallest, largest, rng), decals, rng)
    return table


def _strewn(grid: NoiseGrid, chance: Values, smallest: float, largest: float, rng: np.random.Generator) -> Values:
    """Random spots, as rows of x, y and a radius, that are thickest where `chance` is high."""
    tries = min(MOST_SPOTS, chance.size // 16)
    columns, rows = rng.integers(grid.size[0], size=tries), rng.integers(grid.size[1], size=tries)
    spots = np.column_stack((grid.xs[columns], grid.ys[rows], rng.uniform(smallest, largest, tries)))
    kept: Values = spots[rng.random(tries) < chance[rows, columns]]
    return kept
