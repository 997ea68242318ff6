"""The table as a mover finds it, and the exact cost of a path across it."""

import math
import threading
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon

from game.geometry import corners
from game.geometry.bodies import Body, Crowd
from game.geometry.corners import Bends
from game.geometry.lines import Lines
from game.geometry.points import EPSILON, Bools, Box, Floats, Path, Point, as_array, between
from game.geometry.rings import Rings

# A wary planner would sooner walk this many metres than cross one of risky ground.
_AVERSION = 60.0


class Detail(NamedTuple):
    """How closely the planner looks: the metres between bends on slow ground, and the radians round a corner."""

    spacing: float = 15.0
    turn: float = math.radians(22.5)


@lru_cache(maxsize=128)
def _skirting(size: Point, solid: tuple[Polygon, ...], radius: float, turn: float) -> Bends:
    return corners.round_polygons(solid, radius, turn, Rings.of([*solid, shapely.box(0, 0, *size)]))


@lru_cache(maxsize=512)
def _outline(body: Body, radius: float) -> Rings:
    return Rings.of([Polygon(body.corners)], radius)


class Ground:
    """`solid` areas stop a base. A metre with its centre in a `slow` one costs two. `risky` ones are best avoided."""

    def __init__(
        self,
        size: Point,
        solid: Sequence[Polygon] = (),
        slow: Sequence[Polygon] = (),
        risky: Sequence[Polygon] = (),
        detail: Detail = Detail(),  # noqa: B008
        wary: bool = False,
    ) -> None:
        self.size, self.solid, self.slow, self.risky, self.detail = size, solid, slow, risky, detail
        self._shunned = risky if wary else ()
        self.drag = Rings.of(slow) + Rings.of(self._shunned, _AVERSION)
        self._walls: dict[float, Rings] = {}
        self._bends: dict[float, Bends] = {}

    @cached_property
    def wary(self) -> "Ground":
        """For finding the way round risky ground. Its costs are not true ones."""
        return Ground(self.size, self.solid, self.slow, self.risky, self.detail, wary=True)

    def in_detail(self, detail: Detail) -> "Ground":
        return Ground(self.size, self.solid, self.slow, self.risky, detail)

    @cached_property
    def roughly(self) -> "Ground":
        """For routes that only steer a move, and need not be the very cheapest."""
        return self.in_detail(Detail(spacing=45.0, turn=math.pi / 4))

    @cached_property
    def unslowed(self) -> "Ground":
        return Ground(self.size, self.solid, (), self.risky, self.detail)

    @cached_property
    def risks(self) -> Rings:
        return Rings.of(self.risky)

    @cached_property
    def _solid_shapes(self) -> dict[int, MultiPolygon]:
        return {}

    @property
    def solid_shape(self) -> MultiPolygon:
        """Each thread has its own: a prepared shape builds its index as it is used, and is not safe to share."""
        if (thread := threading.get_ident()) not in self._solid_shapes:
            self._solid_shapes[thread] = MultiPolygon(list(self.solid))
            shapely.prepare(self._solid_shapes[thread])
        return self._solid_shapes[thread]

    def walls(self, radius: float) -> Rings:
        if radius not in self._walls:
            self._walls[radius] = Rings.of(self.solid, radius)
        return self._walls[radius]

    def bends(self, radius: float) -> Bends:
        if radius not in self._bends:
            skirting = _skirting(self.size, tuple(self.solid), radius, self.detail.turn)
            # Shunned ground may lie inside slow ground, so nothing can be said of the ways to and from its edge.
            shunned = Bends.free(corners.along_edges(self._shunned, self.detail.spacing).points)
            bends = Bends.join([skirting, corners.along_edges(self.slow, self.detail.spacing), shunned])
            room = self.on_table(bends.points, radius) & self.walls(radius).leave_room(bends.points)
            self._bends[radius] = bends.only(room)
        return self._bends[radius]

    def on_table(self, points: Floats, radius: float) -> Bools:
        x, y, edge = points[:, 0], points[:, 1], radius - EPSILON
        return (x >= edge) & (y >= edge) & (x <= self.size[0] - edge) & (y <= self.size[1] - edge)

    def costs(self, paths: Sequence[Path]) -> list[float]:
        """What each path costs, whether or not anything is in its way."""
        legs, owner = Lines.along(paths)
        return [float(cost) for cost in np.bincount(owner, legs.lengths + self.drag.inside(legs), len(paths))]

    def cost(self, path: Path) -> float:
        return self.costs([path])[0]

    def afford(self, path: Path, allowance: float) -> Path:
        """As much of a path as the allowance pays for."""
        legs, _ = Lines.along([path])
        found = self.drag.crossings(legs)
        for index, (start, end) in enumerate(pairwise(path)):
            own, metres = found.line == index, float(legs.lengths[index])
            at = np.clip(found.at[own], 0, metres)
            marks = np.concatenate(([0], np.sort(at), [metres]))
            spent = marks + np.minimum(marks[:, None], at) @ (found.sign * self.drag.value[found.edge])[own]
            if spent[-1] > allowance + EPSILON / 2:
                got = float(np.interp(allowance, spent, marks))
                return (*path[: index + 1], between(start, end, got / metres)) if got > EPSILON else path[: index + 1]
            allowance -= spent[-1]
        return path


