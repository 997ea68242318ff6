"""The enemy's next Movement phase, and the moves that one of its units could make in it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from game.geometry.shapes.points import Point, as_array, as_point, distances, first_minimum
from game.model.apply import apply
from game.model.battle import Battle, Phase
from game.model.decisions import FormUp
from game.model.events import Locked, PhaseBegan, TurnBegan
from game.model.units import Unit
from game.odds.danger.aims import points_in
from game.rules.dice import Dice, Purpose
from game.rules.missions.victory import BattleOver
from game.rules.morale import rally_phase
from game.rules.movement import movement_phase
from game.rules.movement.move_distances import COMBAT_SPEED
from game.rules.movement.movement_phase import MovementOrder
from game.rules.movement.planners import ArrivalPlanner, Planner, VehiclePlanner, arrival_planners, planner_for
from game.rules.turn_sequence import end_turn
from game.rules.umpire import Umpire

_PASSING_FACES = {Purpose.DANGER: 6, Purpose.CLIMB: 1, Purpose.LEADERSHIP: 1, Purpose.STRENGTH: 1}
_MOST_TESTS = 200


def _passing_every_test(battle: Battle) -> Umpire:
    dice = Dice(0)
    for purpose, face in _PASSING_FACES.items():
        dice.force(purpose, *[face] * _MOST_TESTS)
    return Umpire(battle, dice)


def next_movement_phase(battle: Battle, side: int) -> Battle | None:
    """The battle as the side's next Movement phase would begin, if nothing else happened and all its units rallied.

    None if the battle would end first.
    """
    if not battle.round:
        return apply(apply(battle, TurnBegan(1, side)), PhaseBegan(Phase.MOVEMENT))
    umpire = _passing_every_test(battle)
    try:
        for _ in range(battle.next_turn_of(side) - battle.turn):
            end_turn(umpire)
    except BattleOver:
        return None
    rally = rally_phase.step(umpire)
    with suppress(StopIteration):
        decision = next(rally)
        while isinstance(decision, FormUp):
            decision = rally.send(rally_phase.usual_formation(umpire.battle, umpire.unit(decision.unit)))
    return apply(umpire.battle, PhaseBegan(Phase.MOVEMENT))


def facing_the_enemy(battle: Battle, unit: Unit) -> Battle | None:
    """The `next_movement_phase` of the unit's enemy. The unit may be a copy that stands where a move would leave it."""
    battle = battle.with_unit(unit)
    return next_movement_phase(apply(battle, Locked(unit.id, ())) if unit.locked else battle, 1 - unit.side)


class Approach(NamedTuple):
    """Some orders in a Movement phase, and the battle after them if no model came to grief on the way."""

    battle: Battle
    orders: tuple[MovementOrder, ...] = ()

    def then(self, order: MovementOrder) -> "Approach | None":
        """This approach with one more order, or None if the rules refuse that."""
        if movement_phase.check(self.battle, order):
            return None
        umpire = _passing_every_test(self.battle)
        step = movement_phase.step(umpire)
        with suppress(StopIteration):
            next(step)
            step.send(order)
        return Approach(umpire.battle, (*self.orders, order))


def within_reach(battle: Battle, target: Unit, reach: Callable[[Battle, Unit], float]) -> Iterator[Unit]:
    """The enemies that have some `reach`, and are not plainly too far off. One that has yet to arrive may be near."""
    for unit in battle.army(1 - target.side):
        if not unit.models or (carrier := battle.carrier_of(unit)).absence or not (metres := reach(battle, unit)):
            continue
        # Turning brings the corner of a base nearer, for nothing.
        if not carrier.on_table or carrier.gap_to(target) <= metres + carrier.bases.extent:
            yield unit


def planners(battle: Battle, unit: Unit) -> list[Planner]:
    """A planner for each way in which the unit may now move, get out or arrive."""
    if not movement_phase.has_choice(battle, unit):
        return []
    return [*arrival_planners(battle, unit)] if unit.in_reserve else [planner_for(battle, unit)]


def starting_points(battle: Battle, unit: Unit, target: Unit) -> Iterator[Approach]:
    """Where the unit could begin its own move: as it stands, or carried toward each side of the target."""
    yield (start := Approach(battle))
    if unit.aboard is None:
        return
    for planner in planners(battle, battle.units[unit.aboard]):
        yield from filter(None, map(start.then, _drives(planner, target)))


def _drives(planner: Planner, target: Unit) -> Iterator[MovementOrder]:
    """A transport's moves toward the target that are slow enough for its passengers to get out."""
    if isinstance(planner, ArrivalPlanner):
        depth = COMBAT_SPEED - planner.unit.outline.base.length / 2
        yield planner.toward(planner.edge.point(planner.edge.along(target.centre), depth)).order
    elif isinstance(planner, VehiclePlanner) and len(aims := points_in(planner.reach(COMBAT_SPEED))):
        for goal in _before_each_side(target):
            aim = aims[first_minimum(distances(aims, as_array([goal])))]
            yield planner.toward(as_point(aim), most=COMBAT_SPEED).order


def _before_each_side(target: Unit) -> list[Point]:
    """The target's centre and, if it is a regiment, a point well out in each of its quarters."""
    if not target.block:
        return [target.centre]
    body, out = target.outline, target.outline.extent + COMBAT_SPEED / 2
    return [target.centre, *(body.offset(*way) for way in ((0, out), (out, 0), (0, -out), (-out, 0)))]
