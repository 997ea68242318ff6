"""Banners, objectives and the marks that battle leaves. Each is a cached square, to be centred on its place."""

import random

import numpy as np
import pygame

from game.model.profiles import Army
from game.model.scenario import Objective
from game.ui.art.palettes import BRASS, OUTLINE, SIDE_COLOURS, Palette, palette_of
from game.ui.graphics.pixels import SHADOW, blurred, hex_of, mix, ramp, surface_of
from game.ui.graphics.surface_cache import sprite_cache
from game.ui.graphics.svg_assets import picture_of

_OUTLINED = f'stroke="{hex_of(OUTLINE)}" stroke-linejoin="round" stroke-linecap="round"'
_SHADED = f'fill="{hex_of(SHADOW)}" opacity="0.35"'


def _square(body: str, pixels: int) -> pygame.Surface:
    """A square picture of SVG elements that are drawn from -50 to 50."""
    pixels = max(1, pixels)
    return picture_of(f'<g transform="translate(50 50)">{body}</g>', (pixels, pixels), pixels / 100)


def banner(army: Army, side: int, pixels: int) -> pygame.Surface:
    """A standard in the army's colours, hanging from a bar. The first side's ends in a point and the second's forks."""
    return _banner(palette_of(army), side, pixels)


@sprite_cache
def _banner(palette: Palette, side: int, pixels: int) -> pygame.Surface:
    cloth = "M-27,-32 H27 V40 L0,22 L-27,40Z" if side else "M-27,-32 H27 V20 L0,42 L-27,20Z"
    device = "M0,-15 L15,1 L0,17 L-15,1Z" if side else "M-17,8 L0,-12 L17,8 V20 L0,1 L-17,20Z"
    return _square(
        f'<path d="{cloth}" transform="translate(7 7)" {_SHADED}/>'
        f'<path d="{cloth}" fill="{hex_of(palette.cloth)}"/>'
        f'<path d="M-27,-32 H27 V-18 H-27Z" fill="{hex_of(SIDE_COLOURS[side])}"/>'
        f'<path d="{device}" fill="{hex_of(palette.plate)}"/>'
        f'<path d="M9,-32 H20 L17,24 H12Z M-14,-32 H-8 L-11,24Z" fill="{hex_of(SHADOW)}" opacity="0.16"/>'
        f'<g {_OUTLINED} stroke-width="3.5"><path d="{cloth}" fill="none"/>'
        f'<path d="M-35,-38 H35 V-30 H-35Z M0,-48 L7,-39 L0,-31 L-7,-39Z" fill="{hex_of(BRASS)}"/></g>',
        pixels,
    )


def marker_for(objective: Objective, holder: int | None, pixels: int) -> pygame.Surface:
    return (relic_marker if objective.carried else objective_marker)(holder, pixels)


@sprite_cache
def objective_marker(holder: int | None, pixels: int) -> pygame.Surface:
    """A token with a flag on it: brass while nobody holds it, and otherwise rimmed like the holder's bases."""
    colour = hex_of(BRASS if holder is None else SIDE_COLOURS[holder])
    diamond = "M0,-44 L44,0 L0,44 L-44,0Z"
    notches = '<path d="M-25,-25 L25,25 M25,-25 L-25,25" stroke-width="9" stroke-linecap="butt"/>'
    return _square(
        f'<path d="{diamond}" transform="translate(4 5)" {_SHADED}/>'
        f'<g {_OUTLINED} stroke-width="4"><path d="{diamond}" fill="{colour}"/>'
        f'<g transform="scale(0.86)">{notches if holder == 1 else ""}</g></g>'
        '<path d="M-39,0 L0,-39 L39,0" fill="none" stroke="#fff" stroke-width="2.5" opacity="0.5"/>'
        f'<path d="{diamond}" transform="scale(0.7)" fill="#23272f"/>'
        f'<path d="M-7,-15 L18,-5 L-7,5Z" fill="{colour}"/><path d="M-10,-16 H-6 V17 H-10Z" fill="#f1ead2"/>',
        pixels,
    )


