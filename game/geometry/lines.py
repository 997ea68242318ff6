"""Many straight lines at once."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.geometry.points import Floats, Ints, Path


class Lines(NamedTuple):
    """`frames` holds two rows of three for each line. Times (x, y, 1), they give how far a point is to the line's
    side, and how far along it.
    """

    starts: Floats
    lengths: Floats
    frames: Floats

    @property
    def directions(self) -> Floats:
        """Unit vectors."""
        return self.frames[1, :, :2]

    @classmethod
    def between(cls, starts: Floats, ends: Floats) -> "Lines":
        x, y = starts.T
        dx, dy = (ends - starts).T
        lengths = np.sqrt(dx * dx + dy * dy)
        # A line with no length still needs a direction, to tell whether it is inside an area.
        dot = lengths == 0
        scale = 1 / (lengths + dot)
        dx, dy = dx * scale + dot, dy * scale
        frames = np.array(((-dy, dx, dy * x - dx * y), (dx, dy, -dx * x - dy * y)))
        return cls(starts, lengths, frames.transpose(0, 2, 1))

    @classmethod
    def rays(cls, points: Floats) -> "Lines":
        """Lines of no length, pointing right."""
        frames = np.zeros((2, len(points), 3))
        frames[0, :, 1] = frames[1, :, 0] = 1
        frames[:, :, 2] = -points.T[::-1]
        return cls(points, frames[0, :, 0], frames)

    @classmethod
    def along(cls, paths: Sequence[Path]) -> tuple["Lines", Ints]:
        """The legs of these paths, and the path that each belongs to."""
        rows = [(*a, *b, owner) for owner, path in enumerate(paths) for a, b in pairwise(path)]
        table = np.array(rows, dtype=np.float64).reshape(-1, 5)
        return cls.between(table[:, :2], table[:, 2:4]), table[:, 4].astype(np.intp)

    @classmethod
    def joining(cls, starts: Floats, ends: Floats) -> "Lines":
        """From every start to every end, start by start."""
        return cls.between(starts.repeat(len(ends), axis=0), ends[None].repeat(len(starts), axis=0).reshape(-1, 2))
