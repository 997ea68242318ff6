"""What Tiled itself would draw, as plain values. Lengths are in the map's own pixels."""

from enum import StrEnum
from pathlib import Path
from typing import TypeAlias

from msgspec import Struct

from game.files.maps.tiled.xml_node import Colour
from game.geometry.shapes.points import Floats, Ints, Point

Flips: TypeAlias = tuple[bool, bool, bool]
Rect: TypeAlias = tuple[float, float, float, float]

WHITE: Colour = (255, 255, 255, 255)


class BlendMode(StrEnum):
    """How a layer's colours are mixed with those under it."""

    NORMAL = "normal"
    ADD = "add"
    MULTIPLY = "multiply"
    SCREEN = "screen"
    OVERLAY = "overlay"
    DARKEN = "darken"
    LIGHTEN = "lighten"
    COLOR_DODGE = "color-dodge"
    COLOR_BURN = "color-burn"
    HARD_LIGHT = "hard-light"
    SOFT_LIGHT = "soft-light"
    DIFFERENCE = "difference"
    EXCLUSION = "exclusion"


class MapImage(Struct, frozen=True):
    """An image's file, or its bytes if it is embedded. `clear` is a colour that counts as transparent."""

    source: Path | bytes
    size: tuple[int, int]
    clear: Colour | None = None


class ImageRegion(Struct, frozen=True):
    """The part `crop` of an image, or all of it."""

    image: MapImage
    crop: tuple[int, int, int, int] | None = None


class TileAnimation(Struct, frozen=True, eq=False):
    """A tile's frames, and the milliseconds of each. As in Tiled, a duration of 0 stops the animation there."""

    pictures: tuple[ImageRegion | None, ...]
    durations: tuple[int, ...]

    def at(self, milliseconds: int) -> tuple[int, int | None]:
        """Which frame is showing, and for how much longer: None if for ever."""
        if all(self.durations):
            milliseconds %= sum(self.durations)
        frame = 0
        while 0 < self.durations[frame] <= milliseconds:
            milliseconds -= self.durations[frame]
            frame += 1
        return frame, self.durations[frame] - milliseconds if self.durations[frame] else None


class Sprite(Struct, frozen=True):
    """A picture, flipped (across, down, diagonally), stretched over `box`, and turned round the point (0, 0).

    `tint` multiplies its colours, and includes the opacity.
    """

    picture: ImageRegion
    flips: Flips
    box: Rect
    tint: Colour = WHITE
    rotation: float = 0.0
    animation: TileAnimation | None = None


class SpriteBatch(Struct, frozen=True, eq=False):
    """A tile layer or an object layer: sprite `which[i]` goes at `at[i]`, in that order."""

    sprites: tuple[Sprite, ...]
    which: Ints
    at: Floats
    blend: BlendMode = BlendMode.NORMAL


class ImageLayer(Struct, frozen=True):
    """One image with its top left corner `at` a point. It may `repeat` across and down."""

    image: MapImage
    at: Point
    repeat: tuple[bool, bool]
    tint: Colour = WHITE
    blend: BlendMode = BlendMode.NORMAL


class StyledText(Struct, frozen=True):
    """What a text object says. `pixels` is the size of its type, and `align` runs from 0 to 1 across and down."""

    words: str
    pixels: int
    colour: Colour
    bold: bool
    wrap: bool
    align: Point


class TextObject(Struct, frozen=True):
    """A text in a box of this size, whose top left corner is `at`, and which is turned round that corner."""

    text: StyledText
    at: Point
    size: Point
    rotation: float
    tint: Colour = WHITE


class Scenery(Struct, frozen=True):
    """The visible layers, lowest first, placed from the table's top left corner. The captions lie over them all."""

    size: Point
    tile: tuple[int, int]
    layers: tuple[SpriteBatch | ImageLayer, ...] = ()
    captions: tuple[TextObject, ...] = ()

    @property
    def animated(self) -> bool:
        return any(
            sprite.animation for layer in self.layers if isinstance(layer, SpriteBatch) for sprite in layer.sprites
        )
