"""Roads. A network of them may span the table, so they are drawn with lines and a repeated pattern, and no grid."""

import numpy as np
import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from game.model.battlefield import Landscape
from game.ui.art.terrain.decals import Decal, smudge
from game.ui.art.terrain.patch import MOST_SPOTS, TerrainPatch
from game.ui.art.terrain.styles.plants import STONES
from game.ui.graphics.pixels import Colour, shade
from game.ui.graphics.surface_cache import SurfaceCache
from game.ui.graphics.vector_shapes import VectorDrawing, rings_of

_DIRT = {
    Landscape.GRASS: (170, 150, 116),
    Landscape.SNOW: (166, 164, 168),
    Landscape.ASH: (132, 108, 84),
    Landscape.TOWN: (172, 152, 118),
}
_PAVING = {
    Landscape.GRASS: (156, 148, 138),
    Landscape.SNOW: (150, 156, 166),
    Landscape.ASH: (92, 90, 92),
    Landscape.TOWN: (152, 148, 144),
}
# In metres: the gap between two ruts, the length of a paving stone, and the side of the pattern that they repeat in.
_GAUGE, _SETT, _PATTERN = 8.5, 4.0, 96.0
_MOST_RUTS = 3


def dirt_road(patch: TerrainPatch) -> None:
    dirt, verge = _DIRT[patch.field.landscape], min(1.6, patch.girth / 6)
    for step, opacity in enumerate((0.28, 0.36, 0.5)):
        patch.sketch.fill(_wandering(patch, patch.polygon.buffer(-verge * (step + 0.5)), verge / 2), dirt, opacity)
    _stain(patch, dirt, 14)
    # Ruts follow the verges, so at a junction they turn as carts do.
    for rut in range(_MOST_RUTS):
        lines = _wandering(patch, patch.polygon.buffer(-min(_GAUGE, 0.6 * patch.girth) - rut * _GAUGE * 0.8), 0.3)
        patch.sketch.stroke(lines, shade(dirt, 0.7), 3.0, 0.16)
        patch.sketch.stroke(_pieces_of(patch, lines), shade(dirt, 0.55), 1.1, 0.24)
        lips = [[(x + 1.1, y + 1.3) for x, y in line] for line in _pieces_of(patch, lines)]
        patch.sketch.stroke(lips, shade(dirt, 1.2), 0.8, 0.4)
    patch.roughen()
    patch.add_decals(patch.clumps(patch.rim(7, 0.7, 1.7), 0.4), *STONES)


def _stain(patch: TerrainPatch, colour: Colour, spacing: float) -> None:
    """Adds darker and paler patches."""
    spots = patch.scatter(spacing, 4, spacing)
    # Each size is another picture to make.
    spots[:, 2] = np.floor(spots[:, 2] / 4) * 4
    patch.add_decals(spots, Decal(smudge, shade(colour, 0.78)), Decal(smudge, shade(colour, 1.18)))


def _wandering(patch: TerrainPatch, shape: BaseGeometry, stray: float) -> list[list[list[float]]]:
    """A shape's rings, with each point moved by about `stray` metres."""
    rings = rings_of(shapely.segmentize(shape, max(7.0, shape.length / MOST_SPOTS)))
    return [(ring + patch.rng.normal(0, stray, (len(ring), 2))).tolist() for ring in rings]


def _pieces_of(patch: TerrainPatch, lines: list[list[list[float]]]) -> list[list[list[float]]]:
    """Short stretches of the lines, with gaps between them."""
    return [line[at : at + patch.rng.integers(2, 9)] for line in lines for at in range(0, len(line) - 1, 7)]


def paved_road(patch: TerrainPatch) -> None:
    paving, kerb = _PAVING[patch.field.landscape], min(2.2, patch.girth / 4)
    patch.repeat(_setts(paving, max(4, round(_PATTERN * patch.scale))))
    _stain(patch, shade(paving, 0.85), 22)
    for depth, width, opacity in ((2.5, 3, 0.1), (1.2, 1, 0.22)):
        patch.sketch.stroke(rings_of(patch.polygon.buffer(-kerb * depth)), shade(paving, 0.4), kerb * width, opacity)
    kerbs = rings_of(patch.polygon.buffer(-kerb / 2))
    patch.sketch.stroke(kerbs, shade(paving, 1.05), kerb)
    patch.sketch.stroke(kerbs, shade(paving, 1.25), kerb * 0.8, 0.8, dash=max(5, patch.polygon.length / MOST_SPOTS))
    patch.roughen()


@SurfaceCache(pictures=2)
def _setts(colour: Colour, pixels: int) -> pygame.Surface:
    """A square of paving that repeats. The ground shows through it a little, which hides the repeat."""
    across, rows = round(_PATTERN / _SETT), 2 * round(_PATTERN / _SETT * 0.7)
    tones = np.random.default_rng(1).integers(4, size=(rows, across))
    sketch, high, joint = VectorDrawing(), _PATTERN / rows, 0.25
    sketch.shape(shapely.box(-1, -1, _PATTERN + 1, _PATTERN + 1), shade(colour, 0.8), 0.8)
    for tone, brightness in enumerate((0.94, 1.0, 1.05, 1.13)):
        corners = [
            ((column + row % 2 / 2) * _SETT, row * high)
            for row in range(rows)
            for column in range(-1, across)
            if tones[row, column] == tone
        ]
        stones = [shapely.box(x + joint, y + joint, x + _SETT - joint, y + high - joint) for x, y in corners]
        sketch.fill((stone.exterior.coords for stone in stones), shade(colour, brightness), 0.62)
    return sketch.render(pygame.Rect(0, 0, pixels, pixels), pixels / _PATTERN)
