"""Movement left at each point, from the best of several starting points."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.geometry.paths.bend_points import Bends
from game.geometry.paths.ground import MovementCosts
from game.geometry.shapes.points import EPSILON, Bools, Floats, Ints, distances

# Bends a little out of reach still shape the values on the far side of the limit.
_OVERDRAFT = 4.0
# Metres: a smaller gain is not passed on.
_GAIN = 0.5
# The slant of a corner at which an outline turns by 60°.
_SHARP = 0.5


class _View(NamedTuple):
    """Lines from origins (rows) to targets (columns), in single precision, since it only chooses which lines to
    measure.

    `wading` is the length of a line that sets off into slow ground, and `alike` pairs it with the next along that edge.
    A line that `pivots` grazes the edge or leaves a sharp corner, so it may miss what the lines beside it run into.
    """

    apart: NDArray[np.float32]
    wading: NDArray[np.float32]
    taut: Bools
    alike: Bools
    pivots: Bools
    first: int = 0

    def of(self, first: int, last: int) -> "_View":
        """The lines from only these origins."""
        rows, pairs = slice(first, last), slice(first, last - 1)
        return _View(self.apart[rows], self.wading[rows], self.taut[rows], self.alike[pairs], self.pivots[rows], first)


class ReachField:
    """Gives the movement left at any point. It keeps no paths, so it can afford far more bends than a `Pathfinder`."""

    def __init__(self, movement_costs: MovementCosts, sources: Floats, allowances: Floats) -> None:
        self._movement_costs, self._sources, self._allowances = movement_costs, sources, allowances
        bends = movement_costs.bends_where(lambda points: self._hopes(points).max(axis=0) > -_OVERDRAFT)
        self._set_out(Bends.join([Bends.free(sources), bends]))
        self._left = np.concatenate((allowances, np.full(len(bends.points), -_OVERDRAFT)))
        view = self._view(points := self._origins.points)
        view = view._replace(taut=view.taut & view.taut.T)
        fresh = self._left > -_OVERDRAFT
        while len(rows := fresh.nonzero()[0]):
            # Those that are fresh, and the neighbours that they are compared with.
            some = view.of(max(int(rows[0]) - 1, 0), int(rows[-1]) + 2)
            before, self._left = self._left, self._bettered(self._left, points, some, fresh)
            fresh = self._left > np.maximum(before + _GAIN, 0.0)
        reached = self._left > -_OVERDRAFT
        self._set_out(self._origins.only(reached))
        self._left = self._left[reached]

    def at(self, points: Floats, floor: float) -> Floats:
        """The movement left at each point, clipped to between `floor` and as far above zero.

        A point just inside an obstacle takes the value of the nearest point outside. A deeper one is NaN.
        """
        hopes = self._hopes(points)
        hope, left = hopes.max(axis=0), np.full(len(points), floor)
        near = (hope > floor).nonzero()[0]
        likeliest = hopes.argmax(axis=0)
        source = likeliest[near]
        left[near] = np.maximum(self._allowances[source] - self._costs(source, points.take(near, axis=0)), floor)
        # In the open nothing beats the likeliest source, and the rest need not be tried.
        if len(hindered := (left < np.minimum(hope - EPSILON, -floor)).nonzero()[0]):
            ends, room = self._with_room(points.take(hindered, axis=0))
            left[hindered[~room]] = np.nan
            ends, hindered = ends[room], hindered[room]
            view = self._view(ends)
            # The line from that source has been measured already, unless its end has moved.
            view.taut[likeliest[hindered], np.arange(len(ends))] = (ends != points.take(hindered, axis=0)).any(axis=1)
            left[hindered] = self._bettered(left[hindered], ends, view)
        np.minimum(left, -floor, out=left)
        return left

    def _hopes(self, points: Floats) -> Floats:
        """What each source (rows) would have left at each point (columns), in the open."""
        return self._allowances[:, None] - distances(self._sources, points)

    def _with_room(self, points: Floats) -> tuple[Floats, Bools]:
        movement_costs = self._movement_costs
        points = np.minimum(
            np.maximum(points, movement_costs.radius), np.subtract(movement_costs.ground.size, movement_costs.radius)
        )
        room = np.ones(len(points), dtype=np.bool_)
        if len(close := movement_costs.walls.close_to(points)):
            points[close] = movement_costs.walls.pushed_out(points.take(close, axis=0))
            room[close] = movement_costs.room_at(points.take(close, axis=0))
        return points, room

    def _costs(self, origins: Ints, targets: Floats) -> Floats:
        return self._movement_costs.costs(self._origins.points.take(origins, axis=0), targets)

    def _set_out(self, origins: Bends) -> None:
        """Works out the part of a view that is the same for any targets."""
        points, normals, slant, fords = self._origins = origins
        starts = points - points[0]
        (x, y), (nx, ny), ones = starts.T, normals.T, np.ones(len(points))
        self._squares = np.array((-2 * x, -2 * y, x * x + y * y, ones), dtype=np.float32).T
        self._sides = np.array((nx, ny, -nx * x - ny * y), dtype=np.float32).T
        self._slants = (slant[:, None] + 1e-3).astype(np.float32)
        self._sharp = slant[:, None] > _SHARP
        gaps = np.hypot(x[1:] - x[:-1], y[1:] - y[:-1])
        self._beside = (fords[1:] & fords[:-1] & (gaps <= self._movement_costs.ground.detail.spacing + EPSILON))[
            :, None
        ]

    def _view(self, targets: Floats) -> _View:
        x, y = (targets - self._origins.points[0]).T
        ends = np.array((x, y, np.ones(len(x)), x * x + y * y), dtype=np.float32)
        apart, outward = np.sqrt(np.abs(self._squares @ ends)), self._sides @ ends[:3]
        grazing = apart * self._slants
        inward, grazes = outward < -grazing, np.abs(outward) <= grazing
        taut = grazes | self._origins.fords[:, None] | (apart < 2 * self._movement_costs.radius)
        return _View(apart, apart * inward, taut, (inward[1:] == inward[:-1]) & self._beside, grazes | self._sharp)

    def _bettered(self, best: Floats, targets: Floats, view: _View, fresh: Bools | None = None) -> Floats:
        """The values, improved by one straight line from each origin in the view, or from each that is `fresh`."""
        origins = slice(view.first, view.first + len(view.apart))
        hopes = self._left[origins, None].astype(np.float32) - view.apart
        wanted = (hopes > (best + _GAIN / 4).astype(np.float32)) & view.taut
        if fresh is not None:
            wanted &= fresh[origins, None]
        # Along the edge of slow ground, the best is a pivot, or a bend that promises more than both of its neighbours.
        hopes -= view.wading
        rising = hopes[1:] > hopes[:-1]
        wanted[1:] &= rising | ~view.alike | view.pivots[1:]
        wanted[:-1] &= ~(rising & view.alike) | view.pivots[:-1]
        rows, columns = np.divmod(wanted.ravel().nonzero()[0], len(targets))
        rows, best = rows + view.first, best.copy()
        np.maximum.at(best, columns, self._left[rows] - self._costs(rows, targets.take(columns, axis=0)))
        return best
