"""The source of the pictures in this folder. Run it to paint them again, at 3 pixels to the metre."""

from pathlib import Path

import numpy as np
import pygame

from game.ui.art.noise import Grid, roughen, seamless
from game.ui.art.patch import set_down
from game.ui.art.pixels import Values, clear, lit, mix, ramp, relief, surface_of
from game.ui.art.stamps import Stamp, stone

SCALE = 3
TILE = 45
PEBBLES = Stamp(stone, (158, 152, 134)), Stamp(stone, (132, 128, 116)), Stamp(stone, (150, 136, 112))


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
    colour = mix((166, 146, 110), (138, 118, 90), 0.7 * ruts + 0.09 * ragged)
    colour = mix(colour, (128, 136, 88), 0.55 * ramp(y + 0.9 * ragged, 1.8, -0.6))
    colour *= 1 + 0.025 * grid.noise(2, seed, stretch=7)
    alpha = ramp(y + 1.3 * ragged, 15, 8.5) * ramp(x, 30, 12) * ramp(y, 18, 16)
    return _finished(colour, alpha, 0.6 * ramp(y, 6, 10), 70 + seed)


def shingle(seed: int) -> pygame.Surface:
    """A length of stream bed: gravel banks, and a skin of water too thin to slow anyone."""
    grid, x, y = _centred(80, 66)
    ragged = grid.clouds(16, seed)
    wet = y + 2.2 * grid.noise(9, seed + 1, stretch=3.5) + 0.8 * ragged
    colour = mix((160, 150, 120), (126, 124, 102), ramp(wet, 22, 13) + 0.12 * grid.noise(2, seed))
    colour = mix(colour, (122, 150, 142), 0.8 * ramp(wet, 15, 10))
    colour *= 1 + 0.13 * ramp(wet, 13, 9) * ramp(np.abs(grid.noise(4, seed, stretch=2.6)), 0.35, 0)
    alpha = ramp(y + 2 * ragged, 29, 21) * ramp(x, 40, 16) * ramp(y, 33, 30)
    return _finished(colour, alpha, np.full_like(alpha, 0.8), 260 + seed)


def yard() -> pygame.Surface:
    grid, x, y = _centred(120, 120)
    out, ragged = np.hypot(x, y), grid.clouds(20, seed=2)
    colour = mix((164, 146, 112), (138, 122, 94), ramp(grid.clouds(26, seed=5), -1.2, 1.4))
    return _finished(colour, 0.9 * ramp(out + 5 * ragged, 54, 30) * ramp(out, 60, 54), np.full_like(out, 0.7), 150)


def fields() -> pygame.Surface:
    """Two fields of five tiles by five. The middle three repeat both ways, inside a border of edges and corners."""
    side = 5 * TILE
    rows, columns = np.mgrid[:side, :side].astype(np.float32) + 0.5

    def noise(wavelength: float, seed: int) -> Values:
        return np.tile(seamless(3 * TILE, wavelength, seed), (2, 2))[:side, :side]

    x, y = (np.maximum(12 - np.minimum(values, side - values), 0) for values in (columns, rows))
    inside = 12 - np.hypot(x, y) + 1.1 * noise(9, 1)
    alpha = ramp(inside, 0, 4) * ramp(np.maximum(x, y), 12, 10)
    drills = np.sin((rows + 0.6 * noise(24, 2)) * np.pi * 2 / 9)
    ears = mix((150, 128, 70), (198, 174, 102), ramp(0.55 * drills + 0.6 * noise(2.4, 3) + 0.2 * noise(40, 4), -1.6, 1))
    wheat = mix((112, 100, 62), ears * relief(7 * ramp(inside, 2, 10)), ramp(inside, 3, 6))
    furrows = np.sin((columns + 0.7 * noise(20, 5)) * np.pi * 2 / 11.25)
    plough = lit((114, 92, 68), relief(1.1 * furrows + 0.4 * noise(4, 6)) + 0.025 * noise(40, 7))
    sheet = clear((2 * side, side))
    sheet.blit(surface_of(wheat, alpha), (0, 0))
    sheet.blit(surface_of(plough, alpha), (side, 0))
    return sheet


if __name__ == "__main__":
    pictures = {"fields": fields(), "yard": yard()}
    for number in (1, 2, 3):
        pictures |= {f"road-{number}": road(number), f"shingle-{number}": shingle(number)}
    for name, picture in pictures.items():
        pygame.image.save(picture, Path(__file__).with_name(f"{name}.png"))
