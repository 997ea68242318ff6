"""How far it really is to distant places, round the terrain. It is a coarse grid that only steers: planners move."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import numpy as np
import shapely
from msgspec.structs import replace
from shapely import Polygon

from game.cache import cached
from game.geometry.paths.ground import Ground
from game.geometry.paths.narrow_gaps import narrow_gaps
from game.geometry.shapes.areas import mitred, polygons_in
from game.geometry.shapes.bodies import BodyGroup
from game.geometry.shapes.points import Bools, Floats, Ints, Point, as_array, as_point, distances, heading
from game.model.battle import Battle
from game.model.battlefield import Battlefield
from game.model.units import Unit
from game.players.computer.movement.traffic.crossings import crossings_of
from game.rules.missions.mission import mission_of
from game.rules.movement.move_distances import allowances
from game.rules.movement.regiment_moves import frontages
from game.rules.movement.unit_ground import ground_for, jumps

# Added to the straight line where there is no way, so that a unit still comes as near as it can.
UNREACHABLE = 1e4
_FINEST = 7.5
_MOST_CELLS = 40_000
# What a metre costs on risky ground, and in a gap that is too narrow for the unit as it stands.
_RISKY, _TIGHT = 3.0, 6.0
_STEPS = np.array([(x, y) for x in range(-2, 3) for y in range(-2, 3) if math.gcd(x, y) == 1])
COMPASS = as_array(heading(angle) for angle in range(0, 360, 45))
_BORDER = 2
# How many cells deep a band of the search is.
_BAND = 5
_EIGHTHS = np.linspace(0, 1, 8)[:, None]
_ALONG = (np.arange(24)[:, None] + 0.5) / 24
# For all the distance fields of one map. A table for the standard battlefield takes 0.1 MB.
_MOST_TABLES = 400
# Each distance field in use needs a table for every objective in every turn, so a map with very many keeps more.
_FIELDS_IN_USE = 12


class _CellGraph:
    """The grid's cells, the steps between them, and what each step costs. `ends` are where a route may finish."""

    def __init__(self, points: Floats, ends: Bools, jumps: Ints, step_costs: Floats, pitch: float) -> None:
        self._points, self._ends, self._jumps, self._step_costs, self._pitch = points, ends, jumps, step_costs, pitch

    def costs_to(self, goal: Point) -> Floats:
        """The cost from each cell to the goal, found by spreading outward from it a band at a time (delta-stepping)."""
        straight = distances(self._points, as_array([goal]))[:, 0]
        open_ = np.where(self._ends, straight, np.inf)
        costs = np.where(open_ <= open_.min() + self._pitch, open_, np.inf)
        changed = np.isfinite(costs)
        while len(front := changed.nonzero()[0]):
            so_far = costs.take(front)
            # The dearer cells wait, since a cheaper way to them may yet be found.
            front = front[so_far < so_far.min() + _BAND * self._pitch]
            cells, totals = (front[:, None] + self._jumps).ravel(), self._step_costs.take(front, axis=0)
            totals += costs.take(front)[:, None]
            better = (totals.ravel() < costs.take(cells) - 0.5).nonzero()[0]
            cells = cells.take(better)
            np.minimum.at(costs, cells, totals.take(better))
            changed[front], changed[cells] = False, True
        return np.where(np.isfinite(costs), costs, UNREACHABLE + straight)


_CostTables = Callable[[_CellGraph, Point], Floats]


def _gap_walls(ground: Ground, width: float) -> list[Polygon]:
    found = narrow_gaps(ground, BodyGroup([]), (0.0, 0.0, *ground.size), width) if width else ()
    return [Polygon(corners) for corners in sorted(gap.corners for gap in found)]


