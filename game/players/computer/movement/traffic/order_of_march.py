"""The order of march: who goes through a narrow crossing now, who waits, who is not sent, and who makes way."""

import math
from collections.abc import Callable, Mapping

from game.geometry.shapes.points import Point, as_array, lerp
from game.model.battle import Battle
from game.model.units import Face, Unit
from game.players.computer.evaluation.mobility import MEAN_RUN, distance_per_turn
from game.players.computer.evaluation.situation import Situation
from game.players.computer.movement.distance_field import (
    UNREACHABLE,
    distance_field_for,
    infantry_distances,
    lasting_field,
)
from game.players.computer.movement.traffic.crossings import MOUTH, Crossing, crossings_of
from game.players.computer.movement.traffic.journeys import Journey, first_crossing, journey_of, route_cost
from game.players.computer.movement.traffic.march_orders import MarchOrder, Role
from game.players.computer.movement.traffic.queues import Slot, queue_for, shared_out
from game.players.computer.strategy.assignments import Assignment
from game.rules.melee.charge_path import LONGEST_CHARGE
from game.rules.movement.move_distances import allowances
from game.rules.movement.unit_ground import floats, jumps

# A unit closes up behind the one ahead once it is due to enter within so many turns.
_CALLED_FORWARD = 2.0
# The share of the queue's urgency that is felt by a unit which holds it up.
_HURRY = 0.5
# A hunter that wants at least this share of its range means to shoot, and not to charge.
_SHOOTING_RANGE = 0.4


def _radius(unit: Unit) -> float:
    """About how far the unit reaches from its centre when it is gathered."""
    return unit.bases.extent * (1.2 * math.sqrt(len(unit.models)) if len(unit.models) > 1 else 1)


def _clearance(crossing: Crossing, unit: Unit) -> float:
    """How far from either end of a crossing the unit's centre must be, to leave the mouth free."""
    return crossing.width / 2 + MOUTH + _radius(unit)


def _short_of(unit: Unit, assignment: Assignment, order: MarchOrder) -> Assignment:
    """An assignment to come up to the crossing, and stop clear of its mouth. One that stays leaves room to wait in."""
    near = _clearance(order.crossing, unit) + (2 * MOUTH if order.role is Role.STAYS else 0.0)
    return Assignment(order.crossing.entrance, near, assignment.cost_per_metre, assignment.name, march=order)


def _firing_place(situation: Situation, journey: Journey) -> Point | None:
    """A place on this side from which a unit that means to shoot would have the range that it wants."""
    unit, assignment, reach = journey.unit, journey.assignment, situation.stats(journey.unit).range
    if not assignment.moving or not 0 < _SHOOTING_RANGE * reach <= assignment.near or journey.before <= 0:
        return None
    place = lerp(assignment.goal, unit.centre, min(assignment.near / math.dist(unit.centre, assignment.goal), 1.0))
    line = as_array(lerp(unit.centre, place, step / 24) for step in range(1, 25))
    barred = distance_field_for(situation.battle, unit).walled(line) | (journey.crossing.in_the_way(line, 0.0) == 1)
    return None if barred.any() else place


def _must_keep_its_ranks(situation: Situation, journey: Journey) -> bool:
    """Whether a regiment that would have to file through should not, since out of its ranks it cannot charge.

    That is so if an enemy stands in the crossing or, for one that is only hunting, would beat it at the exit.
    """
    loose, crossing = journey.mover, journey.crossing
    if not loose.entry.files or loose.block or journey.before <= 0:
        return False
    enemies = [enemy for enemy in situation.enemies if not (enemy.flyer or enemy.fleeing)]
    if any(crossing.in_the_way(enemy.bases.centres, 0.0).max() == 1 for enemy in enemies):
        return True
    return journey.assignment.moving and any(
        _could_charge(enemy, crossing.exit) and situation.joining(enemy, loose, Face.FRONT) > 0 for enemy in enemies
    )


def _could_charge(enemy: Unit, point: Point) -> bool:
    """Whether it could well charge the point in the two turns that a regiment takes to file out and form up."""
    reach = 2 * max(allowances(enemy)) + LONGEST_CHARGE / 2
    return not (enemy.hull or enemy.locked) and math.dist(enemy.centre, point) < reach


def _staying(situation: Situation, journey: Journey) -> Assignment | None:
    """The assignment of a unit that should not join the queue at all."""
    assignment, order = journey.assignment, MarchOrder(Role.STAYS, journey.crossing)
    if place := _firing_place(situation, journey):
        return assignment._replace(goal=place, near=MOUTH / 2, march=order)
    if not journey.crossing.admits(journey.mover) or _must_keep_its_ranks(situation, journey):
        return _short_of(journey.unit, assignment, order)
    return None


