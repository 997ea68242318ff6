"""One path at a time: the cheapest between two points, bent at the very best places."""

import math
from itertools import pairwise

import numpy as np

from game.geometry.ground import Detail, Going, Ground
from game.geometry.lines import Lines
from game.geometry.network import Network
from game.geometry.points import EPSILON, Floats, Ints, Path, Point, as_array, as_point, box_round, distances, length
from game.geometry.reach import Reach

_ON_EDGE = 1e-5
_SLIDES = np.array((-2.0, -1.0, 1.0, 2.0))[:, None]


def cheapest(ground: Ground, radius: float, start: Point, end: Point) -> Path | None:
    """The cheapest path for a round base over the bare table, to well within 1%. None if there is no way."""
    apart = math.dist(start, end)
    # A short path needs a close look for the same relative error.
    going = Going(ground.in_detail(Detail(min(max(apart / 30, 1.0), 12.0), math.radians(11.25))), radius)
    ends = as_array((start, end))
    if not going.room_at(ends).all():
        return None
    bends, budget = going.bends, 2 * apart + 4 * radius
    detours = distances(bends.points, ends).sum(axis=1)
    while True:
        near = detours <= budget
        routes = Reach(going, ends[:1], network=Network(going, bends.only(near))).to(ends[1:])
        cost = float(routes.costs[0, 0])
        if cost <= budget or near.all():
            return None if math.isinf(cost) else refract(going, routes.path(0, 0), rounds=7)
        budget = min(cost, 2 * budget)


def refract(going: Going, path: Path, rounds: int = 3) -> Path:
    """Slides each point where the path meets slow ground along that edge, to where it costs least."""
    if going.ground.cost(path) <= length(path) + EPSILON:
        return path
    step = going.ground.detail.spacing / 3
    going = going.inside(box_round(as_array(path), 8 * step))
    for _ in range(rounds):
        path = _best_through(going, *_slid(going, _with_crossings(going, path), step), path)
        step /= 2.5
    return path


def _with_crossings(going: Going, path: Path) -> Floats:
    """The path's inner points, and those where it enters or leaves slow ground."""
    legs, _ = Lines.along([path])
    found = going.drag.crossings(legs)
    real = (found.at > _ON_EDGE) & (found.at < legs.lengths[found.line] - _ON_EDGE)
    leg, at, edge = found.line[real], found.at[real], found.edge[real]
    along = going.drag.directions(edge)
    # Just outside the edge, so that a leg along it is plainly in the open.
    points = legs.starts[leg] + legs.directions[leg] * at[:, None] + 2e-8 * along[:, ::-1] * (1, -1)
    leg, at = np.concatenate((leg, np.arange(1, len(path) - 1))), np.concatenate((at, np.zeros(len(path) - 2)))
    return np.concatenate((points, legs.starts[1:]))[np.lexsort((at, leg))]


def _slid(going: Going, points: Floats, step: float) -> tuple[Floats, Ints]:
    """The points, each followed by others to its sides along the edges that it is on; and which each came from."""
    across, along = going.drag.beside_edges(points)
    on_edge = (across * across + along * along < _ON_EDGE**2) & going.drag.starts_edge[:, None]
    owners, edges = on_edge.T.nonzero()
    others = points[owners, None] + going.drag.directions(edges)[:, None] * (step * _SLIDES)
    owners = np.concatenate((np.arange(len(points)), owners.repeat(len(_SLIDES))))
    order = owners.argsort(kind="stable")
    return np.concatenate((points, others.reshape(-1, 2)))[order], owners[order]


def _best_through(going: Going, choices: Floats, owners: Ints, path: Path) -> Path:
    """The cheapest path with the same ends through one choice of each owner, leaving out any that do not help."""
    points = np.concatenate((path[:1], choices, path[-1:]))
    stage = np.concatenate(((0,), owners + 1, (owners.max(initial=-1) + 2,)))
    ahead, room = stage - stage[:, None], going.room_at(points)
    rows, columns = np.nonzero((ahead > 0) & (ahead <= 3) & room & room[:, None])
    links = np.full(ahead.shape, np.inf)
    links[rows, columns] = going.costs(points[rows], points[columns]) + EPSILON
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
    return min(path, tuple(as_point(points[index]) for index in reversed(chosen)), key=going.ground.cost)
