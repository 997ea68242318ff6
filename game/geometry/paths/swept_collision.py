"""What a block or a hull runs into along a course, and where it has room to stop."""

import math
from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np
import shapely

from game.cache import cached_property
from game.geometry.paths.courses import Course, bodies_at, offset_positions
from game.geometry.paths.ground import Ground, MovementCosts
from game.geometry.shapes.bodies import Base, BodyGroup
from game.geometry.shapes.free_space import FreeSpace
from game.geometry.shapes.lines import Lines
from game.geometry.shapes.outline_arrays import OutlineArrays
from game.geometry.shapes.points import (
    EPSILON,
    Bools,
    Box,
    Floats,
    Point,
    Pose,
    as_array,
    bounds_of,
    bounds_of_array,
    expand_box,
    heading,
    none_by_row,
)

# The shape is this much smaller all round than it seems, so that it can slide along what it touches.
_TOLERANCE = 1e-5
# With turns cut this fine, a corner 100 m from its pivot strays 4 mm from its arc.
_DEGREES = 1.0
_METRES = 3.0


class RigidShape:
    """Rectangles that move as one. They do not pass through solid ground or `blockers`, and stop only in `space`."""

    def __init__(self, ground: Ground, parts: Sequence[Box], blockers: BodyGroup, space: FreeSpace) -> None:
        self.ground, self.parts, self.blockers, self.space = ground, parts, blockers, space
        self._boxes = [(a + _TOLERANCE, b + _TOLERANCE, c - _TOLERANCE, d - _TOLERANCE) for a, b, c, d in parts]
        self._outline = [corner for a, b, c, d in self._boxes for corner in ((a, b), (c, b), (c, d), (a, d))]

    @cached_property
    def _corners(self) -> Floats:
        return as_array(self._outline)

    def _corners_at(self, pose: Pose) -> list[Point]:
        (x, y, _), (dx, dy) = pose, heading(pose[2])
        return [(x + dx * on - dy * right, y + dy * on + dx * right) for right, on in self._outline]

    def _box_along(self, course: Course) -> Box:
        """A box that the shape never leaves on this course."""
        corners, bulge = [self._corners_at(pose) for pose in course.poses], 0.0
        for (a, b), (before, after) in zip(pairwise(course.poses), pairwise(corners), strict=True):
            if turn := abs(b[2] - a[2]):
                if turn > 270:
                    return -math.inf, -math.inf, math.inf, math.inf
                # No point of an arc is farther from its chord than its middle.
                bulge = max(bulge, max(map(math.dist, before, after)) / 2 * math.tan(math.radians(turn) / 4))
        return bounds_of(chain.from_iterable(corners), bulge + EPSILON)

    def _hits(self, poses: Floats, walls: OutlineArrays) -> Bools:
        """Whether each step from one pose to the next runs into something."""
        corners = offset_positions(poses, self._corners)
        box = bounds_of_array(corners.reshape(-1, 2))
        steps = Lines.between(corners[:-1].reshape(-1, 2), corners[1:].reshape(-1, 2))
        hit = ~none_by_row(walls.obstruct(steps).reshape(len(poses) - 1, -1))
        # Our corners have been swept against their edges; now their corners and discs against our rectangles.
        (x, y), room = walls.points.T, walls.value
        near = (x >= box[0] - room) & (y >= box[1] - room) & (x <= box[2] + room) & (y <= box[3] + room)
        if near.any():
            seen = (x[near] - poses[1:, :1] + 1j * (y[near] - poses[1:, 1:2])) * np.exp(-1j * np.radians(poses[1:, 2:]))
            for left, back, right, front in self._boxes:
                across = np.maximum(np.maximum(left - seen.real, seen.real - right), 0)
                along = np.maximum(np.maximum(back + seen.imag, -seen.imag - front), 0)
                hit |= (across * across + along * along <= room[near] ** 2).any(axis=1)
        return hit

    def hits_along(self, poses: Floats) -> Bools:
        """Whether each step runs into something, for many courses (rows) that have the same number of poses."""
        flat = poses.reshape(-1, 3)
        box = bounds_of_array(offset_positions(flat, self._corners).reshape(-1, 2), EPSILON)
        walls = MovementCosts(self.ground, 0.0, self.blockers, box).walls
        hits = self._hits(flat, walls) if walls else np.zeros(len(flat) - 1, dtype=np.bool_)
        return np.append(hits, False).reshape(poses.shape[:2])[:, :-1]

    def first_hit(self, course: Course, exactly: bool = False) -> float | None:
        """The last mark before the shape runs into something, or None.

        `exactly` refines it from a step to a centimetre.
        """
        if not course.legs or not (
            walls := MovementCosts(self.ground, 0.0, self.blockers, self._box_along(course)).walls
        ):
            return None
        marks, found = course.marks(_DEGREES, _METRES), None
        for _ in range(3 if exactly else 1):
            if not (hits := self._hits(course.at(marks), walls)).any():
                break
            step = int(hits.argmax())
            found, marks = float(marks[step]), np.linspace(marks[step], marks[step + 1], 20)
        return found

    def on_table(self, pose: Pose) -> bool:
        return self.ground.has_on_it(bounds_of(self._corners_at(pose)), 0.0)

    def on_solid(self, pose: Pose) -> bool:
        corners = self._corners_at(pose)
        if not self.ground.walls(0.0).near(bounds_of(corners, EPSILON)):
            return False
        shapes = shapely.polygons(as_array(corners).reshape(-1, 4, 2))
        return bool(np.any(shapely.intersects(self.ground.solid_shape, shapes)))

    def has_room_at(self, pose: Pose) -> bool:
        if not self.ground.has_on_it(box := bounds_of(self._corners_at(pose)), 0.0):
            return False
        space = self.space.about(expand_box(box, 2 * _TOLERANCE))
        return not space or all(map(space.holds, bodies_at(pose, self.parts)))

    def has_room(self, poses: Floats) -> Bools:
        """Whether the shape is on the table and clear of other bodies in each pose."""
        corners, room = offset_positions(poses, self._corners).reshape(-1, 2), np.ones(len(poses), dtype=np.bool_)
        if not self.ground.has_on_it(box := bounds_of_array(corners), 0.0):
            room = none_by_row(~self.ground.on_table(corners, 0.0).reshape(len(poses), -1))
        if space := self.space.about(expand_box(box, 2 * _TOLERANCE)):
            for left, back, right, front in self.parts:
                centres = offset_positions(poses, np.array([((left + right) / 2, (back + front) / 2)]))[:, 0]
                room &= space.admits(Base(right - left, front - back, round=False), centres, poses[:, 2])
        return room

    def fits(self, pose: Pose) -> bool:
        return self.has_room_at(pose) and not self.on_solid(pose)

    def stopped(self, course: Course) -> Course:
        """An unblocked course, cut back to where the shape has room to stop."""
        if not course.legs or self.has_room_at(course.poses[-1]):
            return course
        marks = course.marks(3.0, _METRES)[-2:0:-1]
        if len(marks) and (room := self.has_room(course.at(marks))).any():
            return course.up_to(float(marks[room.argmax()]))
        return course.up_to(0)

    def unblocked(self, course: Course, exactly: bool = False) -> Course:
        """The course, cut short before the first thing that the shape would run into."""
        hit = self.first_hit(course, exactly)
        return course if hit is None else course.up_to(hit)

    def clipped(self, course: Course, exactly: bool = False) -> Course:
        """The course, cut short so that it runs into nothing and ends with room to stop."""
        return self.stopped(self.unblocked(course, exactly))
