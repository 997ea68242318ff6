"""Turns a map's features into its pieces of terrain."""

from msgspec.structs import replace
from shapely import Polygon

from game.files import validators
from game.files.maps.class_resolver import ClassResolver
from game.files.maps.features import MapFeature
from game.files.maps.table_bounds import TableBounds
from game.files.maps.tiled.tiled_map import TiledMap
from game.geometry.shapes.areas import Area, joined
from game.model.battlefield import Terrain, TerrainKind

TERRAIN_PROPERTIES = ("cover", "blocks_sight", "paint", "thickness", "armour", "armor", "hp")


def read_terrain(features: list[MapFeature], tiled_map: TiledMap, table: TableBounds) -> tuple[Terrain, ...]:
    """The pieces of terrain: one for each object, and one for each patch of like tiles, across layers too."""
    alike: dict[tuple[Terrain, object], list[Polygon]] = {}
    for feature in features:
        if isinstance(feature.role, TerrainKind):
            polygons = table.polygons_of(feature) if feature.source else feature.polygons
            rules = _rules(feature, feature.role, tiled_map, table.resolver)
            alike.setdefault((rules, feature.source), []).extend(polygons)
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
