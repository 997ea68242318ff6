"""Plans for units that come out of reserve."""

import math
from collections.abc import Iterator

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.cache import cached, cached_property
from game.geometry.formations import block_moves
from game.geometry.formations.reach_outline import reach_outline
from game.geometry.formations.squad_formation import arrange_squad, formation_radius
from game.geometry.formations.squad_mover import SquadMover
from game.geometry.formations.table_edge import TableEdge
from game.geometry.paths.courses import Course, pose_ahead
from game.geometry.paths.ground import MovementCosts
from game.geometry.shapes.areas import Area, polygons_in
from game.geometry.shapes.bodies import Base, Body, BodyGroup
from game.geometry.shapes.points import EPSILON, Bools, Floats, Point, as_point, bearing, path_length
from game.model.battle import Battle
from game.model.orders import Arrive
from game.model.refusals import Refusal, RefusalCode
from game.model.units import TurnFlag, Unit
from game.rules.deployment.zone_placement import place_near
from game.rules.movement.climbing_and_danger import danger_tests, landing_tests
from game.rules.movement.move_distances import allowances
from game.rules.movement.planners.plan import Plan, Planner
from game.rules.movement.spacing import LINK, free_space, obstacles, rigid_shape
from game.rules.movement.unit_ground import ground_for, ground_without_climbs
from game.rules.reserves.arrival import as_arrived, check_arrival
from game.rules.reserves.dropping import drop_tests, drop_zone
from game.rules.reserves.walking_on import WayOn, entrances, home_edge, inward, off_the_edge, way_on
from game.rules.vehicles.driving import terrain_tests

# The metres between the places along the edge that are tried, and how many are tried for one pointer.
_STEP, _TRIES = 15.0, 13
_MOST_SAMPLES = 80


class ArrivalPlanner(Planner):
    """Plans a unit's arrival, with its centre at the pointer. A plan's `refusal` says if there is no room about there.

    `files` is a regiment's frontage, if it is not that of its army list.
    """

    def __init__(self, battle: Battle, unit: Unit, files: int | None = None) -> None:
        super().__init__(battle, unit)
        self.files = files

    @cached_property
    def edge(self) -> TableEdge:
        return home_edge(self.battle, self.unit)

    @property
    def start(self) -> Point:
        return self.edge.point(self.edge.length / 2, 0.0)

    def stay(self) -> Plan:
        return self.toward(self.start)

    def _plan(self, order: Arrive, refusal: Refusal | None) -> Plan:
        """A plan that stands the unit where the order says, with no way there and no risk."""
        after = as_arrived(self.battle, order)
        count, movers = len(after.models), tuple(model.id for model in after.models)
        return Plan(
            order=order,
            unit=replace(after, turn_flags=(TurnFlag.MOVED, *[TurnFlag.LANDED] * order.drop), movers=movers),
            way=(after.centre,),
            paths=tuple((model.at,) for model in after.models),
            costs=(0.0,) * count,
            allowances=tuple(allowances(after)),
            dangers=(0,) * count,
            refusal=refusal,
        )

    def _no_room(self, point: Point, drop: bool) -> Plan:
        spots = (point,) * (1 if self.unit.entry.files else len(self.unit.models))
        order = Arrive(self.unit.id, spots, None, self.files, drop)
        return self._plan(order, Refusal(RefusalCode.NO_ROOM_TO_ARRIVE, self.unit.name))


class DropPlanner(ArrivalPlanner):
    """Plans a drop, as near to the pointer as the enemy and the terrain allow."""

    def toward(self, point: Point, facing: float | None = None) -> Plan:
        battle, side = self.battle, self.unit.side
        if facing is None and (enemies := battle.enemies(self.unit)):
            facing = round(bearing(point, min((each.centre for each in enemies), key=lambda at: math.dist(at, point))))
        plan = self._within(drop_zone(battle, side), point, facing)
        # A squad that is aimed at open ground keeps all its models on it, if it can do so nearby.
        if self.unit.squad and any(plan.dangers) and not any(landing_tests(battle.field, [point])):
            safe = self._within(_safe_drop_zone(battle, side), point, facing)
            if not safe.refusal and math.dist(safe.unit.centre, plan.unit.centre) <= LINK:
                return safe
        return plan

    def _within(self, zone: BaseGeometry, point: Point, facing: float | None) -> Plan:
        if zone.is_empty or not (found := place_near(self.battle, self.unit, point, zone, facing, self.files)):
            return self._no_room(point, drop=True)
        order = Arrive(found.unit, found.spots, found.facing, found.files, drop=True)
        plan = self._plan(order, check_arrival(self.battle, order))
        return replace(plan, dangers=tuple(drop_tests(self.battle, plan.unit)))

    def reach(self) -> list[Area]:
        solid = ground_for(self.battle, self.unit, on_foot=True).solid_shape
        return _areas(drop_zone(self.battle, self.unit.side).difference(solid))

    def barred(self) -> list[Area]:
        """The areas that are too near the enemy."""
        return _areas(shapely.box(0, 0, *self.battle.field.size).difference(drop_zone(self.battle, self.unit.side)))


@cached
def _safe_drop_zone(battle: Battle, side: int) -> BaseGeometry:
    return drop_zone(battle, side).difference(battle.field.open_ground.solid_shape)


def _areas(shape: BaseGeometry) -> list[Area]:
    return [Area.of(part) for part in polygons_in(shape) if part.area > 1.0]