class DistanceField:
    """Route costs over the terrain for a mover that needs `radius` metres to each side, or `least` at a squeeze.

    The grid is too coarse to tell a gap that a regiment only just fits, so those narrower than `gaps` are walled up.
    """

    def __init__(
        self, ground: Ground, radius: float, least: float, gaps: float, fine: bool, tables: _CostTables
    ) -> None:
        width, height = ground.size
        self.pitch = max(_FINEST if fine else 2 * _FINEST, math.sqrt(width * height / _MOST_CELLS))
        self._shape = tuple(int(side / self.pitch) + 2 + 2 * _BORDER for side in ground.size)
        self._points: Floats = (np.indices(self._shape, np.float64).reshape(2, -1).T - _BORDER) * self.pitch
        self._size, self._tables = ground.size, tables

        def covered(areas: Sequence[Polygon], margin: float = 0.0) -> Bools:
            shape = shapely.GeometryCollection(list(areas)).buffer(margin, quad_segs=3)
            shapely.prepare(shape)
            return np.asarray(shapely.contains_xy(shape, *self._points.T))

        # A wide unit is slowed, and tested, by ground that only its flank crosses.
        self._risky = covered(ground.risky, 0.7 * radius)
        self._rates = 1.0 + covered(ground.slow, 0.5 * (radius - _FINEST))
        walls = [*ground.solid, *_gap_walls(ground, gaps)]
        walled = covered(walls, max(least - self.pitch / 2, self.pitch * 0.9))
        self._rates[walled | ~ground.on_table(self._points, 0.0)] = np.inf
        # A goal in an alley is reached from its mouth.
        ends = np.isfinite(self._rates) & ~covered(walls, gaps / 2) if gaps else np.isfinite(self._rates)
        tight = covered(ground.solid, radius - 0.1) | ~ground.on_table(self._points, radius - self.pitch / 2)
        effort = self._rates + _RISKY * self._risky + _TIGHT * tight
        self._effort = np.minimum(effort, UNREACHABLE)
        strides = np.array((self._shape[1], 1))
        self._jumps = _STEPS @ strides
        # A knight's move passes between two cells, and must not hop over a wall in either.
        halves = np.trunc(_STEPS / 2).astype(np.intp)
        passed = zip(self._jumps, halves @ strides, (_STEPS - halves) @ strides, strict=True)
        sums = [effort + np.sum([np.roll(effort, -jump) for jump in jumps], axis=0) for jumps in passed]
        self._costs = np.column_stack(sums) * np.hypot(*_STEPS.T) * self.pitch / 4
        self._corners = np.array((0, 1, self._shape[1], self._shape[1] + 1))
        self._graph = _CellGraph(self._points, ends, self._jumps, self._costs, self.pitch)

    def cells(self, points: Floats) -> Ints:
        index = np.rint(np.minimum(np.maximum(points, 0), self._size) / self.pitch).astype(np.intp) + _BORDER
        cells: Ints = index[..., 0] * self._shape[1] + index[..., 1]
        return cells

    def costs_to(self, goal: Point) -> Floats:
        """The cost from each cell to the goal."""
        return self._tables(self._graph, goal)

    def to_go(self, goal: Point, points: Floats) -> Floats:
        """The cost from each point, counting risks and tight gaps as extra metres."""
        (x, y), (column, row) = np.modf(np.minimum(np.maximum(points, 0), self._size).T / self.pitch + _BORDER)
        corners = self.costs_to(goal)[(column * self._shape[1] + row).astype(np.intp) + self._corners[:, None]]
        # A corner inside a wall must not spoil a point beside it.
        corners = np.minimum(corners, corners.min(axis=0) + 4 * self.pitch)
        left, right = corners[::2] + y * (corners[1::2] - corners[::2])
        costs: Floats = left + x * (right - left)
        return costs

    def straight_line_penalty(self, goal: Point, points: Floats, short: float) -> Floats:
        """How much more the straight line costs than the best route, to within `short` of the goal."""
        ways = goal - points
        metres = np.maximum(np.hypot(*ways.T), 1.0)
        shares = np.maximum(1 - short / metres, 0)[:, None]
        effort = self._effort[self.cells(points[:, None] + (ways * shares)[:, None] * _ALONG)]
        routed = self.to_go(goal, points) - self.to_go(goal, points + ways * shares)
        return np.asarray(np.maximum(effort.mean(axis=1) * metres * shares[:, 0] - np.minimum(routed, UNREACHABLE), 0))

    def _descent(self, goal: Point, start: Point) -> Iterator[tuple[int, float]]:
        """The cells of the best route, each with the cost of the step into it."""
        field, cell = self.costs_to(goal), int(self.cells(as_array([start]))[0])
        if math.isinf(self._rates[cell]):
            cell += int(self._jumps[field[cell + self._jumps].argmin()])
        yield cell, 0.0
        while math.isfinite(self._rates[cell]):
            step = int((field[cell + self._jumps] + self._costs[cell]).argmin())
            if field[cell + self._jumps[step]] >= field[cell]:
                return
            cell += int(self._jumps[step])
            yield cell, math.hypot(*_STEPS[step]) * self.pitch * self._rates[cell]

    def route(self, goal: Point, start: Point) -> Floats:
        """The points of the best route. It stops short if there is no way."""
        return self._points[[cell for cell, _ in self._descent(goal, start)]]

    def point_along_route(self, goal: Point, start: Point, metres: float) -> Point:
        """Where a move of so many metres along the best route would end."""
        for cell, cost in self._descent(goal, start):
            metres -= cost
            if metres <= 0 or math.isinf(self._rates[cell]):
                return as_point(self._points[cell])
        return goal

    def walled(self, points: Floats) -> Bools:
        return np.asarray(np.isinf(self._rates[self.cells(points)]))

    def cramped(self, points: Floats, metres: float) -> Bools:
        """Whether there is a wall so far from each point, at any point of the compass."""
        return np.asarray(self.walled(points[:, None] + metres * COMPASS).any(axis=1))

    def shared_goal(self, point: Point) -> Point:
        """Rounds a point to one that many others share, so that a moving target needs no new table each turn."""
        pitch = 8 * _FINEST
        shared = round(point[0] / pitch) * pitch, round(point[1] / pitch) * pitch
        between = point + _EIGHTHS * np.subtract(shared, point)
        return point if self.walled(between).any() else shared

    def rays(self, starts: Floats, ways: Floats, allowances: Floats) -> tuple[Floats, Floats]:
        """How far each allowance goes in a straight line, and how far of that is clear of risk."""
        shares = (np.arange(12) + 0.5) / 12
        cells = self.cells(starts[:, None] + ways[:, None] * (allowances[:, None] * shares)[..., None])
        rates = self._rates[cells]
        # A unit that stands hard by a wall may begin in a cell that is counted as wall.
        rates[:, 0] = np.minimum(rates[:, 0], 2.0)
        rates = np.minimum(rates, 1e3)
        paid = np.clip((12 - (rates.cumsum(axis=1) - rates)) / rates, 0, 1)
        safe = paid * ~np.logical_or.accumulate(self._risky[cells], axis=1)
        return paid.mean(axis=1) * allowances, safe.mean(axis=1) * allowances


