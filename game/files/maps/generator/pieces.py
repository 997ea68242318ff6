"""The things that a random map is made of."""

from collections.abc import Sequence
from enum import IntEnum

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from game.cache import cached_property
from game.model.battlefield import TerrainKind

TILE = 15.0


class Brush(IntEnum):
    """The first tile of each of these brushes in brushes.tsx."""

    WHEAT = 0
    PLOUGH = 48
    PAVING = 336


class Stain(IntEnum):
    """The tiles of tracks.tsx that colour the ground and change no rule."""

    SHINGLE = 3
    YARD = 6
    MOOR = 7
    SOOT = 8


class Piece(Struct, frozen=True, dict=True):
    """A piece of terrain, whose name picks its look. A `thickness` makes it a strip, and a `brush` makes it tiles."""

    kind: TerrainKind
    name: str
    points: Sequence[complex]
    thickness: float = 0.0
    properties: dict[str, int | bool] = {}
    brush: Brush | None = None

    @cached_property
    def shape(self) -> BaseGeometry:
        """The area, or the middle line of a strip."""
        corners = [(point.real, point.imag) for point in self.points]
        return shapely.linestrings(corners) if self.thickness else shapely.polygons(corners)


class Decal(Struct, frozen=True):
    stain: Stain
    centre: complex
    length: float
    width: float
    degrees: float


class Marker(Struct, frozen=True):
    """An objective or a label."""

    name: str
    at: complex
    degrees: float = 0.0


def point_of(at: complex) -> shapely.Point:
    return shapely.Point(at.real, at.imag)
