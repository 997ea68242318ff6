"""The edges of the table, and what becomes of a feature that lies beyond them."""

from itertools import compress

import shapely
from msgspec import Struct
from shapely import Polygon

from game.files.maps.class_resolver import ClassResolver
from game.files.maps.features import MapFeature
from game.geometry.shapes.areas import polygons_in
from game.geometry.shapes.points import Point

OFF_THE_TABLE = "Move it onto the map, or delete it."
# In square metres. Anything smaller is a sliver left by rounding.
SMALLEST_AREA = 1e-4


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