class Going:
    """The ground for a round base of one size, and the bodies that it may not pass through. Only `box` is looked at."""

    def __init__(self, ground: Ground, radius: float, blockers: Crowd | None = None, box: Box | None = None) -> None:
        self.ground, self.radius, self._blockers = ground, radius, blockers
        self.box = box = box or (0.0, 0.0, *ground.size)
        walls = ground.walls(radius).near((box[0] - radius, box[1] - radius, box[2] + radius, box[3] + radius))
        self.drag = ground.drag.near(box)
        self._discs, self._radii = np.empty((0, 2)), np.empty(0)
        self._boxes: list[Body] = []
        if blockers:
            margin = blockers.extents + radius
            x, y = blockers.centres.T
            near = (x >= box[0] - margin) & (y >= box[1] - margin) & (x <= box[2] + margin) & (y <= box[3] + margin)
            self._boxes = [blockers.bodies[index] for index in blockers.boxes if near[index]]
            for body in self._boxes:
                walls += _outline(body, radius)
            near[blockers.boxes] = False
            if near.any():
                self._discs, self._radii = blockers.centres[near], margin[near]
                walls += Rings.discs(self._discs, self._radii)
        self.walls = walls

    def inside(self, box: Box) -> "Going":
        return Going(self.ground, self.radius, self._blockers, box)

    def room_at(self, points: Floats) -> Bools:
        """Whether the base could be at each point."""
        return self.ground.on_table(points, self.radius) & self.walls.leave_room(points)

    def costs(self, lines: Lines) -> Floats:
        """Of straight lines between points with room. One that is blocked costs infinity."""
        costs = lines.lengths + self.drag.inside(lines)
        costs[self.walls.obstruct(lines)] = np.inf
        return costs

    def passable(self, paths: Sequence[Path]) -> bool:
        """Whether the base can go the whole of every path."""
        points = as_array(point for path in paths for point in path[1:])
        return bool(self.room_at(points).all()) and not self.walls.obstruct(Lines.along(paths)[0]).any()

    @cached_property
    def bends(self) -> Bends:
        boxes = (corners.round_box(body, self.radius) for body in self._boxes)
        bends = Bends.join([self.ground.bends(self.radius), corners.round_discs(self._discs, self._radii), *boxes])
        (x, y), box = bends.points.T, self.box
        bends = bends.only((x >= box[0]) & (y >= box[1]) & (x <= box[2]) & (y <= box[3]))
        return bends.only(self.room_at(bends.points)) if len(self._discs) or self._boxes else bends
