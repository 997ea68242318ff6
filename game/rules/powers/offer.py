"""The question that each step of the Movement and Shooting phases asks."""

from game.model.battle import Battle, Phase
from game.model.decisions import Act, UsePowers, Withdrawal
from game.model.orders import Decline, Order
from game.rules.powers.casters import legal_casts, parts_of, units_with_a_cast
from game.rules.umpire import Procedure


def ask_for_order(battle: Battle, ready: tuple[int, ...], withdrawers: tuple[int, ...] = ()) -> Procedure[Order | None]:
    """Asks for an order for a `ready` unit, a withdrawal or a power. Returns None if there is nothing to ask."""
    casters = units_with_a_cast(battle)
    if ready:
        return (yield Act(battle.side, battle.phase, ready, casters, withdrawers))
    if withdrawers and not isinstance(order := (yield Withdrawal(battle.side, withdrawers)), Decline):
        return order
    if casters and (battle.phase is Phase.SHOOTING or _could_rally(battle, casters)):
        return (yield UsePowers(battle.side, battle.phase, casters))
    return None


def _could_rally(battle: Battle, casters: tuple[int, ...]) -> bool:
    """Whether a power could rally a unit in time for it to move. Any other power can wait for the Shooting phase."""
    casts = (parts_of(battle, order) for id in casters for order in legal_casts(battle, battle.units[id]))
    return any(power.rally and target.fleeing for _, _, power, target in casts)
