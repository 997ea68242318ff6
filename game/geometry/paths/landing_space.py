"""Where there is room to come down, for something that passes over the terrain but cannot stop on all of it."""

import numpy as np
import shapely

from game.geometry.paths.courses import offset_positions
from game.geometry.paths.ground import Ground
from game.geometry.shapes.bodies import Base, Body, BodyGroup
from game.geometry.shapes.free_space import FreeSpace
from game.geometry.shapes.points import Bools, Box, Floats, as_array, bounds_of_array

# A rectangle is this much smaller all round than it seems, so that it may touch solid ground.
_TOLERANCE = 5e-6


class LandingSpace(FreeSpace):
    """The part of a free space that is also clear of the solid areas of `ground`."""

    def __init__(self, space: FreeSpace, ground: Ground) -> None:
        super().__init__(space._groups)
        self.ground = ground

    def __bool__(self) -> bool:
        return True

    def with_bodies(self, bases: BodyGroup) -> FreeSpace:
        return LandingSpace(super().with_bodies(bases), self.ground)

    def about(self, box: Box) -> FreeSpace:
        near = super().about(box)
        return self if near is self else LandingSpace(near, self.ground)

    def free(self, points: Floats, radius: float) -> Bools:
        free = super().free(points, radius)
        if len(points) and (walls := self.ground.walls(radius).near(bounds_of_array(points, radius))):
            free &= walls.leave_room(points)
        return free

    def holds(self, body: Body) -> bool:
        if body.base.round:
            return bool(self.free(as_array([body.at]), body.base.radius)[0])
        return super().holds(body) and bool(self._off_solid(body.base, np.array([body.pose]))[0])

    def admits(self, base: Base, centres: Floats, facings: Floats) -> Bools:
        return super().admits(base, centres, facings) & self._off_solid(base, np.column_stack((centres, facings)))

    def _off_solid(self, base: Base, poses: Floats) -> Bools:
        x, y = base.width / 2 - _TOLERANCE, base.length / 2 - _TOLERANCE
        shapes = shapely.polygons(offset_positions(poses, np.array(((-x, -y), (x, -y), (x, y), (-x, y)))))
        return np.asarray(~shapely.intersects(self.ground.solid_shape, shapes))
