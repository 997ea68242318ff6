"""The moves that are worth trying before a charge, each with a guess at the charge that would follow."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.cache import cached_property
from game.geometry.formations import block_moves
from game.geometry.formations.blocks import Block
from game.geometry.paths.courses import offset_positions, pose_ahead
from game.geometry.shapes.arcs import Quarter, depth_in_quarter, right_and_ahead
from game.geometry.shapes.points import (
    Bools,
    Floats,
    Point,
    Pose,
    as_array,
    as_point,
    bearing,
    distances,
    first_minimum,
    heading,
    lerp,
)
from game.model.orders import Arrive, Disembark, Move, Steer
from game.model.units import Unit
from game.odds.danger.aims import BEYOND_A_CHARGE, CostToContact, in_sight_from, points_in, quarters_at
from game.rules.movement.move_distances import allowances
from game.rules.movement.movement_phase import MovementOrder
from game.rules.movement.planners import Planner, RegimentPlanner, SquadPlanner
from game.rules.movement.spacing import STAND_OFF, TOUCH
from game.rules.movement.unit_ground import ground_for

# How many moves of each kind are tried for one quarter of the target: more of those that are quick to plan.
_FEW, _MANY = 8, 30
# Metres: how far into a quarter a squad's models try to get, so that its centre is there too.
_WELL_INSIDE = 25.0


class Candidate(NamedTuple):
    """A move that has not been planned yet. `end` tells it from others of its kind, in metres and degrees.

    `cost` and `quarter` are guesses about the charge after it, and it is `doubtful` if there may well be none.
    """

    doubtful: bool
    cost: float
    quarter: int
    end: tuple[float, ...]
    orders: Callable[[], list[MovementOrder]]


class ChargeMoves:
    """The moves with which one planner's unit might set up a charge at the target."""

    def __init__(self, planner: Planner, target: Unit, to_contact: CostToContact) -> None:
        self._planner, self._unit, self._target, self._to_contact = planner, planner.unit, target, to_contact

    def kinds(self) -> Iterator[tuple[Iterator[Candidate], int]]:
        """Each kind of move, and how many of that kind to try for each quarter."""
        if isinstance(planner := self._planner, RegimentPlanner):
            yield self._marches(planner), _MANY
            return
        if isinstance(planner, SquadPlanner):
            yield self._in_step(), _MANY
            yield self._each_by_its_own_way(planner), _FEW
        yield self._aimed(), _FEW

    def _guesses(self, models: Floats, centres: Floats) -> Iterator[tuple[bool, float, int]]:
        """The first fields of a candidate, for each set of places that the unit's models might end in."""
        points, sets = models.reshape(-1, 2), (len(models), -1)
        costs = self._to_contact.at(points).reshape(sets).min(axis=1)
        seen = in_sight_from(self._planner.battle, points, self._target).reshape(sets).any(axis=1)
        doubtful = ~seen | (costs < STAND_OFF - TOUCH)
        return zip(doubtful.tolist(), costs.tolist(), quarters_at(self._target, centres), strict=True)

    @cached_property
    def _aims(self) -> Floats:
        """The points that one of the unit's models could get to, and charge from."""
        points = points_in(self._planner.outline)
        return np.asarray(points[np.isfinite(self._to_contact.at(points))])

    def _aimed(self) -> Iterator[Candidate]:
        """The planner's own move toward each point."""
        planner, centres = self._planner, self._aims
        if not len(centres):
            return
        if isinstance(planner, SquadPlanner):
            steps = self._aims - planner.start
            lengths = np.maximum(np.hypot(*steps.T), 1.0)[:, None]
            centres = self._unit.centre + steps * np.minimum(max(allowances(self._unit)) / lengths, 1.0)
        for aim, guess in zip(map(as_point, self._aims), self._guesses(self._aims, centres), strict=True):
            yield Candidate(*guess, aim, partial(_orders_toward, planner, aim))

    def _in_step(self) -> Iterator[Candidate]:
        """Moves in which every model of a squad goes straight, and in the same direction."""
        unit, target = self._unit, self._target
        ours, theirs = divmod(first_minimum(unit.bases.gaps(target.bases)), len(target.models))
        head_on, move = bearing(unit.models[ours].at, target.models[theirs].at), max(allowances(unit))
        ways = as_array(heading(head_on + degrees) for degrees in range(0, 360, 8))
        steps = np.concatenate([ways * move * share for share in (1.0, 0.75, 0.5, 0.25)])
        guesses = self._guesses(unit.bases.centres + steps[:, None], unit.centre + steps)
        for step, guess in zip(map(as_point, steps), guesses, strict=True):
            yield Candidate(*guess, step, partial(self._orders_in_step, step))

    def _orders_in_step(self, step: Point) -> list[MovementOrder]:
        unit, ground = self._unit, ground_for(self._planner.battle, self._unit)
        lines = ((model.at, (model.at[0] + step[0], model.at[1] + step[1])) for model in unit.models)
        return [Move(unit.id, tuple(map(ground.afford, lines, allowances(unit))))]

    def _each_by_its_own_way(self, planner: SquadPlanner) -> Iterator[Candidate]:
        """Moves in which a squad's models get as near as they can, and lean toward one quarter of a regiment."""
        if not len(self._aims):
            return
        target, least = self._target, float(self._to_contact.at(self._aims).min())
        centre, move = as_array([self._unit.centre]), max(allowances(self._unit))
        for quarter in Quarter if target.block else [Quarter.FRONT]:
            if target.block and depth_in_quarter(target.outline, quarter, centre)[0] < -move:
                continue
            for lean in (0.7, 5.0) if target.block else (0.0,):
                orders = partial(self._orders_by_own_ways, planner, quarter, lean)
                # No two of these are alike.
                yield Candidate(False, least, quarter, (1000.0 * quarter, 1000.0 * lean), orders)

    def _orders_by_own_ways(self, planner: SquadPlanner, quarter: Quarter, lean: float) -> list[MovementOrder]:
        target = self._target

        def to_go(points: Floats) -> Floats:
            costs, beeline = self._to_contact.at(points), target.footprint.from_points(points).min(axis=1)
            outside = np.maximum(_WELL_INSIDE - depth_in_quarter(target.outline, quarter, points), 0.0)
            return np.asarray(np.where(np.isfinite(costs), costs, BEYOND_A_CHARGE + beeline) + lean * outside)

        plan = planner.in_file(points_in(planner.outline, within=10.0), to_go)
        return [plan.order] if plan else []

    def _marches(self, planner: RegimentPlanner) -> Iterator[Candidate]:
        block, target = planner.block, self._target
        courses = list(_courses(block, planner.allowance, target.centre))
        ends = np.array([course[-1] for course in courses])
        centres = offset_positions(ends, np.array([(0.0, -block.outline.base.length / 2)])).reshape(-1, 2)
        guesses = self._guesses(offset_positions(ends, block.offsets[: block.files]), centres)
        for course, ahead, (doubtful, cost, quarter) in zip(courses, _ahead(ends, block, target), guesses, strict=True):
            if ahead:
                yield Candidate(doubtful, cost, quarter, course[-1], partial(_march_orders, planner, course))


