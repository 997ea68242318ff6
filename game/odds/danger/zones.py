"""The ground that the enemy could charge or shoot at in its next turn, by real paths over the terrain.

Models are taken to be in nobody's way, since they may move first.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.geometry.formations.reach_outline import reach_outline
from game.geometry.formations.squad_mover import SquadMover
from game.geometry.paths.cancellation import check_cancelled
from game.geometry.paths.courses import offset, offset_positions
from game.geometry.paths.ground import Ground
from game.geometry.shapes.areas import Area, polygons_in
from game.geometry.shapes.bodies import Base, Body, BodyGroup
from game.geometry.shapes.free_space import FreeSpace
from game.geometry.shapes.points import Floats, Point, Pose, as_point
from game.model.battle import Battle
from game.model.units import Unit
from game.odds.danger.aims import points_round
from game.odds.danger.next_turn import next_movement_phase, planners
from game.rules.dice import PIP
from game.rules.melee.charge_path import LONGEST_CHARGE
from game.rules.movement.move_distances import COMBAT_SPEED, allowances
from game.rules.movement.planners import RegimentPlanner
from game.rules.movement.unit_ground import ground_for
from game.rules.previews import charge_reach, fire_reach
from game.rules.shooting.volleys import guns
from game.rules.vehicles.disembarking import disembark_allowances

# The highest roll that a plain charge makes more often than not.
LIKELY_ROLL = 7
# Metres between the places from which passengers get out.
_DOORS_APART = 30.0


class ThreatZone(NamedTuple):
    """Where a charge could arrive on `LIKELY_ROLL`, where it could on any roll, and how far fire could carry."""

    likely: list[Area]
    possible: list[Area]
    fire: list[Area]


def threat_zones(battle: Battle, side: int) -> dict[int | None, ThreatZone]:
    """The zone of each of the side's units on the table, with its passengers. Under None is that of all its charges."""
    if not (turn := next_movement_phase(battle, side)):
        return {}
    shapes: dict[int | None, list[list[BaseGeometry]]] = {None: [[], [], []]}
    for unit in turn.army(side):
        check_cancelled()
        if not unit.models or not (carrier := turn.carrier_of(unit)).on_table:
            continue
        likely, possible, fire = shapes.setdefault(carrier.id, [[], [], []])
        if charge_reach(turn, unit):
            likely.append(_charged(turn, unit, LIKELY_ROLL * PIP))
            possible.append(_charged(turn, unit, LONGEST_CHARGE))
            shapes[None][0].append(likely[-1])
            shapes[None][1].append(possible[-1])
        if fire_reach(turn, unit):
            fire.append(_under_fire(turn, unit).intersection(shapely.box(0, 0, *turn.field.size)))
    return {id: ThreatZone(*map(_areas, each)) for id, each in shapes.items()}


def _areas(shapes: list[BaseGeometry]) -> list[Area]:
    return [Area.of(part) for part in polygons_in(shapely.union_all(shapes)) if part.area > 1.0]


# The enemy stands still through a whole turn, so its zones are asked for again after every order.
@lru_cache(maxsize=256)
def _reach(ground: Ground, radius: float, starts: tuple[Point, ...], limits: tuple[float, ...]) -> BaseGeometry:
    """Where the centre of a base can get to from any of the starts, each with its own limit."""
    bases = BodyGroup(Body(Base.circle(2 * radius), at) for at in starts)
    areas = reach_outline(SquadMover(ground, bases, limits, BodyGroup([]), FreeSpace([])))
    return shapely.union_all([area.polygon for area in areas])


def _covered(battle: Battle, unit: Unit, starts: Floats, limits: list[float]) -> BaseGeometry:
    """The ground that the unit's bases could touch, going so far from each of the starts."""
    radius = float(unit.bases.radii.min())
    return _reach(ground_for(battle, unit), radius, tuple(map(as_point, starts)), tuple(limits)).buffer(radius, 4)


def _moves(battle: Battle, unit: Unit) -> list[float]:
    """How far each model may move, which is nothing if the unit is held where it is."""
    return allowances(unit) if planners(battle, unit) else [0.0] * len(unit.models)


def _moved(battle: Battle, unit: Unit, most: float = np.inf) -> BaseGeometry:
    """The ground that a unit on the table could stand on after a move of at most so many metres."""
    here = shapely.MultiPoint(unit.bases.centres).buffer(unit.bases.extent, 4)
    if unit.holds:
        return unit.holds.area.polygon.buffer(max(_moves(battle, unit)), 4)
    return here | _covered(battle, unit, unit.bases.centres, [min(move, most) for move in _moves(battle, unit)])


def _under_fire(battle: Battle, unit: Unit) -> BaseGeometry:
    longest = max(gun.range for gun in guns(unit))
    if unit.aboard is None:
        return _moved(battle, unit).buffer(longest, 12)
    return _moved(battle, battle.carrier_of(unit), COMBAT_SPEED).buffer(max(disembark_allowances(unit)) + longest, 12)


def _charged(battle: Battle, unit: Unit, rolled: float) -> BaseGeometry:
    """The ground that the unit could touch with a move, and then a charge of so many metres."""
    charges = allowances(unit, rolled)
    if unit.aboard is not None:
        transport = battle.carrier_of(unit)
        doors = points_round(_moved(battle, transport, COMBAT_SPEED), _DOORS_APART)
        most = max(disembark_allowances(unit)) + unit.bases.extent + max(charges)
        return _covered(battle, unit, doors, [most] * len(doors)) | _moved(battle, transport, COMBAT_SPEED)
    if not (block := unit.block):
        limits = [move + charge for move, charge in zip(_moves(battle, unit), charges, strict=True)]
        return _covered(battle, unit, unit.bases.centres, limits)
    poses = _wheels_and_marches(battle, unit)
    # A rank is numbered from its middle outward, so these are its middle and its ends.
    front = block.offsets[: block.files]
    corners = offset_positions(np.array(poses), front[[0, -2 % len(front), -1]]).reshape(-1, 2)
    arcs = shapely.union_all([_front_arc(pose, block.width, 2 * LONGEST_CHARGE) for pose in poses])
    return _covered(battle, unit, corners, [max(charges)] * len(corners)) & arcs


def _wheels_and_marches(battle: Battle, unit: Unit) -> list[Pose]:
    """Where a regiment would end if it stood still, or wheeled by any amount and marched on with what was left."""
    planner = RegimentPlanner(_alone(battle, unit), unit)
    return [planner.pose, *(planner.along(way).poses[-1] for way in planner.fan(9))]


def _front_arc(pose: Pose, width: float, depth: float) -> BaseGeometry:
    half = width / 2
    corners = (-half, 0.0), (-half - depth, depth), (half + depth, depth), (half, 0.0)
    return shapely.Polygon([offset(pose, *corner) for corner in corners])


def _alone(battle: Battle, unit: Unit) -> Battle:
    return replace(battle, units=tuple(each if each is unit else replace(each, away=True) for each in battle.units))
