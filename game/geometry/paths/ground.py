"""The terrain as it affects movement, and the exact cost of a path across it."""

import math
import threading
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon

from game.cache import cached_property
from game.geometry.paths import bend_points
from game.geometry.paths.bend_points import Bends
from game.geometry.shapes.bodies import Body, BodyGroup
from game.geometry.shapes.lines import Lines
from game.geometry.shapes.outline_arrays import OutlineArrays, ring_of_body
from game.geometry.shapes.outlines import Outlines
from game.geometry.shapes.points import (
    EPSILON,
    Bools,
    Box,
    Floats,
    Path,
    Point,
    bounds_of,
    bounds_of_paths,
    expand_box,
    lerp,
    path_length,
)

# A wary planner would sooner walk this many metres than cross one of risky ground.
_AVERSION = 60.0
# So few lines are sooner measured one at a time.
_FEW = 5


class SearchDetail(NamedTuple):
    """How closely the planner looks: the metres between bends on slow ground, and the radians round a corner."""

    spacing: float = 15.0
    turn: float = math.radians(22.5)


@lru_cache(maxsize=128)
def _skirting(size: Point, solid: tuple[Polygon, ...], radius: float, turn: float) -> Bends:
    return bend_points.bends_round_polygons(solid, radius, turn, OutlineArrays.of([*solid, shapely.box(0, 0, *size)]))


class Ground:
    """The table's terrain for one way of moving.

    `solid` areas stop a base. A metre with the base's centre in a `slow` area costs two. `risky` areas are best
    avoided.
    """

    def __init__(
        self,
        size: Point,
        solid: Sequence[Polygon] = (),
        slow: Sequence[Polygon] = (),
        risky: Sequence[Polygon] = (),
        detail: SearchDetail = SearchDetail(),  # noqa: B008
        avoiding_risks: bool = False,
    ) -> None:
        self.size, self.solid, self.slow, self.risky, self.detail = size, solid, slow, risky, detail
        self._shunned = risky if avoiding_risks else ()
        self._walls: dict[float, OutlineArrays] = {}
        self._bends: dict[float, Bends] = {}

    @cached_property
    def slow_outlines(self) -> OutlineArrays:
        return OutlineArrays.of(self.slow) + OutlineArrays.of(self._shunned, _AVERSION)

    @cached_property
    def avoiding_risks(self) -> "Ground":
        """A copy in which risky ground is very costly, for finding a way round it.

        Its costs are not the rules' costs.
        """
        return Ground(self.size, self.solid, self.slow, self.risky, self.detail, avoiding_risks=True)

    def in_detail(self, detail: SearchDetail) -> "Ground":
        return Ground(self.size, self.solid, self.slow, self.risky, detail)

    @cached_property
    def coarse(self) -> "Ground":
        """A copy with fewer bends, for routes that need not be the very cheapest."""
        return self.in_detail(SearchDetail(spacing=45.0, turn=math.pi / 4))

    @cached_property
    def unslowed(self) -> "Ground":
        """A copy with no slow ground."""
        return Ground(self.size, self.solid, (), self.risky, self.detail)

    @cached_property
    def risks(self) -> OutlineArrays:
        return OutlineArrays.of(self.risky)

    @cached_property
    def _solid_shapes(self) -> dict[int, MultiPolygon]:
        return {}

    @property
    def solid_shape(self) -> MultiPolygon:
        """All the solid areas as one shape. Each thread has its own, since a prepared shape is not safe to share."""
        if (thread := threading.get_ident()) not in self._solid_shapes:
            self._solid_shapes[thread] = MultiPolygon(list(self.solid))
            shapely.prepare(self._solid_shapes[thread])
        return self._solid_shapes[thread]

    def walls(self, radius: float) -> OutlineArrays:
        """The outlines of the solid areas, for a base of this radius."""
        if radius not in self._walls:
            self._walls[radius] = OutlineArrays.of(self.solid, radius)
        return self._walls[radius]

    def bends(self, radius: float) -> Bends:
        if radius not in self._bends:
            skirting = _skirting(self.size, tuple(self.solid), radius, self.detail.turn)
            # Shunned ground may lie inside slow ground, so nothing can be said of the ways to and from its edge.
            shunned = Bends.free(bend_points.bends_along_edges(self._shunned, self.detail.spacing).points)
            bends = Bends.join([skirting, bend_points.bends_along_edges(self.slow, self.detail.spacing), shunned])
            room = self.on_table(bends.points, radius) & self.walls(radius).leave_room(bends.points)
            self._bends[radius] = bends.only(room)
        return self._bends[radius]

    def on_table(self, points: Floats, radius: float) -> Bools:
        x, y, edge = points[:, 0], points[:, 1], radius - EPSILON
        return (x >= edge) & (y >= edge) & (x <= self.size[0] - edge) & (y <= self.size[1] - edge)

    def has_on_it(self, box: Box, radius: float) -> bool:
        """Whether a base is on the table wherever in the box its centre is."""
        edge = radius - EPSILON
        return box[0] >= edge and box[1] >= edge and box[2] <= self.size[0] - edge and box[3] <= self.size[1] - edge

    def costs(self, paths: Sequence[Path]) -> tuple[float, ...]:
        """What each path costs, whether or not anything is in its way."""
        return _costs(self.slow_outlines, tuple(paths))

    def cost(self, path: Path) -> float:
        return path_length(path) + math.fsum(map(self.slow_outlines.weight, path, path[1:]))

    def afford(self, path: Path, allowance: float) -> Path:
        """As much of a path as the allowance pays for."""
        for index, (start, end) in enumerate(pairwise(path)):
            got, allowance = affordable_metres(self.slow_outlines, start, end, allowance)
            if got < (metres := math.dist(start, end)):
                return (*path[: index + 1], lerp(start, end, got / metres)) if got > EPSILON else path[: index + 1]
        return path


