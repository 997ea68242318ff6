"""Paints brushes.png and writes brushes.tsx, at 3 pixels to the metre: python -m tools.tiles.paint_brushes

A tile's mask says which of its corners the ground reaches. Its art and its collision shape come from the same
outline, and every tile of a ground has the same texture at its edges, so any two join.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np
import pygame

from game.ui.art.terrain.decals import Decal, bush, stone, tuft
from game.ui.art.terrain.patch import place_decals
from game.ui.graphics.noise import tiling_noise
from game.ui.graphics.pixels import Values, hex_of, lit, mix, ramp, relief, surface_of, transparent_surface

TILES = Path(__file__).parents[2] / "maps" / "tiles"
TILE = 45
MASKS = 16
ROWS = 3
# In the order of a mask's bits, which is that of Tiled's wangid.
CORNERS = np.array([(TILE, 0), (TILE, TILE), (0, TILE), (0, 0)], dtype=float)
# A tile is painted with a margin, so that light and plants carry on across its edges.
MARGIN = 15
Y, X = np.mgrid[-MARGIN : TILE + MARGIN, -MARGIN : TILE + MARGIN].astype(np.float32) + 0.5
OWN = ramp(np.minimum(np.minimum(X, TILE - X), np.minimum(Y, TILE - Y)), 0, 9)


def outline(mask: int) -> list[tuple[float, float]]:
    points = []
    for index, corner in enumerate(CORNERS):
        after = (index + 1) % 4
        if mask >> index & 1:
            points.append(corner)
        if mask >> index & 1 != mask >> after & 1:
            points.append((corner + CORNERS[after]) / 2)
    return [(float(x), float(y)) for x, y in points]


class Cell:
    """One tile while it is painted. `inside` is how far each pixel is within the ground's edge."""

    def __init__(self, mask: int, variant: int) -> None:
        self.variant = variant
        self.picture = transparent_surface(X.shape)
        u, v = np.clip(X / TILE, 0, 1), np.clip(Y / TILE, 0, 1)
        weights = u * (1 - v), u * v, (1 - u) * v, (1 - u) * (1 - v)
        level = sum(weight * (mask >> index & 1) for index, weight in enumerate(weights))
        # Opposite corners are joined across the middle, as their outline is.
        saddle = 0.2 * OWN * (mask in (0b0101, 0b1010))
        self.inside: Values = (level + saddle - 0.47) * TILE

    def noise(self, wavelength: float, seed: int) -> Values:
        shared, own = (
            np.pad(tiling_noise(TILE, wavelength, each), MARGIN, "wrap") for each in (seed, seed + 99 * self.variant)
        )
        return (shared * (1 - OWN) + own * OWN) / np.hypot(OWN, 1 - OWN)

    def wash(self, colour: Values, fade: float = 6, ragged: float = 1.3) -> None:
        edge = self.inside + ragged * (self.noise(18, 1) + 0.6 * self.noise(4, 2))
        self.picture.blit(surface_of(colour, ramp(edge, -fade / 2, fade / 2)))

    def strew(self, across: int, down: int, radii: tuple[float, float], jitter: float, *stamps: Decal) -> None:
        """Scatters stamps over a grid. Those that reach over an edge are the same in every tile."""
        for row in range(-1, down + 1):
            for column in range(-1, across + 1):
                x, y = (column + 0.5) * TILE / across, (row + 0.5) * TILE / down
                own = min(x, y, TILE - x, TILE - y) > radii[1] + jitter
                rng = np.random.default_rng([row % down, column % across, across, self.variant * own])
                x, y = np.clip(np.add((x, y), rng.uniform(-jitter, jitter, 2)) + MARGIN, 0, len(X) - 1)
                if self.inside[int(y), int(x)] > radii[0] / 2:
                    place_decals(self.picture, (0, 0), 1, np.array([[x, y, rng.uniform(*radii)]]), stamps, rng)


def wheat(cell: Cell) -> None:
    cell.wash(lit((140, 130, 88), 0.9 + 0.04 * cell.noise(3, 3)))
    cell.strew(
        9, 3, (7.3, 9), 1.3, *(Decal(tuft, tone) for tone in ((192, 176, 108), (180, 168, 102), (198, 182, 118)))
    )


def plough(cell: Cell) -> None:
    furrows = np.sin((X + 0.6 * cell.noise(20, 5)) * np.pi * 8 / TILE)
    cell.wash(lit((118, 102, 78), relief(0.85 * furrows + 0.4 * cell.noise(4, 6))))


def thicket(cell: Cell) -> None:
    cell.wash(lit((66, 84, 52), 1 + 0.06 * cell.noise(4, 3)))
    leaves = [Decal(bush, tone) for tone in ((80, 110, 60), (92, 120, 62), (72, 102, 60))]
    cell.strew(4, 4, (5, 8), 3, *leaves)
    cell.strew(3, 3, (6, 11), 4, *leaves)


def rubble(cell: Cell) -> None:
    cell.wash(lit((118, 110, 98), relief(0.5 * cell.noise(4, 4))), fade=16, ragged=2)
    stones = [Decal(stone, tone) for tone in ((176, 168, 150), (142, 138, 128), (156, 124, 104))]
    cell.strew(7, 7, (1.5, 3.4), 3, *stones)
    cell.strew(3, 3, (3, 9), 6, *stones)


