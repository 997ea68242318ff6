"""The colours of the two sides and of each army."""

import colorsys
import zlib
from typing import NamedTuple

from game.model.profiles import Army
from game.ui.graphics.pixels import Colour, hex_of

SIDE_COLOURS: tuple[Colour, Colour] = ((62, 140, 240), (255, 158, 44))
BRASS: Colour = (222, 186, 104)
OUTLINE: Colour = (22, 21, 26)


class Palette(NamedTuple):
    cloth: Colour
    plate: Colour
    trim: Colour
    fur: Colour
    skin: Colour


# Figures are drawn in these colours, and each is swapped for the army's own.
AS_DRAWN = Palette((63, 127, 111), (216, 208, 184), (224, 176, 64), (122, 90, 58), (224, 176, 144))

PALETTES = {
    "watch": Palette((104, 172, 146), (236, 232, 214), (238, 194, 78), (128, 136, 96), (226, 180, 146)),
    "horde": Palette((208, 66, 52), (176, 174, 170), (246, 208, 60), (112, 84, 66), (222, 176, 136)),
    "march": Palette((190, 48, 62), (244, 238, 222), (240, 196, 72), (140, 100, 62), (232, 186, 152)),
    "thorn": Palette((104, 164, 70), (226, 214, 170), (206, 104, 48), (156, 120, 84), (224, 178, 138)),
}


def palette_of(army: Army) -> Palette:
    """The army's own colours, and its usual ones for the parts that it leaves out."""
    usual = _usual_palette(army)
    return usual._replace(**{part: colour_of(paint) for part, paint in army.colours}) if army.colours else usual


def colour_of(paint: str) -> Colour:
    """The colour that is written as "#rrggbb"."""
    red, green, blue = bytes.fromhex(paint[1:])
    return red, green, blue


def _usual_palette(army: Army) -> Palette:
    """The palette that the army's `art` names, or else one that is made from its name."""
    if named := PALETTES.get((army.art or "").strip().lower()):
        return named
    hue = zlib.crc32(army.name.encode(errors="replace")) % 360 / 360
    return AS_DRAWN._replace(
        cloth=_colour(hue, 0.58, 0.74), plate=_colour(hue + 0.08, 0.12, 0.92), trim=_colour(hue + 0.42, 0.6, 0.93)
    )


def _colour(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(hue % 1, saturation, value))
    return red, green, blue


def recoloured(svg: str, palette: Palette) -> str:
    """Swaps the colours that a figure was drawn in for the palette's."""
    for drawn, own in zip(AS_DRAWN, palette, strict=True):
        # Capitals keep a colour that was swapped in from being swapped again.
        svg = svg.replace(hex_of(drawn), hex_of(own).upper())
    return svg
