"""Things that were built and have no roof: walls, ruins and barricades."""

import math
from itertools import pairwise

import numpy as np
import shapely
from shapely import LineString

from game.geometry.shapes.points import Path
from game.ui.art.terrain.decals import Decal, sack, stone
from game.ui.art.terrain.patch import MOST_SPOTS, TerrainPatch
from game.ui.art.terrain.styles.plants import BUSHES, STONES, STRAW
from game.ui.graphics.pixels import Colour, ramp, shade
from game.ui.graphics.vector_shapes import rings_of

_MORTAR = (54, 52, 48)
_BRICKS = Decal(stone, (146, 116, 96))
_SACKS = Decal(sack, (172, 156, 116)), Decal(sack, (156, 140, 104))


def course(line: list[list[float]], length: float, depth: float) -> list[Path]:
    """Blocks laid end to end on the right of a line."""
    blocks: list[Path] = []
    for (x0, y0), (x1, y1) in pairwise(line):
        if run := math.hypot(x1 - x0, y1 - y0):
            count = max(1, round(run / length))
            dx, dy, nx, ny = (x1 - x0) / count, (y1 - y0) / count, (y0 - y1) / run * depth, (x1 - x0) / run * depth
            for x, y in ((x0 + dx * index, y0 + dy * index) for index in range(count)):
                blocks.append(((x, y), (x + dx, y + dy), (x + dx + nx, y + dy + ny), (x + nx, y + ny)))
    return blocks


def lay(patch: TerrainPatch, blocks: list[Path], colour: Colour) -> None:
    tones = patch.rng.integers(3, size=len(blocks))
    for tone, brightness in enumerate((0.86, 1.0, 1.12)):
        patch.sketch.fill((blocks[index] for index in np.flatnonzero(tones == tone)), shade(colour, brightness))
    edges = [edge for block in blocks for edge in pairwise((*block, block[0]))]
    sunny = [(a, b) for a, b in edges if b[0] - a[0] > b[1] - a[1]]
    patch.sketch.stroke((((x + 0.35, y + 0.35) for x, y in edge) for edge in sunny), shade(colour, 1.35), 0.5, 0.7)
    patch.sketch.stroke(edges, _MORTAR, 0.4, 0.75)


def _rampart(patch: TerrainPatch, colour: Colour, block: float, height: float) -> None:
    patch.rise(height)
    patch.sketch.shape(patch.polygon, shade(colour, 0.8))
    block = max(block, patch.polygon.length / 1000)
    depth = max(0.5, min(patch.girth * 1.04, 4))
    for row in range(min(12, math.ceil(patch.girth * 1.6 / depth)), 0, -1):
        rings = rings_of(patch.polygon.buffer(-depth * (row - 1), join_style="mitre").simplify(0.3))
        courses = [course(ring, block * patch.rng.uniform(0.85, 1.2), depth) for ring in rings]
        lay(patch, [piece for course in courses for piece in course], shade(colour, 1 if row == 1 else 0.88))


def high_wall(patch: TerrainPatch) -> None:
    _rampart(patch, (164, 158, 142), 6.5, 7)


def low_wall(patch: TerrainPatch) -> None:
    patch.rise(2.5)
    patch.sketch.shape(patch.polygon.buffer(-min(0.6, patch.girth / 3)), (84, 82, 74))
    patch.add_decals(patch.rim(2.4, 1.6, 2.3), *STONES)
    patch.add_decals(patch.scatter(2.6, 1.7, 2.7), *STONES)


def sandbags(patch: TerrainPatch) -> None:
    patch.rise(2.5)
    patch.sketch.shape(patch.polygon.buffer(-min(0.9, patch.girth / 3)), (96, 84, 62))
    patch.add_decals(patch.rim(3, 2, 2.5), *_SACKS)
    patch.add_decals(patch.scatter(3.2, 2.3, 2.9), *_SACKS)


def fence(patch: TerrainPatch) -> None:
    _rampart(patch, (132, 108, 80), 13, 3)


def rubble(patch: TerrainPatch) -> None:
    patch.bed((104, 98, 86), (134, 124, 106))
    patch.add_decals(patch.scatter(3.6, 0.7, 1.8), *STONES, _BRICKS)
    patch.rise(1.5)
    patch.add_decals(patch.scatter(8, 1.6, 4), *STONES, _BRICKS)


def ruins(patch: TerrainPatch) -> None:
    patch.bed((126, 120, 102), (150, 142, 120))
    corner, along, across = _frame(patch)
    _flagstones(patch, corner, along, across)
    patch.tint((104, 122, 78), 0.85 * ramp(patch.grid.clouds(26, seed=9), 0.5, 1.2))
    patch.add_decals(patch.scatter(12, 1.5, 3), *STRAW)
    patch.add_decals(patch.scatter(8, 0.6, 1.8), *STONES, _BRICKS)

    lines = rings_of(patch.polygon.buffer(-min(1, patch.girth / 4), join_style="mitre").simplify(0.8))
    rooms = min(max(2, round(float(np.hypot(*along)) / 42)), 24)
    for room in range(1, rooms):
        start = corner + along * (room + patch.rng.uniform(-0.2, 0.2)) / rooms
        inside = LineString([start, start + across * 0.7]).intersection(patch.polygon)
        lines += [shapely.get_coordinates(part).tolist() for part in shapely.get_parts(inside)]
    blocks = [block for line in lines for block in course(line, 5.5, min(4.2, patch.girth))]
    phase = patch.rng.uniform(0, math.tau)
    stands = [math.sin(index * 0.62 + phase) + 0.6 * math.sin(index * 0.27) > -0.3 for index in range(len(blocks))]
    fallen = np.array([block[2] for block, up in zip(blocks, stands, strict=True) if not up] * 6).reshape(-1, 2)
    heaps = np.column_stack((fallen + patch.rng.normal(0, 2.6, fallen.shape), patch.rng.uniform(1, 2.8, len(fallen))))
    patch.add_decals(heaps[shapely.contains_xy(patch.polygon.buffer(-2), heaps[:, 0], heaps[:, 1])], *STONES, _BRICKS)
    patch.add_decals(patch.scatter(30, 2.4, 4.4), *BUSHES)
    patch.rise(6)
    lay(patch, [block for block, up in zip(blocks, stands, strict=True) if up], (176, 168, 150))


def _frame(patch: TerrainPatch) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A corner of the box that fits the patch best, with its long side and its short side."""
    corners = shapely.get_coordinates(shapely.oriented_envelope(patch.polygon))
    across, along = sorted((corners[1] - corners[0], corners[3] - corners[0]), key=lambda side: float(side @ side))
    return corners[0], along, across


def _flagstones(patch: TerrainPatch, corner: np.ndarray, along: np.ndarray, across: np.ndarray) -> None:
    length, breadth = float(np.hypot(*along)), float(np.hypot(*across))
    size = max(6, math.sqrt(length * breadth / MOST_SPOTS))
    columns, rows = max(1, round(length / size)), max(1, round(breadth / size))
    cells = np.argwhere(patch.rng.random((columns, rows)) < 0.62)[:, None]
    places = (cells + np.array([(0.06, 0.06), (0.94, 0.06), (0.94, 0.94), (0.06, 0.94)])) / (columns, rows)
    flags = corner + places @ np.array([along, across])
    patch.sketch.fill(flags[::2].tolist(), (164, 158, 140), 0.55)
    patch.sketch.fill(flags[1::2].tolist(), (96, 96, 88), 0.3)
