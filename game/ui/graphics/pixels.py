"""Arrays of colour and cover: mixing, blurring and lighting them, and turning them into surfaces."""

from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray

Values = NDArray[np.floating]
Colour = tuple[int, int, int]

# Toward the lamp, in the table's own axes with z up: it hangs over the top left corner.
LIGHT_DIRECTION = (-0.48, -0.56, 0.675)
SHADOW_DIRECTION = (0.65, 0.76)
SHADOW: Colour = (14, 18, 26)


def ramp(values: Values, low: float, high: float) -> Values:
    """Eases values from 0 at `low` to 1 at `high`, which may be the smaller of the two."""
    part: Values = np.clip((values - low) / (high - low), 0, 1)
    return part * part * (3 - 2 * part)


def mix(under: Colour | Values, over: Colour | Values, amount: Values) -> Values:
    """Blends two colours by an amount for each cell. An array of colours is three planes of rows and columns."""
    first, second = _planes(under), _planes(over)
    return first + (second - first) * amount


def _planes(colour: Colour | Values) -> Values:
    return np.array(colour, dtype=np.float32)[:, None, None] if isinstance(colour, tuple) else colour


def lit(colour: Colour | Values, brightness: Values) -> Values:
    return _planes(colour) * brightness


def shade(colour: Colour, brightness: float) -> Colour:
    red, green, blue = (min(255, round(part * brightness)) for part in colour)
    return red, green, blue


def hex_of(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def blurred(values: Values, radius: float) -> Values:
    """Nearly a Gaussian blur, which reaches about twice `radius` cells."""
    reach = max(1, round(radius))
    span = 2 * reach + 1
    for _ in range(4):
        sums = np.cumsum(values[np.clip(np.arange(-reach - 1, len(values) + reach), 0, len(values) - 1)], axis=0)
        values = ((sums[span:] - sums[:-span]) / span).T
    return values


def relief(height: Values) -> Values:
    """How brightly the lamp lights each cell of a height field, where level ground gets 1."""
    if min(height.shape) < 2:
        return np.ones_like(height)
    down, across = np.gradient(height)
    facing = (LIGHT_DIRECTION[2] - across * LIGHT_DIRECTION[0] - down * LIGHT_DIRECTION[1]) / np.sqrt(
        1 + across * across + down * down
    )
    brightness: Values = 0.42 + 0.58 * np.maximum(facing, 0) / LIGHT_DIRECTION[2]
    return brightness


def surface_of(colour: Colour | Values, alpha: Values) -> pygame.Surface:
    """A surface with this colour, and this opacity from 0 to 1, in each cell."""
    rows, columns = alpha.shape
    pixels = np.empty((rows, columns, 4), dtype=np.uint8)
    for channel, plane in zip((2, 1, 0), _planes(colour), strict=True):
        pixels[..., channel] = np.clip(plane, 0, 255)
    pixels[..., 3] = np.clip(alpha, 0, 1) * 255
    return pygame.image.frombytes(pixels.tobytes(), (columns, rows), "BGRA")


def alpha_of(surface: pygame.Surface) -> Values:
    return pygame.surfarray.array_alpha(surface).T.astype(np.float32) / 255


def transparent_surface(size: Sequence[int]) -> pygame.Surface:
    return pygame.Surface(size, pygame.SRCALPHA)
