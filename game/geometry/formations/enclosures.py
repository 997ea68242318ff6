"""The shapes that a squad gets into and out of: a vehicle's hull, and a building's walls."""

import math
from abc import ABC, abstractmethod

import numpy as np
import shapely

from game.geometry.formations.contact_paths import touching_each, touching_points
from game.geometry.shapes.areas import buffered
from game.geometry.shapes.bodies import Body, BodyGroup, shape_of
from game.geometry.shapes.points import Box, Floats, Point, as_array, bounds_of_array
from game.geometry.shapes.walls import Walls


class Enclosure(ABC):
    """A shape that is centred `at` a point, and is `length` long. No part of it is beyond `extent` from that point."""

    at: Point
    length: float
    extent: float
    box: Box
    bodies: tuple[Body, ...]

    @abstractmethod
    def distances(self, points: Floats) -> Floats:
        """How far each point is from its edge. It is negative inside."""

    @abstractmethod
    def touching(self, points: Floats, radius: float) -> Floats:
        """For each point outside, the nearest place from which a round base just touches it."""

    @abstractmethod
    def shape(self, margin: float) -> shapely.Polygon:
        """Its outline, grown by the margin."""

    def ring(self, metres: float, spacing: float) -> Floats:
        """Points all round it, `metres` from its edge and at most `spacing` apart."""
        return self.touching(shapely.get_coordinates(self.shape(metres).segmentize(spacing))[:-1], metres)


class HullEnclosure(Enclosure):
    def __init__(self, hull: Body) -> None:
        self._hull, self.bodies, self.box = hull, (hull,), bounds_of_array(as_array(hull.corners))
        self.at, self.length, self.extent = hull.at, hull.base.length, hull.extent

    def distances(self, points: Floats) -> Floats:
        return BodyGroup(self.bodies).from_points(points).ravel()

    def touching(self, points: Floats, radius: float) -> Floats:
        return touching_points(self._hull, points, radius)

    def shape(self, margin: float) -> shapely.Polygon:
        return shape_of(self._hull, margin)


class WalledEnclosure(Enclosure):
    def __init__(self, walls: Walls) -> None:
        self._walls, self.bodies, self.box, self.at = walls, walls.bodies, walls.box, walls.area.middle
        self.extent = max(math.dist(self.at, corner) for corner in walls.area.outline)
        self.length = 2 * self.extent

    def distances(self, points: Floats) -> Floats:
        return self._walls.distances(points)

    def touching(self, points: Floats, radius: float) -> Floats:
        spots = touching_each(self.bodies, points[None].repeat(len(self.bodies), axis=0), radius)
        nearest = self._walls.from_points(points).round(6).argmin(axis=1)
        return np.asarray(spots[nearest, np.arange(len(points))])

    def shape(self, margin: float) -> shapely.Polygon:
        return buffered(self._walls.area.polygon, margin)
