"""Arriving from reserve over the home edge: a move that starts just off the table."""

from typing import NamedTuple

import numpy as np

from game.geometry.formations import block_moves
from game.geometry.formations.table_edge import EdgeEntrances, TableEdge
from game.geometry.paths.courses import Course, turn_between, turned_to
from game.geometry.paths.ground import MovementCosts
from game.geometry.shapes.points import EPSILON, Path, as_array, path_length
from game.model.battle import Battle
from game.model.battlefield import Edge
from game.model.events import Arrived, MoveKind
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Unit
from game.rules.movement.climbing_and_danger import move_models
from game.rules.movement.move_distances import allowances
from game.rules.movement.regiment_moves import march
from game.rules.movement.spacing import obstacles, placed_at, rigid_shape, squad_mover
from game.rules.movement.unit_ground import ground_for, ground_without_climbs
from game.rules.umpire import Umpire
from game.rules.vehicles.driving import drive

# A unit that is no farther than this from the edge has only just come on.
_AT_THE_EDGE = 1e-3


class WayOn(NamedTuple):
    """A move onto the table, model by model. `start` is the unit just off the edge.

    `course` is that of a block or a hull.
    """

    start: Unit
    paths: tuple[Path, ...]
    costs: tuple[float, ...]
    allowances: tuple[float, ...]
    course: Course | None = None


def home_edge(battle: Battle, unit: Unit) -> TableEdge:
    edge = battle.field.zones[unit.side].home_edge
    return TableEdge(battle.field.size, int(edge in (Edge.TOP, Edge.BOTTOM)), edge in (Edge.BOTTOM, Edge.RIGHT))


def inward(battle: Battle, unit: Unit) -> float:
    return battle.field.zones[unit.side].home_edge.inward


def entrances(battle: Battle, unit: Unit, radius: float, first: float, last: float) -> EdgeEntrances:
    """The ways on for the unit's bases of this radius, to spots that lie so far along its home edge."""
    movement_costs = MovementCosts(ground_without_climbs(battle, unit), radius, obstacles(battle, unit))
    return EdgeEntrances(movement_costs, home_edge(battle, unit), first, last, max(allowances(unit)))


def off_the_edge(battle: Battle, after: Unit) -> Unit:
    """A block or a hull, drawn straight back until its front is on its home edge."""
    edge, facing = home_edge(battle, after), inward(battle, after)
    if after.block:
        return after.formed(after.block.posed((*edge.point(edge.along(after.centre), 0.0), facing)))
    return placed_at(after, [edge.point(edge.along(after.centre), -after.outline.base.length / 2)], facing)


def way_on(battle: Battle, after: Unit) -> WayOn | Refusal:
    """How the unit would come on to where `after` stands, or why it cannot."""
    if not all(allowances(after)):
        return Refusal(RefusalCode.CANNOT_MOVE, after.name)
    way = _straight_on(battle, after) if after.block or after.hull else _model_by_model(battle, after)
    if isinstance(way, WayOn) and (over := float(np.subtract(way.costs, way.allowances).max())) > EPSILON:
        return Refusal(RefusalCode.TOO_FAR, after.name, over)
    return way


def _model_by_model(battle: Battle, after: Unit) -> WayOn | Refusal:
    edge, limits, radii = home_edge(battle, after), allowances(after), after.bases.radii
    spots = [model.at for model in after.models]
    beyond = (
        edge.depth(at) + r - max(limit, 2 * r) for at, r, limit in zip(spots, radii.tolist(), limits, strict=True)
    )
    if (over := max(beyond)) > _AT_THE_EDGE:
        return Refusal(RefusalCode.TOO_FAR, after.name, over)
    found: dict[int, Path] = {}
    for radius in sorted(set(radii.tolist())):
        alike, along = np.flatnonzero(radii == radius).tolist(), list(map(edge.along, spots))
        ways = entrances(battle, after, radius, min(along), max(along)).paths(as_array(spots)[alike])
        for index, way in zip(alike, ways, strict=True):
            if not way:
                return Refusal(RefusalCode.NO_WAY_ON, after.name)
            found[index] = (edge.point(edge.along(way[0]), -radius), *way)
    paths = tuple(found[index] for index in range(len(spots)))
    costs = ground_for(battle, after).costs(paths)
    # However slow a model is, it can get onto the table.
    limits = [
        max(limit, cost) if path_length(path[1:]) <= _AT_THE_EDGE else limit
        for limit, cost, path in zip(limits, costs, paths, strict=True)
    ]
    return WayOn(placed_at(after, [path[0] for path in paths], inward(battle, after)), paths, costs, tuple(limits))


def _straight_on(battle: Battle, after: Unit) -> WayOn | Refusal:
    start, facing, limit = off_the_edge(battle, after), inward(battle, after), max(allowances(after))
    if after.block and abs(turn_between(facing, after.block.facing)) > EPSILON:
        return Refusal(RefusalCode.MARCHES_STRAIGHT_ON, after.name)
    there = (*after.pose[:2], facing)
    course = Course([start.pose, there, turned_to(there, after.pose[2])] if after.hull else [start.pose, there])
    if rigid_shape(battle, after, 0.0).first_hit(course) is not None:
        return Refusal(RefusalCode.BLOCKED, after.name)
    if start.block:
        tracks = course.tracks(start.block.offsets)
        by_place = block_moves.course_costs(ground_for(battle, start), start.block, course).tolist()
        paths = tuple(tracks[model.place] for model in after.models)
        costs = tuple(by_place[model.place] for model in after.models)
    else:
        paths, costs = (course.path,), (path_length(course.path),)
    # However deep a block is, it can get onto the table.
    if path_length(course.path) <= after.outline.base.length + _AT_THE_EDGE:
        limit = max(limit, *costs)
    return WayOn(start, paths, costs, (limit,) * len(paths), course)


def walk_on(umpire: Umpire, after: Unit) -> None:
    """Moves the unit on to where `after` stands, which is known to be legal."""
    way = way_on(umpire.battle, after)
    assert isinstance(way, WayOn)
    start, limits, facing = way.start, way.allowances, inward(umpire.battle, after)
    umpire.record(Arrived(start.id, tuple(model.at for model in start.models), facing, start.block))
    if way.course and start.block:
        march(umpire, start.id, MoveKind.MOVE, way.course, limits[0])
    elif way.course:
        drive(umpire, start.id, MoveKind.MOVE, way.course, limits[0], least=start.outline.base.length)
    else:
        battle, turned = umpire.battle, after.models[0].body.facing
        move_models(
            umpire, start.id, MoveKind.MOVE, way.paths, limits, lambda: squad_mover(battle, start, limits), turned
        )
