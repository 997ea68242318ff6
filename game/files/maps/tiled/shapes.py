"""Reads the shapes of Tiled's objects, and turns them into polygons in metres."""

import math
from typing import Literal, TypeAlias

import numpy as np
import shapely
from msgspec import Struct
from shapely import LineString, Polygon

from game.files.errors import BadValue
from game.files.maps import limits
from game.files.maps.tiled.matrices import Matrix, transform_points
from game.files.maps.tiled.xml_node import XmlNode
from game.geometry.shapes.areas import mitred, polygons_in
from game.geometry.shapes.points import Floats, Point, as_point
from game.i18n import tr

ShapeKind: TypeAlias = Literal["rectangle", "ellipse", "capsule", "polygon", "polyline", "point", "text"]

SHAPE_KINDS: dict[str, ShapeKind] = {
    kind: kind for kind in ("ellipse", "capsule", "polygon", "polyline", "point", "text")
}
# How far, in metres, the straight sides that stand in for a curve may stray from it.
CURVE_ERROR = 0.1
DECIMALS = 6


class ObjectShape(Struct, frozen=True, eq=False):
    """An object's shape, in pixels from the object's position, before it is rotated."""

    kind: ShapeKind
    size: Point
    points: Floats

    def resized(self, size: Point) -> "ObjectShape":
        """This shape at another size. Tiled resizes a polygon by writing new points, so one is left as it is."""
        if self.kind in ("polygon", "polyline", "point"):
            return self
        return ObjectShape(self.kind, size, rectangle(size).points)


def rectangle(size: Point) -> ObjectShape:
    return ObjectShape("rectangle", size, np.array([(0.0, 0.0), (1, 0), (1, 1), (0, 1)]) * size)


def read_shape(node: XmlNode | None, size: Point) -> ObjectShape:
    """The shape that an object's child element describes. An object with none is a rectangle."""
    if node is None:
        return rectangle(size)
    kind = SHAPE_KINDS[node.tag]
    if kind not in ("polygon", "polyline"):
        return ObjectShape(kind, size, rectangle((0, 0) if kind == "point" else size).points)
    pairs = node.text("points").split(maxsplit=limits.SHAPE_CORNERS)
    if len(pairs) > limits.SHAPE_CORNERS:
        cause = tr("the shape has more than {most:,} points", most=limits.SHAPE_CORNERS)
        raise node.error(cause, tr("Draw it as several shapes."))
    try:
        points = np.array([pair.split(",") for pair in pairs], dtype=np.float64).reshape(len(pairs), 2)
    except ValueError:
        points = np.full((1, 2), math.nan)
    if not (np.abs(points) <= limits.COORDINATE).all():
        raise node.error(
            tr("the points of the shape are not all pairs of numbers within {most:,}", most=limits.COORDINATE)
        )
    return ObjectShape(kind, size, points if pairs else np.zeros((1, 2)))


def centre(shape: ObjectShape, matrix: Matrix) -> Point:
    """The centre of a shape in metres: a polygon's centroid, or the middle of any other's box."""
    points = transform_points(matrix, shape.points)
    if shape.kind == "polygon" and (parts := shape_polygons(shape, matrix, 0)):
        points = shapely.get_coordinates(shapely.multipolygons(parts).centroid)
    return as_point(((points.min(axis=0) + points.max(axis=0)) / 2).round(DECIMALS))


def shape_polygons(shape: ObjectShape, matrix: Matrix, thickness: float) -> list[Polygon]:
    """The valid polygons that a shape covers. `matrix` takes its pixels to metres."""
    if shape.kind in ("point", "text"):
        return []
    points = _curve(shape, matrix) if shape.kind in ("ellipse", "capsule") else shape.points
    points = transform_points(matrix, points)
    if len(points) < (2 if shape.kind == "polyline" else 3):
        return []
    if shape.kind == "polyline":
        _check_self_crossings(points)
        return polygons_in(mitred(LineString(points), thickness / 2, mitre_limit=2))
    polygon = Polygon(points)
    if polygon.is_valid:
        return [polygon]
    _check_self_crossings(points)
    return polygons_in(shapely.make_valid(polygon))


def translated_copies(polygons: list[Polygon], steps: Floats) -> list[Polygon]:
    """Each polygon moved by each step. Rounding makes edges that meet in Tiled meet here too, whatever the scale."""
    shapes = np.repeat(np.array(polygons, dtype=object), len(steps))
    shifts = np.repeat(np.tile(steps, (len(polygons), 1)), shapely.get_num_coordinates(shapes), axis=0)
    shapes = shapely.make_valid(shapely.transform(shapes, lambda points: (points + shifts).round(DECIMALS)))
    return [part for part in shapely.get_parts(shapely.get_parts(shapes)) if isinstance(part, Polygon)]


def _curve(shape: ObjectShape, matrix: Matrix) -> Floats:
    """The outline of an ellipse or a capsule, as four quarters. A capsule's are round, and stand apart."""
    half = np.array(shape.size) / 2
    radii = np.full(2, half.min()) if shape.kind == "capsule" else half
    metres = float(np.abs(radii).max() * np.hypot(*matrix[:2, :2]).max())
    sides = min(max(math.ceil(math.pi / 4 * math.sqrt(metres / (2 * CURVE_ERROR))), 8), 24)
    quarters = []
    for quarter, corner in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        angles = (quarter + np.linspace(0, 1, sides + 1)) * math.pi / 2
        quarters.append(half + (half - radii) * corner + radii * np.column_stack([np.cos(angles), np.sin(angles)]))
    points = np.concatenate(quarters)
    return np.asarray(points[np.abs(points - np.roll(points, -1, axis=0)).max(axis=1) > 1e-9])


def _check_self_crossings(points: Floats) -> None:
    """Refuses a line that crosses itself too often to untangle. It counts a few sides at a time, to stop early."""
    if len(points) ** 2 < 2 * limits.SHAPE_CROSSINGS:
        return
    sides = np.asarray(shapely.linestrings(np.stack([points[:-1], points[1:]], axis=1)))
    tree = shapely.STRtree(sides)
    crossings = 0
    for start in range(0, len(sides), 32):
        first, second = tree.query(sides[start : start + 32], predicate="intersects")
        crossings += int((second > first + start + 1).sum())
        if crossings > limits.SHAPE_CROSSINGS:
            cause = tr("the shape crosses itself more than {most:,} times", most=limits.SHAPE_CROSSINGS)
            raise BadValue(cause, tr("Draw it again as a simple outline."))
