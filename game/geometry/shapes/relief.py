"""The height of the ground."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import Polygon

from game.geometry.shapes.areas import SMALLEST_AREA, merge_polygons, polygons_in
from game.geometry.shapes.outline_arrays import OutlineArrays
from game.geometry.shapes.points import Floats, Ints


class Relief:
    """Hills, each with its height. Where they overlap, the ground has the level of the highest."""

    def __init__(self, hills: Sequence[tuple[Polygon, int]]) -> None:
        self.flat = not hills
        highest = max((height for _, height in hills), default=0)
        self._contours = [merge_polygons(hill for hill, height in hills if height > level) for level in range(highest)]
        self._outlines = OutlineArrays.of([area for contour in self._contours for area in contour])

    def above(self, level: int) -> list[Polygon]:
        """The separate areas of ground that are higher than this level."""
        return self._contours[level] if level < len(self._contours) else []

    def levels_at(self, points: Floats) -> Ints:
        if self.flat:
            return np.zeros(len(points), dtype=np.intp)
        # The contours nest, so a point is in one for each level.
        return self._outlines.count_holding(points)

    def level_under(self, polygon: Polygon) -> int:
        """The level of the ground at a shape's centre."""
        return int(self.levels_at(shapely.get_coordinates(polygon.centroid))[0])

    def parts_above(self, level: int, polygon: Polygon) -> list[Polygon]:
        """The parts of a shape that lie on ground higher than this level."""
        met = [area for area in self.above(level) if area.intersects(polygon)]
        if any(area.covers(polygon) for area in met):
            return [polygon]
        return [part for area in met for part in polygons_in(polygon & area) if part.area > SMALLEST_AREA]
