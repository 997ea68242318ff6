"""Courses: how a block or a hull gets from pose to pose. A pose is a point and a facing."""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.cache import cached_property
from game.geometry.shapes.bodies import Base, Body
from game.geometry.shapes.points import EPSILON, Box, Floats, Path, Point, Pose, heading

_DOT = Base.circle(0)


def pose_ahead(pose: Pose, metres: float) -> Pose:
    """The pose so many metres straight ahead."""
    dx, dy = heading(pose[2])
    return pose[0] + dx * metres, pose[1] + dy * metres, pose[2]


def offset(pose: Pose, right: float, forward: float = 0.0) -> Point:
    """The point so far to the right of a pose and ahead of it."""
    return Body(_DOT, pose[:2], pose[2]).offset(right, forward)


def pivoted(pose: Pose, right: float, degrees: float) -> Pose:
    """The pose after turning clockwise about the point that is `right` metres to its right."""
    pivot = complex(*offset(pose, right))
    at = pivot + (complex(*pose[:2]) - pivot) * cmath.rect(1, math.radians(degrees))
    return at.real, at.imag, pose[2] + degrees


def turn_between(start: float, end: float) -> float:
    """The shorter turn from one facing to another, clockwise being positive."""
    return (end - start + 180) % 360 - 180


def turned_to(pose: Pose, facing: float) -> Pose:
    """The pose after turning on the spot to this facing, the shorter way round."""
    return pose[0], pose[1], pose[2] + turn_between(pose[2], facing)


def bodies_at(pose: Pose, parts: Sequence[Box]) -> list[Body]:
    """A shape's rectangles, as bodies, when it stands in this pose."""
    return [
        Body(
            Base(right - left, front - back, round=False), offset(pose, (left + right) / 2, (back + front) / 2), pose[2]
        )
        for left, back, right, front in parts
    ]


def offset_positions(poses: Floats, offsets: Floats) -> Floats:
    """Where each offset (right, forward) is in each pose: an array of poses by offsets by x and y."""
    turned = np.exp(1j * np.radians(poses[:, 2, None])) * (offsets[:, 0] - 1j * offsets[:, 1])
    turned += (poses[:, 0] + 1j * poses[:, 1])[:, None]
    points: Floats = turned.view(np.float64).reshape(len(poses), len(offsets), 2)
    return points


class Course:
    """A series of poses. A leg between two of one facing is straight, and any other leg is a turn about a fixed point.

    A mark is a moment on the course: the number of legs done, plus the fraction of the next.
    """

    def __init__(self, poses: Sequence[Pose]) -> None:
        kept = [poses[0]]
        for x, y, facing in poses[1:]:
            # A turn too slight to see is no turn, and a leg that goes nowhere is no leg.
            pose = x, y, facing if abs(facing - kept[-1][2]) > EPSILON else kept[-1][2]
            if math.dist(pose, kept[-1]) > EPSILON:
                kept.append(pose)
        self.poses = tuple(kept)
        self.legs = len(kept) - 1

    def marks(self, degrees: float, metres: float = math.inf) -> Floats:
        """Marks from start to end, with no step larger than so many degrees or metres."""
        marks = [0.0]
        for index, (a, b) in enumerate(pairwise(self.poses)):
            # A leg of just so many steps must not gain one by its last digit.
            steps = max(1, math.ceil(max(abs(b[2] - a[2]) / degrees, math.dist(a[:2], b[:2]) / metres) - 1e-9))
            marks += [index + step / steps for step in range(1, steps + 1)]
        return np.array(marks)

    @cached_property
    def _motions(self) -> NDArray[np.complex128]:
        """For each leg: its start, the arm from its pivot to there, its facing and its turn."""
        motions = []
        for a, b in pairwise((*self.poses, self.poses[-1])):
            # The same formula serves a straight leg, as a turn too slight to matter.
            angle = math.radians(b[2] - a[2]) or 1e-15
            arm = complex(b[0] - a[0], b[1] - a[1]) / complex(-2 * math.sin(angle / 2) ** 2, math.sin(angle))
            motions.append((complex(a[0], a[1]), arm, 1j * angle, a[2], b[2] - a[2]))
        return np.array(motions).T

    def at(self, marks: Floats) -> Floats:
        """The pose at each mark."""
        leg = marks.astype(np.intp)
        share, motions = marks - leg, self._motions.take(leg, axis=1)
        point = motions[0] + motions[1] * np.expm1(motions[2] * share)
        return np.array((point.real, point.imag, motions[3].real + motions[4].real * share)).T

    def up_to(self, mark: float) -> "Course":
        """The part of the course before the mark."""
        if mark >= self.legs:
            return self
        x, y, facing = self.at(np.array([mark]))[0].tolist()
        return Course((*self.poses[: int(mark) + 1], (x, y, facing)))

    @property
    def path(self) -> Path:
        """The path of the shape's reference point, for a shape that turns only on the spot."""
        points = [pose[:2] for pose in self.poses]
        return (points[0], *(b for a, b in pairwise(points) if math.dist(a, b) > EPSILON))

    def mark_at(self, metres: float) -> float:
        """The first mark at which the shape's reference point has gone so far."""
        for index, (a, b) in enumerate(pairwise(self.poses)):
            leg = math.dist(a[:2], b[:2])
            if leg > max(metres, EPSILON):
                return index + max(metres, 0) / leg
            metres -= leg
        return float(self.legs)

    def tracks(self, offsets: Floats) -> list[Path]:
        """The path of each offset point, with wheels as short chords."""
        xs, ys = offset_positions(self.at(self.marks(5.0)), offsets).T.tolist()
        return list(map(tuple, map(zip, xs, ys)))
