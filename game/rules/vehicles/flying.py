"""How a flyer moves, enters the table and leaves it."""

import math
from typing import NamedTuple

import numpy as np

from game.geometry.paths.courses import Course, pose_ahead, turn_between, turned_to
from game.geometry.shapes.points import EPSILON, Point, Pose
from game.model.battle import Battle
from game.model.battlefield import Edge
from game.model.events import Entered, FlewOff, MoveKind
from game.model.orders import Fly
from game.model.refusals import Refusal, RefusalCode
from game.model.units import TurnFlag, Unit, VehicleEffect
from game.rules.movement.move_distances import FLAT_OUT_FLIGHT, FLIGHT
from game.rules.movement.spacing import rigid_shape
from game.rules.umpire import Umpire
from game.rules.vehicles.driving import record_drive

ENTRY_ROUND = 2
SHARPEST_TURN = 90.0


class FlightLimits(NamedTuple):
    """What a flyer may do: turn so far either way from `facing`, and then fly from `least` to `most`."""

    facing: float
    turn: float
    least: float
    most: float


def flight_limits(battle: Battle, unit: Unit, flat_out: bool = False) -> FlightLimits:
    facing = battle.field.zones[unit.side].home_edge.inward if unit.away else unit.models[0].body.facing
    if unit.suffers(VehicleEffect.STUNNED):
        return FlightLimits(facing, 0.0, FLIGHT[0], FLIGHT[0])
    return FlightLimits(facing, 0.0, *FLAT_OUT_FLIGHT) if flat_out else FlightLimits(facing, SHARPEST_TURN, *FLIGHT)


def must_fly(battle: Battle, unit: Unit) -> bool:
    return (
        unit.flyer
        and bool(unit.models)
        and TurnFlag.MOVED not in unit.turn_flags
        and (not unit.away or battle.round >= ENTRY_ROUND)
    )


def on_home_edge(battle: Battle, unit: Unit, point: Point) -> Point:
    """The nearest point at which the flyer could enter the table."""
    (width, height), edge = battle.field.size, battle.field.zones[unit.side].home_edge
    x, y = min(max(point[0], 0.0), width), min(max(point[1], 0.0), height)
    return {Edge.TOP: (x, 0.0), Edge.BOTTOM: (x, height), Edge.LEFT: (0.0, y), Edge.RIGHT: (width, y)}[edge]


def straight_on(battle: Battle, unit: Unit) -> Fly:
    """The move that a flyer makes if it is given no order."""
    limits, (width, height) = flight_limits(battle, unit), battle.field.size
    return Fly(
        unit.id, limits.facing, limits.least, on_home_edge(battle, unit, (width / 2, height / 2)) if unit.away else None
    )


def check(battle: Battle, order: Fly, flat_out: bool) -> Refusal | None:
    unit = battle.units[order.unit]
    if not flat_out and not must_fly(battle, unit):
        return Refusal(RefusalCode.MOVED if TurnFlag.MOVED in unit.turn_flags else RefusalCode.NOT_YET, unit.name)
    off_edge = order.entry and math.dist(order.entry, on_home_edge(battle, unit, order.entry)) > EPSILON
    if unit.away != (order.entry is not None) or off_edge:
        return Refusal(RefusalCode.BAD_ENTRY, unit.name)
    limits = flight_limits(battle, unit, flat_out)
    if abs(turn_between(limits.facing, order.facing)) > limits.turn + EPSILON:
        return Refusal(RefusalCode.TURN_TOO_SHARP, unit.name)
    if order.metres < limits.least - EPSILON:
        return Refusal(RefusalCode.TOO_SLOW, unit.name, limits.least - order.metres)
    return (
        Refusal(RefusalCode.TOO_FAR, unit.name, order.metres - limits.most)
        if order.metres > limits.most + EPSILON
        else None
    )


def flight_course(battle: Battle, order: Fly) -> tuple[Course, bool]:
    """A flyer's course, extended past any other flyer that it would end on, and whether it ends on the table."""
    unit = battle.units[order.unit]
    start: Pose = (*order.entry, order.facing) if order.entry else unit.pose
    turned = turned_to(start, order.facing)
    rigid, metres = rigid_shape(battle, unit), order.metres
    while True:
        ends = np.array([pose_ahead(turned, metres + extra) for extra in range(1 if metres == order.metres else 30)])
        on_table = np.array([rigid.on_table((x, y, facing)) for x, y, facing in ends.tolist()])
        if (stops := rigid.has_room(ends) | ~on_table).any():
            first = int(stops.argmax())
            return Course([start, turned, pose_ahead(turned, metres + first)]), bool(on_table[first])
        metres += len(ends)


def fly(umpire: Umpire, order: Fly, kind: MoveKind) -> None:
    course, stays = flight_course(umpire.battle, order)
    most = flight_limits(umpire.battle, umpire.unit(order.unit), kind is MoveKind.FLAT_OUT).most
    if order.entry:
        umpire.record(Entered(order.unit, order.entry, order.facing % 360))
    record_drive(umpire, order.unit, kind, course, max(most, math.dist(course.path[0], course.path[-1])))
    if not stays:
        umpire.record(FlewOff(order.unit))
