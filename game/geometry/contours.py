"""Where a function of place is above zero, from a coarse grid that is sampled finely only where it has to be."""

import math
from collections.abc import Callable
from functools import reduce
from typing import TypeVar

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.points import Bools, Box, Floats

_Grid = TypeVar("_Grid", Floats, Bools)
_CELLS = 20
_HALVINGS = 2
# How many steps of the grid below zero the function need be right to.
_DEPTH = 2.5


def above_zero(function: Callable[[Floats, float], Floats], box: Box, tolerance: float) -> BaseGeometry:
    """`function` takes points and a floor, below which it need not go. It gives NaN where it does not matter.

    Its slope must be about 1. Nothing is sampled again where the grid bends by less than `tolerance`.
    """
    left, top, right, bottom = box
    step = max(right - left, bottom - top) / _CELLS
    values = np.zeros([math.ceil(side / step - 1e-9) + 1 for side in (bottom - top, right - left)])
    wanted, samples = np.ones(values.shape, dtype=np.bool_), values.copy()
    for level in range(_HALVINGS + 1):
        if level:
            bend, values, step = _doubled(_bend(values)), _doubled(values), step / 2
            crossed = _most_beside(values > 0) & _most_beside(values <= 0)
            wanted = (bend > tolerance) & (crossed | (np.abs(values) < bend / 2))
            wanted[::2, ::2] = False
            samples, coarse = values.copy(), samples
            samples[::2, ::2] = coarse
        rows, columns = wanted.nonzero()
        samples[wanted] = function(np.column_stack((left + columns * step, top + rows * step)), -_DEPTH * step)
        # A gap takes its lowest neighbour while that may prompt a closer look, and in the end its highest.
        beside = -_most_beside(-samples) if level < _HALVINGS else _most_beside(samples) - step
        values = np.where(np.isnan(samples), np.fmax(beside, -_DEPTH * step), samples)
    return _marched(values, left, top, step)


def _doubled(values: Floats) -> Floats:
    fine = np.empty([2 * side - 1 for side in values.shape])
    fine[::2, ::2] = values
    fine[::2, 1::2] = (values[:, :-1] + values[:, 1:]) / 2
    fine[1::2] = (fine[:-1:2] + fine[2::2]) / 2
    return fine


def _bend(values: Floats) -> Floats:
    """The larger second difference at each node, down or across."""
    bend = np.zeros(values.shape)
    for grid, out in ((values, bend), (values.T, bend.T)):
        np.maximum(out[1:-1], np.abs(grid[2:] + grid[:-2] - 2 * grid[1:-1]), out=out[1:-1])
    return bend


def _most_beside(values: _Grid) -> _Grid:
    """Of each node and the eight round it, passing over NaN."""
    for _ in range(2):
        most = values.copy()
        np.fmax(most[1:], values[:-1], out=most[1:])
        np.fmax(most[:-1], values[1:], out=most[:-1])
        values = most.T
    return values


def _way_out(case: int, side: int) -> int:
    """Bit n of `case` is a cell's corner n, clockwise from the top left. Side n runs from there to the next corner."""
    inside = [case >> corner % 4 & 1 for corner in range(side, side + 5)]
    return (side + inside.index(1, 1) - 1) % 4 if inside[0] and not inside[1] else -1


_WAYS_OUT = np.array([[_way_out(case, side) for side in range(4)] for case in range(16)])


def _marched(values: Floats, left: float, top: float, step: float) -> BaseGeometry:
    """Marching squares. Link 2n of the grid runs right from node n, and link 2n + 1 runs down."""
    padded = np.full([side + 2 for side in values.shape], -step)
    padded[1:-1, 1:-1] = values
    width, flat = padded.shape[1], padded.ravel()
    inside = (flat > 0).view(np.uint8)
    cases = inside[: -width - 1] + 2 * inside[1:-width] + 4 * inside[width + 1 :] + 8 * inside[width:-1]
    cells = ((cases > 0) & (cases < 15)).nonzero()[0]
    ways = _WAYS_OUT[cases[cells]]
    which, side = (ways >= 0).nonzero()
    starts, ends = (2 * cells[which] + np.array((0, 3, 2 * width, 1))[[side, ways[which, side]]]).tolist()
    following, links, breaks = dict(zip(starts, ends, strict=True)), [], []
    for link in starts:
        if link in following:
            while link in following:
                links.append(link := following.pop(link))
            breaks.append(len(links))
    if not links:
        return shapely.Polygon()
    node, down = np.divmod(links, 2)
    # Kept off the nodes, so that no two rings touch.
    share = np.clip(flat[node] / (flat[node] - flat[node + np.where(down, width, 1)]), 1e-3, 1 - 1e-3)
    row, column = np.divmod(node, width)
    points = np.column_stack((column - 1 + share * (1 - down), row - 1 + share * down)) * step + (left, top)
    rings: list[BaseGeometry] = [shapely.Polygon(shapely.LinearRing(ring)) for ring in np.split(points, breaks[:-1])]
    return reduce(BaseGeometry.symmetric_difference, rings)
