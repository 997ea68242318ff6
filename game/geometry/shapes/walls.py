"""The walls of a building, and the bodies that stand within them."""

import math
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import shapely

from game.cache import cached, cached_property
from game.geometry.shapes.areas import Area
from game.geometry.shapes.bodies import Base, Body, BodyGroup
from game.geometry.shapes.points import Floats, Point, as_array, as_point, bearing, heading, lerp

_THICKNESS = 1e-3
_WINDOW_SPACING = 15.0


class Walls(BodyGroup):
    """A thin rectangle just inside each edge of an area, facing out."""

    def __init__(self, area: Area) -> None:
        self.area = area
        rings = shapely.get_rings(shapely.orient_polygons(area.polygon.simplify(1e-9)))
        edges = (edge for ring in rings for edge in pairwise(map(as_point, shapely.get_coordinates(ring))))
        super().__init__(_wall(*edge) for edge in edges if math.dist(*edge) > _THICKNESS)

    @cached_property
    def windows(self) -> Floats:
        """The middle of the area, and then points all round its edge."""
        edge = shapely.get_coordinates(self.area.polygon.segmentize(_WINDOW_SPACING))
        return np.concatenate((as_array([self.area.middle]), edge))

    def distances(self, points: Floats) -> Floats:
        """How far each point is from the nearest wall. It is negative inside."""
        metres = self.from_points(points).min(axis=1)
        return np.asarray(np.where(shapely.contains_xy(self.area.polygon, points), -abs(metres), metres))

    def nearest_to(self, point: Point) -> Point:
        line = shapely.shortest_line(self.area.polygon.boundary, shapely.Point(point))
        return as_point(shapely.get_coordinates(line)[0])


@cached
def walls_of(area: Area) -> Walls:
    return Walls(area)


def _wall(start: Point, end: Point) -> Body:
    outward = (bearing(start, end) - 90) % 360
    (x, y), (dx, dy) = lerp(start, end, 0.5), heading(outward)
    at = x - dx * _THICKNESS / 2, y - dy * _THICKNESS / 2
    return Body(Base(math.dist(start, end), _THICKNESS, round=False), at, outward)


class WalledGroup(BodyGroup):
    """Bodies within walls. Every distance to or from any of them is measured from the walls."""

    walls: Walls

    def __init__(self, bodies: Iterable[Body], walls: Walls) -> None:
        super().__init__(bodies)
        self.walls, self.box = walls, walls.box

    def from_points(self, points: Floats) -> Floats:
        return np.tile(self.walls.distances(points)[:, None], len(self))

    def gap(self, other: BodyGroup) -> float:
        return self.walls.gap(other)

    def _measured(self, other: BodyGroup) -> Floats:
        return np.tile(self.walls.gaps(other).min(axis=0), (len(self), 1))


def spots_within(area: Area, count: int, radius: float) -> tuple[Point, ...]:
    """Places for so many round bases about the middle of an area. They crowd together if it is too small for them."""
    steps = np.arange(-count, count + 1)
    columns, rows = (each.ravel() for each in np.meshgrid(steps, steps))
    lattice = np.column_stack((columns + rows % 2 / 2, rows * math.sqrt(0.75)))
    lattice = lattice[np.argsort(np.hypot(*lattice.T).round(6), kind="stable")]
    while True:
        spots = lattice * 2.1 * radius + area.middle
        if len(spots := spots[shapely.contains_xy(area.polygon.buffer(-radius), spots)]) >= count:
            return tuple(map(as_point, spots[:count]))
        radius *= 0.9
