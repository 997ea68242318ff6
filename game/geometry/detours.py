"""Ways round whatever blocks a path."""

from collections.abc import Sequence

import numpy as np

from game.geometry.bodies import Crowd
from game.geometry.ground import Going, Ground
from game.geometry.points import Path, as_array, box_round_paths, length
from game.geometry.reach import Reach

# A block may stand a hair inside what it touches, and its models must still have room to set off.
PLAY = 5e-5
# A way round may be this many metres longer than the path that it replaces.
_LONGEST_DETOUR = 180.0


def with_detours(ground: Ground, radius: float, blockers: Crowd, paths: Sequence[Path]) -> list[Path] | None:
    """Each path that a round base can take, and otherwise the shortest between its ends. None if one has no way."""
    going, found = Going(ground, radius - PLAY, blockers), list(paths)
    nearby = going.inside(box_round_paths(paths))
    if blocked := [index for index, path in enumerate(paths) if not nearby.passable([path])]:
        starts, ends = (as_array(paths[index][end] for index in blocked) for end in (0, -1))
        limits = np.array([length(paths[index]) for index in blocked]) + _LONGEST_DETOUR
        routes = Reach(Going(ground.unslowed, going.radius, blockers), starts).to(ends, limits)
        if not np.isfinite(routes.costs.diagonal()).all():
            return None
        for row, index in enumerate(blocked):
            found[index] = routes.path(row, row)
    return found
