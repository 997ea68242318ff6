"""A map's terrain as polygons, for checking it."""

from shapely import Polygon

from game.geometry.shapes.areas import joined
from game.model.battlefield import Battlefield, TerrainKind


def terrain_polygons(field: Battlefield, *kinds: TerrainKind) -> list[Polygon]:
    """The separate areas of these kinds. Unlike Battlefield.areas, it keeps nothing in a cache."""
    return joined([piece.area.polygon for piece in field.effective_terrain if piece.kind in kinds])
