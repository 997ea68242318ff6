"""Turns a pointer on the table into a move. The planner proposes, and the rules check."""

from game.model.battle import Battle
from game.model.units import Unit
from game.rules.planning.blocks import RegimentPlanner, reform_plan
from game.rules.planning.flights import FlyerPlanner
from game.rules.planning.hulls import VehiclePlanner
from game.rules.planning.landings import DisembarkPlanner
from game.rules.planning.plans import Plan, Planner
from game.rules.planning.squads import SquadPlanner

__all__ = [
    "BlockPlanner",
    "FlightPlanner",
    "HullPlanner",
    "LandingPlanner",
    "Plan",
    "Planner",
    "SquadPlanner",
    "planner_for",
    "reform_plan",
]


def planner_for(battle: Battle, unit: Unit, rolled: float | None = None) -> Planner:
    """`rolled` is the distance of an extra move."""
    if unit.aboard is not None:
        return DisembarkPlanner(battle, unit)
    if unit.hull:
        return FlyerPlanner(battle, unit, rolled) if unit.flyer else VehiclePlanner(battle, unit, rolled)
    return RegimentPlanner(battle, unit, rolled) if unit.block else SquadPlanner(battle, unit, rolled)
