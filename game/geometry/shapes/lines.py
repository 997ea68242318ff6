"""Many straight lines at once."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.geometry.shapes.points import Floats, Ints, Path


class Lines(NamedTuple):
    """Straight lines in a form that suits matrix products.

    `frames` is two tables of three rows, with a column for each line. (x, y, 1) times them gives how far a point is to
    the line's side, and how far along it.
    """

    starts: Floats
    lengths: Floats
    frames: Floats

    @property
    def directions(self) -> Floats:
        """A unit vector along each line."""
        return self.frames[1, :2].T

    @classmethod
    def between(cls, starts: Floats, ends: Floats) -> "Lines":
        frames = np.empty((2, 3, len(starts)))
        steps = np.subtract(ends.T, starts.T, out=frames[1, :2])
        x, y, dx, dy = starts[:, 0], starts[:, 1], steps[0], steps[1]
        lengths = scale = np.sqrt(dx * dx + dy * dy)
        if np.count_nonzero(lengths) < len(lengths):
            # A line with no length still needs a direction, to tell whether it is inside an area.
            dx += (dot := lengths == 0)
            scale = lengths + dot
        steps *= 1 / scale
        back, frames[0, 1] = np.negative(dy, out=frames[0, 0]), dx
        np.subtract(dy * x, dx * y, out=frames[0, 2])
        np.subtract(back * y, dx * x, out=frames[1, 2])
        return cls(starts, lengths, frames)

    @classmethod
    def rays(cls, points: Floats) -> "Lines":
        """Lines of no length, pointing right."""
        frames = np.zeros((2, 3, len(points)))
        frames[0, 1] = frames[1, 0] = 1
        np.negative(points.T[::-1], out=frames[:, 2])
        return cls(points, frames[0, 0], frames)

    @classmethod
    def along(cls, paths: Sequence[Path]) -> tuple["Lines", Ints]:
        """The legs of these paths, and the path that each belongs to."""
        rows = [(*a, *b, owner) for owner, path in enumerate(paths) for a, b in pairwise(path)]
        table = np.array(rows, dtype=np.float64).reshape(-1, 5)
        return cls.between(table[:, :2], table[:, 2:4]), table[:, 4].astype(np.intp)

    @classmethod
    def joining(cls, starts: Floats, ends: Floats) -> "Lines":
        """The lines from every start to every end, grouped by start."""
        return cls.between(starts.repeat(len(ends), axis=0), ends[None].repeat(len(starts), axis=0).reshape(-1, 2))
