"""The places that are worth a look, for each way of moving. They are guesses until a planner has tried them."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from game.geometry import marches
from game.geometry.blocks import Block
from game.geometry.courses import ahead, offset, turn_between
from game.geometry.points import Floats, Point, Pose, as_array, as_point, bearing, box_round, distances, heading
from game.model.units import Unit
from game.players.atlas import chart_for
from game.players.firepower import fire_at
from game.players.missions import Mission
from game.players.outlook import Outlook
from game.rules import flying
from game.rules.planning import BlockPlanner, FlightPlanner, HullPlanner, LandingPlanner, Plan, Planner
from game.rules.spacing import rigid_of, space
from game.rules.speeds import COMBAT_SPEED, allowances
from game.rules.transports import DISEMBARKING_RANGE

_WHEELS = (0, -10, 10, -22, 22, -40, 40, -65, 65)
_NEARLY_FACING = 15.0


class Place(NamedTuple):
    """`pose` is of the unit's centre. `plan` works out the move, and `risky` says that it looks to need a test."""

    pose: Pose
    metres: float
    plan: Callable[[], Plan]
    risky: bool = False


def places(outlook: Outlook, planner: Planner, mission: Mission, most: float = math.inf) -> list[Place]:
    """`most` holds the unit to a shorter move than it could make."""
    if isinstance(planner, FlightPlanner):
        return _flights(planner)
    if isinstance(planner, BlockPlanner):
        return _marches(outlook, planner, mission)
    return _free_moves(outlook, planner, mission, most)


def _compass(count: int, first: float) -> Floats:
    return as_array(heading(first + 360 * index / count) for index in range(count))


def route(outlook: Outlook, unit: Unit, mission: Mission, start: Point, metres: float) -> Point:
    chart = chart_for(outlook.battle, unit)
    if math.dist(start, mission.goal) <= metres / 2:
        return mission.goal
    return chart.onward(chart.landmark(mission.goal) if mission.moving else mission.goal, start, metres)


def _toward_guns(outlook: Outlook, unit: Unit, points: Floats) -> list[float]:
    """The facing at each point that shows a vehicle's front to whatever can hurt its sides most."""
    kit, pulls = outlook.kit(unit), np.zeros((len(points), 2))
    for enemy in outlook.enemies:
        way = enemy.centre - points
        metres = np.maximum(np.hypot(*way.T), 30.0)[:, None]
        menace = 0.02 + fire_at(outlook.kit(enemy), kit, float(metres.mean()) - COMBAT_SPEED, side=1)
        pulls += way / metres**1.5 * menace * (0.2 if enemy.flyer else 1)
    return [bearing((0.0, 0.0), as_point(pull)) for pull in pulls]


def _free_moves(outlook: Outlook, planner: Planner, mission: Mission, most: float) -> list[Place]:
    """For squads, walkers, hulls and passengers, which can set off in any direction."""
    battle, unit, landing = planner.battle, planner.unit, isinstance(planner, LandingPlanner)
    start, kit = planner.start if landing else unit.centre, outlook.kit(unit)
    far = min(DISEMBARKING_RANGE if landing else max(allowances(unit, planner.rolled)), most) * 0.999
    routed = [route(outlook, unit, mission, start, metres) for metres in dict.fromkeys((far, min(far, COMBAT_SPEED)))]
    marks = as_array([mission.goal, *battle.field.objectives])
    if count := outlook.style.directions:
        shelters = as_array(piece.area.inside for piece in battle.field.terrain if piece.cover)
        marks = np.concatenate((marks, shelters))
    apart = distances(marks, as_array([start]))[:, 0]
    near = np.flatnonzero((apart > 1) & (apart < far + 40))[: 2 + count]
    ways = np.concatenate((_compass(count, bearing(start, routed[0])), (marks[near] - start) / apart[near, None]))
    reach, safe = chart_for(battle, unit).rays(np.tile(start, (len(ways), 1)), ways, np.full(len(ways), far))
    reach[count:] = np.minimum(reach[count:], apart[near])
    lengths = [reach, reach[:count] / 2] + [reach[:count] * 0.25] * (unit.hull or outlook.style.teamwork)
    metres = np.concatenate([[far, min(far, COMBAT_SPEED)][: len(routed)], *lengths])
    points = np.concatenate([as_array(routed), *(start + ways[: len(each)] * each[:, None] for each in lengths)])
    risky = np.concatenate([[False] * len(routed), *(each > safe[: len(each)] + 1 for each in lengths)])
    if unit.hull:
        risky |= battle.field.rough.hold(points)
    room = kit.base * 0.7 if unit.vehicle else max(kit.width / 4, kit.base / 2)
    free = space(battle, unit, box_round(as_array([start]), far + room)).free(points, room)
    kept = (metres > 8) & free & battle.field.sky.on_table(points, kit.width / 2)
    # With the way ahead taken, the planner's nearest spot to it may still be the best.
    kept[: len(routed)] = free[: len(routed)] | (not count) | (kit.count > 3) | landing
    points, metres, risks = points[kept], metres[kept], risky[kept].tolist()
    if not unit.vehicle:
        # The planner leads with the model in the middle, which is not quite at the centre.
        return [
            Place((*as_point(point), 0.0), length, partial(planner.toward, as_point(point)), risk)
            for point, length, risk in zip(points, metres.tolist(), risks, strict=True)
        ]
    points, lengths_ = np.concatenate((points, [start])), [*metres.tolist(), 0.0]
    spots = list(
        zip(map(as_point, points), _toward_guns(outlook, unit, points), lengths_, [*risks, False], strict=True)
    )
    spots += [(start, bearing(start, enemy.centre), 0.0, False) for enemy in outlook.enemies[:count]]
    return [
        Place((*point, facing), length, partial(_drive, planner, point, facing, length), risk)
        for point, facing, length, risk in spots
    ]


