"""Models as they are seen from above: a figure on a base, with its side's rim and a shadow, or a vehicle.

The surfaces are cached and shared, so copy one before drawing on it.
"""

import math

import pygame

from game.geometry.shapes.bodies import Base
from game.model.profiles import INFANTRY_BASE, Army, Profile
from game.ui.art.models.bases import base_sprite, metres_per_unit
from game.ui.art.models.figure_choice import figure_for, figure_sources, vehicle_for
from game.ui.art.models.own_figures import own_figure, own_portrait, own_sprite
from game.ui.art.models.vehicles import Livery, altitude, burnt_out, vehicle_portrait, vehicle_sprite
from game.ui.art.palettes import Palette, palette_of, recoloured
from game.ui.graphics.lighting import nearest_lit, turned, with_shadow
from game.ui.graphics.surface_cache import interface_cache, sprite_cache
from game.ui.graphics.svg_assets import svg_assets

FACING_STEP = 5
# In the figures' own units, in which a base is 100 across.
_FIGURE_REACH = 85
_SHADOW_REACH = 8

_MASTER_SIZES = (64, 128, 256, 512, 768, 1024)


def model_sprite(
    profile: Profile,
    army: Army,
    side: int,
    base: Base,
    pixels_per_metre: float,
    facing: float,
    turret: float | None = None,
    based: bool = True,
) -> pygame.Surface:
    """A square picture whose centre is the model's. Both facings are in degrees clockwise from the top of the table.

    A built-in figure that is not `based` has no base under it.
    """
    turn = _stepped(facing)
    if own := own_figure(profile, army):
        return own_sprite(own, side, base, turn, pixels_per_metre)
    if profile.armour:
        livery = Livery(vehicle_for(profile), palette_of(army), side)
        aim = turn if turret is None else _stepped(turret)
        return vehicle_sprite(livery, base, altitude(profile), pixels_per_metre, turn, aim)
    pixels = max(2, round(2 * _reach(base) * metres_per_unit(base) * pixels_per_metre))
    return _sprite(figure_for(profile, base), palette_of(army), side if based else None, base, turn, pixels)


def wreck_sprite(profile: Profile, army: Army, base: Base, pixels_per_metre: float, facing: float) -> pygame.Surface:
    """The vehicle burnt out, on scorched ground. It belongs to neither side."""
    if own := own_figure(profile, army):
        return own_sprite(own, None, base, _stepped(facing), pixels_per_metre)
    livery = Livery(vehicle_for(profile), palette_of(army), None)
    return burnt_out(livery, base, pixels_per_metre, _stepped(facing))


def portrait(profile: Profile, army: Army, side: int, pixels: int) -> pygame.Surface:
    """The model on a round base, or the bare vehicle, filling a square of so many pixels."""
    if own := own_figure(profile, army):
        return own_portrait(own, side, max(2, pixels))
    if profile.armour:
        return vehicle_portrait(Livery(vehicle_for(profile), palette_of(army), side), max(2, pixels))
    return _portrait(figure_for(profile, Base.circle(profile.base)), palette_of(army), side, max(2, pixels))


@interface_cache
def _portrait(figure: str, palette: Palette, side: int, pixels: int) -> pygame.Surface:
    # The base is drawn larger than life, to frame the whole figure.
    picture = base_sprite(side, Base.circle(2 * INFANTRY_BASE), 0, 2 * pixels, reach=60).copy()
    picture.blit(with_shadow(recoloured(figure_sources()[figure], palette), 0, 2 * pixels, reach=73, height=9))
    return pygame.transform.smoothscale(picture, (pixels, pixels))


def _stepped(facing: float) -> int:
    return round(facing / FACING_STEP) * FACING_STEP % 360


def _reach(base: Base) -> float:
    """The distance from the centre to the edge of the picture, in the figures' units."""
    corner = base.radius if base.round else math.hypot(base.width, base.length) / 2
    return max(corner / metres_per_unit(base), _FIGURE_REACH) + _SHADOW_REACH


@sprite_cache
def _sprite(figure: str, palette: Palette, side: int | None, base: Base, turn: int, pixels: int) -> pygame.Surface:
    # Zooming asks for a new size every frame, and scaling a master costs far less than painting one.
    size = next((size for size in _MASTER_SIZES if size >= 1.2 * pixels), _MASTER_SIZES[-1])
    return pygame.transform.smoothscale(_master(figure, palette, side, base, turn, size), (pixels, pixels))


@sprite_cache
def _master(figure: str, palette: Palette, side: int | None, base: Base, turn: int, pixels: int) -> pygame.Surface:
    reach, (nearest, rest) = _reach(base), nearest_lit(turn)
    lit = turned(_figure(figure, palette, not base.round, nearest, pixels, reach), rest)
    if side is None:
        return lit
    picture = base_sprite(side, base, 0 if base.round else turn, pixels, reach).copy()
    picture.blit(lit)
    return picture


@sprite_cache
def _figure(figure: str, palette: Palette, ranked: bool, turn: int, pixels: int, reach: float) -> pygame.Surface:
    svg = recoloured(figure_sources()[figure], palette)
    if ranked and svg_assets("figures")[figure].root.get("class") == "long":
        # At full size, the mounts in a file would run together from nose to tail.
        svg = f'<g transform="translate(0 3) scale(0.94 0.8)">{svg}</g>'
    return with_shadow(svg, turn, pixels, reach, height=9)
