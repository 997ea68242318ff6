"""Choosing where to deploy."""

import random
from collections.abc import Iterable

import numpy as np

from game.geometry.points import Floats, Point, as_array, as_point, distances
from game.geometry.sight import clear_lines
from game.model.battle import Battle
from game.model.orders import Board, Deploy
from game.model.profiles import WeaponType
from game.model.units import Unit
from game.players.atlas import chart_for
from game.players.contest import CROWD
from game.players.driving import need_of_a_lift
from game.players.kits import kit_of
from game.players.options import Option
from game.rules import deployment, zones
from game.rules.sight import NO_COVER, cover_from

_LOOKED_AT = 300
# The metres that a unit would go out of its way to avoid an objective that has its share of the army already.
_CROWDED = 170.0


def first_legal(battle: Battle, unit: Unit, points: Iterable[Point]) -> Deploy:
    """The unit at the first of these points that will do. In a crowded zone, it is whatever the rules know to fit."""
    for point in points:
        if (order := deployment.near(battle, unit, point)) and not deployment.check(battle, order):
            return order
    orders = (deployment.packed(battle, each) for each in battle.waiting(unit.side))
    return next(order for order in orders if order and not deployment.check(battle, order))


def next_to_deploy(battle: Battle, waiting: tuple[int, ...]) -> Unit:
    """Transports go first, so that squads can board them; then the largest, which need the most room."""
    units = (battle.units[id] for id in waiting)
    return max(units, key=lambda unit: (unit.models[0].profile.capacity, len(unit.models)))


def _ride(battle: Battle, unit: Unit) -> Board | None:
    """Each transport goes to the waiting squad that needs it most."""
    for transport in (each for each in battle.standing(unit.side) if each.models[0].profile.capacity):
        fit = (each for each in battle.waiting(unit.side) if not deployment.check(battle, Board(each.id, transport.id)))
        if max(fit, key=need_of_a_lift, default=None) is unit and need_of_a_lift(unit) > 0:
            return Board(unit.id, transport.id)
    return None


def _bodies(battle: Battle, unit: Unit) -> int:
    return min(len(unit.models) + unit.models[0].profile.capacity * 2 // 3, CROWD)


def _ways(battle: Battle, unit: Unit, goals: Floats, points: Floats) -> Floats:
    chart = chart_for(battle, unit)
    return np.column_stack([chart.to_go(as_point(goal), points) for goal in goals])


def deploy(battle: Battle, unit: Unit, chance: random.Random, shelter: float = 1.0) -> Option:
    """A short way from the objective that is least well served, with room to move, and for guns a view."""
    if ride := _ride(battle, unit):
        return Option(0.0, ride, f"Start aboard {battle.units[ride.transport].name}")
    field, kit = battle.field, kit_of(battle, unit)
    points = as_array(deployment.places(battle, unit))
    points = points[:: 1 + len(points) // _LOOKED_AT]
    far_side = field.zones[1 - unit.side].shape.representative_point()
    goals = as_array(field.objectives or [(far_side.x, far_side.y)])
    friends = battle.standing(unit.side)
    centres, served = as_array(friend.centre for friend in friends), np.zeros(len(goals))
    share = sum(_bodies(battle, each) for each in battle.units if each.side == unit.side) / len(goals)
    formed = zones.ghost(battle, Deploy(unit.id, ((0.0, 0.0),))) if unit.entry.files else unit
    ways = _ways(battle, formed, goals, points)
    # How far an objective is from the zone matters less than how far it is from the best place for it.
    ways -= 0.6 * ways.min(axis=0)
    for friend, row in zip(friends, distances(centres, points).argmin(axis=1).tolist(), strict=True):
        served[(ways[row] + _CROWDED * served / share).argmin()] += _bodies(battle, friend)
    cost = (ways + _CROWDED * served / share).min(axis=1)
    elbows = np.array([kit_of(battle, friend).width for friend in friends]) / 2 + kit_of(battle, formed).width / 2 + 12
    cost += 4 * np.maximum(elbows - distances(points, centres), 0).sum(axis=1)
    standing = sum(any(w.type is WeaponType.HEAVY for w in model.profile.weapons) for model in unit.models) / kit.count
    if standing > 0.4 and kit.range:
        watched = np.concatenate((goals, (goals + np.array((far_side.x, far_side.y))) / 2))
        views = clear_lines(field.sight_blockers, points, watched) & (distances(points, watched) < kit.range)
        cost = 0.5 * cost - 160 * views.mean(axis=1)
    if not unit.hull:
        cost -= 10 * shelter * (NO_COVER - np.array(cover_from(field, points, points)))
    cost += 200 * field.ground.risks.hold(points) + [chance.uniform(0, 15) for _ in points]
    order = first_legal(battle, unit, (as_point(points[index]) for index in np.argsort(cost, kind="stable")[:6]))
    return Option(0.0, order, "Deploy with a clear way to " + ("an objective" if field.objectives else "the enemy"))
