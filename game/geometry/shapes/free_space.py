"""Where there is room to stop among other bodies."""

import math
from collections.abc import Iterable

import numpy as np

from game.cache import cached, cached_property
from game.geometry.shapes.bodies import Base, Body, BodyGroup, distance_to_box, gap
from game.geometry.shapes.points import EPSILON, Bools, Box, Floats, as_point, expand_box, homogeneous

# It asks for a hair more than the rules do.
_SLACK = EPSILON / 2


class FreeSpace:
    """The space left by groups of bodies, each of which must be kept clear of by its own margin.

    False if there are none.
    """

    def __init__(self, groups: Iterable[tuple[BodyGroup, float]]) -> None:
        self._groups = list(groups)

    def __bool__(self) -> bool:
        return bool(self._groups)

    @cached_property
    def pairs(self) -> list[tuple[Body, float]]:
        """Each body, with its margin."""
        return [(body, margin) for bases, margin in self._groups for body in bases.bodies]

    def with_bodies(self, bases: BodyGroup) -> "FreeSpace":
        """The space that is left when these bodies are added. They may be touched."""
        return FreeSpace([*self._groups, (bases, 0.0)])

    def about(self, box: Box) -> "FreeSpace":
        """A copy with only the groups that could matter to a shape inside the box."""
        left, top, right, bottom = box
        near = [
            (bases, far)
            for bases, far in self._groups
            if (b := bases.box)[0] - far <= right and b[2] + far >= left and b[1] - far <= bottom and b[3] + far >= top
        ]
        return self if len(near) == len(self._groups) else FreeSpace(near)

    @cached_property
    def _discs(self) -> tuple[Floats, Floats, Floats] | None:
        """Columns for the round bodies: x, y, and the radius plus the margin."""
        tables = [bases.discs + (0.0, 0.0, far) if far else bases.discs for bases, far in self._groups]  # noqa: RUF005
        if not tables or not len(table := np.concatenate(tables)):
            return None
        return table[:, :1], table[:, 1:2], table[:, 2:] - _SLACK

    @cached_property
    def _boxes(self) -> tuple[BodyGroup, Floats] | None:
        """The other bodies, and a column of their margins."""
        pairs = [(bases.bodies[index], far - _SLACK) for bases, far in self._groups for index in bases.boxes]
        return (BodyGroup([body for body, _ in pairs]), np.array([far for _, far in pairs])[:, None]) if pairs else None

    @cached
    def _squares(self, radius: float) -> Floats:
        assert self._discs
        x, y, taken = self._discs
        return np.concatenate((-2 * x, -2 * y, x * x + y * y - (taken + radius) ** 2), axis=1)

    def free(self, points: Floats, radius: float) -> Bools:
        """Whether a round base has room at each point."""
        if self._discs:
            table = homogeneous(points)
            # The square of each distance, less the square of the least that will do, in one matrix product.
            spare = np.minimum.reduce(self._squares(radius) @ table)
            table *= table
            free: Bools = spare + table[0] >= -table[1]
        else:
            free = np.ones(len(points), dtype=np.bool_)
        if self._boxes:
            boxes, margins = self._boxes
            free &= (margins + radius <= boxes.from_points(points).T).all(axis=0)
        return free

    def holds(self, body: Body) -> bool:
        """Whether one body has room."""
        box = BodyGroup([body]).box
        near = ((other, far) for bases, far in self._groups for other in bases.about(expand_box(box, far)))
        return all(gap(body, other) >= far - _SLACK for other, far in near)

    def admits(self, base: Base, centres: Floats, facings: Floats) -> Bools:
        """Whether a rectangle has room at each centre, with the facing that goes with it."""
        room, angles = np.ones(len(centres), dtype=np.bool_), np.radians(facings)
        dx, dy, half_width, half_length = np.sin(angles), -np.cos(angles), base.width / 2, base.length / 2
        if self._discs:
            x, y, taken = self._discs
            px, py = x - centres[:, 0], y - centres[:, 1]
            across, along = np.abs(py * dx - px * dy) - half_width, np.abs(px * dx + py * dy) - half_length
            room &= (np.maximum(across, 0.0) ** 2 + np.maximum(along, 0.0) ** 2 >= taken * taken).all(axis=0)
        if self._boxes:
            boxes, margins = self._boxes
            x, y, ex, ey, width, length = boxes.frames
            px, py = x - centres[:, 0], y - centres[:, 1]
            cos, sin = np.abs(dx * ex + dy * ey), np.abs(dx * ey - dy * ex)
            # The gap from each of two rectangles to the box round the other that is square with it.
            least = np.maximum(
                distance_to_box(
                    np.abs(py * dx - px * dy) - (width * cos + length * sin + half_width),
                    np.abs(px * dx + py * dy) - (width * sin + length * cos + half_length),
                ),
                distance_to_box(
                    np.abs(py * ex - px * ey) - (half_width * cos + half_length * sin + width),
                    np.abs(px * ex + py * ey) - (half_width * sin + half_length * cos + length),
                ),
            )
            # That is the true gap, unless it runs from corner to corner. Then it is short by less than this factor.
            room &= (np.maximum(least, least * math.sqrt(2)) >= margins).all(axis=0)
            for other, index in np.argwhere((least < margins) & room).tolist():
                body = Body(base, as_point(centres[index]), float(facings[index]))
                room[index] &= gap(body, boxes.bodies[other]) >= margins[other, 0]
        return room
