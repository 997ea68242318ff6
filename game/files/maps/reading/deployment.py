"""Turns a map's features into the two deployment zones and the units that it places."""

from typing import Any, TypeVar

import shapely
from msgspec import Struct
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from game.files import scenario_keys, validators
from game.files.errors import BadFile, quoted
from game.files.maps import limits
from game.files.maps.reading.class_resolver import MarkerClass
from game.files.maps.reading.features import MapFeature
from game.files.maps.reading.table_bounds import OFF_THE_TABLE, TableBounds, is_on_table
from game.files.maps.tiled.properties import TiledMetadata
from game.files.spelling import key_of
from game.geometry.shapes.areas import SMALLEST_AREA, Area, merge_polygons
from game.geometry.shapes.points import Point
from game.i18n import tr, translatable
from game.model.battlefield import Edge, Placement, Zone

Geometry = TypeVar("Geometry", bound=BaseGeometry)

OPPOSITE = {Edge.TOP: Edge.BOTTOM, Edge.BOTTOM: Edge.TOP, Edge.LEFT: Edge.RIGHT, Edge.RIGHT: Edge.LEFT}
NEAREST = "nearest"
HOME_EDGES = (*Edge, NEAREST)
GIVE_A_SIDE = translatable("Add the property side, with the value 1 or 2.")


class _Piece(Struct):
    """An object or a patch of tiles that is marked as a zone. Its side and home edge are None until they are known."""

    meta: TiledMetadata
    place: str
    polygons: list[Polygon]
    side: int | None
    home_edge: Edge | None

    @property
    def shape(self) -> BaseGeometry:
        return shapely.union_all(self.polygons)


class ZonePart(Struct, frozen=True):
    """An object or a patch of tiles in a side's zone, and its place in the file.

    A mirrored part has its original's place, and a zone that nobody drew has none.
    """

    side: int
    shape: BaseGeometry
    place: str


def read_zones(features: list[MapFeature], table: TableBounds) -> tuple[tuple[Zone, Zone], tuple[ZonePart, ...]]:
    """Both zones, and their parts. One that was not drawn mirrors the other, or lies along a long edge."""
    pieces = _pieces([feature for feature in features if feature.role is MarkerClass.DEPLOYMENT], table)
    _give_sides(pieces, table)
    first, second = (_zone([piece for piece in pieces if piece.side == side], table) for side in (0, 1))
    width, height = table.size
    if first is None and second:
        first = _mirrored(second, table.size)
    elif first is None and width >= height:
        first = Zone((Area.rectangle(0, height * 3 / 4, width, height),), Edge.BOTTOM)
    elif first is None:
        first = Zone((Area.rectangle(0, 0, width / 4, height),), Edge.LEFT)
    second = second or _mirrored(first, table.size)
    if (shared := first.shape & second.shape).area > SMALLEST_AREA:
        culprit = max(pieces, key=lambda piece: (piece.shape & shared).area)
        cause = tr("the two sides' zones overlap")
        cure = tr("Draw a zone for each side, apart from the other.")
        table.resolver.warn(culprit.meta, cause, cure)
    parts = [ZonePart(piece.side, piece.shape, piece.place) for piece in pieces if piece.side is not None]
    if not parts:
        parts = [ZonePart(0, first.shape, "")]
    if len({part.side for part in parts}) == 1:
        edge = (first, second)[parts[0].side].home_edge
        parts += [ZonePart(1 - part.side, _reflected(part.shape, edge, table.size), part.place) for part in parts]
    return (first, second), tuple(parts)


def read_placements(
    features: list[MapFeature], zones: tuple[Zone, Zone], table: TableBounds, has_triggers: bool
) -> tuple[tuple[Placement, str], ...]:
    """The units that the map places, each with its place in the file."""
    placements = []
    for feature in (feature for feature in features if feature.role is MarkerClass.UNIT):
        meta = feature.metadata[0]
        if not (feature.source and feature.centre and feature.source.name):
            cure = tr("Use an object, and give it the name that the unit has in its army.")
            table.resolver.warn(meta, tr("this unit has no name, so it is left out"), cure)
        elif not is_on_table(feature.centre, table.size):
            table.resolver.warn(meta, tr("this unit is off the table, so it is left out"), tr(OFF_THE_TABLE))
        else:
            if (side := _side(feature, table)) is None:
                gaps = [zone.shape.distance(shapely.Point(feature.centre)) for zone in zones]
                side = gaps.index(min(gaps))
                cause = tr("this unit has no side, so the nearer one, {side}, has it", side=side + 1)
                table.resolver.warn(meta, cause, tr(GIVE_A_SIDE))
            key, facing = key_of(feature.source.name), feature.source.rotation % 360
            arrival = _arrival(feature, table, has_triggers)
            placements.append((Placement(key, side, feature.centre, facing, **arrival), meta.place))
        if len(placements) > limits.PLACED_UNITS:
            cause = tr("the map places too many units")
            cure = tr("Keep to {most}.", most=limits.PLACED_UNITS)
            raise BadFile.at(meta.file, meta.place, cause, cure)
    return tuple(placements)


