"""When a squad gets into a transport, and when it gets out."""

from game.geometry.shapes.points import as_array
from game.i18n import tr, tr_name
from game.model.battle import Battle
from game.model.units import Unit
from game.players.computer.evaluation.mobility import MEAN_RUN, distance_per_turn
from game.players.computer.evaluation.unit_strength import heavy_weapon_count
from game.players.computer.strategy.assignments import Assignment
from game.players.options import Option
from game.rules.movement.move_distances import COMBAT_SPEED, allowances
from game.rules.movement.planners import SquadPlanner
from game.rules.shooting.volleys import guns
from game.rules.vehicles.disembarking import DISEMBARKING_RANGE
from game.rules.vehicles.embarking import EMBARKING_RANGE, check_room


def transports_of(battle: Battle, side: int) -> list[Unit]:
    """The side's transports that are on the table."""
    return [unit for unit in battle.standing(side) if unit.models[0].profile.capacity]


def transport_need(unit: Unit) -> float:
    """How much a squad gains by riding: most if it is slow with short guns, and least with heavy weapons."""
    if not 0 < max(allowances(unit)) < 1.5 * COMBAT_SPEED:
        return 0
    short = max((gun.range for gun in guns(unit)), default=0.0) < 3 * COMBAT_SPEED
    return (len(unit.models) - 3 * heavy_weapon_count(unit)) * (2 if short else 1)


def passenger_distance(battle: Battle, transport: Unit, passengers: Unit, assignment: Assignment) -> float:
    """How far the passengers would have to go to their goal from where the transport is."""
    return float(assignment.to_go(battle, passengers, as_array([transport.centre]))[0])


def within_walking_distance(
    battle: Battle, transport: Unit, passengers: Unit, assignment: Assignment, after: float = 0.0
) -> bool:
    """Whether the passengers could reach their goal in this turn, `after` the transport went so much nearer."""
    if assignment.leaves and any(allowances(transport)):
        return False
    return passenger_distance(battle, transport, passengers, assignment) - after <= DISEMBARKING_RANGE + 0.6 * MEAN_RUN


def embark_option(battle: Battle, unit: Unit, assignment: Assignment, ready: tuple[int, ...]) -> Option | None:
    """The order to get into a transport that has yet to move, if riding saves more than a turn."""
    if not unit.squad or not unit.on_table or transport_need(unit) <= 0:
        return None
    for transport in (battle.units[id] for id in ready):
        reach = max(allowances(unit)) + EMBARKING_RANGE
        if not transport.hull or check_room(battle, unit, transport) or not unit.footprint.near(transport.bases, reach):
            continue
        walking = float(assignment.to_go(battle, unit, as_array([unit.centre]))[0]) / distance_per_turn(battle, unit)
        metres = passenger_distance(battle, transport, unit, assignment)
        riding = max(metres / distance_per_turn(battle, transport), 2.0)
        if walking > riding + 1 and not (plan := SquadPlanner(battle, unit).aboard(transport)).refusal:
            saved = (walking - riding) * distance_per_turn(battle, unit) * assignment.cost_per_metre
            return Option(
                saved,
                plan.order,
                tr("Ride in {transport}, which is quicker than walking.", transport=tr_name(transport.name)),
            )
    return None