class _MapDistances:
    """One map's distance fields. Their tables share one limit, and are all freed along with this."""

    def __init__(self, field: Battlefield) -> None:
        self.field = field
        most = max(_MOST_TABLES, _FIELDS_IN_USE * len(mission_of(field).objectives))
        self._tables = lru_cache(maxsize=most)(_CellGraph.costs_to)

    @cached
    def for_mover(self, ground: Ground, radius: float, least: float, gaps: float) -> DistanceField:
        # A large base needs the fine grid only to find its way over a narrow crossing.
        fine = least < 2 * _FINEST or (not gaps and bool(crossings_of(self.field)))
        return DistanceField(ground, radius, least, gaps, fine, self._tables)


# By value, since each battle of a series has its own equal copy of the map.
_distances_on = lru_cache(maxsize=2)(_MapDistances)


@cached
def _without_wrecks(field: Battlefield, wrecks: int) -> Battlefield:
    return replace(field, terrain=field.terrain[:-wrecks])


def lasting_field(battle: Battle) -> Battlefield:
    """The battlefield without its wrecks, which are small and come often."""
    return _without_wrecks(battle.field, len(battle.wrecks)) if battle.wrecks else battle.field


@cached
def _too_wide_to_jump(ground: Ground, metres: float) -> Ground:
    """The ground with nothing on it but the solid areas that are more than this across."""
    reach = max(metres, 0.0) / 2
    cores = mitred(ground.solid_shape, -reach)
    return Ground(ground.size, polygons_in(mitred(cores, reach)))


def distance_field_for(battle: Battle, unit: Unit) -> DistanceField:
    """The distance field that suits this unit, shared by every battle on the same map."""
    shared = _distances_on(lasting_field(battle))
    ground, radius = ground_for(replace(battle, field=shared.field), unit), unit.models[-1].body.base.radius
    if jumps(unit):
        widest = _FINEST * ((max(allowances(unit)) - 2 * radius) // _FINEST - 1)
        ground = _too_wide_to_jump(ground_for(replace(battle, field=shared.field), unit, on_foot=True), widest)
    least = radius = _FINEST * max(math.ceil((radius + 4 * unit.hull) / _FINEST - 0.3), 1)
    if unit.block:
        radius = _FINEST * math.ceil(unit.block.width / 2 / _FINEST)
        least = min(radius, 3 * _FINEST)
    gaps = frontages(unit)[0] * unit.block.size if unit.block else 0.0
    return shared.for_mover(ground, radius, least, gaps)


def infantry_distances(battle: Battle) -> DistanceField:
    """The distance field of an ordinary squad."""
    shared = _distances_on(lasting_field(battle))
    return shared.for_mover(shared.field.ground, _FINEST, _FINEST, 0.0)
