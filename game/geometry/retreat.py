"""The shortest ways from a squad to one edge of the table."""

import math
from collections.abc import Sequence

import numpy as np

from game.geometry.ground import Going
from game.geometry.network import Network
from game.geometry.points import EPSILON, Floats, Path, as_array, box_round_paths, distances, grown
from game.geometry.reach import Reach
from game.geometry.squads import Squad


def ways_out(squad: Squad, axis: int, far: bool) -> list[Path | None]:
    """For each model, the way until its base meets the edge at the near or far end of an axis, or None."""
    ways: list[Path | None] = [None] * len(squad)
    for radius, models in squad.sizes:
        starts = [squad.crowd.bodies[model].at for model in models.tolist()]
        line = squad.ground.size[axis] - radius if far else radius
        found: Sequence[Path | None] = (straight := [((x, y), (x, line) if axis else (line, y)) for x, y in starts])
        if not Going(squad.ground, radius, squad.blockers, box_round_paths(straight)).passable(straight):
            found = _round_about(squad, radius, straight, axis)
        for model, way in zip(models.tolist(), found, strict=True):
            ways[model] = way
    return ways


def _round_about(squad: Squad, radius: float, straight: Sequence[Path], axis: int) -> list[Path | None]:
    """It looks only as far afield as a way could go that was no more than `extra` longer than the straight one."""
    starts, line = as_array(path[0] for path in straight), straight[0][1][axis]
    direct, extra = np.abs(starts[:, axis] - line), 30.0
    while True:
        aside = math.sqrt(extra * (extra + 2 * float(direct.max())))
        going = Going(squad.ground, radius, squad.blockers, grown(box_round_paths(straight), aside))
        points = going.bends.points
        detours = (distances(points, starts) - direct).min(axis=1) + np.abs(points[:, axis] - line)
        bends = going.bends.only(detours <= extra)
        # The last leg runs square to the edge, from the start or from a bend.
        exits = _moved_to(np.concatenate((starts, bends.points)), axis, line)
        exits = exits[exits[:, 1 - axis].argsort(kind="stable")]
        routes = Reach(going, starts, network=Network(going, bends)).to(exits)
        worst = float((routes.costs.min(axis=1) - direct).max())
        if worst <= extra or extra > 2 * math.hypot(*squad.ground.size):
            best = enumerate(routes.costs.argmin(axis=1).tolist())
            return [routes.path(row, end) if np.isfinite(routes.costs[row, end]) else None for row, end in best]
        extra = min(worst + EPSILON, 6 * extra)


def _moved_to(points: Floats, axis: int, line: float) -> Floats:
    moved = points.copy()
    moved[:, axis] = line
    return moved
