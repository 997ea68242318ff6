"""Plans for passengers getting out."""

import shapely
from msgspec.structs import replace

from game.geometry.areas import Area, polygons_in
from game.geometry.outline import shape_of
from game.geometry.points import Point, bearing, length
from game.model.orders import Disembark
from game.model.refusals import Bar, Refusal
from game.rules.planning.plans import Plan, Planner
from game.rules.spacing import placed, space
from game.rules.transports import DISEMBARKING_RANGE, check_disembark, hull_of, spots_near, ways_out
from game.rules.travel import dangers


class LandingPlanner(Planner):
    """A plan's `refusal` says if the squad has no room to get out."""

    @property
    def start(self) -> Point:
        return hull_of(self.battle, self.unit).at

    def stay(self) -> Plan:
        return self.toward(self.start)

    def toward(self, point: Point, facing: float | None = None) -> Plan:
        hull = hull_of(self.battle, self.unit)
        found = spots_near(self.battle, self.unit, hull, point, DISEMBARKING_RANGE)
        order = Disembark(self.unit.id, tuple(found or [hull.at] * len(self.unit.models)))
        unit = replace(placed(self.unit, order.spots, bearing(hull.at, point)), aboard=None)
        paths = tuple(ways_out(hull, order.spots))
        return Plan(
            order=order,
            unit=unit,
            way=(hull.at, unit.centre),
            paths=paths,
            costs=tuple(
                max(length(path) - radius, 0.0) for path, radius in zip(paths, unit.crowd.radii.tolist(), strict=True)
            ),
            allowances=(DISEMBARKING_RANGE,) * len(paths),
            dangers=tuple(dangers(self.battle.field, paths)),
            refusal=check_disembark(self.battle, order) if found else Refusal(Bar.NO_ROOM_TO_FORM, unit.name),
        )

    def reach(self) -> list[Area]:
        field, radius = self.battle.field, float(self.unit.crowd.radii.min())
        region = shape_of(hull_of(self.battle, self.unit), DISEMBARKING_RANGE + radius)
        others = space(self.battle, self.unit, region.bounds)
        taken = [shape_of(body, margin + radius) for body, margin in others.pairs]
        free = region.difference(shapely.union_all([*taken, field.ground.solid_shape.buffer(radius)]))
        return [
            Area.of(part) for part in polygons_in(free.intersection(shapely.box(0, 0, *field.size).buffer(-radius)))
        ]
