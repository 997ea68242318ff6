"""Arranges a squad's models in a cluster round one point."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from game.geometry.formations.squad_mover import SquadMover
from game.geometry.paths.ground import MovementCosts
from game.geometry.shapes.bodies import BodyGroup
from game.geometry.shapes.lines import Lines
from game.geometry.shapes.outline_arrays import OutlineArrays
from game.geometry.shapes.points import (
    EPSILON,
    Bools,
    Box,
    Floats,
    Ints,
    Path,
    Point,
    as_array,
    bounds_of_array,
    bounds_of_boxes,
    distances,
    expand_box,
)

# The gap left between neighbours, so that a squad reads as separate figures.
BASE_SPACING = 3.0
# How many metres farther from the chosen point a model will stand to be in cover, or on its own side of a barrier.
COVER_PREFERENCE = 20.0
_BARRIER_PENALTY = 60.0


@lru_cache(maxsize=32)
def unit_hex_grid(rings: int) -> Floats:
    """The points of a hexagonal grid, one unit apart, from the middle outward."""
    column, row = np.mgrid[-2 * rings : 2 * rings + 1, -2 * rings : 2 * rings + 1].reshape(2, -1)
    squared = column * column + column * row + row * row
    order = np.argsort(squared, kind="stable")[: np.count_nonzero(squared <= rings * rings)]
    return np.column_stack((column + row / 2, row * math.sqrt(3) / 2))[order]


@lru_cache(maxsize=32)
def hex_cells(rings: int) -> list[tuple[float, float, float]]:
    """The points of `unit_hex_grid`, each with its distance from the middle."""
    return [(x, y, math.hypot(x, y)) for x, y in unit_hex_grid(rings).tolist()]


def hex_grid(centre: Point, pitch: float, radius: float) -> Floats:
    """A hexagonal grid of points `pitch` apart, nearest to the centre first.

    It never turns, so a squad that stands on one grid moves to the next by parallel paths, and wastes none of its move.
    """
    return unit_hex_grid(max(1, math.ceil(radius / pitch))) * pitch + centre


def formation_radius(radii: Floats) -> float:
    """The radius of a circle that would hold all these bases with room to spare."""
    return 1.6 * math.sqrt(float(((radii + BASE_SPACING) ** 2).sum()))


def _choose(spots: Floats, ranks: Floats, radii: Floats, order: Ints, link: float, strict: bool) -> Ints | None:
    """Gives each model (rows of `ranks`) in turn its best free spot within `link` of a model already placed.

    With no such spot it takes the nearest one or, if `strict`, the result is None.
    """
    chosen = np.empty(len(radii), dtype=np.intp)
    x, y = np.ascontiguousarray(spots.T)
    to_placed = np.full(len(spots), np.inf)
    for turn, model in enumerate(order.tolist()):
        gaps = to_placed - radii[model]
        rank = np.where(gaps >= -EPSILON / 2, ranks[model], np.inf)
        if turn:
            rank += 1e4 * np.maximum(gaps - link, 0)
        best = chosen[model] = rank.argmin()
        if math.isinf(rank[best]) or (strict and turn and gaps[best] > link):
            return None
        to_placed = np.minimum(to_placed, np.hypot(x - x[best], y - y[best]) - radii[model])
    return chosen


def _uncross(chosen: Ints, costs: Floats, radii: Floats) -> Ints:
    """Swaps the spots of models with like bases until no swap shortens their walks."""
    effort = np.where(radii[:, None] == radii, costs[:, chosen] ** 2, np.inf)
    for _ in range(3 * len(chosen)):
        extra = effort - effort.diagonal()[:, None]
        extra += extra.T
        a, b = divmod(int(extra.argmin()), len(chosen))
        if extra[a, b] > -1.0:
            break
        chosen[[a, b]], effort[:, [a, b]] = chosen[[b, a]], effort[:, [b, a]]
    return chosen


def _ranks(movement_costs: MovementCosts, aim: Point, spots: Floats, cover: OutlineArrays) -> Floats:
    """Ranks spots by distance from the aim, with penalties for being behind a wall, on risky ground or out of its
    cover.
    """
    box = expand_box(bounds_of_boxes(bounds_of_array(spots), aim + aim), movement_costs.radius)
    walls, risks, cover = (
        movement_costs.ground.walls(movement_costs.radius).near(box),
        movement_costs.ground.risks.near(box),
        cover.near(box),
    )
    if not (walls or risks or cover):
        return distances(as_array([aim]), spots).ravel()
    lines = Lines.joining(as_array([aim]), spots)
    barred = walls.obstruct(lines)
    if risks and not risks.holds(aim):
        barred |= risks.inside(lines) > EPSILON
    ranks: Floats = lines.lengths + _BARRIER_PENALTY * barred
    if cover.holds(aim):
        ranks += COVER_PREFERENCE * ~cover.hold(spots)
    return ranks


def _widest_spread(radii: Floats) -> float:
    """How many times its formation's radius a squad may spread where room is short."""
    return max(3.0, math.sqrt(len(radii)) * 1.2)


