"""Points and paths, in metres from the table's top left corner."""

import math
from collections.abc import Iterable
from itertools import chain, pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Point: TypeAlias = tuple[float, float]
Path: TypeAlias = tuple[Point, ...]
# A point and a facing.
Pose: TypeAlias = tuple[float, float, float]
Box: TypeAlias = tuple[float, float, float, float]
Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Bools: TypeAlias = NDArray[np.bool_]

# Rounding error must never turn "equal to the limit" into "over it".
EPSILON = 1e-6


def within(distance: float, limit: float) -> bool:
    """Whether a distance is at most a limit, allowing for rounding."""
    return distance <= limit + EPSILON


def path_length(path: Path) -> float:
    return math.dist(*path) if len(path) == 2 else math.fsum(map(math.dist, path, path[1:]))


def lerp(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def truncate_path(path: Path, metres: float) -> Path:
    """The first `metres` of a path."""
    for index, (a, b) in enumerate(pairwise(path), 1):
        if metres <= EPSILON:
            return path[:index]
        leg = math.dist(a, b)
        if leg > metres:
            return (*path[:index], lerp(a, b, metres / leg))
        metres -= leg
    return path


def first_minimum(values: Floats) -> int:
    """The flat index of the first value that ties for the least, so that a float's last digit cannot decide."""
    return int((values <= values.min() + EPSILON / 1000).argmax())


def centre_of(points: Iterable[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return math.fsum(xs) / len(xs), math.fsum(ys) / len(ys)


def heading(facing: float) -> Point:
    """The unit vector of a facing, which is in degrees clockwise from the top of the table, as in Tiled."""
    angle = math.radians(facing)
    return math.sin(angle), -math.cos(angle)


def rotated(ways: Floats, fronts: Floats) -> Floats:
    """The vectors, rotated once for each heading in `fronts` so that straight up points that way."""
    fronts = fronts[:, None]
    return fronts * -ways[:, 1:] + fronts[..., ::-1] * (-1, 1) * ways[:, :1]


def bearing(start: Point, end: Point) -> float:
    """The facing that looks from `start` at `end`."""
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def as_array(points: Iterable[Point]) -> Floats:
    return np.fromiter(chain.from_iterable(points), np.float64).reshape(-1, 2)


def as_point(row: Floats) -> Point:
    return float(row[0]), float(row[1])


def homogeneous(points: Floats) -> Floats:
    """The points as rows of x, of y and of ones."""
    table = np.empty((3, len(points)))
    table[:2], table[2] = points.T, 1.0
    return table


def distances(a: Floats, b: Floats) -> Floats:
    """The distance from each point of `a` (rows) to each point of `b` (columns)."""
    if len(a) > len(b):
        # Numpy is quickest when its rows are long.
        return distances(b, a).T
    dx, dy = a[:, 0, None] - b[:, 0], a[:, 1, None] - b[:, 1]
    return np.sqrt(dx * dx + dy * dy)


def bounds_of_array(points: Floats, margin: float = 0.0) -> Box:
    if len(points) < 20:
        return bounds_of(points.tolist(), margin)
    rows = np.ascontiguousarray(points.T)
    (left, top), (right, bottom) = np.minimum.reduce(rows, 1).tolist(), np.maximum.reduce(rows, 1).tolist()
    return left - margin, top - margin, right + margin, bottom + margin


def bounds_of(points: Iterable[Point], margin: float = 0.0) -> Box:
    left = top = math.inf
    right = bottom = -math.inf
    for x, y in points:
        if x < left:
            left = x
        if x > right:
            right = x
        if y < top:
            top = y
        if y > bottom:
            bottom = y
    return left - margin, top - margin, right + margin, bottom + margin


def bounds_of_paths(paths: Iterable[Path]) -> Box:
    return bounds_of(chain.from_iterable(paths))


def bounds_of_boxes(*boxes: Box) -> Box:
    left, top, right, bottom = zip(*boxes, strict=True)
    return min(left), min(top), max(right), max(bottom)


def box_intersection(a: Box, b: Box) -> Box:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def expand_box(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def none_by_row(table: Bools) -> Bools:
    """Whether each row of the table is all False."""
    return np.asarray(~table.any(axis=1))