def paving(cell: Cell) -> None:
    row = np.floor(Y / 7.5)
    along = X / 9 + row % 2 / 2
    joints = np.minimum(np.abs(along - np.round(along)) * 9, np.abs(Y / 7.5 - np.round(Y / 7.5)) * 7.5)
    middles = np.clip(np.stack(((row + 0.5) * 7.5, (np.floor(along) + 0.5 - row % 2 / 2) * 9)) + MARGIN, 0, len(X) - 1)
    tones = cell.noise(3, 7)[tuple(middles.astype(int))]
    brightness = relief(0.7 * ramp(joints, 0, 1.6)) * (0.84 + 0.16 * ramp(joints, 0, 1.2) + 0.035 * tones)
    cell.wash(lit((138, 134, 128), brightness + 0.015 * cell.noise(2, 8)), fade=9, ragged=1.8)


def drift(cell: Cell) -> None:
    height = 5 * ramp(cell.inside + 2 * cell.noise(22, 1), -10, 22) + 0.3 * cell.noise(30, 5) + 0.06 * cell.noise(3, 6)
    cell.wash(mix((132, 152, 186), (226, 232, 238), ramp(relief(height), 0.55, 1.15)), fade=20, ragged=1.6)


def cinders(cell: Cell) -> None:
    cracks = np.abs(cell.noise(36, 9) + 0.12 * cell.noise(7, 3))
    heat = ramp(cell.inside, 2, 20) * ramp(cell.noise(40, 2), -1.2, 0.8)
    colour = mix(lit((62, 54, 54), relief(0.7 * cell.noise(6, 4))), (132, 48, 30), 0.7 * heat * ramp(cracks, 0.6, 0))
    cell.wash(mix(colour, (240, 136, 52), heat * ramp(cracks, 0.2, 0.02)), fade=13, ragged=2.2)


def water(cell: Cell) -> None:
    shore = cell.inside + 1.1 * cell.noise(20, 1)
    colour = mix(mix((160, 154, 124), (92, 130, 128), ramp(shore, -1, 3)), (44, 78, 92), ramp(shore, 2, 19))
    cell.wash(colour * (1 + 0.13 * ramp(np.abs(cell.noise(15, 4)), 0.35, 0)), fade=5, ragged=0.6)


class Brush(NamedTuple):
    paint: Callable[[Cell], None]
    terrain: str
    colour: tuple[int, int, int]


BRUSHES = (
    Brush(wheat, "cover", (214, 196, 110)),
    Brush(plough, "difficult", (150, 112, 70)),
    Brush(thicket, "woods", (60, 140, 70)),
    Brush(water, "impassable", (60, 110, 170)),
    Brush(rubble, "ruins", (170, 150, 130)),
    Brush(drift, "difficult", (210, 226, 244)),
    Brush(cinders, "dangerous", (230, 90, 40)),
    Brush(paving, "", (140, 140, 140)),
)


def mask_of(tile: int) -> int:
    """The corners that a tile's ground reaches, as bits. No tile is empty, so the first column repeats the full one."""
    return tile % MASKS or MASKS - 1


def sheet() -> pygame.Surface:
    picture = transparent_surface((MASKS * TILE, len(BRUSHES) * ROWS * TILE))
    for tile in range(len(BRUSHES) * ROWS * MASKS):
        row, column = divmod(tile, MASKS)
        cell = Cell(mask_of(tile), tile + 1)
        BRUSHES[row // ROWS].paint(cell)
        picture.blit(cell.picture, (column * TILE, row * TILE), (MARGIN, MARGIN, TILE, TILE))
    return picture


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def tileset(size: tuple[int, int]) -> Element:
    each = ROWS * MASKS
    root = Element("tileset", version="1.8", name="brushes", tilewidth=str(TILE), tileheight=str(TILE))
    root.attrib |= {"tilecount": str(len(BRUSHES) * each), "columns": str(MASKS)}
    _add(root, "image", source="brushes.png", width=size[0], height=size[1])
    sets = Element("wangsets")
    for first, brush in zip(range(0, len(BRUSHES) * each, each), BRUSHES, strict=True):
        name = f"{brush.paint.__name__.capitalize()} ({brush.terrain or 'scenery'})"
        wang = _add(sets, "wangset", name=name, type="corner", tile=first)
        _add(wang, "wangcolor", name=name, color=hex_of(brush.colour), tile=first, probability=1)
        for tile in range(first, first + each):
            mask = mask_of(tile)
            _add(wang, "wangtile", tileid=tile, wangid=",".join(f"0,{mask >> bit & 1}" for bit in range(4)))
            if brush.terrain:
                node = _add(root, "tile", id=tile, type=brush.terrain)
                if mask != MASKS - 1:
                    shape = _add(_add(node, "objectgroup", draworder="index"), "object", id=1, x=0, y=0)
                    _add(shape, "polygon", points=" ".join(f"{x:g},{y:g}" for x, y in outline(mask)))
    root.append(sets)
    ElementTree.indent(root, " ")
    return root


if __name__ == "__main__":
    painted = sheet()
    pygame.image.save(painted, TILES / "brushes.png")
    text = ElementTree.tostring(tileset(painted.size), "UTF-8", xml_declaration=True)
    (TILES / "brushes.tsx").write_bytes(text + b"\n")
