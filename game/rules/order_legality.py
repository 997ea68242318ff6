"""Checks that an order is a legal answer to the waiting decision, by passing it to the rule that it concerns."""

from game.model import decisions as ask
from game.model import orders as do
from game.model.battle import NEUTRAL, Battle, Phase
from game.model.decisions import Decision
from game.model.orders import Order
from game.model.refusals import Refusal, RefusalCode
from game.rules.deployment import deployment_phase
from game.rules.eligibility import cannot_flee_charge, cannot_withdraw
from game.rules.melee import charge_phase
from game.rules.melee.combat_reform import check_combat_reform
from game.rules.movement import movement_phase
from game.rules.movement.forming_up import check_rallying
from game.rules.order_validation import malformed_field
from game.rules.powers.casters import check_cast
from game.rules.shooting import shooting_phase
from game.rules.vehicles.tank_shock import death_or_glory_options


def refusal(battle: Battle, decision: Decision | None, order: Order, giver: int | None = None) -> Refusal | None:
    """Why the order cannot be given, or None if it can. `giver` is the side that gives it, if that is known."""
    if decision is None:
        return Refusal(RefusalCode.BATTLE_OVER)
    if not isinstance(order, Order):
        return Refusal(RefusalCode.WRONG_ANSWER, type(order).__name__)
    if field := malformed_field(order):
        return Refusal(RefusalCode.MALFORMED, field)
    if isinstance(order, do.Concede):
        if order.side not in (0, 1):
            return Refusal(RefusalCode.MALFORMED, "side")
        return None if giver in (None, order.side) else Refusal(RefusalCode.CONCEDES_FOR_OTHER)
    if giver not in (None, decision.side):
        return Refusal(RefusalCode.NOT_ASKED)
    if isinstance(order, do.Unasked) and isinstance(decision, ask.Reacting):
        return refusal(battle, decision, order.answer)
    if wrong := _check_names(battle, decision.side, order):
        return wrong
    if isinstance(decision, (ask.UsePowers, ask.Withdrawal)):
        return None if isinstance(order, do.Decline) else _check_action(battle, order)
    if isinstance(decision, (ask.Act, ask.Deployment)):
        return _check_action(battle, order)
    if isinstance(order, do.UnitOrder) and not isinstance(decision, ask.PlayFirst) and order.unit != decision.unit:
        return Refusal(RefusalCode.NOT_THIS_UNIT, battle.units[decision.unit].name)
    return _check_answer(battle, decision, order)


def _check_names(battle: Battle, side: int, order: Order) -> Refusal | None:
    if isinstance(order, do.UnitOrder):
        if order.unit not in range(len(battle.units)):
            return Refusal(RefusalCode.NO_SUCH_UNIT, str(order.unit))
        unit = battle.units[order.unit]
        if unit.side != side:
            return Refusal(RefusalCode.NOT_YOURS, unit.name)
        if unit.in_reserve and not isinstance(order, do.Arrive):
            return Refusal(RefusalCode.IN_RESERVE, unit.name)
        if not unit.models or (unit.away and not isinstance(order, do.Fly | do.Arrive)):
            return Refusal(RefusalCode.NOT_ON_TABLE, unit.name)
    match order:
        case do.Shoot():
            wrong = (_check_other(battle, id, (1 - side, NEUTRAL), RefusalCode.NOT_AN_ENEMY) for id in order.targets)
            return next(filter(None, wrong), None)
        case do.Charge() | do.Strike() | do.Pursue():
            return _check_other(battle, order.target, (1 - side,), RefusalCode.NOT_AN_ENEMY)
        case do.Board() if any(each.id == order.transport and each.in_reserve for each in battle.army(side)):
            return None
        case do.Board(transport=id) | do.Move(embark=int() as id):
            return _check_other(battle, id, (side, NEUTRAL), RefusalCode.NOT_YOURS)
    return None


