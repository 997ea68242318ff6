"""Turns a pointer on the table into a move. The planner proposes, and the rules check."""

from game.model.battle import Battle
from game.model.units import Unit
from game.rules.movement.move_distances import allowances
from game.rules.movement.planners.disembark_planner import DisembarkPlanner
from game.rules.movement.planners.flyer_planner import FlyerPlanner
from game.rules.movement.planners.plan import Plan, Planner
from game.rules.movement.planners.regiment_planner import RegimentPlanner, reform_plan
from game.rules.movement.planners.reserve_planners import ArrivalPlanner, DropPlanner, WalkOnPlanner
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
    "arrival_planners",
    "planner_for",
    "reform_plan",
]


def arrival_planners(battle: Battle, unit: Unit, files: int | None = None) -> list[ArrivalPlanner]:
    """A planner for each way in which a unit may come out of reserve, with a drop first."""
    walk_on = WalkOnPlanner(battle, unit, files)
    if not can_drop(unit):
        return [walk_on]
    return [DropPlanner(battle, unit, files), *[walk_on] * all(allowances(unit))]


def planner_for(battle: Battle, unit: Unit, rolled: float | None = None) -> Planner:
    """The planner that suits the unit. `rolled` is the distance of an extra move."""
    if unit.inside is not None:
        return DisembarkPlanner(battle, unit)
    if unit.in_reserve:
        return arrival_planners(battle, unit)[0]
    if unit.hull:
        return FlyerPlanner(battle, unit, rolled) if unit.flyer else VehiclePlanner(battle, unit, rolled)
    return RegimentPlanner(battle, unit, rolled) if unit.block else SquadPlanner(battle, unit, rolled)
