"""Whether an order answers the decision that is waiting."""

from game.model import decisions as ask
from game.model.battle import Battle, Phase
from game.model.decisions import Decision
from game.model.orders import Accept, Charge, Decline, Deploy, EndPhase, Move, Order, Pursue, Run, Shoot, Strike
from game.model.refusals import Bar, Refusal
from game.rules import charges, deployment, movement, shooting
from game.rules.readiness import cannot_run


def refusal(battle: Battle, decision: Decision | None, order: Order) -> Refusal | None:
    """Why the order cannot be given, or None if it can."""
    if decision is None:
        return Refusal(Bar.BATTLE_OVER)
    return _check_names(battle, decision.side, order) or _check_answer(battle, decision, order)


def _check_names(battle: Battle, side: int, order: Order) -> Refusal | None:
    named = []
    if isinstance(order, Deploy | Move | Run | Shoot | Charge):
        named.append((order.unit, side, Bar.NOT_YOURS))
    if isinstance(order, Shoot | Charge | Strike | Pursue):
        named.append((order.target, 1 - side, Bar.NOT_AN_ENEMY))
    for id, owner, wrong_side in named:
        if id not in range(len(battle.units)):
            return Refusal(Bar.NO_SUCH_UNIT, str(id))
        unit = battle.units[id]
        if unit.side != owner:
            return Refusal(wrong_side, unit.name)
        if not unit.on_table and not isinstance(order, Deploy):
            return Refusal(Bar.NOT_ON_TABLE, unit.name)
    return None


def _check_answer(battle: Battle, decision: Decision, order: Order) -> Refusal | None:
    match decision, order:
        case ask.Deployment(), Deploy():
            return deployment.check(battle, order)
        case ask.Act(phase=Phase.MOVEMENT), Move():
            return movement.check(battle, order)
        case ask.Act(phase=Phase.SHOOTING), Shoot():
            return _if_refused(shooting.aim(battle, order))
        case ask.Act(phase=Phase.SHOOTING), Run():
            return cannot_run(battle.units[order.unit])
        case ask.Act(phase=Phase.CHARGE), Charge():
            return charges.check(battle, order)
        case ask.ExtraMove() | ask.Overwatch(), Move() | Shoot() if order.unit != decision.unit:
            return Refusal(Bar.NOT_THIS_UNIT, battle.units[decision.unit].name)
        case ask.ExtraMove(), Move():
            return movement.check(battle, order, decision.metres)
        case ask.Overwatch(), Shoot():
            if order.target != decision.charger:
                return Refusal(Bar.NOT_A_CHOICE, battle.units[order.target].name)
            return _if_refused(shooting.aim(battle, order, overwatch=True))
        case (ask.ChooseFoe(targets=choices), Strike(target=id)) | (
            ask.Pursuit(targets=choices),
            Pursue(target=id),
        ) if id not in choices:
            return Refusal(Bar.NOT_A_CHOICE, battle.units[id].name)
        case ask.ChooseFoe(), Strike():
            return None if set(order.models) <= set(decision.models) else Refusal(Bar.NOT_A_CHOICE, "That model")
        case (ask.Act(), EndPhase()) | (ask.Pursuit(), Pursue() | Decline()) | (ask.ExtraMove(), Decline()):
            return None
        case ask.PlayFirst() | ask.GoToGround() | ask.Overwatch(), Accept() | Decline():
            return None
    return Refusal(Bar.WRONG_ANSWER, type(order).__name__)


def _if_refused(outcome: object) -> Refusal | None:
    return outcome if isinstance(outcome, Refusal) else None
