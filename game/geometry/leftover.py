"""The most allowance that any of a few sources has left, at any point."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.geometry.corners import Bends
from game.geometry.ground import Going
from game.geometry.lines import Lines
from game.geometry.points import EPSILON, Bools, Floats, Ints, distances

# Bends a little out of reach still shape the values on the far side of the limit.
_OVERDRAFT = 4.0
# Metres: a smaller gain is not passed on.
_GAIN = 0.2


class _View(NamedTuple):
    """Lines from origins (rows) to targets (columns), in single precision: it only chooses which lines to measure.

    `wading` is the length of one that sets off into slow ground. `alike` pairs it with the next along that edge.
    """

    apart: NDArray[np.float32]
    wading: NDArray[np.float32]
    taut: Bools
    alike: Bools


class Leftover:
    """It keeps no paths and one value for each bend, so it can afford far more bends than a `Reach`."""

    def __init__(self, going: Going, sources: Floats, allowances: Floats) -> None:
        self._going, self._sources, self._allowances = going, sources, allowances
        bends = going.bends.only((distances(going.bends.points, sources) - allowances).min(axis=1) < _OVERDRAFT)
        self._origins = Bends.join([Bends.free(sources), bends])
        self._left = np.concatenate((allowances, np.full(len(bends.points), -_OVERDRAFT)))
        view = self._view(self._origins.points)
        view = view._replace(taut=view.taut & view.taut.T)
        fresh = self._left > -_OVERDRAFT
        while fresh.any():
            before, self._left = self._left, self._bettered(self._left, self._origins.points, view, fresh)
            fresh = self._left > before + _GAIN
        reached = self._left > -_OVERDRAFT
        self._origins, self._left = self._origins.only(reached), self._left[reached]

    def at(self, points: Floats, floor: float) -> Floats:
        """No less than `floor`. A point just inside an obstacle stands for the nearest outside. One deeper is NaN."""
        hopes = self._allowances - distances(points, self._sources)
        hope, left = hopes.max(axis=1), np.full(len(points), floor)
        near = (hope > floor).nonzero()[0]
        source = hopes[near].argmax(axis=1)
        left[near] = np.maximum(self._allowances[source] - self._costs(source, points[near]), floor)
        # In the open nothing beats the likeliest source, and the rest need not be tried.
        if len(hindered := (left < hope - EPSILON).nonzero()[0]):
            ends, room = self._with_room(points[hindered])
            left[hindered[~room]] = np.nan
            ends, hindered = ends[room], hindered[room]
            left[hindered] = self._bettered(left[hindered], ends, self._view(ends))
        return left

    def _with_room(self, points: Floats) -> tuple[Floats, Bools]:
        going, walls = self._going, self._going.walls
        points = np.minimum(np.maximum(points, going.radius), np.subtract(going.ground.size, going.radius))
        if len(walls):
            x, y = (each.T for each in walls.offsets(points))
            apart = np.sqrt(x * x + y * y) + EPSILON
            wall = (walls.value - apart).argmax(axis=1)
            deepest = np.arange(len(points)), wall
            stretch = np.maximum((walls.value[wall] + 0.01) / apart[deepest] - 1, 0)
            points += np.column_stack((x[deepest], y[deepest])) * stretch[:, None]
        return points, going.room_at(points)

    def _costs(self, origins: Ints, targets: Floats) -> Floats:
        return self._going.costs(Lines.between(self._origins.points.take(origins, axis=0), targets))

    def _view(self, targets: Floats) -> _View:
        points, normals, slant, fords = self._origins
        starts, (x, y) = points - points[0], (targets - points[0]).T
        ends = np.array((x, y, np.ones(len(x)), x * x + y * y), dtype=np.float32)
        squares = np.array((*(-2 * starts.T), (starts * starts).sum(axis=1), np.ones(len(starts))), dtype=np.float32)
        sides = np.array((*normals.T, -(normals * starts).sum(axis=1)), dtype=np.float32)
        apart, outward = np.sqrt(np.abs(squares.T @ ends)), sides.T @ ends[:3]
        grazing = apart * (slant[:, None] + 1e-3).astype(np.float32)
        inward = outward < -grazing
        taut = (np.abs(outward) <= grazing) | fords[:, None] | (apart < 2 * self._going.radius)
        gaps = np.hypot(*(points[1:] - points[:-1]).T)
        beside = fords[1:] & fords[:-1] & (gaps <= self._going.ground.detail.spacing + EPSILON)
        return _View(apart, apart * inward, taut, (inward[1:] == inward[:-1]) & beside[:, None])

    def _bettered(self, best: Floats, targets: Floats, view: _View, fresh: Bools | None = None) -> Floats:
        """By one straight line from each origin, or from each that is `fresh`."""
        hopes = self._left.astype(np.float32)[:, None] - view.apart
        wanted = (hopes > (best + _GAIN / 4).astype(np.float32)) & view.taut
        if fresh is not None:
            wanted &= fresh[:, None]
        # Along the edge of slow ground, only a bend that promises more than both of its neighbours can be the best.
        hopes -= view.wading
        rising = hopes[1:] > hopes[:-1]
        wanted[1:] &= rising | ~view.alike
        wanted[:-1] &= ~(rising & view.alike)
        rows, columns = np.divmod(wanted.ravel().nonzero()[0], len(targets))
        best = best.copy()
        np.maximum.at(best, columns, self._left[rows] - self._costs(rows, targets.take(columns, axis=0)))
        return best
