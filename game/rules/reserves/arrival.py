"""The order that brings a unit out of reserve."""

from msgspec.structs import replace

from game.cache import cached
from game.model.battle import Battle
from game.model.orders import Arrive, Deploy
from game.model.refusals import Refusal
from game.model.units import Unit
from game.rules.deployment import zone_placement
from game.rules.reserves import dropping, walking_on
from game.rules.reserves.waiting import cannot_arrive
from game.rules.umpire import Umpire


def _placing(order: Arrive) -> Deploy:
    return Deploy(order.unit, order.spots, order.facing, order.files)


def as_arrived(battle: Battle, order: Arrive) -> Unit:
    """The unit as it would stand after this order."""
    return replace(zone_placement.as_deployed(battle, _placing(order)), away=False)


# The planner asks, and then the engine asks again.
@cached
def check_arrival(battle: Battle, order: Arrive) -> Refusal | None:
    unit = battle.units[order.unit]
    if refusal := cannot_arrive(battle, unit) or zone_placement.check_formation(unit, _placing(order)):
        return refusal
    after = as_arrived(battle, order)
    if order.drop:
        return dropping.check_drop(battle, after) or zone_placement.check_place(battle, after)
    outcome = zone_placement.check_place(battle, after) or walking_on.way_on(battle, after)
    return outcome if isinstance(outcome, Refusal) else None


def arrive(umpire: Umpire, order: Arrive) -> None:
    (dropping.drop if order.drop else walking_on.walk_on)(umpire, as_arrived(umpire.battle, order))
