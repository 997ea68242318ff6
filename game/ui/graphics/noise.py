"""Noise that is a function of the place in metres, so that a texture is the same at every scale."""

import math
from functools import cache
from itertools import pairwise

import numpy as np
import pygame

from game.ui.graphics.pixels import Values, lit, surface_of
from game.ui.graphics.surface_cache import SurfaceCache

_SIDE = 512
_CELLS_PER_WAVE = 8
_GRAIN_METRES = 190


def tiling_noise(side: int, wavelength: float, seed: int) -> Values:
    """A square of noise that tiles, with a mean of 0 and a deviation of 1."""
    spectrum = np.fft.rfft2(np.random.default_rng(seed).standard_normal((side, side), dtype=np.float32))
    frequency = np.hypot(np.fft.fftfreq(side)[:, None], np.fft.rfftfreq(side)) * wavelength
    values = np.fft.irfft2(spectrum * np.exp(-frequency * frequency).astype(np.float32), (side, side))
    scaled: Values = ((values - values.mean()) / values.std()).astype(np.float32)
    return scaled


@cache
def _source() -> Values:
    return tiling_noise(_SIDE, _CELLS_PER_WAVE, seed=1)


class NoiseGrid:
    """The centres of the cells that cover a box, about `detail` to the metre."""

    def __init__(self, left: float, top: float, right: float, bottom: float, detail: float) -> None:
        columns, rows = max(2, math.ceil((right - left) * detail)), max(2, math.ceil((bottom - top) * detail))
        self.size = columns, rows
        self.detail = detail
        self.xs: Values = (left + (np.arange(columns) + 0.5) * (right - left) / columns).astype(np.float32)
        self.ys: Values = (top + (np.arange(rows) + 0.5) * (bottom - top) / rows).astype(np.float32)

    def noise(self, metres: float, seed: int = 0, stretch: float = 1.0) -> Values:
        """Noise with blobs about so many metres apart, and `stretch` times as wide as they are tall."""
        x = self.xs * (_CELLS_PER_WAVE / metres / stretch) + seed * 97.3
        y = self.ys * (_CELLS_PER_WAVE / metres) + seed * 211.7
        column, row = np.floor(x), np.floor(y)
        columns, rows = column.astype(np.intp) % _SIDE, row.astype(np.intp) % _SIDE
        left, right = _source().take(columns, axis=1), _source().take((columns + 1) % _SIDE, axis=1)
        across = left + (right - left) * (x - column)
        above = across[rows]
        values: Values = above + (across[(rows + 1) % _SIDE] - above) * (y - row)[:, None]
        return values

    def clouds(self, metres: float, seed: int = 0) -> Values:
        """Noise with ragged edges."""
        coarse, middling, fine = (self.noise(metres / 2.9**octave, seed + octave * 7) for octave in range(3))
        values: Values = 0.85 * coarse + 0.45 * middling + 0.25 * fine
        return values


@SurfaceCache(pictures=1)
def _grain() -> pygame.Surface:
    clumps, specks = tiling_noise(_SIDE, 7, seed=2), tiling_noise(_SIDE, 1.6, seed=3)
    embossed = np.roll(clumps, (-1, -1), axis=(0, 1)) - clumps
    brightness = 0.88 + 0.03 * specks + 0.026 * embossed + 0.012 * clumps
    return surface_of(lit((255, 255, 255), brightness), np.ones_like(brightness))


@SurfaceCache(pictures=2)
def _grain_at(pixels: int) -> pygame.Surface:
    return pygame.transform.smoothscale(_grain(), (pixels, pixels))


def add_grain(surface: pygame.Surface, corner: tuple[int, int], scale: float) -> None:
    """Multiplies in the finest grain, like flock on a board. `corner` is the surface's place on the table's picture."""
    step = max(_GRAIN_METRES * scale, 16)
    tile = _grain_at(math.ceil(step))
    xs, ys = (
        [round(index * step) - start for index in range(int(start // step), int((start + length) // step) + 2)]
        for start, length in zip(corner, surface.get_size(), strict=True)
    )
    for left, right in pairwise(xs):
        for top, bottom in pairwise(ys):
            surface.blit(tile, (left, top), (0, 0, right - left, bottom - top), pygame.BLEND_RGB_MULT)
