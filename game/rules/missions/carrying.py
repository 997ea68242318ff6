"""Objectives that are carried: picking them up, dropping them, and where each is."""

from collections.abc import Sequence

from game.cache import cached
from game.geometry.shapes.bodies import Base, Body, gap
from game.geometry.shapes.points import Point, as_array, distances, first_minimum, within
from game.model.battle import Battle
from game.model.events import Arrived, Destroyed, Disembarked, Event, Fled, ModelsLost, Moved, PickedUp, PutDown, Slain
from game.model.units import Model, Unit

MOVES = Moved | Disembarked | Arrived
_SETBACKS = Fled | Slain | ModelsLost | Destroyed


def models_within(unit: Unit, point: Point, metres: float) -> int:
    """How many of the unit's models have some of their base within so many metres of the point.

    A garrison is all within it if any of its building is.
    """
    if unit.holds:
        return len(unit.models) * within(float(unit.holds.walls.distances(as_array([point]))[0]), metres)
    marker = Body(Base.circle(0.0), point)
    return sum([within(gap(marker, model.body), metres) for model in unit.models])


def bearer_of(battle: Battle, objective: int) -> Unit | None:
    """The unit that carries the objective with this index. It may have taken it off the table by an exit."""
    return next((unit for unit in battle.units if objective in unit.carries), None)


def carrier_model(bearer: Unit) -> Model:
    """The model that has what its unit carries: the one that is nearest to the middle."""
    return bearer.models[first_minimum(distances(as_array([bearer.centre]), bearer.bases.centres))]


@cached
def objective_positions(battle: Battle) -> tuple[Point, ...]:
    """Where each objective is now."""
    if not any(objective.carried for objective in battle.field.scenario.objectives):
        return battle.field.objectives
    moved = dict(battle.progress.dropped)
    moved |= {index: carrier_model(unit).at for unit in battle.units if unit.models for index in unit.carries}
    return tuple(moved.get(index, at) for index, at in enumerate(battle.field.objectives))


def can_carry(unit: Unit) -> bool:
    return unit.on_table and not (unit.vehicle or unit.fleeing or unit.holds)


def within_reach(battle: Battle, unit: Unit) -> list[int]:
    """The objectives that the unit would pick up, if its move ended where it stands."""
    return [
        index
        for index, (objective, at) in enumerate(
            zip(battle.field.scenario.objectives, objective_positions(battle), strict=True)
        )
        if objective.carried
        and can_carry(unit)
        and not bearer_of(battle, index)
        and models_within(unit, at, objective.radius)
    ]


def pick_ups(battle: Battle, events: Sequence[Event]) -> list[PickedUp]:
    """What the moves among these events pick up. Each objective goes to the first to move since it was put down."""
    takers: dict[int, int] = {}
    for event in events:
        if isinstance(event, PutDown):
            takers.pop(event.objective, None)
        elif isinstance(event, MOVES):
            takers = dict.fromkeys(within_reach(battle, battle.units[event.unit]), event.unit) | takers
    return [PickedUp(unit, objective) for objective, unit in sorted(takers.items())]


def put_downs(before: Battle, after: Battle, event: Event) -> list[PutDown]:
    """What a bearer drops, where it stood, because the event has put it to flight or destroyed it."""
    if not isinstance(event, _SETBACKS) or not (unit := after.target(event.unit)).carries:
        return []
    if unit.models and not unit.fleeing:
        return []
    return [PutDown(unit.id, objective, carrier_model(before.units[unit.id]).at) for objective in unit.carries]
