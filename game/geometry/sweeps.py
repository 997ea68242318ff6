"""What a rigid shape runs into along a course, and where it has room to stop."""

from collections.abc import Sequence

import numpy as np
import shapely

from game.geometry.bodies import Crowd
from game.geometry.courses import Course, bodies_at, carried
from game.geometry.ground import Going, Ground
from game.geometry.lines import Lines
from game.geometry.points import EPSILON, Bools, Box, Floats, Pose, as_array, box_round, none_by_row
from game.geometry.rings import Rings
from game.geometry.squads import Space

# The shape is this much smaller all round than it seems, so that it can slide along what it touches.
_PLAY = 1e-5
# With turns cut this fine, a corner 100 m from its pivot strays 4 mm from its arc.
_DEGREES = 1.0
_METRES = 3.0


class Rigid:
    """Rectangles that move as one. They do not pass through solid ground or `blockers`, and stop only in `space`."""

    def __init__(self, ground: Ground, parts: Sequence[Box], blockers: Crowd, space: Space) -> None:
        self.ground, self.parts, self.blockers, self.space = ground, parts, blockers, space
        self._boxes = np.array(parts) + np.array((_PLAY, _PLAY, -_PLAY, -_PLAY))
        corners = [((a, b), (c, b), (c, d), (a, d)) for a, b, c, d in self._boxes.tolist()]
        self._corners = as_array(corner for four in corners for corner in four)
        self._extent = float(np.hypot(*(self._corners - self._corners.mean(axis=0)).T).max()) + 1
        self._walls: tuple[Box, Rings] | None = None

    def _walls_near(self, box: Box) -> Rings:
        known = self._walls[0] if self._walls else None
        if not known or box[0] < known[0] or box[1] < known[1] or box[2] > known[2] or box[3] > known[3]:
            wider = box[0] - 60, box[1] - 60, box[2] + 60, box[3] + 60
            self._walls = wider, Going(self.ground, 0.0, self.blockers, wider).walls
        assert self._walls
        return self._walls[1].near((box[0] - 75, box[1] - 75, box[2] + 75, box[3] + 75))

    def _hits(self, poses: Floats) -> Bools:
        """Whether each step from one pose to the next runs into something."""
        corners = carried(poses, self._corners)
        box = box_round(corners.reshape(-1, 2))
        walls = self._walls_near(box)
        steps = Lines.between(corners[:-1].reshape(-1, 2), corners[1:].reshape(-1, 2))
        hit = ~none_by_row(walls.obstruct(steps).reshape(len(poses) - 1, -1))
        # Our corners have been swept against their edges; now their corners and discs against our rectangles.
        (x, y), room = walls.points.T, walls.value
        near = (x >= box[0] - room) & (y >= box[1] - room) & (x <= box[2] + room) & (y <= box[3] + room)
        if near.any():
            seen = (x[near] - poses[1:, :1] + 1j * (y[near] - poses[1:, 1:2])) * np.exp(-1j * np.radians(poses[1:, 2:]))
            for left, back, right, front in self._boxes.tolist():
                across = np.maximum(np.maximum(left - seen.real, seen.real - right), 0)
                along = np.maximum(np.maximum(back + seen.imag, -seen.imag - front), 0)
                hit |= (across * across + along * along <= room[near] ** 2).any(axis=1)
        return hit

    def first_hit(self, course: Course, exactly: bool = False) -> float | None:
        """The last mark before the shape runs into something, to a step or `exactly` to a centimetre; or None."""
        marks, found = course.marks(_DEGREES, _METRES), None
        for _ in range(3 if exactly else 1):
            if len(marks) < 2 or not (hits := self._hits(course.at(marks))).any():
                break
            step = int(hits.argmax())
            found, marks = float(marks[step]), np.linspace(marks[step], marks[step + 1], 20)
        return found

    def on_table(self, poses: Floats) -> Bools:
        corners = carried(poses, self._corners).reshape(-1, 2)
        return none_by_row(~self.ground.on_table(corners, 0.0).reshape(len(poses), -1))

    def on_solid(self, pose: Pose) -> bool:
        corners = carried(np.array([pose]), self._corners).reshape(-1, 4, 2)
        return bool(np.any(shapely.intersects(self.ground.solid_shape, shapely.polygons(corners))))

    def has_room(self, poses: Floats) -> Bools:
        """Whether it is on the table and clear of other bodies in each pose."""
        corners = carried(poses, self._corners)
        room = none_by_row(~self.ground.on_table(corners.reshape(-1, 2), 0.0).reshape(len(poses), -1))
        others, margins = self.space.crowd, self.space.margins
        if not len(others):
            return room
        # Two quick looks settle most poses: a corner too near to something, or nothing near at all.
        probes = np.concatenate((corners, corners.mean(axis=1, keepdims=True)), axis=1)
        spare = (others.from_points(probes.reshape(-1, 2)) - margins).min(axis=1).reshape(len(poses), -1)
        room &= spare.min(axis=1) >= -EPSILON / 2
        if len(doubtful := np.flatnonzero(room & (spare[:, -1] < self._extent))):
            placed = poses[doubtful].tolist()
            crowd = Crowd(body for x, y, facing in placed for body in bodies_at((x, y, facing), self.parts))
            room[doubtful] = none_by_row((crowd.gaps(others) < margins - EPSILON / 2).reshape(len(placed), -1))
        return room

    def fits(self, pose: Pose) -> bool:
        return not self.on_solid(pose) and bool(self.has_room(np.array([pose]))[0])

    def stopped(self, course: Course) -> Course:
        """As much of a clear course as leaves it with room to stop."""
        marks = course.marks(3.0, _METRES)[:0:-1]
        for some in np.split(marks, (1, 6, 18)):
            if len(some) and (room := self.has_room(course.at(some))).any():
                return course.up_to(float(some[room.argmax()]))
        return course.up_to(0)

    def clipped(self, course: Course) -> Course:
        """As much of any course as it can take."""
        hit = self.first_hit(course)
        return self.stopped(course if hit is None else course.up_to(hit))
