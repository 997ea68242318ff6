"""Plans for passengers getting out."""

from msgspec.structs import replace

from game.geometry.areas import Area
from game.geometry.bodies import Base, Body, Crowd
from game.geometry.ground import Going
from game.geometry.hull_edges import WaysOut
from game.geometry.outline import outline
from game.geometry.points import Point, as_point, bearing, grown
from game.geometry.squads import Squad
from game.model.orders import Disembark
from game.model.refusals import Bar, Refusal
from game.rules.disembarking import check_disembark, limits_of, paths_out, spots_near
from game.rules.planning.plans import Plan, Planner
from game.rules.spacing import blockers, placed, space
from game.rules.transports import hull_of
from game.rules.travel import climbs, dangers


class LandingPlanner(Planner):
    """A plan's `refusal` says if the squad has no room to get out."""

    @property
    def start(self) -> Point:
        return hull_of(self.battle, self.unit).at

    def stay(self) -> Plan:
        return self.toward(self.start)

    def toward(self, point: Point, facing: float | None = None) -> Plan:
        battle, ground, hull = self.battle, self.battle.field.ground, hull_of(self.battle, self.unit)
        found = spots_near(battle, self.unit, point, ground)
        order = Disembark(self.unit.id, found or (hull.at,) * len(self.unit.models))
        unit = replace(placed(self.unit, order.spots, bearing(hull.at, point)), aboard=None)
        paths = (found and paths_out(battle, order, ground)) or tuple((spot,) for spot in order.spots)
        return Plan(
            order=order,
            unit=unit,
            way=(hull.at, unit.centre),
            paths=paths,
            costs=ground.costs(paths),
            allowances=tuple(limits_of(self.unit)),
            dangers=tuple(dangers(battle.field, paths)),
            climbs=len(climbs(battle.field, paths)),
            refusal=check_disembark(battle, order) if found else Refusal(Bar.NO_ROOM_TO_GET_OUT, unit.name),
        )

    def reach(self) -> list[Area]:
        battle, unit = self.battle, self.unit
        ground, hull, radius = battle.field.ground, hull_of(battle, unit), float(unit.crowd.radii.min())
        most, solid = max(limits_of(unit)), blockers(battle, unit)
        if not len(doors := WaysOut(Going(ground, radius, solid), hull, most).doors):
            return []
        starts = Crowd(Body(Base.circle(2 * radius), as_point(door)) for door in doors)
        return outline(Squad(ground, starts, [most] * len(doors), solid, space(battle, unit, grown(starts.box, most))))
