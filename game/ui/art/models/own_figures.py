"""Models that are drawn with a player's own picture. The picture never hides the rim that tells a model's side."""

import io
import math
import re

import numpy as np
import pygame

from game.files.armies.pictures import cleaned
from game.files.errors import BadValue
from game.geometry.shapes.bodies import Base
from game.model.profiles import Army, Picture, Profile
from game.ui.art.markers import scorch_mark
from game.ui.art.models.bases import base_sprite, metres_per_unit
from game.ui.art.palettes import AS_DRAWN, Palette, palette_of, recoloured
from game.ui.graphics.lighting import turned
from game.ui.graphics.pixels import SHADOW, SHADOW_DIRECTION, alpha_of, hex_of, transparent_surface
from game.ui.graphics.surface_cache import sprite_cache

_SVG_SIZE = (512, 512)
_LARGEST_MASTER = 1024
# The sizes to try, as shares of the base. At the last, even a square fits inside a round rim.
_SHARES = (1.3, 1.15, 1.0, 0.88, 0.76, 0.6)
_RIM_AT, _MOST_HIDDEN = 0.93, 0.4
_SHADOW_FALL = 0.05
_CHARRED = (70, 62, 56)
# Some editors write colours in capitals.
_SWAPPED = re.compile("|".join(map(hex_of, AS_DRAWN)), re.IGNORECASE)


def own_figure(profile: Profile, army: Army) -> pygame.Surface | None:
    """The player's picture for a profile, if it has one that can be drawn. It is cropped to what is painted."""
    picture = next((each for each in army.pictures if each.key == profile.art), None)
    return _decoded(picture, palette_of(army)) if picture else None


@sprite_cache
def _decoded(picture: Picture, palette: Palette) -> pygame.Surface | None:
    try:
        # It may have come in a save, which anyone could have edited.
        content, _ = cleaned(picture.content, picture.key)
        if content.startswith(b"<"):
            svg = recoloured(_SWAPPED.sub(lambda colour: colour[0].lower(), content.decode()), palette)
            drawn = pygame.image.load_sized_svg(io.BytesIO(svg.encode()), _SVG_SIZE)
        else:
            drawn = pygame.image.load(io.BytesIO(content), "png")
    except (BadValue, pygame.error):
        return None
    if not (painted := drawn.get_bounding_rect(8)):
        return None
    figure = transparent_surface(painted.size)
    figure.blit(drawn, area=painted)
    return figure


@sprite_cache
def own_sprite(figure: pygame.Surface, side: int | None, base: Base, turn: int, zoom: float) -> pygame.Surface:
    """The figure on its base, at so many pixels to a metre. With no side, it is a wreck."""
    across = 1.1 * math.hypot(base.width, base.length) * max(1, _share(figure, base))
    pixels = 2 * max(1, round(across * zoom / 2))
    size = min(_LARGEST_MASTER, 2 ** math.ceil(math.log2(2 * pixels)))
    return pygame.transform.smoothscale(_master(figure, side, base, turn, size, across), (pixels, pixels))


def own_portrait(figure: pygame.Surface, side: int, pixels: int) -> pygame.Surface:
    base = Base.circle(30)
    sprite = own_sprite(figure, side, base, 0, pixels / 36)
    return sprite.subsurface(pygame.Rect(0, 0, pixels, pixels).move_to(center=sprite.get_rect().center))


@sprite_cache
def _master(
    figure: pygame.Surface, side: int | None, base: Base, turn: int, size: int, across: float
) -> pygame.Surface:
    scale = size / across * _share(figure, base) * _fit(figure, base)
    body = pygame.transform.smoothscale(figure, [max(1, round(length * scale)) for length in figure.size])
    layer = transparent_surface((size, size))
    layer.blit(body, body.get_rect(center=layer.get_rect().center))
    layer = turned(layer, turn)
    if side is None:
        picture = pygame.transform.smoothscale(scorch_mark(size // 2, turn), (size, size))
        layer.fill(_CHARRED, special_flags=pygame.BLEND_RGB_MULT)
    else:
        picture = base_sprite(side, base, turn, size, across / 2 / metres_per_unit(base)).copy()
    shadow, fall = layer.copy(), _SHADOW_FALL * size * base.width / across
    shadow.fill((*SHADOW, 110), special_flags=pygame.BLEND_RGBA_MULT)
    picture.blit(shadow, (fall * SHADOW_DIRECTION[0], fall * SHADOW_DIRECTION[1]))
    picture.blit(layer)
    return picture


def _fit(figure: pygame.Surface, base: Base) -> float:
    """The metres to one of the figure's pixels at which it just fits the base."""
    return min(base.width / figure.width, base.length / figure.height)


def _share(figure: pygame.Surface, base: Base) -> float:
    """The largest size at which the figure leaves most of the base's rim in view."""
    angles = np.linspace(0, math.tau, 64, endpoint=False)
    rim = np.array([np.cos(angles), np.sin(angles)])
    rim *= _RIM_AT / 2 * np.array([[base.width], [base.length]]) / (1 if base.round else abs(rim).max(axis=0))
    cover = np.pad(alpha_of(pygame.transform.scale(figure, (32, 32))), 1)
    for share in _SHARES:
        metres = np.array(figure.size)[:, None] * share * _fit(figure, base)
        x, y = np.clip((rim / metres + 0.5) * 32 + 1, 0, 33).astype(int)
        if cover[y, x].mean() <= _MOST_HIDDEN:
            break
    return share
