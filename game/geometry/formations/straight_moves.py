"""The two quick ways to move a squad, which serve for most moves and need no search among obstacles."""

import math
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import combinations, compress

from game.geometry.formations.squad_formation import BASE_SPACING, COVER_PREFERENCE, hex_cells, unit_hex_grid
from game.geometry.formations.squad_mover import SquadMover
from game.geometry.paths.ground import MovementCosts, affordable_metres
from game.geometry.shapes.outlines import Outlines
from game.geometry.shapes.points import (
    EPSILON,
    Path,
    Point,
    bounds_of,
    bounds_of_paths,
    expand_box,
    lerp,
    path_length,
    truncate_path,
)


def move_in_step(squad: SquadMover, way: Path, cover: Outlines, short: float) -> tuple[Path, ...] | None:
    """Parallel paths on which every model copies `way`, as far as all can. The rules must still check them.

    Returns None if the squad is not gathered, would stop more than `short` metres early, or would miss the cover there.
    """
    (x, y), bodies, ground = way[0], squad.bases.bodies, squad.ground
    spread = (2 * squad.bases.extent + BASE_SPACING) * (0.6 * math.sqrt(len(bodies)) + 0.5)
    if max([math.dist(body.at, way[0]) for body in bodies]) > spread:
        return None
    steps = [(px - x, py - y) for px, py in way[1:]]
    paths = [(at := body.at, *[(at[0] + dx, at[1] + dy) for dx, dy in steps]) for body in bodies]
    metres = whole = path_length(way)
    for path, cost, limit in zip(paths, ground.costs(paths), squad.limits, strict=True):
        if (
            cost > limit + EPSILON / 2
            and (metres := min(metres, path_length(ground.afford(path, limit)))) < whole - short
        ):
            return None
    if metres < whole:
        paths = [truncate_path(path, metres) for path in paths]
    if cover.holds(way[-1]) and not all(cover.holds(path[-1]) for path in paths):
        return None
    risks = ground.risks.near(bounds_of_paths(paths))
    return None if risks and not risks.areas_on(way) and any(map(risks.areas_on, paths)) else tuple(paths)


class _StraightMove:
    """The ground between a squad of like bases and the grid of spots round its goal."""

    def __init__(self, squad: SquadMover, way: Path, cover: Outlines) -> None:
        self._ground, self._aim, self._radius = squad.ground, way[-1], squad.bases.extent
        self._pitch = 2 * self._radius + BASE_SPACING
        self._rings = math.ceil(math.sqrt(len(squad))) + 1
        about = bounds_of([self._aim], self._rings * self._pitch)
        box = bounds_of([about[:2], about[2:], squad.bases.box[:2], squad.bases.box[2:]])
        movement_costs, risks = (
            MovementCosts(squad.ground, self._radius, squad.blockers, box),
            squad.ground.risks.near(box),
        )
        self.slow_outlines, self._walls = movement_costs.slow_outlines, movement_costs.walls
        self._risks = risks if risks and not risks.areas_on(way) else None
        self._solid = squad.ground.walls(self._radius).near(expand_box(about, self._radius))
        self._open: dict[Point, bool] = {}
        self._space = squad.space if squad.space.about(expand_box(about, self._radius)) else None
        self._shelter = cover.near(about) if cover.holds(self._aim) else None

    def spots(self) -> Iterator[Point]:
        """The free spots on the table, nearest to the aim first.

        If the aim is in cover, spots in cover are preferred.
        """
        (x, y), pitch = self._aim, self._pitch
        exposed: list[tuple[float, Point]] = []
        places: Iterable[tuple[float, float, float]] = hex_cells(self._rings)
        if self._space:
            places = compress(
                places, self._space.free(unit_hex_grid(self._rings) * pitch + self._aim, self._radius).tolist()
            )
        for right, down, away in places:
            while exposed and exposed[0][0] <= away * pitch:
                yield heappop(exposed)[1]
            spot = x + right * pitch, y + down * pitch
            if not self._ground.has_on_it(spot + spot, self._radius):
                continue
            if self._shelter and not self._shelter.holds(spot):
                heappush(exposed, (away * pitch + COVER_PREFERENCE, spot))
            else:
                yield spot
        yield from (spot for _, spot in sorted(exposed))

    def open_at(self, spot: Point) -> bool:
        """Whether the terrain leaves room there, on the aim's side of any wall."""
        if (found := self._open.get(spot)) is None:
            found = self._open[spot] = self._solid.leaves_room(spot) and not self._solid.blocks(self._aim, spot)
        return found

    def reaches(self, start: Point, spot: Point, limit: float) -> bool:
        if (
            math.dist(start, spot) + (self.slow_outlines.weight(start, spot) if self.slow_outlines else 0.0)
            > limit + EPSILON / 2
        ):
            return False
        if self._risks and self._risks.areas_on((start, spot)):
            return False
        return not (self._walls and self._walls.blocks(start, spot))


def move_straight(squad: SquadMover, way: Path, link: float, cover: Outlines) -> tuple[Path, ...] | None:
    """Straight paths to the best spots that the models can reach round the end of `way`, in one chain.

    Returns None if a model finds no such spot, cannot move, or has a different size of base.
    """
    bodies, limits, aim = squad.bases.bodies, squad.limits, way[-1]
    if min(limits) <= 0 or any(body.base != bodies[0].base for body in bodies):
        return None
    ground, starts, apart = _StraightMove(squad, way, cover), [body.at for body in bodies], link + bodies[0].base.width
    fresh, free, ends = ground.spots(), list[Point](), dict[int, Point]()
    # Those with least to spare choose first.
    for model in sorted(range(len(starts)), key=lambda model: limits[model] - math.dist(starts[model], aim)):
        start, limit = starts[model], limits[model]
        far = _stride(ground.slow_outlines, start, aim, limit)
        for spot in _again(free, fresh):
            if (
                math.dist(start, spot) <= far
                and (not ends or any(math.dist(spot, end) <= apart for end in ends.values()))
                and ground.open_at(spot)
                and ground.reaches(start, spot, limit)
            ):
                free.remove(spot)
                ends[model] = spot
                break
        else:
            return None
    for a, b in combinations(range(len(starts)), 2):
        (ax, ay), (bx, by), (px, py), (qx, qy) = starts[a], starts[b], ends[a], ends[b]
        crossed = (ax - bx) * (px - qx) + (ay - by) * (py - qy) < -1.0
        if crossed and ground.reaches(starts[a], ends[b], limits[a]) and ground.reaches(starts[b], ends[a], limits[b]):
            ends[a], ends[b] = ends[b], ends[a]
    return tuple([(start, ends[model]) for model, start in enumerate(starts)])


def _stride(slow_outlines: Outlines, start: Point, aim: Point, limit: float) -> float:
    """Roughly how far the allowance goes toward the aim, so that hopeless spots need not be measured."""
    if not slow_outlines or not (metres := math.dist(start, aim)):
        return limit + EPSILON / 2
    return affordable_metres(slow_outlines, start, lerp(start, aim, limit / metres), limit)[0] + 5.0


def _again(seen: list[Point], fresh: Iterator[Point]) -> Iterator[Point]:
    yield from seen
    for spot in fresh:
        seen.append(spot)
        yield spot
