"""From marks to the table's terrain and objectives."""

from itertools import compress

import shapely
from msgspec import Struct
from msgspec.structs import replace
from shapely import Polygon

from game.files import values
from game.files.tiled import limits
from game.files.tiled.drawing import Drawing
from game.files.tiled.legend import Legend, Marker
from game.files.tiled.marks import Mark
from game.geometry.areas import Area, joined, merged, polygons_in
from game.geometry.points import Point
from game.model.battlefield import Terrain, TerrainKind

PROPERTIES = ("cover", "blocks_sight", "paint", "thickness", "armour", "armor", "hp")
OFF_THE_TABLE = "Move it onto the map, or delete it."
# In square metres. Anything smaller is a sliver left by rounding.
SMALLEST_AREA = 1e-4
_TILES_IN_AN_OBJECTIVE = 50


class Table(Struct, frozen=True):
    size: Point
    legend: Legend

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.size[0] and 0 <= point[1] <= self.size[1]

    def clip(self, polygons: list[Polygon]) -> list[Polygon]:
        box = shapely.box(0, 0, *self.size)
        shapely.prepare(box)
        covered = zip(polygons, shapely.covers(box, polygons), strict=True)
        parts = [inside for part, whole in covered for inside in ([part] if whole else polygons_in(part & box))]
        return list(compress(parts, shapely.area(parts) > SMALLEST_AREA))

    def ground_of(self, mark: Mark) -> list[Polygon]:
        """The part of a mark that is on the table. An object that comes to nothing gets a warning."""
        inside = self.clip(mark.polygons)
        if mark.source and not mark.polygons:
            cure = "Draw it as a rectangle, an ellipse, a polygon or a polyline."
            self.legend.warn(mark.labels[0], f"this {mark.role} object has no area, so it marks nothing", cure)
        elif mark.source and not inside and not mark.tile:
            self.legend.warn(mark.labels[0], f"this {mark.role} object is off the table", OFF_THE_TABLE)
        return inside


def terrain_of(marks: list[Mark], drawing: Drawing, table: Table) -> tuple[Terrain, ...]:
    """Tiles that are alike and touch become one piece, across layers too. Each object stays a piece of its own."""
    alike: dict[tuple[Terrain, object], list[Polygon]] = {}
    for mark in marks:
        if isinstance(mark.role, TerrainKind):
            polygons = table.ground_of(mark) if mark.source else mark.polygons
            alike.setdefault((_rules(mark, mark.role, drawing, table.legend), mark.source), []).extend(polygons)
    return tuple(
        replace(rules, area=Area.of(polygon))
        for (rules, source), polygons in alike.items()
        for polygon in (polygons if source and len(polygons) == 1 else table.clip(joined(polygons)))
    )


def _rules(mark: Mark, kind: TerrainKind, drawing: Drawing, legend: Legend) -> Terrain:
    """A piece of terrain with everything but its area."""
    usual, labels = Terrain.usual(kind, Area(())), mark.labels
    legend.check_spelling(labels, PROPERTIES)
    paint = legend.get((*labels, drawing.label), kind, "paint", values.flag, True)
    terrain = replace(
        usual,
        cover=legend.get(labels, kind, "cover", values.or_none(values.save), usual.cover),
        blocks_sight=legend.get(labels, kind, "blocks_sight", values.flag, usual.blocks_sight),
        # Terrain must be seen, so the game paints it where the author's art has gone missing.
        paint=mark.tile.picture is None if mark.tile else paint or not drawing.art_is_whole,
        name=mark.source.name if mark.source else "",
    )
    if kind is not TerrainKind.BUILDING:
        return terrain
    armour = legend.get(labels, kind, "armor", values.whole(1, 20), usual.armour)
    armour = legend.get(labels, kind, "armour", values.whole(1, 20), armour)
    return replace(terrain, armour=armour, hp=legend.get(labels, kind, "hp", values.whole(1, 100), usual.hp))


def objectives_of(marks: list[Mark], table: Table) -> list[tuple[Point, str]]:
    """Each with its place in the file."""
    found = [mark for mark in marks if mark.role is Marker.OBJECTIVE]
    points = []
    for mark in found:
        if mark.centre and table.holds(mark.centre):
            points.append((mark.centre, mark.place))
        elif mark.centre:
            table.legend.warn(mark.labels[0], "this objective is off the table, so it is left out", OFF_THE_TABLE)
    tiles = [polygon for mark in found if not mark.centre for polygon in mark.polygons]
    # Joining a whole field of tiles would be slow, only to refuse them.
    scattered = len(tiles) > _TILES_IN_AN_OBJECTIVE * limits.OBJECTIVES
    painted = [] if scattered else table.clip(merged(tiles))
    for area in painted[: limits.OBJECTIVES + 1]:
        mark = next(mark for mark in found if not mark.centre and shapely.intersects(area, mark.polygons).any())
        points.append(((area.centroid.x, area.centroid.y), mark.place))
    if scattered or len(points) > limits.OBJECTIVES:
        table.legend.error(found[-1].labels[0], "the map has too many objectives", f"Keep to {limits.OBJECTIVES}.")
    return points
