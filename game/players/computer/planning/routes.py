"""Where a unit would start for each place that it could be sent to, and how soon it would be there."""

from typing import NamedTuple

import numpy as np
import shapely

from game.cache import cached, cached_by_identity
from game.geometry.shapes.points import Floats, Ints, as_array, as_point, distances
from game.model.battle import Battle
from game.model.battlefield import Battlefield
from game.model.units import Absence, Unit
from game.players.computer.evaluation.mobility import MEAN_RUN, distance_per_turn
from game.players.computer.evaluation.unit_strength import as_deployed_block
from game.players.computer.goals.places import Place
from game.players.computer.movement.distance_field import distance_field_for, infantry_distances, lasting_field
from game.players.computer.movement.traffic.crossings import MOUTH, crossings_of
from game.players.computer.movement.traffic.journeys import turns_to_pass
from game.players.computer.strategy.travel_time import marching_turns, route_lengths
from game.rules.missions.arrivals import placement_of
from game.rules.movement.unit_ground import floats, jumps
from game.rules.reserves.dropping import drop_zone
from game.rules.reserves.waiting import FIRST_ROUND, can_drop
from game.rules.reserves.walking_on import home_edge

NO_CROSSING = -1
# A unit seldom finds room at the very edge of its zone.
_INSIDE_THE_ZONE = 25.0
# The enemy may keep a drop so many turns away from its place.
_AFTER_A_DROP = 0.5


class Routes(NamedTuple):
    """One unit's way to each place: the `starts` and `ends` of it, and the `turns` that it takes.

    `crossings` are the indices of the narrow ones that it must go by. It gets to each in `queues_in` turns, and is
    `passing` for so many.
    """

    starts: Floats
    ends: Floats
    turns: Floats
    crossings: Ints
    queues_in: Floats
    passing: Floats


@cached
def _zone_points(field: Battlefield, side: int) -> Floats:
    zone = field.zones[side].shape
    rim = (zone.buffer(-_INSIDE_THE_ZONE) or zone).boundary
    return np.asarray(shapely.get_coordinates(shapely.line_interpolate_point(rim, np.arange(48) / 48, normalized=True)))


def _ways_on(battle: Battle, unit: Unit, places: tuple[Place, ...]) -> Floats:
    """The points at which a unit that is off the table might come on to it."""
    if unit.absence is Absence.AWAITED:
        return as_array([placement_of(battle, unit).point])
    if not unit.deployed:
        return _zone_points(battle.field, unit.side)
    if unit.models and can_drop(unit) and (zone := drop_zone(battle, unit.side)):
        lines = shapely.shortest_line(zone, shapely.points([place.at for place in places]))
        return np.asarray(shapely.get_coordinates(shapely.get_point(lines, 0)))
    edge = home_edge(battle, unit)
    return edge.points(np.linspace(0.0, edge.length, 11)[1:-1], 0.0)


def _nearest_entrances(places: tuple[Place, ...], sites: int, points: Floats) -> Floats:
    """The middle of each of the first so many places, which are to be held, and the nearest way into each other."""
    return as_array(
        as_point(place.entrances[distances(points, place.entrances).min(axis=0).argmin()])
        if index >= sites and place.areas
        else place.at
        for index, place in enumerate(places)
    )


def _inputs(battle: Battle, unit: Unit, places: tuple[Place, ...], sites: int) -> tuple[object, ...]:
    carrier = battle.carrier_of(unit)
    state = unit.models, unit.holds, carrier.models, carrier.effects, carrier.deployed, carrier.away
    # Where it may drop changes as the enemy moves.
    drops = carrier.in_reserve and can_drop(carrier)
    return *state, unit.entry, unit.side, drops * battle.round, lasting_field(battle), places


@cached_by_identity(500, _inputs)
def routes_of(battle: Battle, unit: Unit, places: tuple[Place, ...], sites: int) -> Routes:
    """The unit's routes to these places, of which the first so many are `sites`."""
    carrier, speed = battle.carrier_of(unit), max(distance_per_turn(battle, unit), 1.0)
    points = as_array([carrier.centre]) if carrier.on_table else _ways_on(battle, carrier, places)
    ends = _nearest_entrances(places, sites, points)
    radii = [place.radius if index < sites or not place.areas else MEAN_RUN for index, place in enumerate(places)]
    if unit.flyer:
        starts, turns = points[distances(points, ends).argmin(axis=0)], np.zeros(len(places))
    elif carrier.on_table:
        starts = points.repeat(len(places), axis=0)
        turns = np.array([marching_turns(battle, unit, as_point(at), r) for at, r in zip(ends, radii, strict=True)])
    else:
        unit = as_deployed_block(battle.with_unit(unit), unit)
        ways = route_lengths(battle, unit, ends, points)
        starts = points[ways.argmin(axis=0)]
        straight = np.hypot(*(ends - starts).T)
        turns = np.maximum(0.3 * straight + 0.7 * ways.min(axis=0) - 0.8 * np.array(radii), 0) / speed
        if not unit.deployed and can_drop(unit):
            turns = np.minimum(turns, FIRST_ROUND + _AFTER_A_DROP)
    return Routes(starts, ends, turns, *_crossings(battle, unit, starts, ends, speed))


def _crossings(battle: Battle, unit: Unit, starts: Floats, ends: Floats, speed: float) -> tuple[Ints, Floats, Floats]:
    """A route goes by a crossing if it is no longer that way. An end in the crossing's mouth needs no queue."""
    crossings = crossings_of(lasting_field(battle))
    if not crossings or unit.flyer or floats(unit) or jumps(unit):
        return np.full(len(ends), NO_CROSSING), np.zeros(len(ends)), np.zeros(len(ends))
    middles = as_array(crossing.middle for crossing in crossings)
    routes = infantry_distances(battle) if unit.block else distance_field_for(battle, unit)
    pairs = zip(starts, ends, strict=True)
    ways = np.array([routes.to_go(as_point(end), np.vstack((start, middles))) for start, end in pairs])
    before, after = distances(starts, middles), ways[:, 1:]
    slack = np.where(after > 2 * MOUTH, before + after - ways[:, :1], np.inf)
    rows, best = np.arange(len(ends)), slack.argmin(axis=1)
    passing = np.array([turns_to_pass(unit, crossing, len(unit.models), speed) for crossing in crossings])
    return np.where(slack[rows, best] < MOUTH / 2, best, NO_CROSSING), before[rows, best] / speed, passing[best]
