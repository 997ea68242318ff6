"""Vehicles: a hull stretched to its true size, a turret that turns on it, and the wreck that both leave."""

import copy
import math
import random
import re
from functools import cache
from typing import NamedTuple

import pygame

from game.geometry.shapes.bodies import Base, Body
from game.model.profiles import Profile
from game.rules.special.vehicle_types import Skimmer
from game.ui.art.markers import scorch_mark
from game.ui.art.models.bases import base_sprite
from game.ui.art.palettes import SIDE_COLOURS, Palette, recoloured
from game.ui.graphics.lighting import Bevel, LitSprite, lit_sprite, nearest_lit
from game.ui.graphics.pixels import hex_of, transparent_surface
from game.ui.graphics.surface_cache import interface_cache, sprite_cache
from game.ui.graphics.svg_assets import markup, svg_assets

# Lengths are in units of which the hull's area is 100 by 100, whatever its size in metres.
_BEVEL = Bevel(bevel=1.1, height=3.2, softness=2.2, cells=176)
_ON_THE_GROUND, _SKIMMING, _FLYING = 5.0, 19.0, 58.0
_TURRET_HEIGHT = 5.0
_MARGIN = 10.0
_TURRET_REACH = 96.0
_MASTER_SIZES = (96, 144, 216, 324, 486, 730, 1096, 1400)

_SIDE_STRIPE = 'stroke="#3e8cf0"'
_BROKEN = 'stroke-dasharray="13 6"'


class Livery(NamedTuple):
    """A vehicle's drawing and its colours. With no side, it is burnt out."""

    vehicle: str
    palette: Palette
    side: int | None


class _Parts(NamedTuple):
    hull: str
    turret: str
    pivot: tuple[float, float]


def altitude(profile: Profile) -> float:
    """How high the vehicle is drawn, which is how far off its shadow falls."""
    if profile.flyer:
        return _FLYING
    return _SKIMMING if Skimmer.name in profile.rules else _ON_THE_GROUND


def vehicle_sprite(livery: Livery, base: Base, lift: float, zoom: float, turn: int, aim: int) -> pygame.Surface:
    return _sprite(livery, base, lift, _pixels(base, zoom), turn, aim if _parts(livery.vehicle).turret else turn)


def burnt_out(livery: Livery, base: Base, zoom: float, turn: int) -> pygame.Surface:
    return _wreck(livery, base, _pixels(base, zoom), turn)


@interface_cache
def vehicle_portrait(livery: Livery, pixels: int) -> pygame.Surface:
    drawing = svg_assets("vehicles")[livery.vehicle]
    base = Base(drawing.width, drawing.height, round=False)
    picture = _sprite(livery, base, _ON_THE_GROUND, 2 * min(pixels, _MASTER_SIZES[-1]), 40, 40)
    frame = picture.get_bounding_rect(8)
    square = transparent_surface((max(*frame.size, 1),) * 2)
    square.blit(picture, frame.move_to(center=square.get_rect().center), frame)
    return pygame.transform.smoothscale(square, (pixels, pixels))


def _unit(base: Base) -> float:
    return math.sqrt(base.width * base.length) / 100


def _reach(base: Base) -> float:
    """The distance from the centre to the edge of the hull's own picture."""
    return math.hypot(base.width, base.length) / 2 / _unit(base) + _MARGIN


def _pixels(base: Base, zoom: float) -> int:
    """The width of the hull's own picture. Layers share a centre only if all their sizes are even."""
    return 2 * max(1, round(_reach(base) * _unit(base) * zoom))


def _master_size(pixels: int) -> int:
    return next((size for size in _MASTER_SIZES if size >= pixels), _MASTER_SIZES[-1])


