"""A random map while it is being laid out: what is on it, and where there is room for more."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

import shapely
from shapely.geometry.base import BaseGeometry

from game.files.maps.generator.chance import Chance, direction
from game.files.maps.generator.outlines import Curve
from game.files.maps.generator.palettes import PALETTES
from game.files.maps.generator.pieces import Decal, Marker, Piece, Stain, point_of
from game.model.battlefield import CLEARS, SLOW, SOLID, Landscape, TerrainKind

_GAP = 9.0
_KERB = 3.0
_ROOM_AT_AN_OBJECTIVE = 34.0
_SOLIDS_FROM_A_ZONE = 12.0
_TRIES = 14
_LEAST_TWIN = 0.8

# Draws a group of pieces round a point, differently each time.
Site: TypeAlias = Callable[[complex], list[Piece]]


class Table(NamedTuple):
    """A size of battlefield. `front` is from the centre line to each zone, and the last two are widths."""

    half_width: float
    half_height: float
    front: float
    lane: float
    bridge: float


# The widest regiment of the built-in armies passes down a lane with a little to spare, and the widest hull crosses.
STANDARD_TABLE = Table(540.0, 360.0, 205.0, lane=104.0, bridge=58.0)
SKIRMISH_TABLE = Table(240.0, 180.0, 120.0, lane=36.0, bridge=38.0)


class Plan:
    """Keeps a map fair. Whatever is not on the centre line has a twin, as far from the other side's zone.

    A twin has the same rules and about the same size, but a shape and a look of its own, and it may lie some way
    along the front. It is across the centre line if the plan is `mirrored`, and otherwise across the middle of the
    table. `tilt` turns the centre line, in degrees, which puts the zones in opposite corners.
    """

    def __init__(self, chance: Chance, table: Table, landscape: Landscape, mirrored: bool, tilt: float) -> None:
        self.chance, self.landscape, self.palette = chance, landscape, PALETTES[landscape]
        self.table = table
        self.bounds = shapely.box(-table.half_width, -table.half_height, table.half_width, table.half_height)
        self.mirrored, self.along = mirrored, direction(tilt)
        self.pieces: list[Piece] = []
        self.decals: list[Decal] = []
        self.paving: list[BaseGeometry] = []
        self.objectives: list[Marker] = []
        self.labels: list[Marker] = []
        self._lanes: list[BaseGeometry] = []
        self._epithets = chance.shuffled(self.palette.epithets)
        self._stems = chance.shuffled(self.palette.stems)

    def at(self, across: float, depth: float = 0.0) -> complex:
        """The point so far along the centre line, and so far from it toward side 1."""
        return complex(across, depth) * self.along

    def twin_of(self, point: complex) -> complex:
        return point.conjugate() if self.mirrored else -point

    def depth_of(self, point: complex) -> float:
        return (point / self.along).imag

    def zone(self, side: int) -> list[complex]:
        """The corners of a side's zone: a strip, or on a tilted plan a triangle."""
        cos, sin = self.along.real, self.along.imag
        right, bottom, front = self.table.half_width, self.table.half_height, self.table.front

        def front_at(x: float) -> complex:
            return complex(x, (front + x * sin) / cos)

        if sin:
            x = -math.copysign(right, sin)
            corners = [front_at(x), complex((bottom * cos - front) / sin, bottom), complex(x, bottom)]
        else:
            corners = [front_at(-right), front_at(right), complex(right, bottom), complex(-right, bottom)]
        return [-corner for corner in corners] if side else corners

    def place_name(self, noun: str) -> str:
        return f"{self._epithets.pop()} {noun}"

    def village_name(self) -> str:
        return self._stems.pop() + self.chance.pick(self.palette.endings)

    def objective(self, name: str, at: complex) -> None:
        self.objectives.append(Marker(name, at))

    def keep_open(self, curve: Curve) -> None:
        """Keeps a lane along the curve clear of all that would slow or stop a regiment."""
        self._lanes.append(shapely.LineString([(point.real, point.imag) for point in curve.points]))

    def stain(self, stain: Stain, centre: complex, length: float, width: float, degrees: float) -> None:
        # Bare earth would look like a thaw.
        if self.landscape is not Landscape.SNOW:
            self.decals.append(Decal(stain, centre, length, width, degrees))

    def obstacles(self, kind: TerrainKind, among: Iterable[Piece] = ()) -> tuple[list[BaseGeometry], list[float]]:
        """What a piece of this kind must keep away from, and by how many metres."""
        found = []
        for piece in (*self.pieces, *among):
            if piece.kind in CLEARS:
                if kind is not TerrainKind.HILL:
                    found.append((piece.shape, piece.thickness / 2 + _KERB))
            elif piece.kind is not TerrainKind.HILL or kind is not TerrainKind.RUINS:
                found.append((piece.shape, piece.thickness / 2 + _GAP))
        if kind in (*SLOW, *SOLID):
            found += [(lane, self.table.lane / 2) for lane in self._lanes]
        if kind is not TerrainKind.HILL:
            found += [(point_of(objective.at), _ROOM_AT_AN_OBJECTIVE) for objective in self.objectives]
        return [shape for shape, _ in found], [gap for _, gap in found]

    def room_at(self, spots: Sequence[complex], kind: TerrainKind) -> list[float]:
        """How far each spot is from the table's edge, and from all that a piece of this kind must keep away from."""
        shapes, gaps = self.obstacles(kind)
        points = shapely.points([[(spot.real, spot.imag)] for spot in spots])
        rooms = (shapely.distance(points, shapes) - gaps).min(axis=1).tolist()
        return [
            min(room, self.table.half_width - abs(spot.real), self.table.half_height - abs(spot.imag))
            for spot, room in zip(spots, rooms, strict=True)
        ]

    def fits(self, piece: Piece, among: Iterable[Piece] = ()) -> bool:
        """Whether the piece has room, with the pieces `among` on the table too."""
        reach = max(abs(self.depth_of(point)) for point in piece.points)
        if piece.kind in (*SOLID, TerrainKind.DANGEROUS) and reach > self.table.front - _SOLIDS_FROM_A_ZONE:
            return False
        is_built = piece.kind in (TerrainKind.BUILDING, TerrainKind.RUINS, TerrainKind.COVER) or piece.brush
        if not (piece.shape.is_valid and (self.bounds.contains if is_built else self.bounds.intersects)(piece.shape)):
            return False
        shapes, gaps = self.obstacles(piece.kind, among)
        return bool((shapely.distance(piece.shape, shapes) - gaps > piece.thickness / 2).all())

    def put(self, *pieces: Piece) -> None:
        self.pieces += pieces

    def single(self, site: Site, across: float, spread: float = 30.0) -> bool:
        """Puts a site on the centre line, near `across`. Returns whether there was room."""
        for attempt in range(_TRIES):
            pieces = site(self.at(across + self.chance.within(spread * attempt / _TRIES)))
            if self._all_fit(pieces) and self._is_level(pieces):
                self.put(*pieces)
                return True
        return False

    def pair(self, site: Site, near: complex, spread: float = 40.0, slide: float = 70.0, tries: int = _TRIES) -> bool:
        """Puts a site near a point and its twin up to `slide` along the front, or neither. Returns whether it could."""
        for attempt in range(tries):
            at = near + self.chance.turn() * spread * attempt / tries
            if not self._all_fit(first := site(at)):
                continue
            for left in range(_TRIES, 0, -1):
                shift = self.chance.sign() * slide * left / _TRIES
                second = site(self.twin_of(at) + self.along * shift)
                if self._all_fit(second, first) and self._are_alike(first, second):
                    self.put(*first, *second)
                    return True
        return False

    def _all_fit(self, pieces: Sequence[Piece], among: Sequence[Piece] = ()) -> bool:
        return bool(pieces) and all(self.fits(piece, among) for piece in pieces)

    def _is_level(self, pieces: Sequence[Piece]) -> bool:
        """Whether the pieces reach about as far toward each side."""
        depths = [self.depth_of(point) for piece in pieces for point in piece.points]
        return abs(max(depths) + min(depths)) < 40

    def _are_alike(self, *sites: Sequence[Piece]) -> bool:
        """Whether the sites cover about as much of the table."""
        areas = [math.fsum((piece.shape & self.bounds).area for piece in site) for site in sites]
        return min(areas) >= _LEAST_TWIN * max(areas)
