"""Plans for vehicles that drive or skim."""

import math
from collections.abc import Iterator
from itertools import pairwise

from game.cache import cached_property
from game.geometry.formations.reach_outline import reach_outline
from game.geometry.formations.squad_mover import SquadMover
from game.geometry.paths.courses import Course, turn_between, turned_to
from game.geometry.paths.ground import MovementCosts
from game.geometry.paths.pathfinder import Pathfinder
from game.geometry.shapes.areas import Area
from game.geometry.shapes.bodies import Base, Body, BodyGroup
from game.geometry.shapes.points import Path, Point, Pose, as_array, bearing, path_length, truncate_path
from game.model.battle import Battle
from game.model.orders import Steer
from game.model.units import Unit
from game.rules.movement.move_distances import allowances
from game.rules.movement.planners.plan import Plan, Planner
from game.rules.movement.spacing import rigid_shape
from game.rules.vehicles.driving import at_end, check_drive, terrain_tests


class VehiclePlanner(Planner):
    """Plans a hull's move. Its centre follows the pointer, and a plan from `toward` is always legal."""

    def __init__(self, battle: Battle, unit: Unit, rolled: float | None = None, so_far: Plan | None = None) -> None:
        super().__init__(battle, unit, rolled, so_far)
        self._base = unit.models[0].body.base
        self.allowance = allowances(unit, rolled)[0]
        self._behind = so_far.order.poses if so_far and isinstance(so_far.order, Steer) else (unit.pose,)
        self._spent = path_length(Course(self._behind).path)
        self._rigid = rigid_shape(battle, unit, self.allowance)

    @property
    def start(self) -> Point:
        return self._behind[-1][:2]

    def stay(self) -> Plan:
        return self._plan(Course(self._behind))

    @cached_property
    def _reaches(self) -> list[Pathfinder]:
        """Two pathfinders: one with room to turn anywhere that avoids rough ground, and one that only just gets
        through.
        """
        ground, start, left = self._rigid.ground, as_array([self.start]), self.allowance - self._spent
        roomy, tight = math.hypot(self._base.width, self._base.length) / 2, self._base.radius + 2
        sizes = (ground.coarse.avoiding_risks, roomy), (ground.coarse, tight)
        return [Pathfinder(MovementCosts(each, radius, self._rigid.blockers), start, left) for each, radius in sizes]

    def _ways(self, point: Point) -> Iterator[tuple[Path, bool]]:
        """Paths for the centre, the likeliest first, each with whether the hull turns to follow it."""
        yield (self.start, point), True
        for reach in self._reaches:
            routes = reach.to(as_array([point]))
            if math.isfinite(routes.costs[0, 0]):
                yield routes.path(0, 0), True
        yield (self.start, point), False

    def _course(self, path: Path, turning: bool, facing: float | None) -> Course:
        poses: list[Pose] = list(self._behind)
        for a, b in pairwise(path):
            if math.dist(a, b) > 0.01:
                heading = poses[-1][2] + turning * turn_between(poses[-1][2], bearing(a, b))
                poses += [(*poses[-1][:2], heading), (*b, heading)]
        course = self._rigid.clipped(Course(poses))
        if facing is None:
            return course
        turn = Course([course.poses[-1], turned_to(course.poses[-1], facing)])
        return Course([*course.poses, *self._rigid.clipped(turn).poses[1:]])

    def toward(self, point: Point, facing: float | None = None, most: float = math.inf) -> Plan:
        """A plan to the point, of at most `most` metres if a lower speed is wanted."""
        (width, height), edge = self.battle.field.size, self._base.radius
        point = min(max(point[0], edge), width - edge), min(max(point[1], edge), height - edge)
        left = max(min(self.allowance, most) - self._spent, 0.0)
        best, least = Course(self._behind), math.inf
        for path, turning in self._ways(point):
            course = self._course(truncate_path(path, left), turning, facing)
            gone, tests = path_length(course.path) - self._spent, len(terrain_tests(self.battle, self.unit, course))
            # A longer way that gets there is as good as a shorter, and better if it spares a terrain test.
            miss = path_length(path) - gone + 25 * tests + 5 * (not turning)
            if facing is not None:
                miss += abs(turn_between(course.poses[-1][2], facing)) / 3
            if miss < least:
                best, least = course, miss
            if not tests and gone >= min(left, path_length(path)) - 0.5:
                break
        return self._plan(best)

    def _plan(self, course: Course) -> Plan:
        order = Steer(self.unit.id, course.poses)
        return Plan(
            order=order,
            unit=at_end(self.unit, course),
            way=course.path,
            paths=(course.path,),
            costs=(path_length(course.path),),
            allowances=(self.allowance,),
            dangers=(len(terrain_tests(self.battle, self.unit, course)),),
            refusal=check_drive(self.battle, order, self.rolled),
        )

    def reach(self, most: float = math.inf) -> list[Area]:
        """The areas in which the hull can stop, within `most` metres if a lower speed is wanted."""
        for reach in self._reaches:
            reach.prepare()
        disc, left = (
            BodyGroup([Body(Base.circle(self._base.width), self.start)]),
            min(self.allowance, most) - self._spent,
        )
        return reach_outline(
            SquadMover(self._rigid.ground, disc, [max(left, 0.0)], self._rigid.blockers, self._rigid.space)
        )