def _courses(block: Block, allowance: float, goal: Point) -> Iterator[list[Pose]]:
    """Courses that a regiment could pay for in the open: a wheel and a march, or a slide, and then one leg more."""
    start, per_degree = block.pose, block_moves.wheel_costs(block)

    def slid(pose: Pose, way: float, cost: float) -> Pose:
        rate = block_moves.cost_per_metre(block, pose, (*pose_ahead((*pose[:2], way), 1.0)[:2], pose[2])) or 2.0
        return *pose_ahead((*pose[:2], way), cost / rate)[:2], pose[2]

    openings: list[tuple[list[Pose], float]] = []
    for degrees in (0.0, *np.linspace(*block_moves.sharpest_wheels(block, allowance), 30).tolist()):
        left = max(allowance - abs(degrees) * per_degree[degrees > 0], 0.0)
        for share in (1.0, 0.75, 0.4, 0.0):
            openings.append((block_moves.wheel_and_go(block, start, degrees, share * left), (1 - share) * left))
    for degrees in range(15, 360, 15):
        for share in (1.0, 0.5):
            openings.append(([start, slid(start, start[2] + degrees, share * allowance)], (1 - share) * allowance))
    for poses, left in openings:
        yield poses
        if left > TOUCH:
            end = poses[-1]
            lasts = [block_moves.wheel(block, end, turn) for turn in block_moves.sharpest_wheels(block, left)]
            yield from ([*poses, last] for last in (*lasts, slid(end, bearing(end[:2], goal), left)))


def _ahead(poses: Floats, block: Block, target: Unit) -> Bools:
    """Whether the block, in each pose, would have any of the target in its front arc, or nearly."""
    points = target.footprint.centres if target.holds else target.bases.centres
    right, ahead = right_and_ahead(points[:, 0] - poses[:, :1], points[:, 1] - poses[:, 1:2], poses[:, 2])
    # A vehicle or a building is seen at its corners too.
    margin = math.sqrt(2) * target.footprint.extent if target.vehicle or target.holds else 0.0
    return np.asarray((ahead + margin >= np.maximum(np.abs(right) - block.width / 2, 0.0)).any(axis=1))


def _march_orders(planner: RegimentPlanner, course: list[Pose]) -> list[MovementOrder]:
    return [Steer(planner.unit.id, planner.along(course).poses)]


def _orders_toward(planner: Planner, aim: Point) -> list[MovementOrder]:
    """The planner's move toward the aim, which keeps a squad together, and the same with one model sent on ahead."""
    plan = planner.toward(aim)
    unit, order = planner.unit, plan.order
    if isinstance(planner, SquadPlanner):
        lead = unit.models[first_minimum(distances(unit.bases.centres, as_array([aim]))[:, 0] - plan.allowances)]
        # The aim is a little short of the limit, at which the planner stops.
        return [planner.alone(plan, lead.id, lerp(lead.at, aim, 1.02)).order, order]
    if isinstance(order, Arrive | Disembark):
        nearest = first_minimum(distances(as_array(order.spots), as_array([aim])))
        return [replace(order, spots=(*order.spots[:nearest], aim, *order.spots[nearest + 1 :])), order]
    return [order]
