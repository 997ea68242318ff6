"""Joining a whole map's polygons, however many there are."""

from collections.abc import Sequence

import shapely
from shapely import Polygon

from game.geometry.areas import polygons_in
from game.model.battlefield import Battlefield, TerrainKind


def joined(polygons: Sequence[Polygon]) -> list[Polygon]:
    """Patch by patch, because one union of them all slows down faster than the map grows."""
    return polygons_in(shapely.disjoint_subset_union_all(polygons).simplify(1e-9))


def patches_of(field: Battlefield, *kinds: TerrainKind) -> list[Polygon]:
    return joined([piece.area.polygon for piece in field.terrain if piece.kind in kinds])
