"""The source of the pictures in this folder. Run it to paint them again, at 3 pixels to the metre."""

from pathlib import Path

import numpy as np
import pygame

from game.ui.art.noise import Grid, roughen, seamless
from game.ui.art.patch import set_down
from game.ui.art.pixels import Values, clear, lit, mix, ramp, relief, surface_of
from game.ui.art.stamps import Stamp, stone, tuft

SCALE = 3
TILE = 45
PEBBLES = Stamp(stone, (158, 152, 134)), Stamp(stone, (132, 128, 116)), Stamp(stone, (150, 136, 112))
WHEAT = Stamp(tuft, (192, 176, 108)), Stamp(tuft, (178, 166, 102)), Stamp(tuft, (200, 184, 120))


def _centred(width: int, height: int) -> tuple[Grid, Values, Values]:
    """A grid, with each cell's distance in metres from its two middle lines."""
    grid = Grid(-width / 2, -height / 2, width / 2, height / 2, SCALE)
    return grid, np.abs(grid.xs)[None, :], np.abs(grid.ys)[:, None]


def _finished(colour: Values, alpha: Values, stony: Values, tries: int) -> pygame.Surface:
    picture = surface_of(colour, alpha)
    roughen(picture, (0, 0), SCALE)
    rng = np.random.default_rng(tries)
    rows, columns = (rng.integers(6, length - 6, size=tries) for length in alpha.shape)
    spots = np.column_stack((columns / SCALE, rows / SCALE, 0.45 + rng.random(tries) ** 3 * 1.1))
    set_down(picture, (0, 0), SCALE, spots[rng.random(tries) < (stony * alpha)[rows, columns]], PEBBLES, rng)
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
    roughen(picture, (0, 0), 1)
    return picture


def _sow(sheet: pygame.Surface) -> None:
    """Rows of wheat, which stop short of the border. Each plant is the same as the one three tiles away."""
    for row in range(15):
        for column in range(3, 43):
            rng = np.random.default_rng([row % 9, column % 27])
            place = np.array([[column * 5 - 1, row * 15 + 7.5, 8.6]]) + rng.uniform(-1.3, 1.3, 3)
            set_down(sheet, (0, 0), 1, place, WHEAT, rng)


def fields() -> pygame.Surface:
    """Two fields of five tiles by five. The middle three repeat both ways, inside a border of edges and corners."""
    side = 5 * TILE
    rows, columns = np.mgrid[:side, :side].astype(np.float32) + 0.5

    def noise(wavelength: float, seed: int) -> Values:
        return np.tile(seamless(3 * TILE, wavelength, seed), (2, 2))[:side, :side]

    x, y = (np.maximum(12 - np.minimum(values, side - values), 0) for values in (columns, rows))
    inside = 12 - np.hypot(x, y) + 1.0 * noise(26, 1) + 0.8 * noise(4, 8) - 1
    alpha = ramp(inside, -1, 7) * ramp(np.maximum(x, y), 12, 10)
    furrows = np.sin((columns + 0.7 * noise(20, 5)) * np.pi * 2 / 11.25)
    plough = lit((118, 102, 78), relief(0.85 * furrows + 0.4 * noise(4, 6)) + 0.025 * noise(40, 7))
    sheet = clear((2 * side, side))
    sheet.blit(surface_of(lit((140, 130, 88), 0.9 + 0.04 * noise(3, 3)), alpha), (0, 0))
    _sow(sheet)
    sheet.blit(surface_of(plough, alpha), (side, 0))
    return sheet


if __name__ == "__main__":
    pictures = {"fields": fields(), "yard": yard(), "moor": moor()}
    for number in (1, 2, 3):
        pictures |= {f"road-{number}": road(number), f"shingle-{number}": shingle(number)}
    for name, picture in pictures.items():
        pygame.image.save(picture, Path(__file__).with_name(f"{name}.png"))
