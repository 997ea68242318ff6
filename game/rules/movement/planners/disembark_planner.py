"""Plans for passengers getting out."""

from msgspec.structs import replace

from game.geometry.formations.hull_exits import HullExits
from game.geometry.formations.reach_outline import reach_outline
from game.geometry.formations.squad_mover import SquadMover
from game.geometry.paths.ground import MovementCosts
from game.geometry.shapes.areas import Area
from game.geometry.shapes.bodies import Base, Body, BodyGroup
from game.geometry.shapes.points import Point, as_point, bearing, expand_box
from game.model.orders import Disembark
from game.model.refusals import Refusal, RefusalCode
from game.rules.movement.climbing_and_danger import climb_tests, count_danger_tests
from game.rules.movement.planners.plan import Plan, Planner
from game.rules.movement.spacing import blockers, free_space, placed_at
from game.rules.movement.unit_ground import ground_for
from game.rules.vehicles.disembarking import check_disembark, disembark_allowances, paths_out, spots_near
from game.rules.vehicles.embarking import hull_of


class DisembarkPlanner(Planner):
    """Plans getting out of a transport or a building. A plan's `refusal` says if the squad has no room."""

    @property
    def start(self) -> Point:
        return hull_of(self.battle, self.unit).at

    def stay(self) -> Plan:
        return self.toward(self.start)

    def toward(self, point: Point, facing: float | None = None) -> Plan:
        battle, hull = self.battle, hull_of(self.battle, self.unit)
        ground = ground_for(battle, self.unit, on_foot=True)
        found = spots_near(battle, self.unit, point, ground)
        order = Disembark(self.unit.id, found or (hull.at,) * len(self.unit.models))
        unit = replace(placed_at(self.unit, order.spots, bearing(hull.at, point)), aboard=None)
        paths = (found and paths_out(battle, order, ground)) or tuple((spot,) for spot in order.spots)
        return Plan(
            order=order,
            unit=unit,
            way=(hull.at, unit.centre),
            paths=paths,
            costs=ground.costs(paths),
            allowances=tuple(disembark_allowances(self.unit)),
            dangers=tuple(count_danger_tests(battle.field, paths)),
            climbs=len(climb_tests(battle.field, unit, paths, on_foot=True)),
            refusal=check_disembark(battle, order) if found else Refusal(RefusalCode.NO_ROOM_TO_GET_OUT, unit.name),
        )

    def reach(self) -> list[Area]:
        battle, unit = self.battle, self.unit
        ground, hull = ground_for(battle, unit, on_foot=True), hull_of(battle, unit)
        radius = float(unit.bases.radii.min())
        most, solid = max(disembark_allowances(unit)), blockers(battle, unit)
        if not len(doors := HullExits(MovementCosts(ground, radius, solid), hull, most).doors):
            return []
        starts = BodyGroup(Body(Base.circle(2 * radius), as_point(door)) for door in doors)
        return reach_outline(
            SquadMover(
                ground, starts, [most] * len(doors), solid, free_space(battle, unit, expand_box(starts.box, most))
            )
        )
