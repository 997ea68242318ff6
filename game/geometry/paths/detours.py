"""Finds a way round whatever blocks a path."""

from collections.abc import Sequence

import numpy as np

from game.geometry.paths.ground import Ground, MovementCosts
from game.geometry.paths.pathfinder import Pathfinder
from game.geometry.shapes.bodies import BodyGroup
from game.geometry.shapes.points import Path, as_array, bounds_of_paths, path_length

# A block may stand a hair inside what it touches, and its models must still have room to set off.
CLEARANCE_TOLERANCE = 5e-5
# A way round may be this many metres longer than the path that it replaces.
_LONGEST_DETOUR = 180.0


def with_detours(ground: Ground, radius: float, blockers: BodyGroup, paths: Sequence[Path]) -> list[Path] | None:
    """The paths, with each blocked one replaced by the shortest way between its ends. None if one has no way."""
    movement_costs, found = MovementCosts(ground, radius - CLEARANCE_TOLERANCE, blockers), list(paths)
    nearby = movement_costs.inside(bounds_of_paths(paths))
    if blocked := [index for index, path in enumerate(paths) if not nearby.passable([path])]:
        starts, ends = (as_array(paths[index][end] for index in blocked) for end in (0, -1))
        limits = np.array([path_length(paths[index]) for index in blocked]) + _LONGEST_DETOUR
        routes = Pathfinder(MovementCosts(ground.unslowed, movement_costs.radius, blockers), starts).to(ends, limits)
        if not np.isfinite(routes.costs.diagonal()).all():
            return None
        for row, index in enumerate(blocked):
            found[index] = routes.path(row, row)
    return found
