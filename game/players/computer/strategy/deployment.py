"""Choosing where to deploy."""

import random
from collections.abc import Iterable

import numpy as np

from game.geometry.paths.courses import turn_between
from game.geometry.shapes.line_of_sight import clear_lines
from game.geometry.shapes.points import Floats, Point, as_array, as_point, bearing, distances
from game.i18n import tr, tr_name
from game.model.battle import Battle
from game.model.orders import Board, Deploy
from game.model.units import Unit
from game.players.computer.evaluation.melee_estimate import Combatant, estimate_duel
from game.players.computer.evaluation.mobility import distance_per_turn
from game.players.computer.evaluation.unit_stats import stats_of
from game.players.computer.evaluation.unit_strength import (
    as_deployed_block,
    best_leadership,
    heavy_weapon_count,
    starting_stats,
)
from game.players.computer.goals.errands import errands_of
from game.players.computer.goals.places import Place
from game.players.computer.goals.sites import sites_of
from game.players.computer.goals.stakes import destinations, ways_into
from game.players.computer.movement.buildings import garrison_deployment
from game.players.computer.movement.distance_field import distance_field_for
from game.players.computer.movement.traffic.journeys import as_routed
from game.players.computer.movement.transports import transport_need, transports_of
from game.players.computer.movement.way_out import shut_in
from game.players.computer.strategy.travel_time import route_lengths
from game.players.computer.styles import PlayStyle
from game.players.options import Option
from game.rules.deployment import army_fit, deployment_phase
from game.rules.deployment.zone_placement import as_deployed
from game.rules.movement.move_distances import allowances
from game.rules.movement.regiment_moves import frontages
from game.rules.shooting.sight_and_cover import NO_COVER, cover_from

_LOOKED_AT = 300
# The metres that a unit would go to avoid each friend that has the same way, where there are several to choose from.
_CROWDING = 70.0
# How many metres of walking it is worth to a unit with guns to start on a hill.
_VANTAGE = 40.0
# How far infantry get in a turn, with a run.
_ON_FOOT = 130.0
# A hull is not put down exactly where it is asked, so the ground round about matters too.
_AROUND = np.array(((0, 0), (30, 0), (-30, 0), (0, 30), (0, -30)))


def _is_shut_in(battle: Battle, order: Deploy) -> bool:
    unit = as_deployed(battle, order)
    return bool(shut_in(battle, unit, as_array([unit.centre]) if unit.block else unit.bases.centres).any())


def first_legal_deployment(battle: Battle, unit: Unit, points: Iterable[Point], files: int | None = None) -> Deploy:
    """Deploys the unit at the first of these points that will do, or else any unit where the rules know it fits.

    A yard that it could not leave will do only if no other point has room.
    """
    in_a_yard = None
    for point in points:
        order = deployment_phase.near(battle, unit, point, files=files)
        if order and not deployment_phase.check(battle, order):
            if not _is_shut_in(battle, order):
                return order
            in_a_yard = in_a_yard or order
    if in_a_yard:
        return in_a_yard
    kept = army_fit.places_for_waiting_units(battle)
    orders = (kept.get(each.id) or army_fit.first_place_that_fits(battle, each) for each in battle.waiting(unit.side))
    return next(order for order in orders if order and not deployment_phase.check(battle, order))


def next_to_deploy(battle: Battle, waiting: tuple[int, ...], by_worth: bool = False) -> Unit:
    """Picks transports first, so that squads can board them, and then the largest units, to get the best places.

    With `by_worth` it picks the dearest instead, and regiments before the rest, since they are the slowest to make
    up for a bad place. A side with errands to run picks the fastest, so that they are not stuck behind the rest.
    """

    def claim(unit: Unit) -> tuple[float, ...]:
        size = (bool(unit.entry.files), stats_of(battle, unit).worth) if by_worth else (len(unit.models),)
        racing = any(errand.worths.get(unit.id, 0.0) > 0 for errand in errands_of(battle, unit.side))
        return unit.models[0].profile.capacity, racing * max(allowances(unit)), *size

    return max((battle.units[id] for id in waiting), key=claim)


def _boarding_order(battle: Battle, unit: Unit) -> Board | None:
    """Boards the unit if, of the waiting squads, it is the one that most needs some transport."""
    waiting = battle.waiting(unit.side)
    for transport in transports_of(battle, unit.side):
        fit = (each for each in waiting if not deployment_phase.check(battle, Board(each.id, transport.id)))
        if max(fit, key=transport_need, default=None) is unit and transport_need(unit) > 0:
            return Board(unit.id, transport.id)
    return None


def _goals(battle: Battle, unit: Unit, place: Place | None) -> Floats:
    """The points to deploy for: the unit's place in the plan, or for a hunter wherever there will be fighting."""
    if place:
        return as_array([place.at] if place in sites_of(battle).places else ways_into(place))
    return as_array(destinations(battle, unit.side) or [_far_side(battle, unit)])


def _far_side(battle: Battle, unit: Unit) -> Point:
    point = battle.field.zones[1 - unit.side].shape.representative_point()
    return point.x, point.y


