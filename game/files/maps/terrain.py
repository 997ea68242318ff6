"""From marks to the table's terrain and objectives."""

from itertools import compress

import shapely
from msgspec import Struct
from msgspec.structs import replace
from shapely import Polygon

from game.files import validators
from game.files.maps import limits
from game.files.maps.class_resolver import ClassResolver, MarkerClass
from game.files.maps.features import MapFeature
from game.files.maps.tiled.tiled_map import TiledMap
from game.geometry.shapes.areas import Area, joined, merge_polygons, polygons_in
from game.geometry.shapes.points import Point
from game.model.battlefield import Terrain, TerrainKind

TERRAIN_PROPERTIES = ("cover", "blocks_sight", "paint", "thickness", "armour", "armor", "hp")
OFF_THE_TABLE = "Move it onto the map, or delete it."
# In square metres. Anything smaller is a sliver left by rounding.
SMALLEST_AREA = 1e-4
_TILES_IN_AN_OBJECTIVE = 50


class TableBounds(Struct, frozen=True):
    size: Point
    resolver: ClassResolver

    def contains(self, point: Point) -> bool:
        return 0 <= point[0] <= self.size[0] and 0 <= point[1] <= self.size[1]

    def clip(self, polygons: list[Polygon]) -> list[Polygon]:
        box = shapely.box(0, 0, *self.size)
        shapely.prepare(box)
        covered = zip(polygons, shapely.covers(box, polygons), strict=True)
        parts = [inside for part, whole in covered for inside in ([part] if whole else polygons_in(part & box))]
        return list(compress(parts, shapely.area(parts) > SMALLEST_AREA))

    def polygons_of(self, feature: MapFeature) -> list[Polygon]:
        """The part of a mark that is on the table. An object that comes to nothing gets a warning."""
        inside = self.clip(feature.polygons)
        if feature.source and not feature.polygons:
            cure = "Draw it as a rectangle, an ellipse, a polygon or a polyline."
            self.resolver.warn(
                feature.metadata[0], f"this {feature.role} object has no area, so it marks nothing", cure
            )
        elif feature.source and not inside and not feature.tile:
            self.resolver.warn(feature.metadata[0], f"this {feature.role} object is off the table", OFF_THE_TABLE)
        return inside


def read_terrain(features: list[MapFeature], tiled_map: TiledMap, table: TableBounds) -> tuple[Terrain, ...]:
    """Tiles that are alike and touch become one piece, across layers too. Each object stays a piece of its own."""
    alike: dict[tuple[Terrain, object], list[Polygon]] = {}
    for feature in features:
        if isinstance(feature.role, TerrainKind):
            polygons = table.polygons_of(feature) if feature.source else feature.polygons
            alike.setdefault((_rules(feature, feature.role, tiled_map, table.resolver), feature.source), []).extend(
                polygons
            )
    return tuple(
        replace(rules, area=Area.of(polygon))
        for (rules, source), polygons in alike.items()
        for polygon in (polygons if source and len(polygons) == 1 else table.clip(joined(polygons)))
    )


def _rules(feature: MapFeature, kind: TerrainKind, tiled_map: TiledMap, resolver: ClassResolver) -> Terrain:
    """A piece of terrain with everything but its area."""
    usual, metadata = Terrain.usual(kind, Area(())), feature.metadata
    resolver.check_spelling(metadata, TERRAIN_PROPERTIES)
    paint = resolver.get((*metadata, tiled_map.meta), kind, "paint", validators.boolean, True)
    terrain = replace(
        usual,
        cover=resolver.get(metadata, kind, "cover", validators.or_none(validators.save_roll), usual.cover),
        blocks_sight=resolver.get(metadata, kind, "blocks_sight", validators.boolean, usual.blocks_sight),
        # Terrain must be seen, so the game paints it where the author's art has gone missing.
        paint=feature.tile.picture is None if feature.tile else paint or not tiled_map.has_all_images,
        name=feature.source.name if feature.source else "",
    )
    if kind is not TerrainKind.BUILDING:
        return terrain
    armour = resolver.get(metadata, kind, "armor", validators.integer(1, 20), usual.armour)
    armour = resolver.get(metadata, kind, "armour", validators.integer(1, 20), armour)
    return replace(terrain, armour=armour, hp=resolver.get(metadata, kind, "hp", validators.integer(1, 100), usual.hp))


def read_objectives(features: list[MapFeature], table: TableBounds) -> list[tuple[Point, str]]:
    """Each with its place in the file."""
    found = [feature for feature in features if feature.role is MarkerClass.OBJECTIVE]
    points = []
    for feature in found:
        if feature.centre and table.contains(feature.centre):
            points.append((feature.centre, feature.place))
        elif feature.centre:
            table.resolver.warn(
                feature.metadata[0], "this objective is off the table, so it is left out", OFF_THE_TABLE
            )
    tiles = [polygon for feature in found if not feature.centre for polygon in feature.polygons]
    # Joining a whole field of tiles would be slow, only to refuse them.
    scattered = len(tiles) > _TILES_IN_AN_OBJECTIVE * limits.OBJECTIVES
    painted = [] if scattered else table.clip(merge_polygons(tiles))
    for area in painted[: limits.OBJECTIVES + 1]:
        feature = next(
            feature for feature in found if not feature.centre and shapely.intersects(area, feature.polygons).any()
        )
        points.append(((area.centroid.x, area.centroid.y), feature.place))
    if scattered or len(points) > limits.OBJECTIVES:
        table.resolver.error(found[-1].metadata[0], "the map has too many objectives", f"Keep to {limits.OBJECTIVES}.")
    return points
