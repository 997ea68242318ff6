"""Dangerous ground: the only terrain that is allowed a loud colour."""

import math

import numpy as np
import shapely

from game.ui.art.terrain.decals import Decal, stone, tuft
from game.ui.art.terrain.patch import MOST_SPOTS, TerrainPatch
from game.ui.graphics.pixels import mix, ramp
from game.ui.graphics.vector_shapes import rings_of

_INK = (34, 30, 28)
_WARNING = (232, 192, 62)


def embers(patch: TerrainPatch) -> None:
    patch.bed((44, 38, 38), (76, 64, 58))
    grid = patch.grid
    heat = ramp(patch.depth(6), 0.1, 0.7) * ramp(grid.noise(26, seed=2), -2.2, 0.6)
    cracks = np.abs(grid.noise(17, seed=1) + 0.22 * grid.noise(5))
    patch.tint((170, 52, 26), 0.55 * heat * ramp(cracks, 0.7, 0), rough=False)
    patch.tint(mix((214, 84, 30), (255, 196, 90), heat * ramp(cracks, 0.24, 0)), heat * ramp(cracks, 0.36, 0.1))
    patch.add_decals(patch.scatter(10, 1.2, 3.4), Decal(stone, (66, 60, 60)), Decal(stone, (88, 80, 76)))
    patch.sketch.discs(patch.scatter(8, 0.3, 0.6).tolist(), (255, 176, 80), 0.9)


def poison(patch: TerrainPatch) -> None:
    patch.bed((62, 64, 48), (88, 80, 58))
    ooze = patch.grid.clouds(22, seed=5) * 0.8 + 2.6 * patch.depth(7) - 1.45
    scum = ramp(np.abs(patch.grid.noise(16, seed=3)), 0.8, 0.1)
    colour = mix((40, 44, 40), mix((70, 96, 52), (156, 190, 84), scum), ramp(ooze, -0.2, 0.5))
    patch.tint(colour, ramp(ooze, -0.35, 0), rough=False)
    bubbles = patch.scatter(10, 0.7, 1.7)
    patch.sketch.discs(bubbles.tolist(), (66, 96, 36), 0.8)
    patch.sketch.discs((bubbles * (1, 1, 0.65) - (0.2, 0.2, 0)).tolist(), (204, 226, 116))
    patch.add_decals(patch.rim(5, 1.8, 3.4), Decal(tuft, (112, 96, 64)), Decal(tuft, (76, 66, 52)))
    _signs(patch)


def thin_ice(patch: TerrainPatch) -> None:
    grid, depth = patch.grid, patch.depth(22)
    colour = mix((176, 200, 212), (108, 144, 164), ramp(depth + 0.12 * grid.clouds(30, seed=2), 0, 1))
    frost = ramp(grid.noise(12, seed=7, stretch=5) + 0.3 * grid.noise(3), 0.3, 2)
    patch.tint(mix(colour, (206, 222, 230), 0.45 * frost), patch.frayed(3), rough=False)
    cracks, holes = [], []
    for x, y, radius in patch.scatter(27, 9, 24).tolist():
        angles = (np.arange(6) + patch.rng.uniform(0, 0.8, 6))[:, None] * math.tau / 6 + patch.rng.normal(
            0, 0.13, (6, 5)
        )
        reach = np.linspace(0, radius, 5) * patch.rng.uniform(0.5, 1, (6, 1))
        rays = np.stack((x + reach * np.cos(angles), y + reach * np.sin(angles)), axis=2)
        cracks += rays.tolist()
        if patch.rng.random() < 0.4:
            holes.append(rays[np.arange(6), patch.rng.integers(1, 3, 6)].tolist())
    patch.sketch.stroke(cracks, (44, 80, 104), 1.1, 0.35)
    patch.sketch.stroke(cracks, (232, 242, 246), 0.45, 0.9)
    patch.sketch.stroke(([*hole, hole[0]] for hole in holes), (232, 242, 246), 1.4)
    patch.sketch.fill(holes, (22, 44, 62))
    _signs(patch)


def minefield(patch: TerrainPatch) -> None:
    patch.bed((104, 88, 72), (132, 114, 88), 0.85)
    mines = patch.scatter(13, 4.2, 5) * (1, 1, 0.5)
    patch.sketch.discs((mines * (1, 1, 1.6)).tolist(), (70, 56, 42), 0.5)
    patch.sketch.discs((mines + np.array((0.4, 0.5, 0.2))).tolist(), _INK)
    patch.sketch.discs(mines.tolist(), (112, 118, 106))
    patch.sketch.discs((mines * (1, 1, 0.42)).tolist(), (214, 64, 44))
    _coils(patch, [min(2.6, patch.girth * 0.8)])
    _signs(patch)


def wire(patch: TerrainPatch) -> None:
    patch.bed((92, 76, 58), (124, 104, 76))
    _coils(patch, [min(2.6, patch.girth * 0.8) + 9 * row for row in range(min(8, math.ceil(patch.girth / 4)))])
    _signs(patch)


def _coils(patch: TerrainPatch, insets: list[float]) -> None:
    coils = []
    for ring in (ring for inset in insets for ring in rings_of(patch.polygon.buffer(-inset))):
        line = shapely.LineString(ring)
        along = np.linspace(0, line.length, min(math.ceil(line.length / 0.4) + 1, MOST_SPOTS))
        centres = shapely.get_coordinates(shapely.line_interpolate_point(line, along))
        coils.append(centres + 0.8 * insets[0] * np.column_stack((np.cos(along * 2.1), np.sin(along * 2.1))))
    patch.sketch.stroke(((coil + 0.4).tolist() for coil in coils), _INK, 0.6, 0.6)
    patch.sketch.stroke((coil.tolist() for coil in coils), (196, 196, 190), 0.4)


def _signs(patch: TerrainPatch) -> None:
    patch.rise(2)
    spots = patch.rim(52, 4.4, 5).tolist()
    for colour, size in ((_INK, 1.0), (_WARNING, 0.72)):
        corners = ((0, -size), (0.9 * size, 0.6 * size), (-0.9 * size, 0.6 * size))
        patch.sketch.fill(([(x + dx * r, y + dy * r) for dx, dy in corners] for x, y, r in spots), colour)
    patch.sketch.stroke((((x, y - 0.35 * r), (x, y + 0.08 * r)) for x, y, r in spots), _INK, 0.7)
    patch.sketch.discs(((x, y + 0.26 * r, 0.09 * r) for x, y, r in spots), _INK)