def _arrival(feature: MapFeature, table: TableBounds, has_triggers: bool) -> dict[str, Any]:
    """With no trigger to wait for, `after` is more likely the author's own note than a wish to lose the unit."""
    values = table.resolver.values(feature.metadata, feature.role, scenario_keys.ARRIVAL)
    if values.get("after") and not has_triggers:
        cause = tr("no trigger is called {name}, so the property after is ignored", name=quoted(values.pop("after")[0]))
        table.resolver.warn(feature.metadata[0], cause, tr("Add a trigger of that name, or remove the property."))
    return values


def _side(feature: MapFeature, table: TableBounds) -> int | None:
    side = table.resolver.get(feature.metadata, feature.role, "side", validators.integer(1, 2), 0)
    return side - 1 if side else None


def _pieces(features: list[MapFeature], table: TableBounds) -> list[_Piece]:
    """A piece for each object, and one for each patch of tiles that are alike."""
    alike: dict[tuple[object, int | None, Edge | None], _Piece] = {}
    for feature in features:
        table.resolver.check_spelling(feature.metadata, ("side", "home_edge"))
        side = _side(feature, table)
        named = table.resolver.get(
            feature.metadata,
            feature.role,
            "home_edge",
            validators.one_of(translatable("{value} is not an edge"), HOME_EDGES),
            NEAREST,
        )
        edge = None if named == NEAREST else Edge(named)
        piece = alike.setdefault(
            (feature.source, side, edge), _Piece(feature.metadata[0], feature.place, [], side, edge)
        )
        piece.polygons += table.polygons_of(feature)
    return [
        _Piece(piece.meta, piece.place, polygons, side, edge)
        for (source, side, edge), piece in alike.items()
        for polygons in ([piece.polygons] if source else [[patch] for patch in merge_polygons(piece.polygons)])
        if polygons
    ]


def _give_sides(pieces: list[_Piece], table: TableBounds) -> None:
    """Zones with no side go to the sides with no zone, if there are enough of those."""
    free = [side for side in (0, 1) if all(piece.side != side for piece in pieces)]
    sideless = [piece for piece in pieces if piece.side is None]
    for piece in sideless:
        if len(sideless) > len(free):
            table.resolver.error(piece.meta, tr("this zone does not say whose it is"), tr(GIVE_A_SIDE))
            continue
        piece.side = free[sideless.index(piece)]
        if len(pieces) > 1:
            cause = tr("this zone has no side, so side {side} has it", side=piece.side + 1)
            table.resolver.warn(piece.meta, cause, tr(GIVE_A_SIDE))


def _zone(pieces: list[_Piece], table: TableBounds) -> Zone | None:
    if not pieces:
        return None
    areas = merge_polygons(polygon for piece in pieces for polygon in piece.polygons)
    middle = shapely.multipolygons(areas).centroid
    (width, height), x, y = table.size, middle.x, middle.y
    gaps = {Edge.TOP: y, Edge.BOTTOM: height - y, Edge.LEFT: x, Edge.RIGHT: width - x}
    edges = [piece.home_edge for piece in pieces if piece.home_edge]
    for piece in pieces:
        if piece.home_edge and piece.home_edge != edges[0]:
            cause = tr(
                "this side's home edge is given as both {first} and {second}", first=edges[0], second=piece.home_edge
            )
            table.resolver.error(piece.meta, cause, tr("Give every part of a zone the same home_edge."))
    nearest = min(gaps, key=lambda edge: round(gaps[edge], 6))
    return Zone(tuple(Area.of(area) for area in areas), edges[0] if edges else nearest)


def _mirrored(zone: Zone, size: Point) -> Zone:
    areas = tuple(Area.of(_reflected(area.polygon, zone.home_edge, size)) for area in zone.areas)
    return Zone(areas, OPPOSITE[zone.home_edge])


def _reflected(shape: Geometry, edge: Edge, size: Point) -> Geometry:
    """The shape, mirrored from this edge of the table to the opposite one."""
    across, down = (1, -1) if edge in (Edge.TOP, Edge.BOTTOM) else (-1, 1)
    return affinity.scale(shape, across, down, origin=(size[0] / 2, size[1] / 2))
