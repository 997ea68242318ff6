"""Models as they are seen from above: a figure on a base, with its side's rim and a shadow.

The surfaces are cached and shared, so copy one before drawing on it.
"""

import math
from functools import lru_cache

import numpy as np
import pygame

from game.geometry.bodies import Base
from game.model.profiles import Army, Profile
from game.ui.art.casting import figure_for, figure_sources
from game.ui.art.markers import banner, fallen_mark, objective_marker
from game.ui.art.palettes import INK, SIDE_COLOURS, Palette, palette_of, recoloured
from game.ui.art.pixels import SHADOW, SHADOW_FALL, blurred, clear, hex_of, lit, ramp, relief, shade, surface_of
from game.ui.art.sketch import rasterise

__all__ = ["SIDE_COLOURS", "banner", "fallen_mark", "model_sprite", "objective_marker", "portrait"]

FACING_STEP = 5
# In the figures' own units, in which a base is 100 across.
_RIM = 10
_FIGURE_REACH = 76
_SHADOW_REACH = 10
_BASE_TOPS = ((48, 58, 72), (70, 56, 44))
_MASTER_SIZES = (64, 128, 256, 512)


def model_sprite(
    profile: Profile, army: Army, side: int, base: Base, pixels_per_metre: float, facing: float
) -> pygame.Surface:
    """A square picture whose centre is the model's. `facing` is in degrees clockwise from the top of the table."""
    unit = min(base.width, base.length) / 100
    shape = Base(round(base.width / unit), round(base.length / unit), base.round)
    pixels = max(2, round(2 * _reach(shape) * unit * pixels_per_metre))
    turn = round(facing / FACING_STEP) * FACING_STEP % 360
    return _sprite(figure_for(profile, base), palette_of(army), side, shape, turn, pixels)


def portrait(profile: Profile, army: Army, side: int, pixels: int) -> pygame.Surface:
    """The model on a round base, filling a square of so many pixels."""
    return _portrait(figure_for(profile, Base.circle(profile.base)), palette_of(army), side, pixels)


@lru_cache(maxsize=128)
def _portrait(figure: str, palette: Palette, side: int, pixels: int) -> pygame.Surface:
    picture = _painted(figure, palette, side, Base.circle(116), 30, 2 * pixels, reach=72)
    return pygame.transform.smoothscale(picture, (pixels, pixels))


def _reach(shape: Base) -> float:
    corner = shape.radius if shape.round else math.hypot(shape.width, shape.length) / 2
    return max(corner, _FIGURE_REACH) + _SHADOW_REACH


@lru_cache(maxsize=1024)
def _sprite(figure: str, palette: Palette, side: int, shape: Base, turn: int, pixels: int) -> pygame.Surface:
    # Zooming asks for a new size every frame, and scaling a master costs far less than painting one.
    size = next((size for size in _MASTER_SIZES if size >= 1.3 * pixels), _MASTER_SIZES[-1])
    master = _small_master if size <= 128 else _large_master
    return pygame.transform.smoothscale(master(figure, palette, side, shape, turn, size), (pixels, pixels))


def _painted(
    figure: str, palette: Palette, side: int, shape: Base, turn: int, pixels: int, reach: float | None = None
) -> pygame.Surface:
    scale = pixels / 2 / (reach or _reach(shape))
    placing = f'<g transform="translate({pixels / 2} {pixels / 2}) scale({scale:.5f}) rotate({turn})">'
    base = rasterise(f"{placing}{_base(shape, side)}</g>", (pixels, pixels))
    body = rasterise(f"{placing}{recoloured(figure_sources()[figure], palette)}</g>", (pixels, pixels))
    picture = clear((pixels, pixels))
    for layer, height, bevel in ((base, 5, 0.45), (body, 9, 1.0)):
        picture.blit(_shadow(layer, scale), [round(height * scale * fall) for fall in SHADOW_FALL])
        picture.blit(_modelled(layer, scale, bevel))
    return picture


_small_master = lru_cache(maxsize=768)(_painted)
_large_master = lru_cache(maxsize=128)(_painted)


def _base(shape: Base, side: int) -> str:
    """The first side's rim is whole, and the second's is cut into blocks."""

    def outline(inset: float, style: str) -> str:
        x, y = shape.width / 2 - inset, shape.length / 2 - inset
        if shape.round:
            return f'<circle r="{x}" {style}/>'
        return f'<rect x="{-x}" y="{-y}" width="{2 * x}" height="{2 * y}" rx="4" {style}/>'

    colour = SIDE_COLOURS[side]
    parts = [outline(0, f'fill="{hex_of(shade(colour, 0.25))}"'), outline(2, f'fill="{hex_of(colour)}"')]
    if side:
        for angle in range(0, 360, 45 if shape.round else 90):
            edge = (shape.width if angle % 180 else shape.length) / 2
            for x in (0,) if shape.round else (-19, 19):
                notch = f'x="{x - 4.5}" y="{1 - edge}" width="9" height="{_RIM + 3}"'
                parts.append(f'<rect {notch} fill="{hex_of(INK)}" transform="rotate({angle})"/>')
    parts.append(outline(2 + _RIM, f'fill="{hex_of(_BASE_TOPS[side])}"'))
    return "".join(parts)


def _shadow(layer: pygame.Surface, scale: float) -> pygame.Surface:
    cover = pygame.surfarray.array_alpha(layer).T.astype(np.float32)
    return surface_of(SHADOW, blurred(cover, 3 * scale) * (0.55 / 255))


def _modelled(layer: pygame.Surface, scale: float, bevel: float) -> pygame.Surface:
    """Rounds off each part between its ink lines. It is done after turning, so that the lamp stays where it is."""
    colour = pygame.surfarray.array3d(layer).T.astype(np.float32)
    cover = pygame.surfarray.array_alpha(layer).T.astype(np.float32) / 255
    solid = cover * ramp(colour.max(axis=0), 30, 110)
    brightness = relief(blurred(solid, 3 * scale) * (13 * scale * bevel))
    return surface_of(lit(colour, brightness * 1.04), cover)