def _too_large(battle: Battle, unit: Unit, assignment: Assignment) -> Assignment | None:
    """The assignment of a unit that has no way where infantry have one. It brings any passengers to their crossing."""
    goal = assignment.routed_goal(battle, unit)
    if route_cost(battle, unit.scattered() if unit.block else unit, unit.centre, goal) < UNREACHABLE:
        return None
    if not (found := first_crossing(battle, infantry_distances(battle), unit.centre, goal)):
        return None
    order = MarchOrder(Role.STAYS, found[1])
    return _short_of(unit, assignment, order) if battle.passengers(unit) else assignment._replace(march=order)


def _in_the_queue(queue: list[Slot], place: int) -> Assignment:
    """The assignment of the unit at this place. If it is its turn, it hurries for those behind and clears their way."""
    journey, start = queue[place]
    unit, crossing, assignment = journey.unit, journey.crossing, journey.assignment
    held = journey.before > 0 and start > max(journey.arrival, _CALLED_FORWARD)
    # A regiment keeps its ranks until it is within a turn of the entrance.
    if held or (journey.mover is not unit and journey.arrival > 1):
        return _short_of(unit, assignment, MarchOrder(Role.WAITS, crossing, place))
    if journey.diverted:
        goal = crossing.beyond(2 * MOUTH) if journey.arrival < 1 else crossing.entrance
        assignment = Assignment(goal, 0.0, assignment.cost_per_metre, assignment.name)
    elif assignment.moving:
        room = math.dist(assignment.goal, crossing.exit) - _clearance(crossing, unit)
        assignment = assignment._replace(near=min(assignment.near, max(room, MOUTH)))
    hurry = _HURRY * math.fsum(slot.journey.assignment.cost_per_metre for slot in queue[place + 1 :])
    order = MarchOrder(Role.CROSSES, crossing, place)
    return assignment._replace(cost_per_metre=assignment.cost_per_metre + hurry, march=order)


def _making_way(battle: Battle, unit: Unit, assignment: Assignment, tolls: Mapping[Crossing, float]) -> Assignment:
    """The assignment of a unit that is not crossing now, with the price of standing in the way of those who are."""
    if order := assignment.march:
        toll = 0.0 if order.role is Role.CROSSES else tolls.get(order.crossing, 0.0)
        return assignment._replace(march=order._replace(toll=toll))
    crossing = min(tolls, key=lambda each: math.dist(each.middle, unit.centre))
    if not assignment.moving and crossing.in_the_way(as_array([assignment.goal]), 0.0)[0]:
        # The crossing is what it is there to hold.
        return assignment
    order = MarchOrder(Role.KEEPS_CLEAR, crossing, toll=tolls[crossing])
    if not crossing.in_the_way(as_array([unit.centre]), _radius(unit))[0]:
        return assignment._replace(march=order)
    # It moves before the queue does, and the farthest on goes first.
    order = order._replace(place=-math.dist(unit.centre, crossing.entrance))
    hurry = order.toll / max(distance_per_turn(battle, unit), MEAN_RUN)
    return assignment._replace(cost_per_metre=assignment.cost_per_metre + hurry, march=order)


def order_of_march(
    situation: Situation, assignment_of: Callable[[Unit], Assignment], before: Mapping[int, Assignment]
) -> dict[int, Assignment]:
    """New assignments for the units that a narrow crossing concerns. `before` holds the last turn's."""
    battle, journeys = situation.battle, []
    if not crossings_of(lasting_field(battle)):
        return {}
    units = [unit for unit in battle.standing(situation.side) if not (unit.flyer or unit.locked or unit.fleeing)]
    assignments = {unit.id: assignment_of(unit) for unit in units}
    for unit in units:
        if (assignment := assignments[unit.id]).cost_per_metre and _must_walk(unit):
            journey = journey_of(battle, unit, assignment)
            if stays := _staying(situation, journey) if journey else _too_large(battle, unit, assignment):
                assignments[unit.id] = stays
            elif journey:
                journeys.append(journey)
    chosen = {id: each.march.crossing for id, each in before.items() if each.march and each.march.sent}
    journeys, tolls = shared_out(battle, journeys, chosen), {}
    # Those who get no place in a queue would be too late.
    for each in journeys:
        assignments[each.unit.id] = _short_of(each.unit, each.assignment, MarchOrder(Role.STAYS, each.crossing))
    for crossing in dict.fromkeys(each.crossing for each in journeys):
        if queue := queue_for(crossing, journeys, battle.field.rounds - max(battle.round, 1) + 1):
            assignments |= {slot.journey.unit.id: _in_the_queue(queue, place) for place, slot in enumerate(queue)}
            tolls[crossing] = _HURRY * math.fsum(slot.journey.urgency for slot in queue)
    if tolls:
        assignments = {unit.id: _making_way(battle, unit, assignments[unit.id], tolls) for unit in units}
    return {id: assignment for id, assignment in assignments.items() if assignment.march}


def _must_walk(unit: Unit) -> bool:
    """Whether it moves, and cannot pass over what bars the others."""
    return any(allowances(unit)) and not floats(unit) and not jumps(unit)