@sprite_cache
def _sprite(livery: Livery, base: Base, lift: float, pixels: int, turn: int, aim: int) -> pygame.Surface:
    parts, reach, size = _parts(livery.vehicle), _reach(base), _master_size(pixels)
    scale = pixels / 2 / reach
    across, along = _stretch(livery.vehicle, base)
    x, y = Body(base, (0, 0), turn).offset(parts.pivot[0] * across, -parts.pivot[1] * along)
    gun = _TURRET_REACH * min(across, along)
    overhang = gun + math.hypot(parts.pivot[0] * across, parts.pivot[1] * along) if parts.turret else 0
    middle = math.ceil(max(reach + 0.6 * (lift - _ON_THE_GROUND), overhang) * scale)

    picture = transparent_surface((2 * middle, 2 * middle))
    if base.round and livery.side is not None:
        plinth = pygame.transform.smoothscale(base_sprite(livery.side, base, 0, size, reach), (pixels, pixels))
        picture.blit(plinth, (middle - pixels // 2,) * 2)
    _hull(livery, base, turn, size).draw(picture, (middle, middle), pixels, lift * scale)
    if parts.turret:
        width = 2 * max(1, round(gun * scale))
        pivot = middle + x * scale, middle + y * scale
        _turret(livery, aim, _master_size(width)).draw(picture, pivot, width, _TURRET_HEIGHT * scale)
    return picture


@sprite_cache
def _wreck(livery: Livery, base: Base, pixels: int, turn: int) -> pygame.Surface:
    # The blast has knocked the turret askew.
    hulk = _sprite(livery, base, _ON_THE_GROUND / 2, pixels, turn, (turn + 125) % 360)
    picture = pygame.transform.smoothscale(scorch_mark(_master_size(pixels) // 2, turn), hulk.size)
    picture.blit(hulk)
    return picture


def _stretch(vehicle: str, base: Base) -> tuple[float, float]:
    drawing = svg_assets("vehicles")[vehicle]
    return base.width / _unit(base) / drawing.width, base.length / _unit(base) / drawing.height


@sprite_cache
def _hull(livery: Livery, base: Base, turn: int, pixels: int) -> LitSprite:
    nearest, rest = nearest_lit(turn)
    if rest:
        return _hull(livery, base, nearest, pixels).turned(rest)
    across, along = _stretch(livery.vehicle, base)
    svg = _painted(_parts(livery.vehicle).hull, livery, spread=(14, 42))
    return lit_sprite(f'<g transform="scale({across:.4f} {along:.4f})">{svg}</g>', turn, pixels, _reach(base), _BEVEL)


@sprite_cache
def _turret(livery: Livery, aim: int, pixels: int) -> LitSprite:
    nearest, rest = nearest_lit(aim)
    if rest:
        return _turret(livery, nearest, pixels).turned(rest)
    return lit_sprite(
        _painted(_parts(livery.vehicle).turret, livery, spread=(5, 5)), aim, pixels, _TURRET_REACH, _BEVEL
    )


@cache
def _parts(vehicle: str) -> _Parts:
    drawing = copy.deepcopy(svg_assets("vehicles")[vehicle])
    turret = drawing.part("turret")
    if turret is None:
        return _Parts(drawing.markup(), "", (0, 0))
    holder = next(element for element in drawing.root.iter() if turret in element)
    holder.remove(turret)
    x, y = map(float, re.findall(r"-?[\d.]+", turret.attrib.pop("transform")))
    turret.attrib = holder.attrib | turret.attrib
    return _Parts(drawing.markup(), markup(turret), (x, y))


def _painted(svg: str, livery: Livery, spread: tuple[float, float]) -> str:
    """The SVG in a livery. The first side's stripes are whole and the second's broken, like the rims of their bases."""
    if livery.side is None:
        burnt = re.sub(r"#[0-9a-fA-F]{6}\b", _charred, recoloured(svg, livery.palette))
        return burnt + _holes(random.Random(livery.vehicle), spread)
    stripe = f'stroke="{hex_of(SIDE_COLOURS[livery.side])}" {_BROKEN if livery.side else ""}'
    return recoloured(svg.replace(_SIDE_STRIPE, stripe), livery.palette)


def _charred(colour: re.Match[str]) -> str:
    drawn = pygame.Color(colour[0])
    grey = drawn.grayscale().r
    ash = pygame.Color(10 + round(0.45 * grey), 10 + round(0.4 * grey), 10 + round(0.35 * grey)).lerp(drawn, 0.06)
    return hex_of((ash.r, ash.g, ash.b))


def _holes(chance: random.Random, spread: tuple[float, float]) -> str:
    """Ragged holes ringed with rust, and embers inside them."""
    holes = []
    for along in (-1, 0.2, 1) if spread[1] > spread[0] else (1,):
        x, y = chance.uniform(-1, 1) * spread[0], along * spread[1]
        for size, colour, opacity in ((19, "#8a4a24", 0.4), (12, "#0e0c0c", 1), (5, "#c8481a", 1), (2.2, "#ffc060", 1)):
            radii = [size * chance.uniform(0.55, 1.1) for _ in range(13)]
            ring = (f"{x + r * math.cos(i * 0.483):.1f},{y + r * math.sin(i * 0.483):.1f}" for i, r in enumerate(radii))
            holes.append(f'<path d="M{" ".join(ring)}Z" fill="{colour}" opacity="{opacity}"/>')
    return "".join(holes)
