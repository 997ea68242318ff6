"""Runs that a person orders together with a move. Each is rolled, and then steered, as the Shooting phase begins."""

from collections.abc import Sequence
from typing import NamedTuple

from game.geometry.shapes.points import Point
from game.model.battle import Battle, Phase
from game.model.decisions import Act, Decision, ExtraMove
from game.model.events import MoveKind
from game.model.orders import Order, Run
from game.rules.movement.planners import planner_for
from game.rules.shooting.shooting_phase import check_run


class PlannedRun(NamedTuple):
    """In this `turn` the unit is to run, or go flat out, as near to `goal` as it can get."""

    unit: int
    turn: int
    goal: Point
    facing: float | None = None


class PlannedMove(NamedTuple):
    """A move, and the run that is to follow it, if any."""

    order: Order
    run: PlannedRun | None = None


def run_that_is_due(battle: Battle, decision: Decision, runs: Sequence[PlannedRun]) -> PlannedRun | None:
    """The planned run that answers the decision, if one does. One that the rules now forbid is passed over."""
    match decision:
        case Act(phase=Phase.SHOOTING):
            free = (run for run in runs if run.unit in decision.units and not check_run(battle, battle.units[run.unit]))
            return next(free, None)
        case ExtraMove(kind=MoveKind.RUN | MoveKind.FLAT_OUT):
            return next((run for run in runs if run.unit == decision.unit), None)
    return None


def order_for_run(battle: Battle, decision: Decision, run: PlannedRun) -> Order | None:
    """The order to begin the run or, once its distance is known, the move. A risky move is left to the person."""
    if not isinstance(decision, ExtraMove):
        return Run(run.unit)
    plan = planner_for(battle, battle.units[run.unit], decision.metres).toward(run.goal, run.facing)
    return None if plan.refusal or any(plan.dangers) or plan.climbs else plan.order