def search_box(radii: Floats, aim: Point) -> Box:
    """A box round all the ground that `arrange_squad` looks at, when it is given no `search`."""
    pitch = 2 * float(radii.min()) + BASE_SPACING
    # The grid reaches up to one pitch farther than it is asked to, and a base stands on its last point.
    return expand_box(aim + aim, _widest_spread(radii) * formation_radius(radii) + 2 * pitch)


def arrange_squad(
    movement_costs: MovementCosts,
    radii: Floats,
    fixed: Sequence[bool],
    aim: Point,
    allowed: Callable[[Floats, float], Bools],
    link: float,
    cover: OutlineArrays,
    search: float = 0.0,
) -> Floats | None:
    """Spots in one chain for models that are not yet on the table, or None if they do not fit about `aim`.

    It looks at least `search` metres from the aim. The `fixed` models do not count as links, so they are placed last.
    """
    smallest = float(radii.min())
    for gap, spread in ((BASE_SPACING, 1.5), (0.0, _widest_spread(radii))):
        spots = hex_grid(aim, 2 * smallest + gap, max(spread * formation_radius(radii), search))
        room = {radius: allowed(spots, radius) for radius in set(radii.tolist())}
        table = np.array([room[radius] for radius in radii.tolist()])
        if len(usable := np.flatnonzero(table.any(axis=0))) < len(radii):
            continue
        spots = spots.take(usable, axis=0)
        ranks = np.where(table.take(usable, axis=1), _ranks(movement_costs, aim, spots, cover), np.inf)
        chosen = _choose(spots, ranks, radii, np.lexsort((-radii, np.array(fixed))), link, strict=True)
        if chosen is not None:
            return spots[chosen]
    return None


def gather_squad(squad: SquadMover, way: Path, link: float, cover: OutlineArrays) -> tuple[Path, ...] | None:
    """Paths that bring the squad together about the end of `way`, in one chain if its allowances permit.

    Models with no allowance keep their places, and are left out of the chain.
    """
    mobile = np.flatnonzero(squad.allowances > 0)
    if not len(mobile):
        return None
    aim, radii, starts = way[-1], squad.bases.radii[mobile], squad.bases.centres[mobile]
    fixed = BodyGroup(body for body, left in zip(squad.bases.bodies, squad.allowances, strict=True) if left <= 0)
    pitch, movement_costs = 2 * float(radii.min()) + BASE_SPACING, squad.reaches[0].movement_costs
    behind = distances(starts, as_array([aim]))[:, 0]
    # Those with least to spare choose first, and the rest keep within a link of them.
    order = np.argsort(squad.allowances[mobile] - behind, kind="stable")
    for thorough in (False, True):
        spots = hex_grid(aim, pitch, formation_radius(radii))
        if thorough:
            spots = hex_grid(aim, pitch, min(float(behind.max()), 12 * pitch) + formation_radius(radii))
            # Off the grid: single file down a narrow lane, and staying put.
            spots = np.concatenate((spots, _along(way, pitch / 3), starts))
        if len(spots := squad.worth_trying(spots)) < len(mobile):
            continue
        spot_costs = squad.spot_costs(spots)
        costs = spot_costs.costs[mobile]
        if len(fixed):
            costs[fixed.from_points(spots).min(axis=1) < radii[:, None] - EPSILON / 2] = np.inf
        # A queue for a narrow way would otherwise stretch back along the one line that sees the aim.
        backward = distances(as_array([aim]), spots) > max(float(behind.max()), formation_radius(radii)) + EPSILON
        ranks = _ranks(movement_costs, aim, spots, cover) + _BARRIER_PENALTY * backward + costs / 100
        chosen = _choose(spots, ranks, radii, order, link, not thorough)
        if chosen is not None:
            paths = list(squad.still)
            for model, spot in zip(mobile.tolist(), _uncross(chosen, costs, radii).tolist(), strict=True):
                paths[model] = spot_costs.path(model, spot)
            return squad.safest(paths)
    return None


def file_squad(
    squad: SquadMover, spots: Floats, to_go: Callable[[Floats], Floats], link: float
) -> tuple[Path, ...] | None:
    """Paths that take each model to the spot with least `to_go` that it can reach, in one chain however long."""
    starts, radii = squad.bases.centres, squad.bases.radii
    spot_costs = squad.spot_costs(spots := np.concatenate((squad.worth_trying(spots), starts)))
    ranks = np.where(np.isfinite(spot_costs.costs), to_go(spots), np.inf)
    # The hindmost choose first, so that the rest do not leave them behind.
    chosen = _choose(spots, ranks, radii, np.argsort(-ranks.min(axis=1), kind="stable"), link, strict=True)
    if chosen is None:
        return None
    chosen = _uncross(chosen, spot_costs.costs, radii)
    return squad.safest([spot_costs.path(model, spot) for model, spot in enumerate(chosen.tolist())])


def _along(path: Path, spacing: float) -> Floats:
    points = as_array(path)
    marks = np.concatenate(([0], np.cumsum(Lines.along([path])[0].lengths)))
    metres = np.arange(marks[-1], 0, -spacing)
    return np.column_stack((np.interp(metres, marks, points[:, 0]), np.interp(metres, marks, points[:, 1])))
