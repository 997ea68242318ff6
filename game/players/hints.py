"""What the strongest level would do with one unit."""

from game.model.battle import Battle
from game.model.decisions import Act, Decision, Deployment
from game.model.orders import EndPhase, Order
from game.model.units import Unit
from game.players.levels import Hard


def hint(battle: Battle, decision: Decision, unit: Unit | None = None) -> tuple[Order, str]:
    """A legal order and the reason for it, in one line. EndPhase means that the unit is best left as it is.

    `unit` matters only where the decision offers a choice of units. With none, or one that is not on offer, the hint
    is for the first that is.
    """
    offered = decision.units if isinstance(decision, Act | Deployment) else ()
    if offered and (unit is None or unit.id not in offered):
        unit = battle.units[offered[0]]
    best = Hard().options(battle, decision, unit and battle.units[unit.id])[0]
    if isinstance(best.order, EndPhase) and unit:
        return best.order, f"Leave {unit.name} as it is: nothing that it could do now is worth the cost."
    return best.order, f"{best.why}."
