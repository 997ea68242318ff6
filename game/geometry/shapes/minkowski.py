"""Minkowski sums: where a convex shape that keeps its facing can be put. It must be symmetric about (0, 0)."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes.areas import polygons_in
from game.geometry.shapes.points import Floats


def minkowski_sum(convex: Floats, corners: Floats) -> NDArray[np.object_]:
    """For each row of points, the centres at which the shape would touch their convex hull."""
    sums = convex[:, :, None] + corners
    return np.asarray(shapely.convex_hull(shapely.linestrings(sums.reshape(len(convex), -1, 2))))


def centres_within(area: BaseGeometry, corners: Floats) -> BaseGeometry:
    """The centres at which the shape lies wholly inside the area."""
    if not (parts := polygons_in(area)):
        return shapely.Polygon()
    points, rings = shapely.get_coordinates(shapely.get_rings(parts), return_index=True)
    edges = np.stack((points[:-1], points[1:]), axis=1)[rings[:-1] == rings[1:]]
    return shapely.MultiPolygon(parts) - shapely.disjoint_subset_union_all(minkowski_sum(edges, corners))
