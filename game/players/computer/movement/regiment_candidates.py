"""The places that a regiment could march to. Many courses are tried at once, and each gives a few stops."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np

from game.geometry.formations import block_moves
from game.geometry.formations.blocks import Block
from game.geometry.paths.courses import offset, offset_positions, pose_ahead, turn_between
from game.geometry.shapes.lines import Lines
from game.geometry.shapes.points import Floats, Point, Pose, as_array, bearing, bounds_of_array, heading
from game.model.units import Unit
from game.players.computer.evaluation.situation import Situation
from game.players.computer.movement.candidates import CandidateMove
from game.players.computer.movement.distance_field import distance_field_for
from game.players.computer.strategy.assignments import Assignment
from game.rules.movement.move_distances import allowances
from game.rules.movement.planners import Plan, RegimentPlanner
from game.rules.movement.spacing import rigid_shape

_WHEELS = (0, -10, 10, -22, 22, -40, 40, -65, 65)
# Sideways and backward: each way, and the share of its move that it would cover.
_SLIDES = ((-25, 0.6), (25, 0.6), (-55, 0.5), (55, 0.5), (-90, 0.5), (90, 0.5), (180, 0.5), (-135, 0.5), (135, 0.5))
_NEARLY_FACING = 15.0
_LEGS = 3
_STEPS = np.linspace(0, 1, 9)
# It thinks of stopping at these shares of what a course allows.
_STOPS = np.array((1.0, 0.8, 0.55, 0.3))


def _per_degree(block: Block) -> float:
    """What a wheel costs the model that travels farthest."""
    return math.radians(math.hypot(block.width - block.size / 2, (block.ranks - 0.5) * block.size))


class _Courses:
    """Many courses of up to three legs, each a forward wheel or a straight move, with their costs in the open."""

    def __init__(self, block: Block, courses: list[list[Pose]]) -> None:
        poses = np.array([course + course[-1:] * (_LEGS + 1 - len(course)) for course in courses])
        self._start, legs = block.pose, np.diff(poses, axis=1)
        self._shifts, self._turns = legs[..., 0] + 1j * legs[..., 1], legs[..., 2]
        local = self._shifts * np.exp(-1j * np.radians(poses[:, :-1, 2]))
        forward, doubled = -local.imag, 2 * np.abs(local)
        straight = np.where(forward > 0, np.minimum(forward + 2 * np.abs(local.real), doubled), doubled)
        self.costs = np.where(self._turns, np.abs(self._turns) * _per_degree(block), straight)

    def legs(self, spent: Floats) -> Floats:
        """The pose at the end of each leg (the third axis), for each course (rows) cut short at each cost (columns)."""
        before = (self.costs.cumsum(axis=1) - self.costs)[:, None]
        shares = np.clip((spent[..., None] - before) / np.maximum(self.costs, 1e-9)[:, None], 0, 1)
        # The same formula serves a straight leg, as a turn too slight to matter.
        angles = 1j * np.radians(np.where(self._turns, self._turns, 1e-12))[:, None]
        shifts = self._shifts[:, None] * np.expm1(angles * shares) / np.expm1(angles)
        legs = np.stack((shifts.real, shifts.imag, self._turns[:, None] * shares), axis=-1)
        return np.asarray(self._start + legs.cumsum(axis=2))


def _courses(situation: Situation, planner: RegimentPlanner, assignment: Assignment) -> tuple[list[list[Pose]], int]:
    """Lists the courses to try, and how many at the head of the list are simply a wheel and an advance."""
    unit, block, far = planner.unit, planner.block, planner.allowance
    per_degree = _per_degree(block)
    aims = [
        assignment.waypoint(situation.battle, unit, unit.centre, far + block.ranks * block.size / 2),
        assignment.goal,
    ]
    wanted = [turn_between(block.facing, bearing(unit.centre, aim)) for aim in aims]
    turns = [*wanted, *_WHEELS[: 5 + situation.style.directions // 3]]
    turns = list(dict.fromkeys(round(min(max(turn, -far / per_degree), far / per_degree)) for turn in turns))
    left = [max(far - abs(turn) * per_degree, 0.0) for turn in turns]
    courses = [
        block_moves.wheel_and_go(block, block.pose, turn, metres) for turn, metres in zip(turns, left, strict=True)
    ]
    near = sorted((e for e in situation.enemies if not e.hull), key=lambda enemy: math.dist(enemy.centre, unit.centre))
    for enemy in near[: situation.style.wheels]:
        if math.dist(enemy.centre, unit.centre) < 4 * far:
            ways = (_then_facing(block, turn, metres, enemy.centre) for turn, metres in zip(turns, left, strict=True))
            courses += filter(None, ways)
    for way, share in _SLIDES:
        courses.append(block_moves.slide(block.pose, pose_ahead((*block.at, block.facing + way), far * share)[:2], far))
    behind = assignment.waypoint(situation.battle, unit, unit.centre, far / 2)
    if math.dist(behind, aims[0]) > 1:
        courses += _in_line(block, behind, aims[0], far)
    if distance_field_for(situation.battle, unit).cramped(as_array([unit.centre]), _turning_room(block))[0]:
        courses += _dog_legs(block, far)
    return courses, len(turns)


def _turning_room(block: Block) -> float:
    return 0.6 * math.hypot(block.width, block.ranks * block.size)


def _dog_legs(block: Block, allowance: float) -> Iterator[list[Pose]]:
    """Ways out from between walls: a little forward or back, then a step or a wheel to one side, and on."""
    for metres, side in product((-15, 0, 12, 22, 40), (-1, 1)):
        clear = pose_ahead(block.pose, metres)
        for turned in ((*offset(clear, 15 * side), clear[2]), block_moves.wheel(block, clear, 30 * side)):
            yield [block.pose, clear, turned, pose_ahead(turned, allowance)]


def _in_line(block: Block, near: Point, far: Point, allowance: float) -> Iterator[list[Pose]]:
    """Ways through a gap: it turns along its route or squares up to the table, steps sideways onto it, and goes on."""
    along = bearing(near, far)
    for facing in dict.fromkeys((along, 90.0 * round(along / 90), block.facing)):
        turn = turn_between(block.facing, facing)
        turned = block_moves.wheel(block, block.pose, turn)
        dx, dy = heading(facing)
        aside = (far[1] - turned[1]) * dx - (far[0] - turned[0]) * dy
        if 1 < abs(aside) < 30 and (left := allowance - abs(turn) * _per_degree(block) - 2 * abs(aside)) > 0:
            lined_up = (*offset(turned, aside), turned[2])
            yield [block.pose, turned, lined_up, pose_ahead(lined_up, left)]


def _then_facing(block: Block, turn: float, metres: float, foe: Point) -> list[Pose] | None:
    """A course that wheels, advances, and spends what is left of so many metres on wheeling to face the foe."""
    course = block_moves.wheel_and_go(block, block.pose, turn, metres)
    for _ in range(2):
        back = turn_between(course[-1][2], bearing(course[-1][:2], foe))
        # It need only have the foe well inside its front arc.
        back = math.copysign(max(abs(back) - _NEARLY_FACING, 0.0), back)
        if abs(back) < 5 or (cost := abs(back) * _per_degree(block)) > 0.8 * metres:
            return None
        course = block_moves.wheel_and_go(block, block.pose, turn, metres - cost)
    return [*course, block_moves.wheel(block, course[-1], back)]


def _afforded(slow_outlines: Floats, costs: Floats, allowance: float) -> Floats:
    """The share of each course that can be paid for, given how much of each step is slow for each of a few models."""
    paid = np.cumsum(1 + slow_outlines, axis=1).max(axis=2) * (costs * _STEPS[1])[:, None]
    steps = np.maximum(np.diff(paid, axis=1, prepend=0), 1e-9)
    return np.asarray(np.clip(1 - (paid - allowance) / steps, 0, 1).mean(axis=1))


def march_candidates(situation: Situation, planner: RegimentPlanner, assignment: Assignment) -> list[CandidateMove]:
    """Lists the places along each course where the regiment could stop."""
    block, far = planner.block, planner.allowance
    rigid, depth = rigid_shape(planner.battle, planner.unit, far), block.ranks * block.size
    listed, plain = _courses(situation, planner, assignment)
    courses = _Courses(block, listed)
    costs = np.minimum(courses.costs.sum(axis=1), far)
    poses = courses.legs(costs[:, None] * _STEPS)[:, :, -1]
    shares = np.logical_and.accumulate(~rigid.hits_along(poses), axis=1).mean(axis=1)
    # Three models of the front rank and two of the last stand for all.
    half, front, back = (block.width - block.size) / 2, -block.size / 2, block.size / 2 - depth
    probes = np.array(((-half, front), (0, front), (half, front), (-half, back), (half, back)))
    points = offset_positions(poses.reshape(-1, 3), probes).reshape(len(listed), len(_STEPS), len(probes), 2)
    box = bounds_of_array(points.reshape(-1, 2))
    if slow_outlines := rigid.ground.slow_outlines.near(box):
        lines = Lines.between(points[:, :-1].reshape(-1, 2), points[:, 1:].reshape(-1, 2))
        slow = (slow_outlines.inside(lines) / np.maximum(lines.lengths, 1e-9)).reshape(len(listed), -1, len(probes))
        shares = np.minimum(shares, _afforded(slow, costs, far))
    risks = np.zeros(points.shape[:2])
    if risky := rigid.ground.risks.near(box):
        tested = np.logical_or.accumulate(risky.hold(points.reshape(-1, 2)).reshape(points.shape[:3]), axis=1)
        risks = tested.mean(axis=2)
    spent = (shares * costs)[:, None] * _STOPS
    stops = courses.legs(spent)
    room = rigid.has_room(stops[:, :, -1].reshape(-1, 3)).reshape(spent.shape) & (spent > 2)
    # Of a course that is only worth taking whole, the farthest stop that has room will do.
    room[plain:] &= room[plain:].cumsum(axis=1) == 1
    found: dict[Pose, CandidateMove] = {}
    for row, column in zip(*(each.tolist() for each in room.nonzero()), strict=True):
        x, y, facing = stops[row, column, -1].tolist()
        # If there is no room farther on, the planner will find the last spot that has it.
        legs = stops[row, column - (column > 0 and not room[row, :column].any())]
        risk = float(risks[row, math.ceil(shares[row] * _STOPS[column] / _STEPS[1] - 1e-9)])
        candidate = CandidateMove(pose_ahead((x, y, facing), -depth / 2), far, partial(_march, planner, legs), risk)
        found.setdefault((x // 6, y // 6, facing // 5), candidate)
    return list(found.values())


def _march(planner: RegimentPlanner, legs: Floats) -> Plan:
    return planner.plan(planner.along([planner.block.pose, *((x, y, facing) for x, y, facing in legs.tolist())]))


def useful_facings(situation: Situation, unit: Unit, assignment: Assignment) -> list[float]:
    """The facings along the unit's route and toward the two nearest enemies."""
    near = sorted(situation.enemies, key=lambda enemy: math.dist(enemy.centre, unit.centre))[:2]
    aims = [
        assignment.waypoint(situation.battle, unit, unit.centre, max(allowances(unit))),
        *(enemy.centre for enemy in near),
    ]
    return [bearing(unit.centre, aim) for aim in aims]


def reform_candidates(
    situation: Situation, planner: RegimentPlanner, assignment: Assignment, files: int
) -> list[CandidateMove]:
    """Lists reforms on the spot to this frontage, at each useful facing."""
    unit, facings = planner.unit, useful_facings(situation, planner.unit, assignment)
    if files == planner.block.files:
        facings = [facing for facing in facings if abs(turn_between(planner.block.facing, facing)) > 30]
    else:
        facings.append(planner.block.facing)
    return [CandidateMove((*unit.centre, f), planner.allowance, partial(planner.reform, f, files)) for f in facings]
