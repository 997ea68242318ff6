"""The shortest ways from a squad to one edge of the table, and where its models stop on them."""

import math
from collections.abc import Sequence

import numpy as np

from game.geometry.courses import carried
from game.geometry.formations import honeycomb
from game.geometry.ground import Going
from game.geometry.lines import Lines
from game.geometry.network import Network
from game.geometry.points import (
    EPSILON,
    Bools,
    Floats,
    Path,
    as_array,
    as_point,
    bearing,
    box_round,
    box_round_paths,
    cut,
    distances,
    first_least,
    grown,
    length,
    within,
)
from game.geometry.reach import Reach
from game.geometry.squads import Squad, clear_of

# A model with no room where its distance ends looks this far ahead and aside, and then goes on as far and looks again.
_LOOK_AHEAD = 45.0
_AHEAD = (_around := honeycomb((0.0, 0.0), 1.5, _LOOK_AHEAD))[_around[:, 1] >= 0]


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
            best = enumerate(map(first_least, routes.costs))
            return [routes.path(row, end) if np.isfinite(routes.costs[row, end]) else None for row, end in best]
        extra = min(worst + EPSILON, 6 * extra)


def _moved_to(points: Floats, axis: int, line: float) -> Floats:
    moved = points.copy()
    moved[:, axis] = line
    return moved


def stops_on(squad: Squad, ways: Sequence[Path]) -> list[Path]:
    """Each model goes its whole allowance along its way, and as much farther as it needs to find room.

    One that gets to the end of its way stops there, room or not.
    """
    paths, held = list(ways), np.full((len(squad), 2), np.nan)
    for model in sorted(range(len(squad)), key=lambda model: round(length(ways[model]) - squad.limits[model], 5)):
        paths[model] = _on_to_room(squad, model, ways[model], held)
        held[model] = paths[model][-1]
    return paths


def _on_to_room(squad: Squad, model: int, way: Path, held: Floats) -> Path:
    radii, metres = squad.crowd.radii, squad.limits[model]
    radius = float(radii[model])

    def have_room(spots: Floats) -> Bools:
        return squad.space.about(box_round(spots, radius)).free(spots, radius) & clear_of(spots, model, held, radii)

    while not within(length(way), metres):
        path = cut(way, metres)
        if have_room(end := as_array(path[-1:]))[0]:
            return path
        spots = carried(np.array([(*path[-1], bearing(path[-1], cut(way, metres + 1.0)[-1]))]), _AHEAD)[0]
        going = Going(squad.ground, radius, squad.blockers, box_round(spots))
        if len(spots := spots[have_room(spots)]):
            spots = spots[going.room_at(spots) & ~going.walls.obstruct(Lines.joining(end, spots))]
        if len(spots):
            return (*path, as_point(spots[0]))
        metres += _LOOK_AHEAD
    return way
