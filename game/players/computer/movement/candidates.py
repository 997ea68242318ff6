"""The places that are worth a look, for each way of moving. They are guesses until a planner has tried them."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from game.geometry.paths.courses import pose_ahead
from game.geometry.shapes.points import (
    Floats,
    Point,
    Pose,
    as_array,
    as_point,
    bearing,
    bounds_of_array,
    distances,
    heading,
)
from game.model.battlefield import TerrainKind
from game.model.units import Unit
from game.players.computer.evaluation.shooting_estimate import volley_damage
from game.players.computer.evaluation.situation import Situation
from game.players.computer.movement.distance_field import distance_field_for
from game.players.computer.strategy.assignments import Assignment
from game.rules.movement.move_distances import COMBAT_SPEED, allowances
from game.rules.movement.planners import DisembarkPlanner, FlyerPlanner, Plan, Planner, VehiclePlanner
from game.rules.movement.spacing import free_space
from game.rules.movement.unit_ground import jumps
from game.rules.vehicles import flying
from game.rules.vehicles.disembarking import DISEMBARKING_RANGE


class CandidateMove(NamedTuple):
    """A place to consider. `pose` is the centre's, `plan` plans the move, and `risky` is the share that may test."""

    pose: Pose
    metres: float
    plan: Callable[[], Plan]
    risky: float = 0.0


def candidate_moves(
    situation: Situation, planner: Planner, assignment: Assignment, most: float = math.inf
) -> list[CandidateMove]:
    """Lists places for any unit but a regiment in its ranks. `most` limits the move's length in metres."""
    if isinstance(planner, FlyerPlanner):
        return _flights(planner)
    return _free_moves(situation, planner, assignment, most)


def compass(count: int, first: float) -> Floats:
    return as_array(heading(first + 360 * index / count) for index in range(count))


def toward_guns(situation: Situation, unit: Unit, points: Floats) -> list[float]:
    """The facing at each point that shows a vehicle's front to whatever can hurt its sides most."""
    stats, pulls = situation.stats(unit), np.zeros((len(points), 2))
    for enemy in situation.enemies:
        way = enemy.centre - points
        metres = np.maximum(np.hypot(*way.T), 30.0)[:, None]
        menace = 0.02 + volley_damage(situation.stats(enemy), stats, float(metres.mean()) - COMBAT_SPEED, side=1)
        pulls += way / metres**1.5 * menace * (0.2 if enemy.flyer else 1)
    return [bearing((0.0, 0.0), as_point(pull)) for pull in pulls]


def _free_moves(situation: Situation, planner: Planner, assignment: Assignment, most: float) -> list[CandidateMove]:
    """Lists places for squads, walkers, hulls and passengers, which can set off in any direction."""
    battle, unit, landing = planner.battle, planner.unit, isinstance(planner, DisembarkPlanner)
    start, stats = planner.start if landing else unit.centre, situation.stats(unit)
    far = min(DISEMBARKING_RANGE if landing else max(allowances(unit, planner.rolled)), most) * 0.999
    routed = [
        assignment.waypoint(situation.battle, unit, start, metres)
        for metres in dict.fromkeys((far, min(far, COMBAT_SPEED)))
    ]
    marks = as_array([assignment.goal, *situation.sites.markers])
    if count := situation.style.directions:
        pieces = (piece for piece in battle.field.effective_terrain if piece.cover or piece.kind is TerrainKind.HILL)
        marks = np.concatenate((marks, as_array(piece.area.inside for piece in pieces)))
    apart = distances(marks, as_array([start]))[:, 0]
    near = np.flatnonzero((apart > 1) & (apart < far + 40))[: 2 + count]
    ways = np.concatenate((compass(count, bearing(start, routed[0])), (marks[near] - start) / apart[near, None]))
    reach, safe = distance_field_for(battle, unit).rays(np.tile(start, (len(ways), 1)), ways, np.full(len(ways), far))
    reach[count:] = np.minimum(reach[count:], apart[near])
    lengths = [reach, reach[:count] / 2]
    if unit.hull or situation.style.teamwork:
        lengths.append(reach[:count] / 4)
    metres = np.concatenate([[far, min(far, COMBAT_SPEED)][: len(routed)], *lengths])
    points = np.concatenate([as_array(routed), *(start + ways[: len(each)] * each[:, None] for each in lengths)])
    risky = np.concatenate([[False] * len(routed), *(each > safe[: len(each)] + 1 for each in lengths)])
    if unit.hull:
        risky |= battle.field.rough.hold(points)
    elif jumps(unit) and not landing:
        risky = battle.field.ground.slow_outlines.hold(points)
    room = stats.base * 0.7 if unit.vehicle else max(stats.width / 4, stats.base / 2)
    free = free_space(battle, unit, bounds_of_array(as_array([start]), far + room)).free(points, room)
    kept = (metres > 8) & free & battle.field.sky.on_table(points, stats.width / 2)
    # With the way ahead taken, the planner's nearest spot to it may still be the best.
    kept[: len(routed)] = free[: len(routed)] | (not count) | (stats.count > 3) | landing
    points, metres, risks = points[kept], metres[kept], risky[kept].tolist()
    if not unit.vehicle:
        # The planner leads with the model in the middle, which is not quite at the centre.
        return [
            CandidateMove((*as_point(point), 0.0), length, partial(planner.toward, as_point(point)), risk)
            for point, length, risk in zip(points, metres.tolist(), risks, strict=True)
        ]
    points, spot_metres = np.concatenate((points, [start])), [*metres.tolist(), 0.0]
    spots = list(
        zip(map(as_point, points), toward_guns(situation, unit, points), spot_metres, [*risks, False], strict=True)
    )
    spots += [(start, bearing(start, enemy.centre), 0.0, False) for enemy in situation.enemies[:count]]
    return [
        CandidateMove((*point, facing), length, partial(_drive, planner, point, facing, length), risk)
        for point, facing, length, risk in spots
    ]


def _drive(planner: Planner, point: Point, facing: float, metres: float) -> Plan:
    """Plans a vehicle's move. A hull that means to keep to combat speed must not be taken over it by a detour."""
    if isinstance(planner, VehiclePlanner) and metres <= COMBAT_SPEED:
        return planner.toward(point, facing, COMBAT_SPEED - 0.01)
    return planner.toward(point, facing)


def _flights(planner: FlyerPlanner) -> list[CandidateMove]:
    battle, unit, limits = planner.battle, planner.unit, planner.envelope
    starts, turns = [planner.start], np.linspace(-limits.turn, limits.turn, 9)
    if unit.away:
        across = np.linspace((0.0, 0.0), battle.field.size, 9)[1:-1]
        starts = [flying.on_home_edge(battle, unit, as_point(point)) for point in across]
        turns = np.append(turns[1:-1:2], 0.0)
    found = []
    for start in starts:
        for turn in dict.fromkeys(turns):
            for metres in np.linspace(limits.least, limits.most, 2 if unit.away else 4).tolist():
                pose = pose_ahead((*start, limits.facing + float(turn)), metres)
                found.append(CandidateMove(pose, metres, partial(planner.toward, pose[:2], pose[2])))
    over = battle.field.sky.on_table(as_array(candidate.pose[:2] for candidate in found), unit.bases.extents[0])
    return [candidate for candidate, stays in zip(found, over.tolist(), strict=True) if stays]
