"""The shortest paths from a squad to the edge of the table, and where its models stop on them."""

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
    Point,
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
_EDGES = (0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)


def paths_to_edge(squad: SquadMover, direction: Point) -> list[Path | None]:
    """Each model's path to the table's edge that strays least from a unit vector, or None if it has none."""
    ways: list[Path | None] = list(straight := _straight_on(squad, direction))
    for radius, models in squad.sizes:
        if not _passable(squad, radius, own := [straight[model] for model in models.tolist()]):
            for model, way in zip(models.tolist(), _round_about(squad, radius, own, direction), strict=True):
                ways[model] = way
    return ways


def paths_away(squad: SquadMover, direction: Point) -> Sequence[Path | None]:
    """As `paths_to_edge`, for a single move that any edge may end. What lies beyond its stops does not bend it."""
    straight = _straight_on(squad, direction)
    stops = stop_along(squad, straight)
    if all(_passable(squad, radius, [stops[model] for model in models.tolist()]) for radius, models in squad.sizes):
        return straight
    edges = sorted(_EDGES, key=lambda edge: -float(np.dot(edge, direction)))
    tried = (paths_to_edge(squad, each) for each in (direction, *edges))
    return next((ways for ways in tried if any(ways)), [None] * len(squad))


def _passable(squad: SquadMover, radius: float, paths: Sequence[Path]) -> bool:
    return MovementCosts(squad.ground, radius, squad.blockers, bounds_of_paths(paths)).passable(paths)


def _straight_on(squad: SquadMover, direction: Point) -> list[Path]:
    """Each model's straight path to the edge, whatever is in the way."""
    ends = _at_the_edge(squad, squad.bases.centres, squad.bases.radii[:, None], direction)
    return [(body.at, as_point(end)) for body, end in zip(squad.bases.bodies, ends, strict=True)]


def _at_the_edge(squad: SquadMover, points: Floats, radius: float | Floats, direction: Point) -> Floats:
    """Where a base that goes straight on from each point first touches an edge."""
    along = np.array(direction)
    lines = np.where(along > 0, np.subtract(squad.ground.size, radius), radius)
    metres = np.divide(lines - points, along, out=np.full(points.shape, np.inf), where=np.abs(along) > EPSILON)
    first = metres.min(axis=1, keepdims=True)
    return np.where(metres == first, lines, points + first * along)


def _round_about(squad: SquadMover, radius: float, straight: Sequence[Path], direction: Point) -> list[Path | None]:
    """Paths round obstacles. The search widens until it must have covered the least detour.

    A detour is the metres travelled, less those gained in the direction.
    """
    starts, along = as_array(path[0] for path in straight), np.array(direction)
    direct, extra = max(map(path_length, straight)), 30.0

    def gains(points: Floats) -> Floats:
        return np.asarray(points @ along - (starts @ along)[:, None])

    while True:
        aside = math.sqrt(extra * (extra + 2 * direct))
        movement_costs = MovementCosts(
            squad.ground, radius, squad.blockers, expand_box(bounds_of_paths(straight), aside)
        )
        points = movement_costs.bends.points
        bends = movement_costs.bends.only((distances(starts, points) - gains(points)).min(axis=0) <= extra)
        # The last leg runs straight on to the edge, from the start or from a bend.
        exits = _at_the_edge(squad, np.concatenate((starts, bends.points)), radius, direction)
        exits = exits[(exits @ np.abs(along[::-1])).argsort(kind="stable")]
        routes = Pathfinder(movement_costs, starts, graph=VisibilityGraph(movement_costs, bends)).to(exits)
        detours = routes.costs - gains(exits)
        worst = float(detours.min(axis=1).max())
        if worst <= extra or extra > 2 * math.hypot(*squad.ground.size):
            best = enumerate(map(first_minimum, detours))
            return [routes.path(row, end) if np.isfinite(detours[row, end]) else None for row, end in best]
        extra = min(worst + EPSILON, 6 * extra)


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
