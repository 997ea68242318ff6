"""Turns a map's features into its pieces of terrain."""

from functools import partial

from msgspec.structs import replace
from shapely import Polygon

from game.files import validators
from game.files.armies.schema import MAX_MODELS_IN_A_UNIT
from game.files.errors import BadValue, quoted
from game.files.maps import limits
from game.files.maps.reading.class_resolver import ClassResolver, MetadataChain
from game.files.maps.reading.features import MapFeature
from game.files.maps.reading.table_bounds import TableBounds
from game.files.maps.tiled.tiled_map import TiledMap
from game.files.spelling import key_of, matching_name, suggestion
from game.geometry.shapes.areas import Area, joined
from game.i18n import tr
from game.model.battlefield import GREATEST_HEIGHT, Terrain, TerrainKind
from game.model.looks import LOOKS

TERRAIN_PROPERTIES = (
    "cover",
    "blocks_sight",
    "paint",
    "thickness",
    "armour",
    "armor",
    "hp",
    "height",
    "look",
    "capacity",
    "fire_points",
)
LOOK_BY_NAME = "by name"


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
        look=resolver.get_or_warn(metadata, kind, "look", partial(_look, kind), usual.look),
    )
    terrain = replace(terrain, height=_height(terrain, metadata, resolver))
    if kind is TerrainKind.BUILDING:
        models = validators.integer(0, MAX_MODELS_IN_A_UNIT)
        terrain = replace(
            terrain,
            capacity=resolver.get_or_warn(metadata, kind, "capacity", models, usual.capacity),
            fire_points=resolver.get_or_warn(metadata, kind, "fire_points", models, usual.fire_points),
        )
    if kind in (TerrainKind.BUILDING, TerrainKind.BRIDGE):
        armour = resolver.get(metadata, kind, "armor", validators.integer(1, limits.ARMOUR), usual.armour)
        least_hp = 0 if kind is TerrainKind.BRIDGE else 1
        terrain = replace(
            terrain,
            armour=resolver.get(metadata, kind, "armour", validators.integer(1, limits.ARMOUR), armour),
            hp=resolver.get(metadata, kind, "hp", validators.integer(least_hp, limits.HP), usual.hp),
        )
    return terrain


def _height(piece: Terrain, metadata: MetadataChain, resolver: ClassResolver) -> int:
    read = validators.integer(1, GREATEST_HEIGHT)
    if piece.kind is TerrainKind.HILL:
        return resolver.get(metadata, piece.kind, "height", read, piece.height)
    if piece.blocks_sight or piece.kind is TerrainKind.BUILDING:
        return resolver.get_or_warn(metadata, piece.kind, "height", read, piece.height)
    return piece.height


def _look(kind: TerrainKind, value: object) -> str:
    """One of the kind's looks, by its name or by a word that asks for it. It is empty if the piece's name decides."""
    looks, typed = LOOKS[kind], validators.text()(value)
    if key_of(typed) in (key_of(LOOK_BY_NAME), "none"):
        return ""
    if found := matching_name(typed, looks.names) or looks.asked_for(typed):
        return found
    cause = tr("{value} is not a look of the class {class_name}", value=quoted(typed), class_name=kind)
    raise BadValue(cause, suggestion(typed, looks.names))
