"""The fallen: each model's own figure, lying on trampled ground in colours too dull to be taken for the living."""

import random
import re

import pygame
from pygame import Surface

from game.geometry.shapes.bodies import Base
from game.model.profiles import Army, Profile
from game.ui.art.models.bases import metres_per_unit
from game.ui.art.models.figure_choice import figure_for, figure_sources
from game.ui.art.models.own_figures import own_figure
from game.ui.art.palettes import AS_DRAWN, OUTLINE, Palette, palette_of, recoloured
from game.ui.art.unit_kinds import UnitKind, kind_of_model
from game.ui.graphics.pixels import Colour, hex_of
from game.ui.graphics.surface_cache import sprite_cache
from game.ui.graphics.svg_assets import picture_of

TURNS = 8
# In the figures' units, in which a base is 100 across.
_REACH = 90
_MASTER_SIZES = (48, 96, 192, 384, 768)
_EARTH: Colour = (70, 60, 50)
_OPACITY = 190
_LEGLESS = UnitKind.CAVALRY, UnitKind.BIKES, UnitKind.BEASTS, UnitKind.CHARIOTS, UnitKind.ARTILLERY
# From above, a standing figure shows no legs.
_LEGS = "M-11,10 L-19,44 L-15,72 M11,10 L22,40 L40,58"


def fallen_sprite(profile: Profile, army: Army, base: Base, zoom: float, turn: int) -> Surface:
    """A square picture, centred on where the model stood. `turn` picks one of `TURNS` ways to lie."""
    pixels = max(2, round(2 * _REACH * metres_per_unit(base) * zoom))
    if own := own_figure(profile, army):
        return _own(own, pixels, turn)
    legs = kind_of_model(profile) not in _LEGLESS and profile.move < 150
    return _sprite(figure_for(profile, base), palette_of(army), legs, pixels, turn)


def _degrees(turn: int) -> float:
    return 20 + 137.5 * turn


@sprite_cache
def _own(figure: Surface, pixels: int, turn: int) -> Surface:
    picture = pygame.transform.rotozoom(figure, _degrees(turn), pixels / 2 / max(figure.size))
    picture.fill((150, 140, 130, _OPACITY), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


@sprite_cache
def _sprite(figure: str, palette: Palette, legs: bool, pixels: int, turn: int) -> Surface:
    size = next((size for size in _MASTER_SIZES if size >= pixels), _MASTER_SIZES[-1])
    return pygame.transform.rotozoom(_master(figure, palette, legs, size), _degrees(turn), pixels / size)


@sprite_cache
def _master(figure: str, palette: Palette, legs: bool, pixels: int) -> Surface:
    chance, body = random.Random(figure), figure_sources()[figure]
    if legs:
        strokes = ((OUTLINE, 20), (AS_DRAWN.cloth, 15))
        limbs = "".join(f'<path d="{_LEGS}" stroke="{hex_of(ink)}" stroke-width="{width}"/>' for ink, width in strokes)
        boots = "".join(f'<circle cx="{x}" cy="{y}" r="10" fill="#3a3028"/>' for x, y in ((-15, 72), (40, 58)))
        torso = f'<rect x="-22" width="44" height="34" rx="12" fill="{hex_of(AS_DRAWN.cloth)}"/>'
        body = f'<g fill="none" stroke-linecap="round" stroke-linejoin="round">{limbs}</g>{boots}{torso}{body}'
    stains = "".join(
        f'<circle cx="{chance.uniform(-22, 22):.0f}" cy="{chance.uniform(-26, 26):.0f}" '
        f'r="{chance.uniform(20, 38):.0f}" fill="#2e2018" opacity="0.1"/>'
        for _ in range(7)
    )
    dulled = re.sub(r"#[0-9a-fA-F]{6}\b", _dulled, recoloured(body, palette))
    svg = f'<g transform="translate({_REACH} {_REACH})">{stains}<g transform="scale(0.8)">{dulled}</g></g>'
    picture = picture_of(svg, (pixels, pixels), pixels / 2 / _REACH)
    picture.fill((255, 255, 255, _OPACITY), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def _dulled(written: re.Match[str]) -> str:
    colour = pygame.Color(written[0])
    dull = colour.lerp(colour.grayscale(), 0.3).lerp(_EARTH, 0.35)
    return hex_of((dull.r, dull.g, dull.b))
