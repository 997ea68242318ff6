"""Turns a pointer on the table into a move. The planner proposes, and the rules check."""

from game.model.battle import Battle
from game.model.units import Unit
from game.rules.movement.planners.arrival_planners import ArrivalPlanner, DropPlanner, WalkOnPlanner
from game.rules.movement.planners.disembark_planner import DisembarkPlanner
from game.rules.movement.planners.flyer_planner import FlyerPlanner
from game.rules.movement.planners.plan import Plan, Planner
from game.rules.movement.planners.regiment_planner import RegimentPlanner, reform_plan
from game.rules.movement.planners.squad_planner import SquadPlanner
from game.rules.movement.planners.vehicle_planner import VehiclePlanner
from game.rules.reserves.waiting import can_drop

__all__ = [
    "ArrivalPlanner",
    "DisembarkPlanner",
    "DropPlanner",
    "FlyerPlanner",
    "Plan",
    "Planner",
    "RegimentPlanner",
    "SquadPlanner",
    "VehiclePlanner",
    "WalkOnPlanner",
    "planner_for",
    "reform_plan",
]


def planner_for(battle: Battle, unit: Unit, rolled: float | None = None) -> Planner:
    """The planner that suits the unit. `rolled` is the distance of an extra move."""
    if unit.aboard is not None:
        return DisembarkPlanner(battle, unit)
    if unit.in_reserve:
        return DropPlanner(battle, unit) if can_drop(unit) else WalkOnPlanner(battle, unit)
    if unit.hull:
        return FlyerPlanner(battle, unit, rolled) if unit.flyer else VehiclePlanner(battle, unit, rolled)
    return RegimentPlanner(battle, unit, rolled) if unit.block else SquadPlanner(battle, unit, rolled)