def _drive(planner: Planner, point: Point, facing: float, metres: float) -> Plan:
    """A hull that means to keep to combat speed must not be taken over it by a detour."""
    if isinstance(planner, HullPlanner) and metres <= COMBAT_SPEED:
        return planner.toward(point, facing, COMBAT_SPEED - 0.01)
    return planner.toward(point, facing)


def _marches(outlook: Outlook, planner: BlockPlanner, mission: Mission) -> list[Place]:
    battle, unit, block, far = planner.battle, planner.unit, planner.block, planner.allowance
    depth = block.ranks * block.size
    per_degree = math.radians(math.hypot(block.width - block.size / 2, depth - block.size / 2))
    aims = [route(outlook, unit, mission, unit.centre, far), mission.goal]
    wanted = [turn_between(block.facing, bearing(unit.centre, aim)) for aim in aims]
    turns = [*wanted, *_WHEELS[: 5 + outlook.style.directions // 3]]
    turns = list(dict.fromkeys(round(min(max(turn, -far / per_degree), far / per_degree)) for turn in turns))
    wheeled = np.array([marches.wheel(block, block.pose, turn) for turn in turns])
    left = np.maximum(far - np.abs(turns) * per_degree, 0.0)
    ways = as_array(map(heading, wheeled[:, 2].tolist()))
    reach, safe = chart_for(battle, unit).rays(wheeled[:, :2] - ways * depth / 2, ways, left)
    courses = [
        (marches.wheel_and_go(block, block.pose, turn, metres * share), metres * share > clear + 1)
        for turn, metres, clear in zip(turns, np.maximum(reach, left / 2).tolist(), safe.tolist(), strict=True)
        for share in ((1.0, 0.65, 0.3, 0.0) if metres > 25 else (1.0,))
        if turn or share
    ]
    near = sorted((e for e in outlook.enemies if not e.hull), key=lambda enemy: math.dist(enemy.centre, unit.centre))
    for enemy in near[: outlook.style.wheels]:
        for turn, metres, clear, spare in zip(turns, reach.tolist(), safe.tolist(), left.tolist(), strict=True):
            if course := _then_facing(block, turn, metres, spare, per_degree, enemy.centre):
                courses.append((course, math.dist(course[1][:2], course[2][:2]) > clear + 1))
    for way, share in ((-45, 0.5), (45, 0.5), (-90, 0.5), (90, 0.5), (180, 0.5), (-135, 0.5), (135, 0.5), (180, 0.2)):
        goal = ahead((*block.at, block.facing + way), far * share)[:2]
        courses.append((marches.slide(block.pose, goal, far), False))
    behind = route(outlook, unit, mission, unit.centre, far / 2)
    if math.dist(behind, aims[0]) > 1:
        courses += [(course, False) for course in _in_line(block, behind, aims[0], far, per_degree)]
    # A place is of no use if there is no room at it, or halfway to it.
    ends = np.array([(course[-1], course[len(course) > 2]) for course, _ in courses])
    ends[:, 1, :2] = ends[:, :, :2].mean(axis=1)
    room = rigid_of(battle, unit, far).has_room(ends.reshape(-1, 3))
    room = room[::2] & room[1::2]
    # The straightest ways are kept even if they end in something, since the planner will stop them short of it.
    room[:8:4] = True
    return [
        Place(ahead(course[-1], -depth / 2), far, partial(_march, planner, course), risky)
        for (course, risky), fits in zip(courses, room.tolist(), strict=True)
        if fits
    ]


def _in_line(block: Block, near: Point, far: Point, allowance: float, rate: float) -> Iterator[list[Pose]]:
    """Ways through a gap: it turns along its route or squares up to the table, steps sideways onto it, and goes on."""
    along = bearing(near, far)
    for facing in {along, 90.0 * round(along / 90)}:
        turn = turn_between(block.facing, facing)
        turned = marches.wheel(block, block.pose, turn)
        dx, dy = heading(facing)
        aside = (far[1] - turned[1]) * dx - (far[0] - turned[0]) * dy
        if 1 < abs(aside) < 30 and (left := allowance - abs(turn) * rate - 2 * abs(aside)) > 0:
            lined_up = (*offset(turned, aside), turned[2])
            yield [block.pose, turned, lined_up, ahead(lined_up, left)]


def _then_facing(block: Block, turn: float, metres: float, spare: float, rate: float, foe: Point) -> list[Pose] | None:
    """A wheel, as much of an advance as leaves enough of `spare`, and a wheel at `rate` metres a degree to the foe."""
    course = marches.wheel_and_go(block, block.pose, turn, metres)
    for _ in range(2):
        back = turn_between(course[-1][2], bearing(course[-1][:2], foe))
        # It need only have the foe well inside its front arc.
        back = math.copysign(max(abs(back) - _NEARLY_FACING, 0.0), back)
        if abs(back) < 5 or abs(back) * rate > 0.8 * spare:
            return None
        course = marches.wheel_and_go(block, block.pose, turn, metres * (1 - abs(back) * rate / spare))
    return [*course, marches.wheel(block, course[-1], back)]


def _march(planner: BlockPlanner, poses: list[Pose]) -> Plan:
    return planner.plan(planner.along(poses))


def reforms(outlook: Outlook, planner: BlockPlanner, mission: Mission, files: int) -> list[Place]:
    """Facing its route, or one of the nearest enemies."""
    unit = planner.unit
    near = sorted(outlook.enemies, key=lambda enemy: math.dist(enemy.centre, unit.centre))[:2]
    aims = [route(outlook, unit, mission, unit.centre, planner.allowance), *(enemy.centre for enemy in near)]
    facings = [bearing(unit.centre, aim) for aim in aims]
    if files == planner.block.files:
        facings = [facing for facing in facings if abs(turn_between(planner.block.facing, facing)) > 30]
    else:
        facings.append(planner.block.facing)
    return [Place((*unit.centre, f), planner.allowance, partial(planner.reform, f, files)) for f in facings]


def _flights(planner: FlightPlanner) -> list[Place]:
    battle, unit, limits = planner.battle, planner.unit, planner.envelope
    starts, turns = [planner.start], np.linspace(-limits.turn, limits.turn, 9)
    if unit.away:
        across = np.linspace((0.0, 0.0), battle.field.size, 9)[1:-1]
        starts, turns = (
            [flying.on_home_edge(battle, unit, as_point(point)) for point in across],
            np.append(turns[1:-1:2], 0.0),
        )
    found = []
    for start in starts:
        for turn in dict.fromkeys(turns):
            for metres in np.linspace(limits.least, limits.most, 2 if unit.away else 4).tolist():
                pose = ahead((*start, limits.facing + float(turn)), metres)
                found.append(Place(pose, metres, partial(planner.toward, pose[:2], pose[2])))
    over = battle.field.sky.on_table(as_array(place.pose[:2] for place in found), unit.crowd.extents[0])
    return [place for place, stays in zip(found, over.tolist(), strict=True) if stays]
