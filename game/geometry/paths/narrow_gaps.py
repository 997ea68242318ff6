"""The gaps between obstacles that are too narrow for a wide body."""

import math
from collections.abc import Callable, Sequence
from operator import attrgetter

import numpy as np
import shapely

from game.geometry.paths.ground import Ground, MovementCosts
from game.geometry.shapes.bodies import Base, Body, BodyGroup
from game.geometry.shapes.outline_arrays import OutlineArrays
from game.geometry.shapes.points import (
    EPSILON,
    Box,
    Floats,
    Ints,
    Path,
    as_point,
    bearing,
    bounds_of,
    bounds_of_array,
    expand_box,
)

_BAR_THICKNESS = 0.01
_CORNERS_AT_ONCE = 64


def wide_path(
    cheapest: Callable[[BodyGroup], Path | None], ground: Ground, blockers: BodyGroup, width: float, standing: BodyGroup
) -> Path | None:
    """The cheapest path that goes through no gap narrower than `width`, or None.

    `cheapest` finds a path round some bars. Gaps are barred as paths are found through them, until one is not.
    A gap that the wide body is `standing` across, before or after its move, is not one that it goes through.
    """
    bars: set[Body] = set()
    while path := cheapest(BodyGroup(sorted(bars, key=attrgetter("at", "facing")))):
        new = _gaps_near(path, ground, blockers, width, standing) - bars
        if not new or not _crosses(path, ground, BodyGroup(new)):
            return path
        bars |= new
    return None


def share_a_narrow_gap(
    paths: Sequence[Path], ground: Ground, blockers: BodyGroup, width: float, standing: BodyGroup
) -> bool:
    """Whether all these paths go through one gap that is narrower than `width`. `standing` is as in `wide_path`."""
    bars = _gaps_near(paths[0], ground, blockers, width, standing)
    return any(all(_crosses(path, ground, BodyGroup([bar])) for path in paths) for bar in bars)


def _gaps_near(path: Path, ground: Ground, blockers: BodyGroup, width: float, standing: BodyGroup) -> set[Body]:
    near = narrow_gaps(ground, blockers, bounds_of(path, width), width)
    return {bar for bar in near if standing.gap(BodyGroup([bar])) > -EPSILON}


def _crosses(path: Path, ground: Ground, bars: BodyGroup) -> bool:
    return not MovementCosts(Ground(ground.size), 0.0, bars, bounds_of(path)).passable([path])


def narrow_gaps(ground: Ground, blockers: BodyGroup, box: Box, width: float) -> set[Body]:
    """A thin bar across each gap of less than `width` that has an end in the box. The table's edge is an obstacle."""
    walls = MovementCosts(ground, 0.0, blockers, expand_box(box, 2 * width)).walls
    if not walls:
        return set()
    corners, radii = walls.points, walls.value
    wanted = np.flatnonzero(((corners + radii[:, None] >= box[:2]) & (corners - radii[:, None] <= box[2:])).all(axis=1))
    edge, bars = OutlineArrays.of([shapely.box(0, 0, *ground.size)]), set()
    for first in range(0, len(wanted), _CORNERS_AT_ONCE):
        rows = wanted[first : first + _CORNERS_AT_ONCE]
        starts, ends = _pinches(
            walls, rows, walls.near(bounds_of_array(corners[rows], width + radii.max())) + edge, width
        )
        if len(starts):
            outside = walls.leave_room((starts + ends) / 2)
            bars |= set(map(_bar, starts[outside], ends[outside]))
    return bars


def _pinches(walls: OutlineArrays, rows: Ints, near: OutlineArrays, width: float) -> tuple[Floats, Floats]:
    """The two ends of the narrowest line across each gap that starts at one of these corners or discs."""
    corners, radii = walls.points[rows], walls.value[rows]
    steps = -np.stack(near.offsets(corners), axis=-1)
    apart = np.hypot(steps[..., 0], steps[..., 1])
    gaps = apart - radii - near.value[:, None]
    likely = (gaps > EPSILON) & (gaps < width - EPSILON)
    # A gap is not narrowest at a corner if one of that corner's own edges leads farther into it.
    for other, joined in ((rows + 1, walls.starts_edge[rows]), (rows - 1, walls.starts_edge[rows - 1])):
        along = (walls.points.take(other, axis=0, mode="wrap") - corners) * joined[:, None]
        likely &= (steps * along).sum(axis=-1) <= 1e-4
    far_side, corner = likely.nonzero()
    across, gap = steps[far_side, corner] / apart[far_side, corner, None], gaps[far_side, corner, None]
    starts = corners[corner] + across * radii[corner, None]
    if not len(starts):
        return starts, starts
    # Nor is it if anything else is nearer to its middle than its two ends are.
    room = (np.hypot(*near.offsets(starts + across * gap / 2)) - near.value[:, None]).min(axis=0)
    narrowest = room >= gap[:, 0] / 2 - 1e-4
    return starts[narrowest], (starts + across * gap)[narrowest]


def _bar(start: Floats, end: Floats) -> Body:
    """A thin body between two points. It is rounded, so that a gap that is found from both sides gives one bar."""
    a, b = sorted((as_point(start.round(4)), as_point(end.round(4))))
    middle = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
    return Body(Base(_BAR_THICKNESS, math.dist(a, b), round=False), middle, bearing(a, b))