def _check_other(battle: Battle, id: int, sides: tuple[int, ...], wrong_side: RefusalCode) -> Refusal | None:
    if id not in range(len(battle.units) + len(battle.field.terrain)) or (
        battle.building(id) and not battle.target(id).models
    ):
        return Refusal(RefusalCode.NO_SUCH_UNIT, str(id))
    unit = battle.target(id)
    if unit.side not in sides:
        return Refusal(wrong_side, unit.name)
    return None if unit.on_table else Refusal(RefusalCode.NOT_ON_TABLE, unit.name)


def _check_action(battle: Battle, order: Order) -> Refusal | None:
    match battle.phase, order:
        case Phase.DEPLOYMENT, do.Deploy() | do.Board() | do.Reserve():
            return deployment_phase.check(battle, order)
        case Phase.MOVEMENT, _ if isinstance(order, movement_phase.MovementOrder):
            return movement_phase.check(battle, order)
        case Phase.MOVEMENT, do.Withdraw():
            return cannot_withdraw(battle.units[order.unit])
        case Phase.SHOOTING, do.Shoot():
            return _if_refused(shooting_phase.check_shot(battle, order))
        case Phase.SHOOTING, do.FireSmoke():
            return _if_refused(shooting_phase.check_smoke(battle, order))
        case Phase.SHOOTING, do.Run():
            return shooting_phase.check_run(battle, battle.units[order.unit])
        case Phase.MOVEMENT | Phase.SHOOTING, do.Cast():
            return check_cast(battle, order)
        case Phase.CHARGE, do.Charge():
            return charge_phase.check(battle, order)
        case Phase.MOVEMENT | Phase.SHOOTING | Phase.CHARGE, do.EndPhase():
            return None
    return Refusal(RefusalCode.WRONG_ANSWER, type(order).__name__)


def _check_answer(battle: Battle, decision: Decision, order: Order) -> Refusal | None:
    match decision, order:
        case ask.ExtraMove(), do.Move() | do.Steer() | do.Fly():
            return movement_phase.check(battle, order, decision.metres)
        case ask.Overwatch(), do.Shoot():
            return _one_of(battle, order.target, (decision.charger,)) or _check_overwatch(battle, order)
        case ask.Overwatch(), do.Flee():
            return cannot_flee_charge(battle.units[decision.unit])
        case ask.ChooseFoe(), do.Strike():
            stranger = None if set(order.models) <= set(decision.models) else Refusal(RefusalCode.MODEL_NOT_A_CHOICE)
            return _one_of(battle, order.target, decision.targets) or stranger
        case ask.Pursuit(), do.Pursue():
            return _one_of(battle, order.target, decision.targets)
        case ask.DeathOrGlory(), do.Defy():
            return (
                None
                if order in death_or_glory_options(battle.units[decision.unit])
                else Refusal(RefusalCode.ATTACK_NOT_A_CHOICE)
            )
        case ask.CombatReform(), do.Reform():
            return check_combat_reform(battle, order)
        case ask.FormUp(), do.Reform():
            return check_rallying(battle, order)
        case ask.Pursuit() | ask.ExtraMove() | ask.DeathOrGlory() | ask.CombatReform(), do.Decline():
            return None
        case (
            ask.PlayFirst() | ask.GoToGround() | ask.Jink() | ask.Overwatch() | ask.LeaveFight(),
            do.Accept() | do.Decline(),
        ):
            return None
    return Refusal(RefusalCode.WRONG_ANSWER, type(order).__name__)


def _check_overwatch(battle: Battle, order: do.Shoot) -> Refusal | None:
    """A unit that cannot fire at all was asked only because it may flee. As with Accept, it simply stands."""
    if not charge_phase.can_fire_overwatch(battle, battle.units[order.unit], battle.units[order.target]):
        return None
    return _if_refused(shooting_phase.check_shot(battle, order, overwatch=True))


def _one_of(battle: Battle, id: int, choices: tuple[int, ...]) -> Refusal | None:
    return None if id in choices else Refusal(RefusalCode.NOT_A_CHOICE, battle.target(id).name)


def _if_refused(outcome: object) -> Refusal | None:
    return outcome if isinstance(outcome, Refusal) else None