# One move is measured by the planner, by the rules' check and again as it is made.
@lru_cache(maxsize=8)
def _costs(slow_outlines: OutlineArrays, paths: tuple[Path, ...]) -> tuple[float, ...]:
    if slow_outlines := slow_outlines.near(bounds_of_paths(paths)):
        return tuple(
            [float(path_length(path) + math.fsum(map(slow_outlines.weight, path, path[1:]))) for path in paths]
        )
    return tuple([float(path_length(path)) for path in paths])


def affordable_metres(slow_outlines: Outlines, start: Point, end: Point, allowance: float) -> tuple[float, float]:
    """How many metres of a line the allowance pays for, and what is then left of it."""
    metres, gone, rate = math.dist(start, end), 0.0, 1.0
    changes = sorted([(at, -sign * ring.value) for at, sign, ring in slow_outlines.cuts(start, end) if at < metres])
    for at, change in (*changes, (metres, 0.0)):
        if at > gone:
            if (cost := (at - gone) * rate) > allowance + EPSILON / 2:
                return gone + max(allowance, 0.0) / rate, 0.0
            gone, allowance = at, allowance - cost
        rate += change
    return metres, allowance


class MovementCosts:
    """What lines cost a round base of one size, which may not pass through `blockers`. It looks only inside `box`."""

    def __init__(
        self, ground: Ground, radius: float, blockers: BodyGroup | None = None, box: Box | None = None
    ) -> None:
        self.ground, self.radius, self._blockers = ground, radius, blockers
        self.box = box or (0.0, 0.0, *ground.size)

    @cached_property
    def slow_outlines(self) -> OutlineArrays:
        return self.ground.slow_outlines.near(self.box)

    @cached_property
    def _bodies(self) -> list[Body]:
        return [] if self._blockers is None else self._blockers.about(expand_box(self.box, self.radius))

    @cached_property
    def walls(self) -> OutlineArrays:
        radius = self.radius
        walls = self.ground.walls(radius).near(expand_box(self.box, radius))
        if not (bodies := self._bodies):
            return walls
        boxes = [ring_of_body(body, radius) for body in bodies if not body.base.round]
        return OutlineArrays(
            [*walls.rings, *boxes], [(*b.at, b.base.width / 2 + radius) for b in bodies if b.base.round]
        )

    def inside(self, box: Box) -> "MovementCosts":
        return MovementCosts(self.ground, self.radius, self._blockers, box)

    def room_at(self, points: Floats) -> Bools:
        """Whether the base could be at each point."""
        return self.ground.on_table(points, self.radius) & self.walls.leave_room(points)

    def costs(self, starts: Floats, ends: Floats) -> Floats:
        """The cost of straight lines between points that have room. A blocked line costs infinity."""
        if len(starts) <= _FEW:
            return np.array(list(map(self._cost, starts.tolist(), ends.tolist())))
        lines = Lines.between(starts, ends)
        return lines.lengths + self._hindrances.tolls(lines, len(self.slow_outlines))

    def _cost(self, start: Point, end: Point) -> float:
        if self.walls.blocks(start, end):
            return math.inf
        # Rounded as the arrays round it, so that a tie does not turn on how many lines were measured together.
        dx, dy = end[0] - start[0], end[1] - start[1]
        return math.sqrt(dx * dx + dy * dy) + self.slow_outlines.weight(start, end)

    def open(self, start: Point, end: Point) -> bool:
        """Whether the base can go straight there, and nothing slows it."""
        return self.slow_outlines.weight(start, end) <= EPSILON and self.passable([(start, end)])

    @cached_property
    def _hindrances(self) -> OutlineArrays:
        return (
            self.slow_outlines + self.walls if self.slow_outlines and self.walls else self.slow_outlines or self.walls
        )

    def passable(self, paths: Sequence[Path]) -> bool:
        """Whether the base can go the whole of every path."""
        if not self.ground.has_on_it(bounds_of([point for path in paths for point in path[1:]]), self.radius):
            return False
        walls = self.walls
        return not walls or all(
            walls.leaves_room(end) and not walls.blocks(start, end) for path in paths for start, end in pairwise(path)
        )

    @cached_property
    def bends(self) -> Bends:
        return self.bends_where(lambda points: np.ones(len(points), dtype=np.bool_))

    def bends_where(self, wanted: Callable[[Floats], Bools]) -> Bends:
        """The bends that are `wanted` and have room for the base."""
        bends, box = self.ground.bends(self.radius), self.box
        if self._bodies:
            discs = bend_points.bends_round_discs([body for body in self._bodies if body.base.round], self.radius)
            boxes = (bend_points.bends_round_box(body, self.radius) for body in self._bodies if not body.base.round)
            bends = Bends.join([bends, discs, *boxes])
        x, y = bends.points[:, 0], bends.points[:, 1]
        rows = ((x >= box[0]) & (y >= box[1]) & (x <= box[2]) & (y <= box[3])).nonzero()[0]
        rows = rows[wanted(bends.points.take(rows, axis=0))]
        return bends.only(rows[self.room_at(bends.points.take(rows, axis=0))] if self._bodies else rows)
