"""Tiled's blend modes, which are those of SVG and CSS. pygame's own take no account of a layer's opacity."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
import pygame
from numpy.typing import NDArray

from game.files.maps.tiled.scenery import BlendMode

# Channels from 0 to 1.
_Colours: TypeAlias = NDArray[np.floating]

_ROWS_AT_ONCE = 128
_TINY = 1e-6


def _screen(under: _Colours, over: _Colours) -> _Colours:
    return under + over - under * over


def _hard_light(under: _Colours, over: _Colours) -> _Colours:
    return np.where(over <= 0.5, 2 * under * over, _screen(under, 2 * over - 1))


def _soft_light(under: _Colours, over: _Colours) -> _Colours:
    lifted = np.where(under <= 0.25, ((16 * under - 12) * under + 4) * under, np.sqrt(under))
    return np.asarray(under + (2 * over - 1) * np.where(over <= 0.5, under * (1 - under), lifted - under))


_MIXES: dict[BlendMode, Callable[[_Colours, _Colours], _Colours]] = {
    BlendMode.ADD: np.add,
    BlendMode.MULTIPLY: np.multiply,
    BlendMode.SCREEN: _screen,
    BlendMode.OVERLAY: lambda under, over: _hard_light(over, under),
    BlendMode.DARKEN: np.minimum,
    BlendMode.LIGHTEN: np.maximum,
    BlendMode.COLOR_DODGE: lambda under, over: np.minimum(under / np.maximum(1 - over, _TINY), 1),
    BlendMode.COLOR_BURN: lambda under, over: 1 - np.minimum((1 - under) / np.maximum(over, _TINY), 1),
    BlendMode.HARD_LIGHT: _hard_light,
    BlendMode.SOFT_LIGHT: _soft_light,
    BlendMode.DIFFERENCE: lambda under, over: np.abs(under - over),
    BlendMode.EXCLUSION: lambda under, over: under + over - 2 * under * over,
}


def blend_onto(target: pygame.Surface, layer: pygame.Surface, blend: BlendMode) -> None:
    """Blends a layer onto a target of the same size. Both have their colours multiplied by their alpha."""
    drawn = layer.get_bounding_rect()
    for top in range(drawn.top, drawn.bottom, _ROWS_AT_ONCE):
        band = pygame.Rect(drawn.left, top, drawn.width, _ROWS_AT_ONCE).clip(drawn)
        part = target.subsurface(band)
        (under, below), (over, above) = _channels(part), _channels(layer.subsurface(band))
        mixed = _MIXES[blend](under / np.maximum(below, _TINY), over / np.maximum(above, _TINY))
        alpha = _screen(below, above)
        colours = np.minimum(over * (1 - below) + under * (1 - above) + below * above * mixed, alpha)
        pygame.surfarray.pixels3d(part)[:] = np.rint(255 * colours)
        pygame.surfarray.pixels_alpha(part)[:] = np.rint(255 * alpha[..., 0])


def _channels(surface: pygame.Surface) -> tuple[_Colours, _Colours]:
    full = np.float32(255)
    return pygame.surfarray.pixels3d(surface) / full, pygame.surfarray.pixels_alpha(surface)[..., None] / full
