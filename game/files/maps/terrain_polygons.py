"""Joining a whole map's polygons, however many there are."""

from shapely import Polygon

from game.geometry.shapes.areas import joined
from game.model.battlefield import Battlefield, TerrainKind


def terrain_polygons(field: Battlefield, *kinds: TerrainKind) -> list[Polygon]:
    return joined([piece.area.polygon for piece in field.terrain if piece.kind in kinds])
