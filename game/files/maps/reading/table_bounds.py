"""The edges of the table, and what becomes of a feature that lies beyond them."""

from itertools import compress

import shapely
from msgspec import Struct
from shapely import Polygon

from game.files.maps.reading.class_resolver import ClassResolver
from game.files.maps.reading.features import MapFeature
from game.geometry.shapes.areas import SMALLEST_AREA, polygons_in
from game.geometry.shapes.points import Point
from game.i18n import tr, translatable

OFF_THE_TABLE = translatable("Move it onto the map, or delete it.")


def is_on_table(point: Point, size: Point) -> bool:
    return 0 <= point[0] <= size[0] and 0 <= point[1] <= size[1]


class TableBounds(Struct, frozen=True):
    """The table's size in metres, and the resolver that takes the warnings about what is off it."""

    size: Point
    resolver: ClassResolver

    def clip(self, polygons: list[Polygon]) -> list[Polygon]:
        """The parts of the polygons that are on the table, without slivers."""
        box = shapely.box(0, 0, *self.size)
        shapely.prepare(box)
        covered = zip(polygons, shapely.covers(box, polygons), strict=True)
        parts = [inside for part, whole in covered for inside in ([part] if whole else polygons_in(part & box))]
        return list(compress(parts, shapely.area(parts) > SMALLEST_AREA))

    def polygons_of(self, feature: MapFeature) -> list[Polygon]:
        """The part of a feature that is on the table. An object that comes to nothing gets a warning."""
        inside = self.clip(feature.polygons)
        if feature.source and not feature.polygons:
            cure = tr("Draw it as a rectangle, an ellipse, a polygon or a polyline.")
            cause = tr("this {class_name} object has no area, so it marks nothing", class_name=feature.role)
            self.resolver.warn(feature.metadata[0], cause, cure)
        elif feature.source and not inside and not feature.tile:
            cause = tr("this {class_name} object is off the table", class_name=feature.role)
            self.resolver.warn(feature.metadata[0], cause, tr(OFF_THE_TABLE))
        return inside