class WalkOnPlanner(ArrivalPlanner):
    """Plans a move over the home edge, to the pointer or as far that way as the unit can go."""

    @property
    def _rigid(self) -> bool:
        return bool(self.unit.entry.files or self.unit.hull)

    def toward(self, point: Point, facing: float | None = None) -> Plan:
        facing = None if self.unit.entry.files else facing
        places = self._rigid_places(point) if self._rigid else self._squad_places(point)
        for spots in places:
            for each in dict.fromkeys((facing, None)):
                if not check_arrival(self.battle, order := Arrive(self.unit.id, spots, each, self.files)):
                    return self._walked(self._plan(order, None))
        return self._no_room(self.edge.point(self.edge.along(point), self.unit.bases.extent), drop=False)

    def _walked(self, plan: Plan) -> Plan:
        battle, way = self.battle, way_on(self.battle, plan.unit)
        assert isinstance(way, WayOn)
        if way.course and self.unit.hull:
            dangers = [len(terrain_tests(battle, way.start, way.course))]
        else:
            dangers = danger_tests(battle.field, way.start, way.paths)
        return replace(
            plan,
            unit=replace(plan.unit, metres=max(way.costs)),
            way=(self.edge.point(self.edge.along(way.start.centre), 0.0), plan.unit.centre),
            paths=way.paths,
            costs=way.costs,
            allowances=way.allowances,
            dangers=tuple(dangers),
        )

    def _squad_places(self, point: Point) -> Iterator[tuple[Point, ...]]:
        """Spots for each model about the point, then with more to spare for slow ground, and then along the edge."""
        battle, unit, edge, radii = self.battle, self.unit, self.edge, self.unit.bases.radii
        widest, slowest, spread = float(radii.max()), min(allowances(unit)), formation_radius(radii)
        along, search = min(max(edge.along(point), widest), edge.length - widest), slowest + 2 * spread
        ways = {r: entrances(battle, unit, r, along - search, along + search) for r in set(radii.tolist())}
        space = free_space(battle, unit)
        movement_costs = MovementCosts(ground_without_climbs(battle, unit), float(radii.min()))
        for steps in (2, 3, math.inf):
            most = max(slowest - steps * widest, 0.0)

            def allowed(points: Floats, radius: float, most: float = most) -> Bools:
                fine = movement_costs.ground.on_table(points, radius) & space.free(points, radius)
                if fine.any():
                    fine[fine] = ways[radius].costs(points[fine], most) <= most + EPSILON / 2
                return fine

            aim = edge.point(along, min(max(edge.depth(point), widest), widest + most))
            fixed, cover = [False] * len(radii), battle.field.cover[0]
            if (spots := arrange_squad(movement_costs, radii, fixed, aim, allowed, LINK, cover, search)) is not None:
                yield tuple(map(as_point, spots))

    def _at_the_edge(self, along: float) -> Unit:
        order = Arrive(self.unit.id, (self.edge.point(along, 0.0),), None, self.files)
        return off_the_edge(self.battle, as_arrived(self.battle, order))

    def _farthest(self, along: float, metres: float) -> float:
        """How much of so many metres a block or a hull can come on, at this place along the edge. It is 0 if none."""
        battle, start = self.battle, self._at_the_edge(along)
        limit, least = max(allowances(start)), start.outline.base.length
        course = Course([start.pose, pose_ahead(start.pose, min(max(metres, least), max(limit, least)))])
        if start.block:
            course = block_moves.affordable_course(ground_for(battle, start), start.block, course, limit)
            course = Course([start.pose, pose_ahead(start.pose, max(path_length(course.path), least))])
        return path_length(rigid_shape(battle, start, max(limit, least)).clipped(course).path)

    def _rigid_places(self, point: Point) -> Iterator[tuple[Point, ...]]:
        """Centres for a block or a hull: in line with the point, and then farther and farther to either side."""
        edge, base = self.edge, self._at_the_edge(0.0).outline.base
        shifts = (_STEP * ((step + 1) // 2) * (-1) ** step for step in range(_TRIES))
        places = (min(max(edge.along(point) + shift, base.radius), edge.length - base.radius) for shift in shifts)
        for along in dict.fromkeys(places):
            if metres := self._farthest(along, edge.depth(point) + base.length / 2):
                yield (edge.point(along, metres - base.length / 2),)

    def reach(self) -> list[Area]:
        """The areas in which a squad's models can stop, or the ground that a block or a hull can come to cover."""
        battle, unit, edge = self.battle, self.unit, self.edge
        count = min(math.ceil(edge.length / _STEP), _MOST_SAMPLES)
        if self._rigid:
            half = self._at_the_edge(0.0).outline.base.radius
            lanes = (
                shapely.MultiPoint([edge.point(along - half, 0.0), edge.point(along + half, metres)]).envelope
                for along in np.linspace(half, edge.length - half, count).tolist()
                if (metres := self._farthest(along, math.inf))
            )
            return _areas(shapely.union_all(list(lanes)))
        radius, ground, solid = (
            float(unit.bases.radii.min()),
            ground_without_climbs(battle, unit),
            obstacles(battle, unit),
        )
        doors = edge.points(np.linspace(radius, edge.length - radius, count), radius)
        doors = doors[MovementCosts(ground, radius, solid).room_at(doors)]
        starts = BodyGroup(Body(Base.circle(2 * radius), as_point(door), inward(battle, unit)) for door in doors)
        limits = [max(min(allowances(unit)) - 2 * radius, 1.0)] * len(doors)
        return reach_outline(SquadMover(ground, starts, limits, solid, free_space(battle, unit))) if limits else []
