"""Objectives that are carried: who bears each, and where it is."""

from game.cache import cached
from game.geometry.shapes.points import Point, as_array, distances, first_minimum
from game.model.battle import Battle
from game.model.units import Unit


def bearer_of(battle: Battle, objective: int) -> Unit | None:
    """The unit that carries the objective with this index. It may have taken it off the table by an exit."""
    return next((unit for unit in battle.units if objective in unit.carries), None)


def carried_at(bearer: Unit) -> Point:
    """Where a unit has what it carries: with the model that is nearest to its middle."""
    spots = [model.at for model in bearer.models]
    return spots[first_minimum(distances(as_array([bearer.centre]), as_array(spots)))]


@cached
def objective_positions(battle: Battle) -> tuple[Point, ...]:
    """Where each objective is now."""
    if not any(objective.carried for objective in battle.field.scenario.objectives):
        return battle.field.objectives
    moved = dict(battle.progress.dropped)
    moved |= {index: carried_at(unit) for unit in battle.units if unit.models for index in unit.carries}
    return tuple(moved.get(index, at) for index, at in enumerate(battle.field.objectives))
