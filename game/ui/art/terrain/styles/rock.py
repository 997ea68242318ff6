"""Crags, ledges, craters and chasms."""

import numpy as np

from game.ui.art.terrain.decals import Decal, stone
from game.ui.art.terrain.patch import TerrainPatch
from game.ui.art.terrain.styles.plants import BUSHES, STONES, STRAW
from game.ui.graphics.pixels import lit, mix, ramp, relief

_BOULDERS = [Decal(stone, colour) for colour in ((132, 132, 130), (116, 118, 120), (144, 140, 132))]


def crag(patch: TerrainPatch) -> None:
    patch.rise(8)
    patch.bed((62, 62, 62), (84, 82, 76))
    patch.add_decals(patch.rim(6, 3, 6), *_BOULDERS)
    patch.add_decals(patch.scatter(8, 5, 10), *_BOULDERS)
    patch.add_decals(patch.scatter(19, 2, 3.6), *BUSHES)
    patch.rise(7)
    patch.add_decals(patch.scatter(15, 11, 21), *_BOULDERS)


def ledges(patch: TerrainPatch) -> None:
    """A cliff in steps, so that it looks as if it could be climbed."""
    patch.rise(5)
    grid = patch.grid
    level = patch.depth(24) * 3.3 + 0.22 * grid.noise(22, seed=2) + 0.06 * grid.noise(7) + 0.45
    steps = np.floor(level) + ramp(level % 1, 0.6, 1)
    colour = mix((150, 144, 128), (122, 136, 90), ramp(level + 0.25 * grid.noise(7), 2.9, 3.3))
    brightness = relief((steps * 4.5 + 0.1 * grid.noise(4)) * grid.detail) * (0.9 + 0.05 * steps)
    patch.tint(colour * brightness, ramp(patch.depth(2), -0.2, 0.3))
    patch.add_decals(patch.rim(9, 1.2, 3), *STONES)
    patch.add_decals(patch.scatter(14, 1.2, 2.6), *STRAW, STONES[0])


def crater(patch: TerrainPatch) -> None:
    grid, depth = patch.grid, patch.depth(26)
    height = patch.girth * (0.22 * ramp(depth, 0, 0.35) - 0.5 * ramp(depth, 0.35, 1)) + 0.25 * grid.clouds(10)
    colour = mix((140, 120, 90), (70, 62, 56), ramp(depth, 0.3, 0.9)) * relief(height * grid.detail)
    patch.tint(colour, ramp(depth + 0.04 * grid.noise(4), 0, 0.16))
    patch.add_decals(patch.rim(7, 0.9, 2.2), *STONES)


def chasm(patch: TerrainPatch) -> None:
    grid = patch.grid
    depth = patch.depth(24) + 0.07 * grid.clouds(12)
    colour = mix(lit((138, 126, 108), relief(-depth * 24 * grid.detail)), (20, 21, 26), ramp(depth, 0.1, 1))
    patch.tint(colour, ramp(patch.depth(2), -0.2, 0.3))
    patch.add_decals(patch.clumps(patch.rim(4, 1.2, 3), 0.45), *STONES)
