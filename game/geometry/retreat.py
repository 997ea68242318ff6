"""The shortest ways from a squad to one edge of the table."""

import numpy as np

from game.geometry.ground import Going
from game.geometry.lines import Lines
from game.geometry.points import Floats, Path
from game.geometry.reach import Reach
from game.geometry.squads import Squad


def ways_out(squad: Squad, axis: int, far: bool) -> list[Path | None]:
    """For each model, the way until its base meets the edge at the near or far end of an axis, or None."""
    ways: list[Path | None] = [None] * len(squad)
    for radius, models in squad.sizes:
        going, starts = Going(squad.ground, radius, squad.blockers), squad.crowd.centres[models]
        line = squad.ground.size[axis] - radius if far else radius
        exits = _moved_to(starts, axis, line)
        clear = going.room_at(exits).all() and np.isfinite(going.costs(Lines.between(starts, exits))).all()
        if clear:
            found: list[Path | None] = list(zip(map(tuple, starts.tolist()), map(tuple, exits.tolist()), strict=True))
        else:
            # The last leg runs square to the edge, from the start or from a bend.
            exits = np.concatenate((exits, _moved_to(going.bends.points, axis, line)))
            routes = Reach(going, starts).to(np.unique(exits, axis=0))
            best = enumerate(routes.costs.argmin(axis=1).tolist())
            found = [routes.path(row, end) if np.isfinite(routes.costs[row, end]) else None for row, end in best]
        for model, way in zip(models.tolist(), found, strict=True):
            ways[model] = way
    return ways


def _moved_to(points: Floats, axis: int, line: float) -> Floats:
    moved = points.copy()
    moved[:, axis] = line
    return moved
