"""How many turns a unit needs to reach a place, allowing for terrain and for wheels."""

import math

import numpy as np
import shapely

from game.geometry.paths.courses import turn_between
from game.geometry.shapes.points import Floats, Point, as_point, bearing
from game.model.battle import Battle
from game.model.units import Unit
from game.players.computer.evaluation.mobility import distance_per_turn
from game.players.computer.goals.sites import sites_of
from game.players.computer.movement.distance_field import distance_field_for
from game.players.computer.movement.traffic.crossings import crossings_of
from game.players.computer.strategy.assignments import doors_of
from game.rules.movement.move_distances import allowances
from game.rules.reserves.dropping import drop_zone
from game.rules.reserves.waiting import arrival_rounds

# A regiment leaves its ranks only for a way that is shorter by so many moves, since it loses one by forming up.
WORTH_BREAKING_RANKS = 2.5
# So few metres need no wheel, and no leaving of a fight.
_A_STEP = 25.0


def wheeling_turns(unit: Unit, goal: Point) -> float:
    """The share of a turn that a regiment spends on facing the goal."""
    return min(abs(turn_between(unit.block.facing, bearing(unit.centre, goal))) / 75, 0.8) if unit.block else 0.0


def wheeling_metres(battle: Battle, unit: Unit, goal: Point, points: Floats) -> Floats:
    """The metres that a regiment spends on wheels, from each point that has no straight way to the goal."""
    if not (block := unit.block):
        return np.zeros(len(points))
    across = math.hypot(block.width, block.ranks * block.size)
    penalty = distance_field_for(battle, unit).straight_line_penalty(
        goal, points, sites_of(battle).place_at(goal).radius
    )
    return np.minimum(penalty, 0.8 * across)


def _turns_by_drop(battle: Battle, unit: Unit) -> Floats:
    """The turns that a unit in reserve needs to reach each objective: the wait, the drop, and the rest on foot."""
    sites, zone = sites_of(battle), drop_zone(battle, unit.side)
    gaps = np.nan_to_num(shapely.distance(zone, shapely.points(sites.markers)), nan=max(battle.field.size))
    wait = max(arrival_rounds(battle).start - battle.round, 0)
    return np.asarray(wait + 0.5 + gaps / max(distance_per_turn(battle, unit), 1.0))


def route_lengths(battle: Battle, unit: Unit, goals: Floats, points: Floats) -> Floats:
    """The metres from each point (rows) to each goal (columns), with a regiment's wheels or its breaking of ranks."""
    distance_field = distance_field_for(battle, unit)
    ways = np.column_stack(
        [distance_field.to_go(at, points) + wheeling_metres(battle, unit, at, points) for at in map(as_point, goals)]
    )
    if unit.block and crossings_of(battle.field):
        in_file = route_lengths(battle, unit.scattered(), goals, points)
        return np.minimum(ways, in_file + WORTH_BREAKING_RANKS * max(allowances(unit)))
    return ways


def turns_to(battle: Battle, unit: Unit, goal: Point, radius: float) -> float:
    """The turns that a unit on the table, or in a transport, needs to come within so many metres of a point."""
    turns = marching_turns(battle, unit, goal, radius)
    far = turns * distance_per_turn(battle, unit) > _A_STEP
    return turns + 1.5 * (unit.locked and far) + 1.5 * unit.fleeing + bool(unit.grounded and turns)


def marching_turns(battle: Battle, unit: Unit, goal: Point, radius: float) -> float:
    """The same, for a unit that is free to set off now."""
    distance_field, carrier = distance_field_for(battle, unit), battle.carrier_of(unit)
    way = straight = math.dist(goal, unit.holds.walls.nearest_to(goal) if unit.holds else carrier.centre)
    if straight >= 1.5 * radius:
        starts = doors_of(unit) if unit.holds else carrier.bases.centres[:5]
        way = float(distance_field.costs_to(goal)[distance_field.cells(starts)].min())
    if unit.block and way - straight > (saving := WORTH_BREAKING_RANKS * max(allowances(unit))):
        on_foot = distance_field_for(battle, unit.scattered()).to_go(goal, unit.bases.centres[:5])
        way = min(way, float(on_foot.min()) + saving)
    # The distance field counts a risk as several metres, and those take no time.
    metres = max(straight + 0.7 * (way - straight) - radius * 0.8, 0)
    delay = 0.0
    if unit.block and metres > _A_STEP:
        delay += wheeling_turns(unit, goal)
        metres += float(wheeling_metres(battle, unit, goal, np.array([unit.centre]))[0])
    return metres / max(distance_per_turn(battle, unit), 1.0) + delay


def turns_to_objectives(battle: Battle, units: list[Unit]) -> Floats:
    """The turns that each unit (rows) needs to reach each site (columns)."""
    places = sites_of(battle).places
    turns = np.zeros((len(units), len(places)))
    for row, unit in enumerate(units):
        if unit.in_reserve:
            turns[row] = _turns_by_drop(battle, unit)
        else:
            turns[row] = [turns_to(battle, unit, place.at, place.radius) for place in places]
    return turns
