"""What a block's moves cost, and the few courses that are worth trying to reach a point."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np

from game.cache import cached
from game.geometry.formations.blocks import Block
from game.geometry.paths.courses import Course, offset, offset_positions, pivoted, pose_ahead, turn_between
from game.geometry.paths.ground import Ground
from game.geometry.shapes.lines import Lines
from game.geometry.shapes.points import EPSILON, Floats, Point, Pose, bearing, bounds_of_array, distances, heading


def cost_per_metre(block: Block, start: Pose, end: Pose) -> float | None:
    """What each metre of a leg costs in the open: forward one, sideways and backward two.

    None if the leg is neither straight nor a wheel about a front corner.
    """
    if turn := end[2] - start[2]:
        for right in (block.width / 2, -block.width / 2):
            if math.dist(offset(start, right), offset(end, right)) < 1e-4:
                return 1.0 if turn * right > 0 else 2.0
        return None
    (dx, dy), x, y = heading(start[2]), end[0] - start[0], end[1] - start[1]
    forward, sideways = (x * dx + y * dy) / math.hypot(x, y), abs(y * dx - x * dy) / math.hypot(x, y)
    return min(forward + 2 * sideways, 2.0) if forward > 0 else 2.0


def _steps(ground: Ground, block: Block, course: Course, marks: Floats) -> tuple[Floats, Floats]:
    """What each step between marks (rows) costs each place (columns): in the open, and as the ground is."""
    poses = course.at(marks)
    points = offset_positions(poses, block.offsets)
    lines = Lines.between(points[:-1].reshape(-1, 2), points[1:].reshape(-1, 2))
    rates = np.array([cost_per_metre(block, *leg) or math.inf for leg in pairwise(course.poses)])[
        marks[:-1].astype(np.intp)
    ]
    # A wheel is paid for along its arcs, which are a little longer than these chords.
    half_turns = np.maximum(np.abs(poses[1:, 2] - poses[:-1, 2]) * (math.pi / 360), 1e-9)
    rates *= half_turns / np.sin(half_turns)
    plain = lines.lengths.reshape(len(rates), -1) * rates[:, None]
    slowed = ground.slow_outlines.near(bounds_of_array(points.reshape(-1, 2))).inside(lines).reshape(plain.shape)
    return plain, plain + slowed * rates[:, None]


def course_costs(ground: Ground, block: Block, course: Course) -> Floats:
    """What the course costs the model in each place."""
    return _costs(ground, block, course.poses) if course.legs else np.zeros(block.count)


# The planner, its plan and the rules all ask about the same course.
@lru_cache(maxsize=16)
def _costs(ground: Ground, block: Block, poses: tuple[Pose, ...]) -> Floats:
    course = Course(poses)
    total: Floats = _steps(ground, block, course, course.marks(5.0))[1].sum(axis=0)
    return total


def affordable_course(ground: Ground, block: Block, course: Course, allowance: float) -> Course:
    """As much of a course as the allowance pays for."""
    if not course.legs:
        return course
    marks = course.marks(5.0, 7.5)
    plain, steps = _steps(ground, block, course, marks)
    totals = np.cumsum(steps, axis=0)
    if not (over := totals.max(axis=1) > allowance + EPSILON / 2).any():
        return course
    step = int(over.argmax())
    start, span = marks[step], marks[step + 1] - marks[step]
    share = max(float((1 - (totals[step] - allowance) / np.maximum(steps[step], 1e-12)).min()), 0.0)
    mark = start + span * share
    # Slow ground may begin within the last step, and the rules cut a wheel into other chords.
    slowed = (steps[: step + 1] > plain[: step + 1]).any()
    while slowed and (over_by := course_costs(ground, block, course.up_to(mark)).max() - allowance) > EPSILON / 2:
        mark = max(mark - span * max(2 * over_by / steps[step].max(), 0.02), 0.0)
    return course.up_to(mark)


def wheel(block: Block, pose: Pose, degrees: float) -> Pose:
    """The pose after a wheel about a front corner. Positive degrees are clockwise."""
    return pivoted(pose, math.copysign(block.width / 2, degrees), degrees)


@cached
def wheel_costs(block: Block) -> tuple[float, float]:
    """What each degree of a wheel costs in the open, to the left and to the right. A short last rank may differ."""
    corners = np.array([(-block.width / 2, 0.0), (block.width / 2, 0.0)])
    left, right = np.radians(distances(corners, block.offsets).max(axis=1)).tolist()
    return left, right


def sharpest_wheels(block: Block, allowance: float) -> tuple[float, float]:
    """The degrees of the farthest wheels, left and right, that the allowance pays for in the open."""
    left, right = wheel_costs(block)
    return -min(allowance / left, 170.0), min(allowance / right, 170.0)


def wheel_and_go(block: Block, pose: Pose, degrees: float, metres: float) -> list[Pose]:
    """The poses of a wheel followed by a straight march."""
    turned = wheel(block, pose, degrees)
    return [pose, turned, pose_ahead(turned, metres)]


def slide(pose: Pose, point: Point, most: float) -> list[Pose]:
    """The poses of a move toward the point with no change of facing, for at most `most` metres."""
    share = min(most / max(math.dist(pose[:2], point), EPSILON), 1.0)
    return [pose, (pose[0] + (point[0] - pose[0]) * share, pose[1] + (point[1] - pose[1]) * share, pose[2])]


def _tangent(pose: Pose, right: float, goal: Point, aside: float) -> list[Pose] | None:
    """A wheel about the point so far to the right, and then straight on until `goal` is `aside` metres to its left."""
    pivot = offset(pose, right)
    if (apart := math.dist(pivot, goal)) <= abs(aside):
        return None
    degrees = turn_between(pose[2], bearing(pivot, goal) + math.degrees(math.asin(aside / apart)))
    turned = pivoted(pose, right, degrees if abs(degrees) > 1e-4 else 0.0)
    return [pose, turned, pose_ahead(turned, math.sqrt(apart**2 - aside**2))] if degrees * right >= -1e-4 else None


def courses_to(block: Block, pose: Pose, point: Point, facing: float | None) -> Iterator[list[Pose]]:
    """Courses that bring the middle of the front edge to the point, with this facing if one is given."""
    corners = block.width / 2, -block.width / 2
    if facing is None:
        yield from filter(None, (_tangent(pose, right, point, right) for right in corners))
        yield slide(pose, point, math.inf)
        return
    goal = (*point, facing)
    for first in corners:
        for last in corners:
            if way := _tangent(pose, first, offset(goal, last), first - last):
                yield [*way, pivoted(way[-1], last, turn_between(way[-1][2], facing))]
    turned = wheel(block, pose, turn_between(pose[2], facing))
    yield [pose, *slide(turned, point, math.inf)]


def open_cost(block: Block, poses: list[Pose]) -> float:
    """A quick guess at a course's cost over open ground, for choosing which to try first."""
    reach = math.hypot(block.width, block.ranks * block.size)
    legs = pairwise(Course(poses).poses)
    return math.fsum(
        (cost_per_metre(block, a, b) or 2) * (math.radians(abs(b[2] - a[2])) * reach or math.dist(a, b))
        for a, b in legs
    )
