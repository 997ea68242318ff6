"""Gives a plan's orders in a turn with real dice, and answers every other question in a fixed way."""

from game.cache import cached
from game.geometry.shapes.points import Pose
from game.match.challenges.planning import PlannedOrder, TurnPlan
from game.model import decisions as ask
from game.model import orders as do
from game.model.battle import TURN, Battle
from game.model.decisions import Decision
from game.model.orders import Order
from game.odds.shocks import glories
from game.rules.movement.planners import planner_for
from game.rules.order_legality import refusal


class PlanFollower:
    """Follows a plan, of which `done` orders have been dealt with. Fights go for the unit `target` where they can.

    An order that the dice have made impossible is `skipped`. A move goes as far as it can toward the same place.
    """

    def __init__(self, plan: TurnPlan, target: int | None, done: int = 0) -> None:
        self._plan, self._target, self.done = plan, target, done
        self.skipped: list[Order] = []

    def answer(self, battle: Battle, decision: Decision) -> Order:
        match decision:
            case ask.Act() | ask.UsePowers() | ask.Withdrawal():
                return self._next_order(battle, decision)
            case ask.ExtraMove():
                return self._extra_move(battle, decision)
            case ask.Overwatch():
                return do.Accept()
            case ask.DeathOrGlory() if ways := glories(battle, battle.units[decision.unit], decision.tank):
                return ways[0][0]
            case ask.ChooseFoe():
                return do.Strike(self._target if self._target in decision.targets else decision.targets[0])
            case ask.Pursuit() if self._target in decision.targets:
                return do.Pursue(self._target)
        return do.Decline()

    def _next_order(self, battle: Battle, decision: Decision) -> Order:
        for planned in self._plan[self.done :]:
            if TURN.index(planned.battle.phase) > TURN.index(battle.phase):
                break
            self.done += 1
            due = planned.battle.phase is battle.phase and not isinstance(planned.decision, ask.ExtraMove)
            if due and (order := _as_it_can_be_given(battle, decision, planned)):
                return order
            self.skipped.append(planned.order)
        return do.EndPhase()

    def _extra_move(self, battle: Battle, decision: ask.ExtraMove) -> Order:
        for planned in self._plan[self.done : self.done + 1]:
            asked = planned.decision
            if isinstance(asked, ask.ExtraMove) and (asked.unit, asked.kind) == (decision.unit, decision.kind):
                self.done += 1
                if order := _as_it_can_be_given(battle, decision, planned):
                    return order
                self.skipped.append(planned.order)
        return do.Decline()


def _as_it_can_be_given(battle: Battle, decision: Decision, planned: PlannedOrder) -> Order | None:
    return _legal(battle, decision, planned.order, planned.ends)


# Many trials come to the same battle, and planning a move is slow.
@cached
def _legal(battle: Battle, decision: Decision, order: Order, ends: Pose | None) -> Order | None:
    if not refusal(battle, decision, order):
        return order
    if not (ends and isinstance(order, do.Move | do.Steer) and (unit := battle.units[order.unit]).on_table):
        return None
    rolled = decision.metres if isinstance(decision, ask.ExtraMove) else None
    nearest = planner_for(battle, unit, rolled).toward(ends[:2], ends[2]).order
    return None if refusal(battle, decision, nearest) else nearest
