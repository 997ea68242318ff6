"""The cheapest path between two points, refined so that it crosses slow ground at the best places."""

import math
from itertools import pairwise

import numpy as np

from game.geometry.paths.ground import Ground, MovementCosts, SearchDetail
from game.geometry.paths.pathfinder import Pathfinder
from game.geometry.paths.visibility_graph import VisibilityGraph
from game.geometry.shapes.lines import Lines
from game.geometry.shapes.points import (
    EPSILON,
    Floats,
    Ints,
    Path,
    Point,
    as_array,
    as_point,
    bounds_of_array,
    distances,
    path_length,
)

_ON_EDGE = 1e-5
_SLIDES = np.array((-2.0, -1.0, 1.0, 2.0))[:, None]


def cheapest_path(ground: Ground, radius: float, start: Point, end: Point) -> Path | None:
    """The cheapest path for a round base over the bare table, to well within 1%. None if there is no way."""
    apart = math.dist(start, end)
    # A short path needs a close look for the same relative error.
    movement_costs = MovementCosts(
        ground.in_detail(SearchDetail(min(max(apart / 30, 1.0), 12.0), math.radians(11.25))), radius
    )
    ends = as_array((start, end))
    if not movement_costs.room_at(ends).all():
        return None
    bends, budget = movement_costs.bends, 2 * apart + 4 * radius
    detours = distances(bends.points, ends).sum(axis=1)
    while True:
        near = detours <= budget
        routes = Pathfinder(movement_costs, ends[:1], graph=VisibilityGraph(movement_costs, bends.only(near))).to(
            ends[1:]
        )
        cost = float(routes.costs[0, 0])
        if cost <= budget or near.all():
            return None if math.isinf(cost) else refract(movement_costs, routes.path(0, 0), rounds=7)
        budget = min(cost, 2 * budget)


def refract(movement_costs: MovementCosts, path: Path, rounds: int = 3) -> Path:
    """Slides each point where the path meets slow ground along that edge, to where it costs least."""
    if movement_costs.ground.cost(path) <= path_length(path) + EPSILON:
        return path
    step = movement_costs.ground.detail.spacing / 3
    movement_costs = movement_costs.inside(bounds_of_array(as_array(path), 8 * step))
    for _ in range(rounds):
        path = _best_through(movement_costs, *_slid(movement_costs, _with_crossings(movement_costs, path), step), path)
        step /= 2.5
    return path


def _with_crossings(movement_costs: MovementCosts, path: Path) -> Floats:
    """The path's inner points, and those where it enters or leaves slow ground."""
    legs, _ = Lines.along([path])
    found = movement_costs.slow_outlines.crossings(legs)
    real = (found.at > _ON_EDGE) & (found.at < legs.lengths[found.line] - _ON_EDGE)
    leg, at, edge = found.line[real], found.at[real], found.edge[real]
    along = movement_costs.slow_outlines.directions(edge)
    # Just outside the edge, so that a leg along it is plainly in the open.
    points = legs.starts[leg] + legs.directions[leg] * at[:, None] + 2e-8 * along[:, ::-1] * (1, -1)
    leg, at = np.concatenate((leg, np.arange(1, len(path) - 1))), np.concatenate((at, np.zeros(len(path) - 2)))
    return np.concatenate((points, legs.starts[1:]))[np.lexsort((at, leg))]


def _slid(movement_costs: MovementCosts, points: Floats, step: float) -> tuple[Floats, Ints]:
    """Candidate points: each point and others beside it along the edges that it is on.

    Also says which each came from.
    """
    across, along = movement_costs.slow_outlines.beside_edges(points)
    on_edge = (across * across + along * along < _ON_EDGE**2) & movement_costs.slow_outlines.starts_edge[:, None]
    owners, edges = on_edge.T.nonzero()
    others = points[owners, None] + movement_costs.slow_outlines.directions(edges)[:, None] * (step * _SLIDES)
    owners = np.concatenate((np.arange(len(points)), owners.repeat(len(_SLIDES))))
    order = owners.argsort(kind="stable")
    return np.concatenate((points, others.reshape(-1, 2)))[order], owners[order]


def _best_through(movement_costs: MovementCosts, choices: Floats, owners: Ints, path: Path) -> Path:
    """The cheapest path with the same ends through at most one candidate for each of the path's points."""
    points = np.concatenate((path[:1], choices, path[-1:]))
    stage = np.concatenate(((0,), owners + 1, (owners.max(initial=-1) + 2,)))
    ahead, room = stage - stage[:, None], movement_costs.room_at(points)
    rows, columns = np.nonzero((ahead > 0) & (ahead <= 3) & room & room[:, None])
    links = np.full(ahead.shape, np.inf)
    links[rows, columns] = movement_costs.costs(points[rows], points[columns]) + EPSILON
    costs, before = np.full(len(points), np.inf), np.zeros(len(points), dtype=np.intp)
    costs[0] = 0
    for first, last in pairwise(np.bincount(stage).cumsum().tolist()):
        totals = costs[:, None] + links[:, first:last]
        costs[first:last], before[first:last] = totals.min(axis=0), totals.argmin(axis=0)
    if math.isinf(costs[-1]):
        return path
    chosen = [len(points) - 1]
    while chosen[-1]:
        chosen.append(int(before[chosen[-1]]))
    return min(path, tuple(as_point(points[index]) for index in reversed(chosen)), key=movement_costs.ground.cost)
