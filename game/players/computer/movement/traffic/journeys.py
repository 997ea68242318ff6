"""A unit's way to its goal by a narrow crossing, and the time that each part of it takes."""

from collections.abc import Iterator
from typing import NamedTuple

from game.geometry.shapes.points import Point, as_array, as_point
from game.model.battle import Battle
from game.model.units import Unit
from game.players.computer.evaluation.mobility import distance_per_turn
from game.players.computer.movement.distance_field import (
    UNREACHABLE,
    DistanceField,
    distance_field_for,
    lasting_field,
)
from game.players.computer.movement.traffic.crossings import MOUTH, Crossing, crossings_of
from game.players.computer.strategy.assignments import Assignment
from game.players.computer.strategy.travel_time import WORTH_BREAKING_RANKS
from game.rules.movement.move_distances import allowances


class Journey(NamedTuple):
    """A unit's way by a crossing. Its front has `before` metres to the entrance, and the exit `after` to the goal.

    `mover` is the unit as it would go through, and `left` of its models have yet to enter. It is `diverted` if its
    shortest route is by another crossing.
    """

    unit: Unit
    mover: Unit
    assignment: Assignment
    crossing: Crossing
    before: float
    after: float
    speed: float
    left: int
    diverted: bool = False

    @property
    def arrival(self) -> float:
        """The turns until its front reaches the entrance."""
        return max(self.before, 0.0) / self.speed

    @property
    def passing(self) -> float:
        """The turns for which it takes up the entrance."""
        return turns_to_pass(self.mover, self.crossing, self.left, self.speed)

    @property
    def urgency(self) -> float:
        """What a turn's delay costs it, in points."""
        return self.assignment.cost_per_metre * self.speed

    def across(self, start: float) -> float:
        """The turns until it is all on the far side, if it enters at `start`."""
        return start + self.passing + (self.crossing.length + min(self.before, 0.0)) / self.speed

    def there(self, start: float) -> float:
        """The turns until half of it is at its goal, if it enters at `start`."""
        return self.across(start) + max(self.after / self.speed - self.passing / 2, 0.0)


def turns_to_pass(unit: Unit, crossing: Crossing, models: int, speed: float) -> float:
    """The turns for which so many of the unit's models take up the entrance."""
    if unit.vehicle or (unit.block and crossing.admits(unit)):
        return (unit.outline.base.length + MOUTH) / speed
    base = unit.block.size if unit.block else 2 * unit.bases.extent
    return max(models, 1) / max(crossing.width / base - 0.5, 1.0) * base / speed


def route_cost(battle: Battle, unit: Unit, start: Point, goal: Point) -> float:
    return float(distance_field_for(battle, unit).to_go(goal, as_array([start]))[0])


def as_routed(battle: Battle, unit: Unit, start: Point, goal: Point) -> Unit:
    """The unit whose route this one should follow: itself, or a regiment out of ranks if that is far shorter."""
    if unit.block and crossings_of(lasting_field(battle)):
        saved = route_cost(battle, unit, start, goal) - route_cost(battle, unit.scattered(), start, goal)
        if saved >= WORTH_BREAKING_RANKS * max(allowances(unit)):
            return unit.scattered()
    return unit


def first_crossing(battle: Battle, routes: DistanceField, start: Point, goal: Point) -> tuple[float, Crossing] | None:
    """The metres to the entrance of the route's first crossing, which are negative inside it, and that crossing."""
    route = routes.route(goal, start)
    taken = (found for crossing in crossings_of(lasting_field(battle)) if (found := crossing.taken_by(route)))
    return min(((metres - crossing.length / 2, crossing) for metres, crossing in taken), default=None)


def _as_it_would_cross(unit: Unit, crossing: Crossing) -> Unit:
    return unit.scattered() if unit.block and not crossing.admits(unit) else unit


def journey_of(battle: Battle, unit: Unit, assignment: Assignment) -> Journey | None:
    """The unit's journey, if any of it has yet to pass the middle of a crossing on the way to its goal."""
    goal = assignment.routed_goal(battle, unit)
    routed = as_routed(battle, unit, unit.centre, goal)
    routes, points = distance_field_for(battle, routed), as_array([unit.centre]) if routed.block else unit.bases.centres
    to_go = routes.to_go(goal, points)
    if not (found := first_crossing(battle, routes, as_point(points[to_go.argmax()]), goal)):
        return None
    hindmost, crossing = found
    befores, mover = hindmost - (to_go.max() - to_go), _as_it_would_cross(unit, crossing)
    before = float(befores.min()) - (unit.outline.base.length / 2 if len(points) == 1 else 0.0)
    after = route_cost(battle, mover, crossing.exit, goal) - assignment.near
    left = len(unit.models) if routed.block else int((befores > 0).sum())
    return Journey(unit, mover, assignment, crossing, before, after, distance_per_turn(battle, mover), left)


def diversions(battle: Battle, journey: Journey) -> Iterator[Journey]:
    """The same journey by each other crossing that admits the unit, and that needs no second one."""
    unit, goal = journey.unit, journey.assignment.routed_goal(battle, journey.unit)
    for crossing in (way for each in crossings_of(lasting_field(battle)) for way in (each, each.reversed())):
        mover = _as_it_would_cross(unit, crossing)
        if journey.crossing in (crossing, crossing.reversed()) or not crossing.admits(mover):
            continue
        legs = (unit.centre, crossing.reversed().beyond(MOUTH)), (crossing.beyond(MOUTH), goal)
        before, after = (route_cost(battle, mover, *leg) + MOUTH for leg in legs)
        routes = distance_field_for(battle, mover)
        if max(before, after) < UNREACHABLE and not any(first_crossing(battle, routes, *leg) for leg in legs):
            after -= journey.assignment.near
            yield journey._replace(mover=mover, crossing=crossing, before=before, after=after, diverted=True)
