"""The bases that models stand on, rimmed in their side's colour and pattern."""

import math

import pygame

from game.geometry.shapes.bodies import Base
from game.model.profiles import INFANTRY_BASE
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.graphics.lighting import with_shadow
from game.ui.graphics.pixels import hex_of, shade
from game.ui.graphics.surface_cache import sprite_cache

_ROUND_RIM = 9.5
_SQUARE_RIM = 7.5  # In a regiment, each lies against its neighbour's.
_TOPS = ((34, 44, 60), (54, 42, 32))


def metres_per_unit(base: Base) -> float:
    """Metres to one of the figures' units, in which a base is 100 across."""
    return min(base.width, base.length) / 100


@sprite_cache
def base_sprite(side: int, base: Base, turn: int, pixels: int, reach: float) -> pygame.Surface:
    """A picture of a base. The first side's rim is whole, and the second's is cut into four."""
    across, along = base.width / 2 / metres_per_unit(base), base.length / 2 / metres_per_unit(base)
    rim = (_ROUND_RIM if base.round else _SQUARE_RIM) * min(1, math.sqrt(INFANTRY_BASE / 100 / metres_per_unit(base)))

    def outline(inset: float, fill: str) -> str:
        x, y = across - inset, along - inset
        if base.round:
            return f'<circle r="{x}" fill="{fill}"/>'
        return f'<rect x="{-x}" y="{-y}" width="{2 * x}" height="{2 * y}" rx="4" fill="{fill}"/>'

    colour, top = SIDE_COLOURS[side], hex_of(_TOPS[side])
    parts = [outline(0, hex_of(shade(colour, 0.25))), outline(1.8, hex_of(colour)), outline(1.8 + rim, top)]
    if side:
        cross = f"M{1 - across},0H{across - 1}M0,{1 - along}V{along - 1}"
        parts.append(f'<path d="{cross}" stroke="{top}" stroke-width="13" transform="rotate({45 * base.round})"/>')
    return with_shadow("".join(parts), turn, pixels, reach, height=4.5)
