"""A map's narrow crossings: the bridges and gates that have no way round nearby."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from game.geometry.paths.courses import offset, offset_positions
from game.geometry.paths.ground import Ground
from game.geometry.paths.narrow_gaps import narrow_gaps
from game.geometry.shapes.areas import mitred, polygons_in
from game.geometry.shapes.bodies import Body, BodyGroup
from game.geometry.shapes.points import Floats, Point, Pose, bearing, lerp
from game.model.battlefield import Battlefield
from game.model.profiles import INFANTRY_BASE
from game.model.units import Unit

# An army gets through a gap of this width without a queue.
_WIDE = 105.0
# A gap that can be walked round within this many metres of its middle is only a gap between two obstacles.
_NEARBY = 150.0
_STEP = 5.0
# A block needs so many metres to spare, since it never meets a gap quite square.
_BLOCK_SLACK = 20.0
# The ground that traffic needs at each end of a crossing.
MOUTH = 30.0


class Crossing(NamedTuple):
    """A way through, from the middle of its `entrance` to the middle of its `exit`. `width` is at its narrowest."""

    entrance: Point
    exit: Point
    width: float

    @property
    def middle(self) -> Point:
        return lerp(self.entrance, self.exit, 0.5)

    @property
    def length(self) -> float:
        return math.dist(self.entrance, self.exit)

    @property
    def _pose(self) -> Pose:
        return (*self.middle, bearing(self.entrance, self.exit))

    def reversed(self) -> "Crossing":
        return Crossing(self.exit, self.entrance, self.width)

    def admits(self, unit: Unit) -> bool:
        """Whether the unit can go through as it stands."""
        if unit.block:
            return unit.block.width + _BLOCK_SLACK <= self.width
        return max(model.body.base.width for model in unit.models) < self.width - 1

    def beyond(self, metres: float) -> Point:
        """The point so many metres straight on from the exit."""
        return lerp(self.entrance, self.exit, 1 + metres / self.length)

    def grid(self, pitch: float, reach: float) -> Floats:
        """Points in rows across the crossing, which go on for `reach` metres from each end."""
        # However small or fast a model is, the points must stay few.
        pitch, reach = max(pitch, _STEP), min(reach, 2 * _NEARBY)
        along, wide = self.length / 2 + reach, self.width / 2 + reach / 2
        right, ahead = (pitch * np.arange(-(count := metres // pitch), count + 1) for metres in (wide, along))
        offsets = np.stack(np.meshgrid(right, ahead), axis=-1).reshape(-1, 2)
        return offset_positions(np.array([self._pose]), offsets).reshape(-1, 2)

    def taken_by(self, route: Floats) -> "tuple[float, Crossing] | None":
        """The metres along a route to the middle, and the crossing as the route meets it. None if it goes elsewhere."""
        across = LineString([offset(self._pose, side * (self.width / 2 + MOUTH / 2)) for side in (-1, 1)])
        if len(route) < 2 or (meeting := across.intersection(line := LineString(route))).is_empty:
            return None
        metres = line.project(meeting.centroid)
        before = line.interpolate(max(metres - _STEP, 0.0)).coords[0]
        return metres, self if math.dist(before, self.entrance) < math.dist(before, self.exit) else self.reversed()

    def in_the_way(self, points: Floats, radius: float) -> Floats:
        """How much a body of this radius would obstruct the crossing or its mouths at each point, from 0 to 1."""
        apart = shapely.distance(LineString([self.entrance, self.exit]), shapely.points(points))
        return np.asarray(np.clip((self.width / 2 + MOUTH + radius - apart) / (MOUTH + radius), 0, 1))


def _divides(bar: Body, walls: BaseGeometry) -> bool:
    """Whether closing this gap would leave no way between its two sides nearby."""
    closed = LineString([offset(bar.pose, 0, end * (bar.base.length / 2 + 1)) for end in (-1, 1)]).buffer(0.5)
    parts = polygons_in(shapely.Point(bar.at).buffer(_NEARBY, quad_segs=4) - walls - closed)
    sides = [shapely.Point(offset(bar.pose, side)) for side in (-1, 1)]
    return not any(part.contains(sides[0]) and part.contains(sides[1]) for part in parts)


def _end(bar: Body, walls: BaseGeometry, way: int) -> Point:
    """Follows the passage to one side of its bar, until it opens out or meets a wall."""
    reach, metres = bar.base.length / 2 + MOUTH / 2, _STEP
    while metres < _NEARBY and not walls.intersects(shapely.Point(middle := offset(bar.pose, way * (metres + _STEP)))):
        edges = (offset(bar.pose, way * (metres + _STEP), side * reach) for side in (-1, 1))
        if not all(walls.intersects(LineString([middle, edge])) for edge in edges):
            break
        metres += _STEP
    return offset(bar.pose, way * metres)


def _walls(ground: Ground) -> BaseGeometry:
    """The solid ground and all that is off the table, with the slits that no model could use filled in."""
    table, slit = shapely.box(0, 0, *ground.size), INFANTRY_BASE / 2 - 0.1
    walls = shapely.union_all([table.buffer(2 * _NEARBY) - table, ground.solid_shape])
    return walls | mitred(mitred(walls, slit), -slit)


# By value, since each battle of a series has its own equal copy of the map.
@lru_cache(maxsize=4)
def crossings_of(field: Battlefield) -> tuple[Crossing, ...]:
    """The narrow ways through ground that a block or a hull cannot enter, each facing either way."""
    ground, found = field.marching_ground, list[Crossing]()
    bars = narrow_gaps(ground, BodyGroup([]), (0.0, 0.0, *field.size), _WIDE)
    if not (bars := {bar for bar in bars if bar.base.length >= INFANTRY_BASE}):
        return ()
    walls = _walls(ground)
    for bar in sorted(bars, key=lambda bar: (round(bar.base.length), bar.at)):
        known = any(each.in_the_way(np.array([bar.at]), 0.0)[0] == 1 for each in found)
        if not known and _divides(bar, walls):
            found.append(Crossing(_end(bar, walls, -1), _end(bar, walls, 1), bar.base.length))
    return tuple(found)
