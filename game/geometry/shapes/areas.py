"""Pieces of ground as plain values that can be compared and stored."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import shapely
from msgspec import Struct
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from game.cache import cached_property
from game.geometry.shapes.points import Box, Path, Point, bounds_of

# In square metres. Anything smaller is a sliver left by rounding.
SMALLEST_AREA = 1e-4


class Area(Struct, frozen=True, dict=True):
    """One connected, valid polygon."""

    outline: Path
    holes: tuple[Path, ...] = ()

    @classmethod
    def rectangle(cls, left: float, top: float, right: float, bottom: float) -> "Area":
        return cls(((left, top), (right, top), (right, bottom), (left, bottom)))

    @classmethod
    def of(cls, polygon: Polygon) -> "Area":
        tables = (shapely.get_coordinates(ring)[:-1].T.tolist() for ring in shapely.get_rings(polygon))
        rings = [tuple(zip(xs, ys, strict=True)) for xs, ys in tables]
        return cls(rings[0], tuple(rings[1:]))

    @cached_property
    def polygon(self) -> Polygon:
        return Polygon(self.outline, self.holes)

    @cached_property
    def inside(self) -> Point:
        """The point that is deepest inside."""
        x, y = shapely.maximum_inscribed_circle(self.polygon, 1.0).coords[0]
        return x, y

    @cached_property
    def middle(self) -> Point:
        """The centre, or the deepest point if the centre is not inside."""
        x, y = self.polygon.centroid.coords[0]
        return (x, y) if self.contains((x, y)) else self.inside

    @cached_property
    def box(self) -> Box:
        return bounds_of(self.outline)

    def contains(self, point: Point) -> bool:
        return bool(shapely.intersects_xy(self.polygon, *point))


def polygons_in(shape: BaseGeometry) -> list[Polygon]:
    """The parts of any shape that have an area."""
    parts = [shape] if isinstance(shape, Polygon) else shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def without(area: Area, cuts: shapely.STRtree) -> list[Area]:
    """What is left of an area outside all of these shapes."""
    if not len(met := cuts.query(area.polygon, predicate="intersects")):
        return [area]
    rest = area.polygon - shapely.union_all(cuts.geometries[sorted(met)])
    return [Area.of(part) for part in polygons_in(rest) if part.area > SMALLEST_AREA]


def merge_polygons(polygons: Iterable[Polygon]) -> list[Polygon]:
    """Joins polygons that touch or overlap. The result is cached."""
    return list(_merged(tuple(polygons)))


# A wreck makes a new battlefield of nearly the same pieces.
@lru_cache(maxsize=64)
def _merged(polygons: tuple[Polygon, ...]) -> list[Polygon]:
    return joined(polygons)


def joined(polygons: Sequence[Polygon]) -> list[Polygon]:
    """Joins polygons that touch or overlap, patch by patch, since one union of them all is slow on a large map."""
    return polygons_in(shapely.disjoint_subset_union_all(polygons).simplify(1e-9))


def buffered(shape: shapely.Point | shapely.LineString | Polygon, metres: float, steps: int = 8) -> Polygon:
    """The shape grown by so many metres, with `steps` sides in each quarter turn."""
    wider = shape.buffer(metres, quad_segs=steps)
    assert isinstance(wider, Polygon)
    return wider


def mitred(shape: BaseGeometry, metres: float, mitre_limit: float = 5.0) -> BaseGeometry:
    """The shape grown by so many metres, or shrunk, with sharp corners and with square ends to any line."""
    moved = shape.buffer(metres, cap_style="flat", join_style="mitre", mitre_limit=mitre_limit)
    # A long mitre can cross another edge, and later operations would then raise an error.
    return moved if moved.is_valid else shapely.make_valid(moved, method="structure", keep_collapsed=False)
