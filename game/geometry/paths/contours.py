"""Traces where a function is above zero, by marching squares on a grid that is refined only near the edge."""

import math
from collections.abc import Callable
from functools import reduce
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes.points import Bools, Box, Floats, Ints

_CELLS = 24
_HALVINGS = 2
# How many steps of the grid from zero the function need be right to.
_DEPTH = 1.5
# A test that gives only yes or no tells nothing of where an edge is near, so it needs a finer grid.
_TEST_CELLS, _TEST_HALVINGS = 90, 3


def region_above_zero(function: Callable[[Floats, float], Floats], box: Box, tolerance: float) -> BaseGeometry:
    """The region of the box in which the function is above zero.

    `function` takes points and a floor, and need be accurate only within that distance of zero. It gives NaN where its
    value does not matter, and its slope must be about 1. The grid is not refined where it curves by less than
    `tolerance`.
    """
    left, top, right, bottom = box
    step = max(right - left, bottom - top) / _CELLS
    values = np.zeros([math.ceil(side / step - 1e-9) + 1 for side in (bottom - top, right - left)])
    wanted, samples = np.ones(values.shape, dtype=np.bool_), values.copy()
    for level in range(_HALVINGS + 1):
        if level:
            bend, values, step = _doubled(_bend(values)), _doubled(values), step / 2
            crossed = _any_beside(values > 0) & _any_beside(values <= 0)
            wanted = (bend > tolerance) & (crossed | (np.abs(values) < bend / 2))
            wanted[::2, ::2] = False
            samples, coarse = values.copy(), samples
            samples[::2, ::2] = coarse
        nodes = np.flatnonzero(wanted)
        rows, columns = nodes // values.shape[1], nodes % values.shape[1]
        samples.put(nodes, function(np.column_stack((left + columns * step, top + rows * step)), -_DEPTH * step))
        # A gap takes its lowest neighbour while that may prompt a closer look, and in the end its highest.
        values = samples.copy()
        if len(gaps := np.flatnonzero(np.isnan(samples))):
            round_about = _neighbours(samples, gaps)
            beside = np.fmin.reduce(round_about) if level < _HALVINGS else np.fmax.reduce(round_about) - step
            values.put(gaps, np.fmax(beside, -_DEPTH * step))
    return _marched(values, left, top, step)


def region_where(test: Callable[[Floats], Bools], box: Box) -> BaseGeometry:
    """The region of the box whose points pass the test. A part far narrower than a cell of the grid may be missed."""
    left, top, right, bottom = box
    step = max(right - left, bottom - top) / _TEST_CELLS
    values = np.zeros([math.ceil(side / step - 1e-9) + 1 for side in (bottom - top, right - left)])
    for level in range(_TEST_HALVINGS + 1):
        if level:
            values, step = _doubled(values), step / 2
        # Doubling leaves a value between -1 and 1 wherever the nodes round it disagree.
        rows, columns = (np.abs(values) < 1).nonzero()
        if len(rows):
            values[rows, columns] = np.where(test(np.column_stack((left + columns * step, top + rows * step))), 1, -1)
    return _marched(values * step, left, top, step).simplify(step)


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


def _any_beside(marks: Bools) -> Bools:
    """Whether each node, or any of the eight round it, is set."""
    down = marks.copy()
    down[1:] |= marks[:-1]
    down[:-1] |= marks[1:]
    across = down.copy()
    across[:, 1:] |= down[:, :-1]
    across[:, :-1] |= down[:, 1:]
    return across


def _neighbours(values: Floats, nodes: Ints) -> Floats:
    """The values at and round each of these nodes (columns). Beyond the edge there are none."""
    width = values.shape[1]
    padded = np.full((len(values) + 2, width + 2), np.nan)
    padded[1:-1, 1:-1] = values
    steps = [(down * (width + 2) + right,) for down in range(3) for right in range(3)]
    found: Floats = padded.take(nodes + 2 * (nodes // width) + steps)
    return found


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
    rings: list[BaseGeometry] = [shapely.polygons(points[first:last]) for first, last in pairwise((0, *breaks))]
    return reduce(BaseGeometry.symmetric_difference, rings)
