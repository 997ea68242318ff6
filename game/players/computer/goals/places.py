"""A piece of ground that scores: the circle round a marker, or a trigger's area."""

import numpy as np
import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from game.cache import cached, cached_property
from game.geometry.shapes.areas import Area
from game.geometry.shapes.points import Floats, Point, as_array, distances
from game.model.scenario import Trigger

# The ways into an area are about so many metres apart, and up to so many inside it. There are no more than so many.
_ENTRANCE_PITCH, _ENTRANCE_DEPTH, _MOST_ENTRANCES = 90.0, 30.0, 24


class Place(Struct, frozen=True, dict=True):
    """The ground within `radius` of `at`. If it has `areas`, it is those, and that is the largest circle in them."""

    name: str
    at: Point
    radius: float
    areas: tuple[Area, ...] = ()

    @cached_property
    def _shape(self) -> BaseGeometry:
        return shapely.union_all([area.polygon for area in self.areas])

    def outside(self, points: Floats) -> Floats:
        """How far each point is from the place, which is 0 inside. The last axis of `points` is x and y."""
        if self.areas:
            return np.asarray(shapely.distance(self._shape, shapely.points(points)))
        apart = distances(points.reshape(-1, 2), as_array([self.at])).reshape(points.shape[:-1])
        return np.asarray(np.maximum(apart - self.radius, 0))

    @cached_property
    def entrances(self) -> Floats:
        """Points just inside the place, for a unit that only has to get there."""
        if not self.areas:
            return as_array([self.at])
        rim = self._shape.buffer(-min(0.8 * self.radius, _ENTRANCE_DEPTH)).boundary
        count = min(int(rim.length / _ENTRANCE_PITCH) + 1, _MOST_ENTRANCES)
        along = shapely.line_interpolate_point(rim, (np.arange(count) + 0.5) / count, normalized=True)
        return np.concatenate((as_array([self.at]), shapely.get_coordinates(along)))


@cached
def place_of(trigger: Trigger) -> Place:
    """The area of a trigger that has one."""
    largest = max(trigger.areas, key=lambda area: area.polygon.area)
    radius = largest.polygon.boundary.distance(shapely.Point(largest.middle))
    return Place(trigger.name[:1].upper() + trigger.name[1:], largest.middle, radius, trigger.areas)
