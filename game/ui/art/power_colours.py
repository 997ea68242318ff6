"""The colour of each art of power, in its icon, its range and its effect."""

from game.model.powers import PowerArt
from game.ui.graphics.pixels import Colour

POWER_COLOURS: dict[PowerArt, Colour] = {
    PowerArt.ORDER: (250, 220, 130),
    PowerArt.CRY: (255, 120, 90),
    PowerArt.FIRE: (255, 160, 60),
    PowerArt.STORM: (150, 190, 255),
    PowerArt.WARD: (120, 226, 232),
    PowerArt.CURSE: (200, 130, 250),
    PowerArt.HEAL: (206, 255, 220),
    PowerArt.GROWTH: (150, 226, 96),
}
