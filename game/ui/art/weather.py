"""What drifts over each landscape: leaves, snow, ash and embers, or rain."""

from typing import NamedTuple

from pygame import Surface

from game.model.battlefield import Landscape
from game.ui.graphics.surface_cache import sprite_cache
from game.ui.graphics.svg_assets import picture_of

TURNS = 12
_REACH = 12  # From a speck's middle to the edge of its picture.


class Speck(NamedTuple):
    """One sort of thing in the air. Lengths are in layout units, and speeds in those a second.

    `density` is how many there are over 1,000 by 1,000 units, `sway` is how far each wanders, and `spin` is in turns a
    second.
    """

    svg: str
    density: int
    velocity: tuple[float, float]
    sway: float = 0.0
    spin: float = 0.0


def _disc(radius: float, colour: str, opacity: float, halo: str) -> str:
    return (
        f'<circle r="{radius + 1.2}" fill="{halo}" opacity="0.25"/>'
        f'<circle r="{radius}" fill="{colour}" opacity="{opacity}"/>'
    )


def _leaf(colour: str) -> str:
    return f'<path d="M-4,0 Q0,-4 4,0 Q0,3 -4,0Z" fill="{colour}" stroke="#2c2a1c" stroke-width="0.5" opacity="0.85"/>'


def _streak(length: float, opacity: float) -> str:
    return f'<path d="M{-0.25 * length},{-length} L{0.25 * length},{length}" stroke="#dce8f4" opacity="{opacity}"/>'


WEATHER: dict[Landscape, tuple[Speck, ...]] = {
    Landscape.GRASS: (
        Speck(_leaf("#d8b24c"), 14, (30, 9), 16, 0.5),
        Speck(_leaf("#a9bd5c"), 12, (24, 11), 20, 0.35),
        Speck(_disc(0.8, "#fbf6dc", 0.7, "#fbf6dc"), 36, (17, 4), 12),
    ),
    Landscape.SNOW: (
        Speck(_disc(2.0, "#ffffff", 0.95, "#6c7c98"), 60, (16, 34), 12),
        Speck(_disc(1.2, "#ffffff", 0.9, "#6c7c98"), 130, (11, 22), 8),
    ),
    Landscape.ASH: (
        Speck(_disc(1.1, "#ffc060", 0.95, "#ff5a14"), 34, (20, -19), 14),
        Speck('<path d="M-2,-1 L2,-1.4 L1.4,1.6 L-1.2,1Z" fill="#d0cac4" opacity="0.6"/>', 90, (15, 12), 10, 0.4),
    ),
    Landscape.TOWN: (Speck(_streak(10, 0.42), 70, (90, 360)), Speck(_streak(6, 0.3), 110, (65, 260))),
}


@sprite_cache
def speck_pictures(landscape: Landscape, scale: float) -> tuple[Surface, ...]:
    """Each sort of speck in each of its `TURNS`."""
    return tuple(_picture(speck.svg, turn, scale) for speck in WEATHER[landscape] for turn in range(TURNS))


def _picture(svg: str, turn: int, scale: float) -> Surface:
    placing = f"translate({_REACH} {_REACH}) rotate({360 * turn / TURNS})"
    picture = picture_of(f'<g transform="{placing}">{svg}</g>', (round(2 * _REACH * scale),) * 2, scale)
    return picture.subsurface(picture.get_bounding_rect()).copy()