def _frontage(battle: Battle, unit: Unit, goals: Floats, points: Floats) -> int | None:
    """The frontage that fares best against the enemy's units, so long as it does not lengthen the route much."""
    if not (usual := unit.entry.files) or stats_of(battle, unit).range:
        return None
    rivals = [starting_stats(battle, enemy) for enemy in battle.army(1 - unit.side) if not enemy.hull]

    def score(files: int) -> float:
        formed = as_deployed_block(battle, unit, files)
        own = Combatant(stats := stats_of(battle, formed), best_leadership(unit))
        gain = 0.0
        for rival in rivals:
            won, lost = estimate_duel(own, rival)
            gain += (won * rival.worth - lost * stats.worth) / len(rivals)
        way = float(route_lengths(battle, formed, goals, points).min(axis=0).mean())
        return gain / stats.worth - 0.002 * way - 0.005 * files

    return max([usual, *(files for files in frontages(unit) if usual < files <= usual + 2)], key=score)


def _angled(battle: Battle, unit: Unit, order: Deploy, goal: Point) -> Deploy:
    """Turns a deployed regiment to face along its route, if it has room to, which saves a wheel."""
    start, inward = order.spots[0], battle.field.zones[unit.side].home_edge.inward
    ahead = distance_field_for(battle, as_routed(battle, unit, start, goal)).point_along_route(goal, start, 150.0)
    turn = turn_between(inward, bearing(start, ahead))
    turned = deployment_phase.near(battle, battle.units[unit.id], start, inward + min(max(turn, -70), 70), order.files)
    return (
        turned if turned and not deployment_phase.check(battle, turned) and not _is_shut_in(battle, turned) else order
    )


def choose_deployment(
    battle: Battle, unit: Unit, place: Place | None, style: PlayStyle, chance: random.Random
) -> Option:
    """Deploys with a short way to the unit's `place` in the plan, room to move and, for heavy weapons, a view."""
    if indoors := garrison_deployment(battle, unit):
        return indoors
    if ride := _boarding_order(battle, unit):
        return Option(0.0, ride, tr("Start aboard {transport}.", transport=tr_name(battle.units[ride.transport].name)))
    field, points = battle.field, as_array(deployment_phase.places(battle, unit))
    points = points[:: 1 + len(points) // _LOOKED_AT]
    # A transport goes wherever its passengers will want to.
    place = None if unit.models[0].profile.capacity else place
    goals = _goals(battle, unit, place)
    files = _frontage(battle, unit, goals, points) if style.teamwork else None
    formed, friends = as_deployed_block(battle, unit, files), battle.standing(unit.side)
    stats, centres = stats_of(battle, formed), as_array(friend.centre for friend in friends)
    ways = route_lengths(battle, formed, goals, points)
    if speed_bias := style.weights.speed_bias:
        ways *= (_ON_FOOT / max(distance_per_turn(battle, formed), _ON_FOOT / 2)) ** speed_bias
    ways = np.minimum(ways - ways.min(axis=0), max(field.size)) + 0.2 * ways.min(axis=0)
    if not place and sites_of(battle):
        cost = np.sqrt(np.square(ways).mean(axis=1))
    else:
        ways += _CROWDING * np.bincount(distances(centres, goals).argmin(axis=1), minlength=len(goals))
        cost = ways.min(axis=1)
    if heavy_weapon_count(unit) / stats.count > 0.4 and not stats.victim.capacity:
        watched = _goals(battle, unit, None)
        watched = np.concatenate((watched, (watched + _far_side(battle, unit)) / 2))
        views = clear_lines(field.sight_blockers, points, watched) & (distances(points, watched) < stats.range)
        cost = 0.5 * cost - 200 * views.mean(axis=1)
    if stats.range and not field.relief.flat:
        cost -= _VANTAGE * stats.from_above * np.minimum(field.relief.levels_at(points), 1)
    elbows = np.array([stats_of(battle, friend).width for friend in friends]) / 2 + stats.width / 2 + 12
    cost += 4 * np.maximum(elbows - distances(points, centres), 0).sum(axis=1)
    if unit.hull:
        cost += 300 * field.rough.hold((points[:, None] + _AROUND).reshape(-1, 2)).reshape(len(points), -1).mean(axis=1)
    else:
        cost -= style.weights.shelter * (NO_COVER - np.array(cover_from(field, points, points)))
    cost += 200 * field.ground.risks.hold(points) + [chance.uniform(0, 15) for _ in points]
    shut = shut_in(battle, formed, points)
    # With a yard about, the unit may be pushed into it from the best few places, so it must have more to try.
    best = np.lexsort((cost, shut))[: None if shut.any() else 6].tolist()
    order = first_legal_deployment(battle, unit, (as_point(points[row]) for row in best), files)
    if unit.entry.files and order.unit == unit.id:
        order = _angled(battle, formed, order, as_point(goals[ways[best[0]].argmin()]))
    if place and place.name:
        return Option(0.0, order, tr("Deploy with a clear way to {goal}.", goal=tr_name(place.name)))
    return Option(0.0, order, tr("Deploy with a clear way to the enemy."))
