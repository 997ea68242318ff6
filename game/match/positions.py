"""Turns the set position of a lesson or a challenge into a battle, and its written orders into real ones."""

import math
from functools import reduce

from msgspec.structs import replace

from game.cache import cached
from game.files.exercises.position import Position, Task, WrittenOrder
from game.geometry.shapes.points import bearing
from game.model import orders
from game.model.apply import apply
from game.model.battle import Battle, Phase
from game.model.decisions import Decision, ExtraMove
from game.model.events import Deployed
from game.model.orders import Order
from game.model.units import Unit
from game.rules.deployment import deployment_phase
from game.rules.engine import Refused
from game.rules.movement.planners import planner_for
from game.rules.powers.casters import power_choices

PHASE_FOR_TASK = {
    Task.MOVE: Phase.MOVEMENT,
    Task.SHOCK: Phase.MOVEMENT,
    Task.RUN: Phase.SHOOTING,
    Task.SHOOT: Phase.SHOOTING,
    Task.CAST: Phase.SHOOTING,
    Task.CHARGE: Phase.CHARGE,
}


def unit_with_key(battle: Battle, key: str) -> Unit:
    return {unit.entry.key: unit for unit in battle.units}[key]


@cached
def opening(position: Position) -> Battle:
    """The battle as the position sets it, with every unit in its place."""
    battle = Battle.muster(position.field, position.armies)
    if isinstance(placed := deployment_phase.as_placed(battle), deployment_phase.Misfit):
        raise Refused(placed.refusal)
    ids = {unit.entry.key: unit.id for unit in battle.units}
    facings = {placement.unit: placement.facing for placement in position.units}
    spread = (Deployed(ids[key], spots, facings[key]) for key, spots in position.spots.items())
    rides = (orders.Board(ids[key], ids[hull]) for key, hull in position.aboard.items())
    waits = (orders.Reserve(ids[key]) for key in position.reserves)
    others: tuple[deployment_phase.DeploymentOrder, ...] = (*rides, *waits)
    battle = reduce(apply, (*placed, *spread, *(deployment_phase.deployed(battle, order) for order in others)), battle)
    # Passengers got in beforehand, so they are free to get out.
    battle = replace(battle, units=tuple(replace(unit, turn_flags=()) for unit in battle.units))
    return replace(
        battle, round=position.round, phase=position.phase, side=position.first, first=position.first, roll_off_winner=0
    )


def order_for(battle: Battle, decision: Decision | None, written: WrittenOrder) -> Order:
    """The order that the written one stands for at this decision."""
    if written.task in (Task.END, Task.ACCEPT):
        return orders.EndPhase() if written.task is Task.END else orders.Accept()
    unit = unit_with_key(battle, written.unit)
    if written.to and written.task is Task.SHOCK:
        return orders.Shock(unit.id, bearing(unit.centre, written.to), math.dist(unit.centre, written.to))
    if written.to:
        rolled = decision.metres if isinstance(decision, ExtraMove) else None
        return planner_for(battle, unit, rolled).toward(written.to, written.facing).order
    if written.task is Task.RUN:
        return orders.Run(unit.id)
    target = unit_with_key(battle, written.target)
    if written.task is Task.CAST:
        return next(choice for choice in power_choices(unit) if choice.power.key == written.power).on(target)
    if written.task is Task.SHOOT:
        model = next(model for model in target.models if written.model in ("", model.profile.key))
        aim = orders.Aim(model.id, written.aim) if written.aim or written.model else None
        split = tuple(orders.Split(unit_with_key(battle, other).id, (gun,)) for gun, other in written.split.items())
        return orders.Shoot(unit.id, target.id, aim=aim, split=split)
    return orders.Charge(unit.id, target.id) if written.task is Task.CHARGE else orders.Pursue(target.id)
