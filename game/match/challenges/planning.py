"""Collects a turn's orders before any real die is rolled.

The real engine checks each order, but under dice that let every order be carried out in full and harm nobody. So no
luck can close off an order, or make one needless.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from game.files.exercises.challenges import Challenge
from game.files.exercises.position import Task, WrittenOrder
from game.geometry.shapes.points import Pose
from game.match.positions import PHASE_FOR_TASK, opening, order_for
from game.model.apply import apply
from game.model.battle import TURN, Battle, Phase
from game.model.decisions import Decision, ExtraMove, Overwatch
from game.model.events import Event, PhaseBegan
from game.model.orders import Accept, Decline, EndPhase, Move, Order, Steer
from game.model.refusals import Refusal, RefusalCode
from game.rules.dice import Dice, Purpose
from game.rules.engine import Engine, Refused
from game.rules.movement.planners import planner_for

# These are rolled as high as they can be. Any other die shows 1, which passes a test and fails to wound.
_HIGH = frozenset((Purpose.CAST, Purpose.CHARGE, Purpose.DANGER, Purpose.HIT, Purpose.RUN))
_FIGHT_BEGAN = PhaseBegan(Phase.FIGHT)


class PlannedOrder(NamedTuple):
    """An order, with the battle and the decision that it was given at. A move also has the pose that it `ends` in."""

    order: Order
    battle: Battle
    decision: Decision
    ends: Pose | None = None


TurnPlan: TypeAlias = tuple[PlannedOrder, ...]


class _HarmlessDice(Dice):
    """None of them counts as drawn, so the engine lets any order be undone."""

    def pick(self, choices: int, purpose: Purpose) -> int:
        return choices - 1 if purpose in _HIGH else 0

    def rewound(self, drawn: int) -> Dice:
        return self


class Planning:
    """A challenge's turn, as far as the player has ordered it. It ends where the Fight phase would begin."""

    def __init__(self, challenge: Challenge) -> None:
        self.engine = Engine(opening(challenge), _HarmlessDice(0))
        self._given: list[PlannedOrder] = []
        self._undone: list[Order] = []

    @property
    def decision(self) -> Decision | None:
        """What the player is asked, or None once no order is left to give."""
        return None if _FIGHT_BEGAN in self.engine.events else self.engine.decision

    @property
    def plan(self) -> TurnPlan:
        return tuple(each for each in self._given if not isinstance(each.order, EndPhase | Decline))

    def shown(self) -> list[Event]:
        """The events to show the player, which leave out the made-up dice."""
        events = takewhile(lambda event: event != _FIGHT_BEGAN, self.engine.events)
        return list(_with_an_effect(self.engine.opening, events))

    def give(self, order: Order) -> None:
        """Adds an order to the plan. Raises Refused, and then nothing has changed."""
        self._give(order)
        self._undone.clear()

    def _give(self, order: Order) -> None:
        battle, decision = self.engine.battle, self.decision
        if decision is None:
            raise Refused(Refusal(RefusalCode.BATTLE_OVER))
        self.engine.give(order)
        self._given.append(PlannedOrder(order, battle, decision, _end_of(self.engine.battle, order)))
        while (question := self.decision) and question.side != battle.side:
            self.engine.give(Accept() if isinstance(question, Overwatch) else Decline())

    @property
    def can_undo(self) -> bool:
        return bool(self._given)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        """Takes back the player's last order, and the enemy's answers to it."""
        last = self._given.pop()
        self._undone.append(last.order)
        while (side := self.engine.last_side) is not None:
            self.engine.undo(side)
            if side == last.decision.side:
                break

    def redo(self) -> None:
        self._give(self._undone.pop())


def _end_of(after: Battle, order: Order) -> Pose | None:
    if not isinstance(order, Move | Steer) or not (unit := after.units[order.unit]).on_table:
        return None
    return *planner_for(after, unit).start, unit.pose[2]


def _with_an_effect(battle: Battle, events: Iterable[Event]) -> Iterator[Event]:
    for event in events:
        before, battle = battle, apply(battle, event)
        if battle is not before:
            yield event


def written_plan(challenge: Challenge, orders: Sequence[WrittenOrder]) -> TurnPlan:
    """The plan of a challenge's solution or mistake. Each order is given in the first phase that allows it."""
    planning = Planning(challenge)
    for written in orders:
        phase = Phase.MOVEMENT if written.task in (None, Task.CAST) else PHASE_FOR_TASK[written.task]
        while planning.decision and TURN.index(planning.engine.battle.phase) < TURN.index(phase):
            planning.give(Decline() if isinstance(planning.decision, ExtraMove) else EndPhase())
        if not planning.decision:
            raise ValueError(f"the turn has ended before {written.unit} can {written.task}")
        planning.give(order_for(planning.engine.battle, planning.decision, written))
    return planning.plan
