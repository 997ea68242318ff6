"""Models as they are seen from above: a figure on a base, with its side's rim and a shadow.

The surfaces are cached and shared, so copy one before drawing on it.
"""

import math
from functools import lru_cache

import numpy as np
import pygame

from game.geometry.bodies import Base
from game.model.profiles import INFANTRY_BASE, Army, Profile
from game.ui.art.casting import figure_for, figure_sources
from game.ui.art.markers import banner, fallen_mark, objective_marker
from game.ui.art.palettes import SIDE_COLOURS, Palette, palette_of, recoloured
from game.ui.art.pixels import SHADOW, SHADOW_FALL, blurred, clear, hex_of, lit, ramp, relief, shade, surface_of
from game.ui.art.sketch import rasterise

__all__ = ["SIDE_COLOURS", "banner", "fallen_mark", "model_sprite", "objective_marker", "portrait"]

FACING_STEP = 5
# In the figures' own units, in which a base is 100 across.
_ROUND_RIM = 9.5
_SQUARE_RIM = 7.5  # In a regiment, each lies against its neighbour's.
_FIGURE_REACH = 85
_SHADOW_REACH = 8

_BASE_TOPS = ((34, 44, 60), (54, 42, 32))
_MASTER_SIZES = (64, 128, 256, 512)
_LIGHTING_SIZE = 96


def model_sprite(
    profile: Profile, army: Army, side: int, base: Base, pixels_per_metre: float, facing: float
) -> pygame.Surface:
    """A square picture whose centre is the model's. `facing` is in degrees clockwise from the top of the table."""
    pixels = max(2, round(2 * _reach(base) * _unit(base) * pixels_per_metre))
    turn = round(facing / FACING_STEP) * FACING_STEP % 360
    return _sprite(figure_for(profile, base), palette_of(army), side, base, turn, pixels)


def portrait(profile: Profile, army: Army, side: int, pixels: int) -> pygame.Surface:
    """The model on a round base, filling a square of so many pixels."""
    return _portrait(figure_for(profile, Base.circle(profile.base)), palette_of(army), side, max(2, pixels))


@lru_cache(maxsize=128)
def _portrait(figure: str, palette: Palette, side: int, pixels: int) -> pygame.Surface:
    # The base is drawn larger than life, to frame the whole figure.
    picture = _stand(side, Base.circle(2 * INFANTRY_BASE), 0, 2 * pixels, reach=60).copy()
    picture.blit(_cast(recoloured(figure_sources()[figure], palette), 0, 2 * pixels, reach=73, height=9))
    return pygame.transform.smoothscale(picture, (pixels, pixels))


def _unit(base: Base) -> float:
    return min(base.width, base.length) / 100


def _reach(base: Base) -> float:
    """From the centre to the edge of the picture, in the figures' units."""
    corner = base.radius if base.round else math.hypot(base.width, base.length) / 2
    return max(corner / _unit(base), _FIGURE_REACH) + _SHADOW_REACH


@lru_cache(maxsize=768)
def _sprite(figure: str, palette: Palette, side: int, base: Base, turn: int, pixels: int) -> pygame.Surface:
    # Zooming asks for a new size every frame, and scaling a master costs far less than painting one.
    size = next((size for size in _MASTER_SIZES if size >= 1.2 * pixels), _MASTER_SIZES[-1])
    master = _small_master if size <= 128 else _large_master
    return pygame.transform.smoothscale(master(figure, palette, side, base, turn, size), (pixels, pixels))


def _master(figure: str, palette: Palette, side: int, base: Base, turn: int, pixels: int) -> pygame.Surface:
    picture = _stand(side, base, 0 if base.round else turn, pixels, _reach(base)).copy()
    picture.blit(_cast(recoloured(figure_sources()[figure], palette), turn, pixels, _reach(base), height=9))
    return picture


_small_master = lru_cache(maxsize=512)(_master)
_large_master = lru_cache(maxsize=64)(_master)


@lru_cache(maxsize=32)
def _stand(side: int, base: Base, turn: int, pixels: int, reach: float) -> pygame.Surface:
    """The first side's rim is whole, and the second's is cut into four."""
    across, along = base.width / 2 / _unit(base), base.length / 2 / _unit(base)
    rim = (_ROUND_RIM if base.round else _SQUARE_RIM) * min(1, math.sqrt(INFANTRY_BASE / 100 / _unit(base)))

    def outline(inset: float, fill: str) -> str:
        x, y = across - inset, along - inset
        if base.round:
            return f'<circle r="{x}" fill="{fill}"/>'
        return f'<rect x="{-x}" y="{-y}" width="{2 * x}" height="{2 * y}" rx="4" fill="{fill}"/>'

    colour, top = SIDE_COLOURS[side], hex_of(_BASE_TOPS[side])
    parts = [outline(0, hex_of(shade(colour, 0.25))), outline(1.8, hex_of(colour)), outline(1.8 + rim, top)]
    if side:
        cross = f"M{1 - across},0H{across - 1}M0,{1 - along}V{along - 1}"
        parts.append(f'<path d="{cross}" stroke="{top}" stroke-width="13" transform="rotate({45 * base.round})"/>')
    return _cast("".join(parts), turn, pixels, reach, height=4.5)


def _cast(svg: str, turn: int, pixels: int, reach: float, height: float) -> pygame.Surface:
    """Turns a flat drawing, and only then rounds off its parts and adds its shadow, so that the lamp stays put."""
    scale = pixels / 2 / reach
    placing = f"translate({pixels / 2} {pixels / 2}) scale({scale:.5f}) rotate({turn})"
    flat = clear((pixels, pixels))
    flat.blit(rasterise(f'<g transform="{placing}">{svg}</g>', flat.size))

    cells = min(pixels, _LIGHTING_SIZE)
    detail = cells / 2 / reach
    small = pygame.transform.smoothscale(flat, (cells, cells))
    cover = pygame.surfarray.array_alpha(small).T.astype(np.float32) / 255
    between_inks = cover * ramp(np.maximum.reduce(list(pygame.surfarray.array3d(small).T)).astype(np.float32), 30, 110)
    brightness = 1.08 * relief(blurred(between_inks, 2.5 * detail) * 1.2 * height * detail)
    for amount, blend in ((255 * brightness, pygame.BLEND_RGB_MULT), (130 * brightness - 130, pygame.BLEND_RGB_ADD)):
        light = surface_of(lit((1, 1, 1), amount), cover)
        flat.blit(pygame.transform.smoothscale(light, flat.size), special_flags=blend)

    picture = clear(flat.size)
    shadow = pygame.transform.smoothscale(surface_of(SHADOW, 0.55 * blurred(cover, 3 * detail)), flat.size)
    picture.blit(shadow, [round(height * scale * fall) for fall in SHADOW_FALL])
    picture.blit(flat)
    return picture
