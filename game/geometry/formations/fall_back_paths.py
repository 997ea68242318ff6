"""The shortest paths from a squad to one edge of the table, and where its models stop on them."""

import math
from collections.abc import Sequence

import numpy as np

from game.geometry.formations.squad_formation import hex_grid
from game.geometry.formations.squad_mover import SquadMover, clear_of
from game.geometry.paths.courses import offset_positions
from game.geometry.paths.ground import MovementCosts
from game.geometry.paths.pathfinder import Pathfinder
from game.geometry.paths.visibility_graph import VisibilityGraph
from game.geometry.shapes.lines import Lines
from game.geometry.shapes.points import (
    EPSILON,
    Bools,
    Floats,
    Path,
    as_array,
    as_point,
    bearing,
    bounds_of_array,
    bounds_of_paths,
    distances,
    expand_box,
    first_minimum,
    path_length,
    truncate_path,
    within,
)

# A model with no room where its distance ends looks this far ahead and aside, and then goes on as far and looks again.
_LOOK_AHEAD = 45.0
_AHEAD = (_around := hex_grid((0.0, 0.0), 1.5, _LOOK_AHEAD))[_around[:, 1] >= 0]


def paths_to_edge(squad: SquadMover, axis: int, far: bool) -> list[Path | None]:
    """Each model's path to an edge of the table, or None if it has none.

    `axis` is 0 for the left and right edges and 1 for the top and bottom, and `far` picks the right or the bottom.
    """
    ways: list[Path | None] = [None] * len(squad)
    for radius, models in squad.sizes:
        starts = [squad.bases.bodies[model].at for model in models.tolist()]
        line = squad.ground.size[axis] - radius if far else radius
        found: Sequence[Path | None] = (straight := [((x, y), (x, line) if axis else (line, y)) for x, y in starts])
        if not MovementCosts(squad.ground, radius, squad.blockers, bounds_of_paths(straight)).passable(straight):
            found = _round_about(squad, radius, straight, axis)
        for model, way in zip(models.tolist(), found, strict=True):
            ways[model] = way
    return ways


def _round_about(squad: SquadMover, radius: float, straight: Sequence[Path], axis: int) -> list[Path | None]:
    """Paths round obstacles. The search widens until it must have covered the shortest."""
    starts, line = as_array(path[0] for path in straight), straight[0][1][axis]
    direct, extra = np.abs(starts[:, axis] - line), 30.0
    while True:
        aside = math.sqrt(extra * (extra + 2 * float(direct.max())))
        movement_costs = MovementCosts(
            squad.ground, radius, squad.blockers, expand_box(bounds_of_paths(straight), aside)
        )
        points = movement_costs.bends.points
        detours = (distances(points, starts) - direct).min(axis=1) + np.abs(points[:, axis] - line)
        bends = movement_costs.bends.only(detours <= extra)
        # The last leg runs square to the edge, from the start or from a bend.
        exits = _moved_to(np.concatenate((starts, bends.points)), axis, line)
        exits = exits[exits[:, 1 - axis].argsort(kind="stable")]
        routes = Pathfinder(movement_costs, starts, graph=VisibilityGraph(movement_costs, bends)).to(exits)
        worst = float((routes.costs.min(axis=1) - direct).max())
        if worst <= extra or extra > 2 * math.hypot(*squad.ground.size):
            best = enumerate(map(first_minimum, routes.costs))
            return [routes.path(row, end) if np.isfinite(routes.costs[row, end]) else None for row, end in best]
        extra = min(worst + EPSILON, 6 * extra)


def _moved_to(points: Floats, axis: int, line: float) -> Floats:
    moved = points.copy()
    moved[:, axis] = line
    return moved


def stop_along(squad: SquadMover, ways: Sequence[Path]) -> list[Path]:
    """Cuts each path at the model's allowance, or as much later as it needs to find room.

    A model that reaches the end of its path stops there, with or without room.
    """
    paths, held = list(ways), np.full((len(squad), 2), np.nan)
    for model in sorted(range(len(squad)), key=lambda model: round(path_length(ways[model]) - squad.limits[model], 5)):
        paths[model] = _on_to_room(squad, model, ways[model], held)
        held[model] = paths[model][-1]
    return paths


def _on_to_room(squad: SquadMover, model: int, way: Path, held: Floats) -> Path:
    radii, metres = squad.bases.radii, squad.limits[model]
    radius = float(radii[model])

    def have_room(spots: Floats) -> Bools:
        return squad.space.about(bounds_of_array(spots, radius)).free(spots, radius) & clear_of(
            spots, model, held, radii
        )

    while not within(path_length(way), metres):
        path = truncate_path(way, metres)
        if have_room(end := as_array(path[-1:]))[0]:
            return path
        spots = offset_positions(
            np.array([(*path[-1], bearing(path[-1], truncate_path(way, metres + 1.0)[-1]))]), _AHEAD
        )[0]
        movement_costs = MovementCosts(squad.ground, radius, squad.blockers, bounds_of_array(spots))
        if len(spots := spots[have_room(spots)]):
            spots = spots[movement_costs.room_at(spots) & ~movement_costs.walls.obstruct(Lines.joining(end, spots))]
        if len(spots):
            return (*path, as_point(spots[0]))
        metres += _LOOK_AHEAD
    return way
