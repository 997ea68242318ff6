"""Plans for flyers."""

import math

import numpy as np
import shapely
from msgspec.structs import replace

from game.geometry.paths.courses import pose_ahead, turn_between
from game.geometry.shapes.areas import Area, polygons_in
from game.geometry.shapes.points import Point, bearing, path_length
from game.model.orders import Fly
from game.rules.movement.planners.plan import Plan, Planner
from game.rules.vehicles import flying
from game.rules.vehicles.driving import at_end


class FlyerPlanner(Planner):
    """Plans a flyer's move. If a plan's `unit` is `away`, it flies off the table.

    A flyer that is entering starts where its line meets the home edge.
    """

    @property
    def envelope(self) -> flying.FlightLimits:
        return flying.flight_limits(self.battle, self.unit, flat_out=self.rolled is not None)

    @property
    def start(self) -> Point:
        return flying.straight_on(self.battle, self.unit).entry or self.unit.centre

    def stay(self) -> Plan:
        return self._plan(replace(flying.straight_on(self.battle, self.unit), metres=self.envelope.least))

    def toward(self, point: Point, facing: float | None = None) -> Plan:
        limits, start = self.envelope, self.start
        if self.unit.away:
            slant = min(max(turn_between(limits.facing, limits.facing if facing is None else facing), -80), 80)
            depth = math.dist(point, flying.on_home_edge(self.battle, self.unit, point))
            behind = pose_ahead((*point, limits.facing + slant), -depth / math.cos(math.radians(slant)))
            start = flying.on_home_edge(self.battle, self.unit, behind[:2])
        turn = min(max(turn_between(limits.facing, bearing(start, point)), -limits.turn), limits.turn)
        metres = min(max(math.dist(start, point), limits.least), limits.most)
        return self._plan(Fly(self.unit.id, (limits.facing + turn) % 360, metres, start if self.unit.away else None))

    def _plan(self, order: Fly) -> Plan:
        course, stays = flying.flight_course(self.battle, order)
        return Plan(
            order=order,
            unit=replace(at_end(self.unit, course), away=not stays),
            way=course.path,
            paths=(course.path,),
            costs=(path_length(course.path),),
            allowances=(self.envelope.most,),
            dangers=(0,),
            refusal=flying.check(self.battle, order, flat_out=self.rolled is not None),
        )

    def reach(self) -> list[Area]:
        limits, table = self.envelope, shapely.box(0, 0, *self.battle.field.size)
        if self.unit.away:
            ends = [
                flying.on_home_edge(self.battle, self.unit, corner) for corner in ((0.0, 0.0), self.battle.field.size)
            ]
            edge = shapely.LineString(ends)
            region = edge.buffer(limits.most + 1).difference(edge.buffer(limits.least - 1))
        else:
            facings = (limits.facing + np.linspace(-limits.turn - 0.5, limits.turn + 0.5, 61)).tolist()
            far = [pose_ahead((*self.start, facing), limits.most + 1)[:2] for facing in facings]
            region = shapely.Polygon(
                far + [pose_ahead((*self.start, facing), limits.least - 1)[:2] for facing in facings[::-1]]
            )
        return [Area.of(part) for part in polygons_in(region.intersection(table))]
