"""A regiment's block: square bases in ranks and files."""

import math
from functools import lru_cache

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from game.cache import cached_property
from game.geometry.paths.courses import bodies_at, offset
from game.geometry.shapes.bodies import Base, Body, BodyGroup, group_of
from game.geometry.shapes.points import Box, Floats, Point, Pose, heading


@lru_cache(maxsize=256)
def _columns(files: int) -> tuple[float, ...]:
    """The position of each file, in bases to the right of the centre, from the middle outward."""
    return tuple(sorted((column - (files - 1) / 2 for column in range(files)), key=lambda right: (abs(right), right)))


@lru_cache(maxsize=512)
def _places(files: int, count: int) -> Floats:
    return np.array([(_columns(files)[place % files], -0.5 - place // files) for place in range(count)], np.float64)


class Block(Struct, frozen=True, dict=True):
    """A rectangle of square bases, whose last rank may be short.

    `at` is the middle of its front edge. Places are numbered rank by rank, each rank from its middle outward.
    """

    at: Point
    facing: float
    files: int
    count: int
    size: float

    @classmethod
    def about(cls, centre: Point, facing: float, files: int, count: int, size: float) -> "Block":
        """The block that has this centre."""
        files = min(files, count)
        ahead = offset((*centre, facing), 0, math.ceil(count / files) * size / 2)
        return cls(ahead, facing % 360, files, count, size)

    @property
    def ranks(self) -> int:
        return math.ceil(self.count / self.files)

    @property
    def width(self) -> float:
        return self.files * self.size

    @property
    def pose(self) -> Pose:
        return (*self.at, self.facing)

    def posed(self, pose: Pose) -> "Block":
        return replace(self, at=pose[:2], facing=pose[2] % 360)

    def rank_of(self, place: int) -> int:
        return place // self.files

    @cached_property
    def offsets(self) -> Floats:
        """Where each place is: the metres to the right of `at`, and ahead of it."""
        return _places(self.files, self.count) * self.size

    @cached_property
    def bodies(self) -> tuple[Body, ...]:
        base, (x, y), (dx, dy), facing = Base.square(self.size), self.at, heading(self.facing), self.facing
        places = self.offsets.tolist()
        return tuple([Body(base, (x + dx * on - dy * right, y + dy * on + dx * right), facing) for right, on in places])

    @cached_property
    def footprint(self) -> BodyGroup:
        return group_of(tuple(bodies_at(self.pose, self.parts)))

    @cached_property
    def outline(self) -> Body:
        """The rectangle round the block, whose corners the arcs run from."""
        depth = self.ranks * self.size
        return Body(Base(self.width, depth, round=False), offset(self.pose, 0, -depth / 2), self.facing)

    @cached_property
    def parts(self) -> tuple[Box, ...]:
        """The rectangles of the full ranks and of a short last rank, as left, back, right and front from `at`."""
        full, odd = divmod(self.count, self.files)
        parts = [(-self.width / 2, -full * self.size, self.width / 2, 0.0)]
        if last := _columns(self.files)[:odd]:
            left, right = (min(last) - 0.5) * self.size, (max(last) + 0.5) * self.size
            parts.append((left, -(full + 1) * self.size, right, -full * self.size))
        return tuple(parts)

    def reduced_to(self, count: int) -> "Block":
        """The block with its last places emptied. The remaining models stand where they did."""
        if count >= self.files:
            return replace(self, count=count)
        middle = math.fsum(_columns(self.files)[:count]) / count * self.size
        return replace(self, at=offset(self.pose, middle), files=count, count=count)
