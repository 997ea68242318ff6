"""Water that can be waded, water that cannot, marsh, mud and snow."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.model.battlefield import Landscape, TerrainKind
from game.model.looks import look_of
from game.ui.art.terrain.decals import Decal, bush, tuft
from game.ui.art.terrain.patch import MOST_SPOTS, TerrainPatch
from game.ui.art.terrain.styles.plants import STONES
from game.ui.graphics.pixels import Colour, Values, blurred, lit, mix, ramp, relief
from game.ui.graphics.vector_shapes import rings_of

REEDS = Decal(tuft, (116, 134, 74)), Decal(tuft, (146, 146, 84)), Decal(tuft, (92, 116, 68))
_BANKS = {
    Landscape.GRASS: (128, 116, 86),
    Landscape.SNOW: (196, 214, 226),
    Landscape.ASH: (78, 72, 68),
    Landscape.TOWN: (112, 104, 90),
}
# Water flows if its shore is this many times as long as its girth. A round pool's is 13 times.
_RIVER = 36


def _current(patch: TerrainPatch, colour: Colour) -> None:
    """Streaks that follow a river's banks."""
    for depth in np.linspace(0.3, 0.95, 5).tolist():
        middle = patch.polygon.buffer(-depth * patch.girth)
        lines = rings_of(shapely.segmentize(middle, max(4, middle.length / MOST_SPOTS)))
        streaks = [
            np.array(line[at : at + patch.rng.integers(3, 7)]) + patch.rng.normal(0, patch.girth / 16, 2)
            for line in lines
            for at in np.flatnonzero(patch.rng.random(len(line)) < 0.09)
        ]
        patch.sketch.stroke((streak.tolist() for streak in streaks), colour, 0.6, 0.3)


def _ripples(patch: TerrainPatch, colour: Colour, spacing: float) -> None:
    if patch.polygon.length > _RIVER * patch.girth:
        _current(patch, colour)
        return
    waves = [
        [(x + r * along, y + 0.45 * (-1) ** step) for step, along in enumerate((-1, -0.4, 0.3, 1))]
        for x, y, r in patch.scatter(spacing, 2.5, 5.5).tolist()
    ]
    patch.sketch.stroke(waves, colour, 0.5, 0.3)


def _glints(patch: TerrainPatch) -> Values:
    crests = ramp(np.abs(patch.grid.noise(7, seed=2, stretch=2.2)), 0.4, 0)
    brightness: Values = 1 + 0.1 * crests + 0.025 * patch.grid.noise(30)
    return brightness


def _shallows_beside(patch: TerrainPatch) -> BaseGeometry:
    difficult = (piece for piece in patch.field.terrain if piece.kind is TerrainKind.DIFFICULT)
    near = (piece for piece in difficult if piece.area.polygon.dwithin(patch.polygon, 1))
    return patch.outline_of(piece for piece in near if look_of(piece) == "shallows")


def shallows(patch: TerrainPatch) -> None:
    grid = patch.grid
    colour = mix((118, 142, 130), (74, 112, 118), ramp(patch.depth(11) + 0.1 * grid.noise(16), 0.05, 0.8))
    # The bank on the lamp's side shades the water.
    colour *= _glints(patch) * (0.5 + 0.5 * relief(-3 * patch.depth(3) * grid.detail))
    patch.tint(colour, ramp(patch.depth(3.5) + 0.1 * grid.noise(8), -0.05, 0.5), rough=False)
    _ripples(patch, (206, 226, 222), 15)
    patch.add_decals(patch.clumps(patch.scatter(13, 0.8, 2.2), 0.25), *STONES)
    pads = patch.clumps(patch.rim(3, 5, 7), 0.14) * (1, 1, 0.22)
    patch.sketch.discs((pads + patch.rng.normal(0, 1.4, pads.shape) * (1, 1, 0)).tolist(), (122, 150, 92), 0.9)
    patch.add_decals(patch.clumps(patch.rim(1.8, 2, 4), 0.35), *REEDS)


def ford(patch: TerrainPatch) -> None:
    """A road under a few inches of water, which runs white over its edges."""
    stream, grid = patch.outline_of(patch.pieces), patch.grid
    wet = patch.coverage(stream.buffer(-3), grid)
    patch.add_decals(patch.scatter(6.5, 0.5, 1.0), *STONES)
    colour = mix((136, 164, 156), (88, 126, 128), ramp(patch.depth(12), 0.7, 0)) * _glints(patch)
    patch.tint(colour, blurred(wet, 2 * grid.detail) * (0.92 - 0.36 * patch.depth(12)), rough=False)
    stones = patch.rim(6, 1.6, 2.4)
    stones = stones[shapely.contains_xy(stream.buffer(-4), stones[:, 0], stones[:, 1])]
    patch.sketch.discs((stones * (1, 1, 1.3)).tolist(), (226, 238, 234), 0.3)
    patch.add_decals(stones, *STONES)


def deep_water(patch: TerrainPatch) -> None:
    grid, shore = patch.grid, patch.depth(7)
    colour = mix((66, 104, 108), (32, 58, 72), ramp(patch.depth(18) + 0.08 * grid.noise(18), 0.1, 0.95))
    colour *= _glints(patch)
    # There is no bank where it meets shallows.
    wading = patch.coverage(_shallows_beside(patch).buffer(5), grid)
    colour = mix(
        _BANKS[patch.field.landscape], colour, np.maximum(wading, ramp(shore + 0.07 * grid.noise(9), 0.42, 0.6))
    )
    patch.tint(colour * relief(-2.5 * shore * grid.detail), patch.frayed(3), rough=False)
    _ripples(patch, (150, 190, 208), 16)
    patch.rise(2)
    patch.add_decals(patch.clumps(patch.rim(2.6, 1, 2.2), 0.35), *STONES)
    patch.add_decals(patch.clumps(patch.rim(5, 2.4, 5), 0.25), *STONES)


def marsh(patch: TerrainPatch) -> None:
    patch.bed((86, 102, 70), (110, 112, 76))
    wet = patch.grid.noise(17, seed=5) + 0.2 * patch.grid.noise(5) + 2.2 * patch.depth(9) - 1.7
    patch.tint(mix((58, 68, 52), (92, 122, 122), ramp(wet, 0, 0.5)), ramp(wet, -0.25, 0.1), rough=False)
    patch.add_decals(patch.scatter(7, 1.6, 3.6), *REEDS)
    patch.add_decals(patch.rim(4.5, 1.8, 3.4), *REEDS)


def mud(patch: TerrainPatch) -> None:
    churn = patch.grid.noise(13, seed=4, stretch=2) + 0.25 * patch.grid.noise(4)
    colour = mix(lit((116, 100, 78), relief(churn * 0.6)), (92, 100, 98), ramp(churn, -0.9, -1.2))
    patch.tint(colour, patch.frayed(7))
    patch.add_decals(patch.scatter(13, 0.8, 1.9), *STONES)


def snow(patch: TerrainPatch) -> None:
    edge, drifts = patch.depth(14), patch.grid.noise(24, seed=6, stretch=2.4)
    brightness = relief((edge * (6 + drifts * 1.3) + 0.05 * patch.grid.noise(5)) * patch.grid.detail)
    colour = mix((140, 160, 194), (234, 238, 242), ramp(brightness, 0.62, 1.14))
    patch.tint(colour, ramp(edge + 0.07 * patch.grid.noise(5), 0.02, 0.25), rough=False)
    patch.rise(1)
    patch.add_decals(patch.scatter(24, 1, 2.8), STONES[1], Decal(bush, (104, 102, 88)))
