"""Advice: what `hard` would do with one unit, and which orders are worth a thought."""

from msgspec.structs import replace

from game.i18n import tr, tr_name
from game.model.battle import Battle, Phase
from game.model.decisions import Act, Decision, Deployment, UsePowers, Withdrawal
from game.model.orders import Decline, EndPhase, Order
from game.model.units import Unit
from game.players.computer.computer_player import ComputerPlayer
from game.players.computer.levels import Hard
from game.players.computer.strategy.plan_assignments import plan_text
from game.players.computer.styles import NORMAL
from game.players.options import Option, ranked


def _offered(decision: Decision) -> tuple[int, ...]:
    """The units among which the decision offers a choice, with those that can only use a power last."""
    units = decision.units if isinstance(decision, Act | Deployment | Withdrawal) else ()
    units += decision.withdrawers if isinstance(decision, Act) else ()
    return tuple(dict.fromkeys((*units, *decision.casters))) if isinstance(decision, Act | UsePowers) else units


def hint(battle: Battle, decision: Decision, unit: Unit | None = None) -> tuple[Order, str]:
    """Returns a legal order and the reason for it, in one line. EndPhase means that the unit is best left as it is.

    `unit` matters only where the decision offers a choice of units. With none, or one that is not on offer, the hint is
    for the first that is.
    """
    offered = _offered(decision)
    if offered and (unit is None or unit.id not in offered):
        unit = battle.units[offered[0]]
    adviser = Hard()
    adviser.keeps_reserves = False
    best = adviser.options(battle, decision, unit and battle.units[unit.id])[0]
    if isinstance(best.order, EndPhase) and unit:
        return best.order, tr(
            "Leave {unit} as it is: nothing that it could do now is worth the cost.", unit=tr_name(unit.name)
        )
    if adviser.plan and offered and battle.phase in (Phase.DEPLOYMENT, Phase.MOVEMENT):
        return best.order, f"{best.why} {plan_text(battle, decision.side, adviser.plan)}"
    return best.order, best.why


def sensible_orders(battle: Battle, decision: Decision, unit: Unit | None = None) -> list[Option]:
    """Lists at least one legal order that is worth a thought, for this unit or for each that the decision offers.

    The best come first: moves unit by unit, and shots and charges all together, with EndPhase among them at 0.
    """
    adviser = ComputerPlayer(style=replace(NORMAL, plans=4, targets=6))
    adviser.keeps_reserves = False
    if not (offered := _offered(decision)):
        return adviser.options(battle, decision)
    if unit and unit.id not in offered:
        raise ValueError(f"{unit.name} cannot be given an order now")
    options = [
        each for id in ((unit.id,) if unit else offered) for each in adviser.options(battle, decision, battle.units[id])
    ]
    options = list(dict.fromkeys(options))
    # One unit's moves cannot be weighed against another's, as shots and charges can.
    if battle.phase is Phase.MOVEMENT:
        return sorted(options, key=lambda option: isinstance(option.order, EndPhase | Decline))
    return ranked(options)
