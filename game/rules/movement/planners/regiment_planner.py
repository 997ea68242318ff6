"""Plans for regiments."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely import Polygon

from game.geometry.formations import block_moves
from game.geometry.paths.courses import Course, pose_ahead, turn_between
from game.geometry.shapes.areas import Area, polygons_in
from game.geometry.shapes.points import Point, Pose, bearing
from game.model.battle import Battle
from game.model.orders import Reform, Steer
from game.model.units import Unit
from game.rules.movement.climbing_and_danger import count_danger_tests, danger_tests
from game.rules.movement.forming_up import check_forming_up, formed_up
from game.rules.movement.move_distances import allowances
from game.rules.movement.planners.plan import Plan, Planner
from game.rules.movement.regiment_moves import (
    block_of,
    check_frontage,
    check_march,
    check_reform,
    paths_into_block,
    reformed,
)
from game.rules.movement.spacing import rigid_shape

_SWERVES = (-12, 12, -30, 30)


def reform_plan(battle: Battle, order: Reform) -> Plan:
    """A plan for a reform on the spot, or for forming up. Its `refusal` says if there is no room."""
    after = unit = battle.units[order.unit]
    if not check_frontage(unit, order):
        found = None if unit.block else formed_up(battle, order)
        after = unit.formed(found.block) if found else reformed(unit, order)
    refusal = (check_reform if unit.block else check_forming_up)(battle, order)
    tracks = None if refusal else paths_into_block(battle, unit, block_of(after))
    pairs = zip(unit.models, after.models, strict=True)
    paths = tuple(tracks[now.place] if tracks else (before.at, now.at) for before, now in pairs)
    whole = tuple(allowances(unit))
    return Plan(
        order=order,
        unit=after,
        way=(after.centre,),
        paths=paths,
        costs=whole,
        allowances=whole,
        dangers=tuple(count_danger_tests(battle.field, paths)),
        refusal=refusal,
    )


class RegimentPlanner(Planner):
    """Plans a march. The middle of the front edge follows the pointer, and a plan from `toward` is always legal."""

    def __init__(self, battle: Battle, unit: Unit, rolled: float | None = None, so_far: Plan | None = None) -> None:
        super().__init__(battle, unit, rolled, so_far)
        self.block = block_of(unit)
        self.allowance = max(allowances(unit, rolled))
        self._behind = so_far.order.poses if so_far and isinstance(so_far.order, Steer) else (self.block.pose,)
        self.pose = self._behind[-1]
        self._rigid = rigid_shape(battle, unit, self.allowance)

    @property
    def start(self) -> Point:
        return self.pose[:2]

    def stay(self) -> Plan:
        return self.plan(Course(self._behind))

    def along(self, poses: Sequence[Pose]) -> Course:
        """As much of this course, which begins at `pose`, as the regiment can take."""
        return self._rigid.clipped(self._afforded(poses))

    def _afforded(self, poses: Sequence[Pose]) -> Course:
        course = Course((*self._behind, *poses[1:]))
        # No more than this could be paid for even in the open, so the rest need not be measured.
        course = course.up_to(course.mark_at(self.allowance + 1))
        return block_moves.affordable_course(self._rigid.ground, self.block, course, self.allowance)

    def toward(self, point: Point, facing: float | None = None) -> Plan:
        def miss(course: Course) -> float:
            x, y, ends = course.poses[-1]
            short = math.dist((x, y), point)
            wanted, weight = (
                (bearing((x, y), point), min(short, 45.0)) if facing is None else (facing, 2 * self.block.width)
            )
            return short + weight * math.radians(abs(turn_between(ends, wanted)))

        ways = sorted(
            block_moves.courses_to(self.block, self.pose, point, facing),
            key=lambda way: block_moves.open_cost(self.block, way),
        )
        if facing is not None:
            ways[2:] = [block_moves.wheel_and_go(self.block, self.pose, turn_between(self.pose[2], facing), 0.0)]
            ways[-1] += block_moves.slide(ways[-1][-1], point, self.allowance)
        best, hindered = Course(self._behind), False
        for way in ways:
            if miss(best) > 0.5 and miss(wished := self._afforded(way)) < miss(best):
                course = self._rigid.clipped(wished)
                best, hindered = min(best, course, key=miss), hindered or miss(course) > miss(wished) + 10
        if hindered and miss(best) > 10:
            for degrees in _SWERVES:
                way = block_moves.wheel_and_go(self.block, self.pose, degrees, math.dist(self.start, point))
                best = min(best, self.along(way), key=miss)
        return self.plan(best)

    def reform(self, facing: float, files: int) -> Plan:
        return reform_plan(self.battle, Reform(self.unit.id, facing % 360, files))

    def plan(self, course: Course) -> Plan:
        block = self.block
        unit = self.unit.formed(block.posed(course.poses[-1])) if course.legs else self.unit
        *tracks, way = course.tracks(np.concatenate((block.offsets, np.zeros((1, 2)))))
        costs = block_moves.course_costs(self._rigid.ground, block, course).tolist()
        paths, order = tuple(tracks[model.place] for model in unit.models), Steer(unit.id, course.poses)
        return Plan(
            order=order,
            unit=unit,
            way=way,
            paths=paths,
            costs=tuple(costs[model.place] for model in unit.models),
            allowances=(self.allowance,) * len(paths),
            dangers=tuple(danger_tests(self.battle.field, unit, paths)),
            refusal=check_march(self.battle, order, self.rolled),
        )

    def fan(self, count: int) -> list[list[Pose]]:
        """So many courses that wheel and then march on, from the farthest wheel left to the farthest right."""
        turns = np.linspace(*block_moves.sharpest_wheels(self.block, self.allowance), count).tolist()
        return [block_moves.wheel_and_go(self.block, self.pose, degrees, self.allowance) for degrees in turns]

    def reach(self) -> list[Area]:
        wheeled = self.fan(25)
        goals = (pose_ahead((*self.start, self.pose[2] + degrees), self.allowance)[:2] for degrees in range(0, 360, 10))
        slid = [block_moves.slide(self.pose, goal, self.allowance) for goal in goals]
        fans = [[self.along(way).poses[-1][:2] for way in ways] for ways in (wheeled, slid)]
        region = shapely.union_all([shapely.make_valid(Polygon(fan)) for fan in ([self.start, *fans[0]], fans[1])])
        return [Area.of(part) for part in polygons_in(region) if part.area > 1.0]