@sprite_cache
def relic_marker(holder: int | None, pixels: int) -> pygame.Surface:
    """A round token with a cup on it, for an objective that is carried. Its rim is its bearer's colour."""
    rim, gold = hex_of(BRASS if holder is None else SIDE_COLOURS[holder]), "#f3d47e"
    cup = "M-18,-20 H18 C18,-2 11,4 4,6 V14 L13,18 V22 H-13 V18 L-4,14 V6 C-11,4 -18,-2 -18,-20Z"
    return _square(
        f'<circle cx="4" cy="5" r="42" {_SHADED}/><circle r="42" fill="{rim}" {_OUTLINED} stroke-width="4"/>'
        '<path d="M-36,0 A36,36 0 0 1 22,-28" fill="none" stroke="#fff" stroke-width="2.5" opacity="0.5"/>'
        f'<circle r="32" fill="#23272f"/><path d="{cup}" fill="{gold}"/>'
        '<path d="M-13,-16 H-8 C-8,-7 -6,-2 -3,1 C-10,-2 -13,-7 -13,-16Z" fill="#fff" opacity="0.7"/>',
        pixels,
    )


@sprite_cache
def clash_marker(pixels: int) -> pygame.Surface:
    """Crossed swords on a red disc."""
    blades = "M-22,24 L25,-25 M22,24 L-25,-25 M-27,7 L-7,27 M27,7 L7,27"
    return _square(
        f'<circle r="45" fill="#c81e28" {_OUTLINED} stroke-width="8"/>'
        f'<path d="{blades}" fill="none" stroke="#fff" stroke-width="10" stroke-linecap="round"/>',
        pixels,
    )


@sprite_cache
def scorch_mark(pixels: int, seed: int) -> pygame.Surface:
    """Soot thrown out in streaks from a pit of ash."""
    return pygame.transform.smoothscale(_scorch(seed % 16), (max(1, pixels),) * 2)


@sprite_cache
def blast_site(pixels: int, seed: int) -> pygame.Surface:
    """What is left of a vehicle that blew up: torn plates and wheels, too small to be taken for cover."""
    chance, pieces = random.Random(seed), []
    shapes = (
        "M-5,-3 L4,-4 L6,1 L1,2 L-1,4 L-4,2Z",
        "M-7,-1 H7 V1 H-7Z",
        "M-3,-3 L4,-1 L-1,4Z",
        "M-3,0 a3,3 0 1 1 0,0.1Z",
    )
    for index in range(16):
        placing = f"rotate({137.5 * index}) translate({chance.uniform(5, 34):.0f} 0) rotate({chance.randrange(360)})"
        colour = hex_of(chance.choice(((92, 86, 80), (66, 60, 56), (112, 70, 44))))
        size = chance.uniform(0.45, 0.9)
        pieces.append(f'<path d="{shapes[index % 4]}" transform="{placing} scale({size:.2f})" fill="{colour}"/>')
    picture = scorch_mark(pixels, seed).copy()
    picture.blit(_square(f'<g {_OUTLINED} stroke-width="0.9">{"".join(pieces)}</g>', pixels))
    return picture


@sprite_cache
def _scorch(seed: int) -> pygame.Surface:
    chance, cells = np.random.default_rng(seed), 160
    x, y = np.meshgrid(*(np.linspace(-1, 1, cells, dtype=np.float32),) * 2)
    bearing, distance = np.arctan2(y, x), np.hypot(x, y)
    lobes, streaks = (
        np.interp(bearing, np.linspace(-np.pi, np.pi, count, endpoint=False), chance.random(count), period=2 * np.pi)
        for count in (13, 90)
    )
    grain = blurred(chance.standard_normal((cells, cells), dtype=np.float32), 1)
    inward = distance / (0.66 + 0.16 * lobes + 0.18 * streaks) + 0.22 * grain
    colour = mix(
        mix((52, 38, 26), (17, 15, 15), ramp(inward, 0.8, 0.4)), (74, 68, 64), ramp(inward + grain, 0.25, -0.3)
    )
    return surface_of(colour, 0.84 * ramp(inward, 1, 0.3) * ramp(distance, 1, 0.9))
