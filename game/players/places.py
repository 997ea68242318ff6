"""The places that are worth a look, for each way of moving. They are guesses until a planner has tried them."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from game.geometry.courses import ahead
from game.geometry.points import Floats, Point, Pose, as_array, as_point, bearing, box_round, distances, heading
from game.model.units import Unit
from game.players.atlas import chart_for
from game.players.firepower import fire_at
from game.players.missions import Mission
from game.players.outlook import Outlook
from game.rules import flying
from game.rules.disembarking import DISEMBARKING_RANGE
from game.rules.planning import FlightPlanner, HullPlanner, LandingPlanner, Plan, Planner
from game.rules.spacing import space
from game.rules.speeds import COMBAT_SPEED, allowances


class Place(NamedTuple):
    """`pose` is of the unit's centre. `plan` works out the move, and `risky` is the share that looks to need a test."""

    pose: Pose
    metres: float
    plan: Callable[[], Plan]
    risky: float = 0.0


def places(outlook: Outlook, planner: Planner, mission: Mission, most: float = math.inf) -> list[Place]:
    """`most` holds the unit to a shorter move than it could make."""
    if isinstance(planner, FlightPlanner):
        return _flights(planner)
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
