"""The engine, which checks and carries out every player's orders, and can undo them."""

import random
from collections.abc import Sequence
from functools import reduce

import msgspec

from game.model.apply import apply
from game.model.battle import Battle
from game.model.battlefield import Battlefield
from game.model.decisions import Decision, Reacting
from game.model.events import Event
from game.model.orders import Concede, Order, Unasked
from game.model.profiles import Army
from game.model.record import RULES, DecisionPoint, Record, RecordPosition
from game.model.refusals import Refusal, RefusalCode
from game.rules import turn_sequence
from game.rules.deployment import deployment_phase
from game.rules.dice import Dice
from game.rules.missions.victory import BattleOver, concede, stop_if_decided
from game.rules.order_legality import refusal
from game.rules.reactions import answered_unasked
from game.rules.umpire import Procedure, Umpire
from game.text.refusals import explain

_STEPS_KEPT = 12


class Refused(Exception):
    """The rules do not allow an order, and nothing has changed. The exception's text is for the player."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return explain(self.refusal)


class Engine:
    """A battle in progress. `decision` says who must decide what, and is None once the battle is over.

    `opening` is the battle before the first event, and `given` are events that have already happened to it.
    """

    def __init__(self, opening: Battle, dice: Dice, given: Sequence[Event] = ()) -> None:
        self.opening, self._rules = opening, RULES
        self.decision: Decision | None = None
        self._orders: list[Order] = []
        self._decision_points: list[DecisionPoint] = []
        self._undone: list[Order] = []
        # The battle at its opening and as the last few steps began, by the number of events before it.
        self._steps: dict[int, Battle] = {0: opening}
        self._restart(dice, list(given))

    @classmethod
    def start(cls, field: Battlefield, armies: tuple[Army, Army], dice: Dice | int) -> "Engine":
        """A new battle, with these dice or those of this seed.

        Raises Refused if an army does not fit its zone, or a unit where the map places it.
        """
        opening = Battle.muster(field, armies)
        placed = deployment_phase.set_up(opening)
        if isinstance(placed, deployment_phase.Misfit):
            raise Refused(placed.refusal)
        return cls(opening, Dice(dice) if isinstance(dice, int) else dice, placed)

    @classmethod
    def resume(cls, record: Record) -> "Engine":
        """Goes on from the end of a record, with the dice that were to come if it has a seed."""
        engine = cls.__new__(cls)
        engine.opening = Battle.muster(record.field, record.armies)
        engine._orders, engine._decision_points, engine._undone = list(record.orders), list(record.pauses), []
        engine._steps, engine._rules = {0: engine.opening}, record.rules
        engine._return_to(len(record.orders), Dice(record.seed, record.rolled), record.events)
        return engine

    @property
    def battle(self) -> Battle:
        return self._umpire.battle

    @property
    def events(self) -> Sequence[Event]:
        """Everything that has happened since `opening`."""
        return self._umpire.events

    def record(self) -> Record:
        """All that a save needs. It may hold the seed, so it is not for players' eyes."""
        dice = self._umpire.dice
        return Record(
            field=self.opening.field,
            armies=self.opening.armies,
            seed=dice.seed,
            rolled=dice.rolled if dice.seed is None else (),
            events=tuple(self.events),
            orders=tuple(self._orders),
            pauses=tuple(self._decision_points),
            rules=self._rules,
        )

    def check(self, order: Order, giver: int | None = None) -> Refusal | None:
        """Why the order would be refused, if it would. With no `giver`, it is taken to come from the right side."""
        return refusal(self.battle, self.decision, order, giver)

    def give(self, order: Order, giver: int | None = None) -> Sequence[Event]:
        """Carries out the order and plays on to the next decision. Returns what happened, or raises Refused."""
        if reason := self.check(order, giver):
            raise Refused(reason)
        self._undone.clear()
        # A bot's numbers may be numpy's, which a save could not hold.
        plain = msgspec.to_builtins(order, enc_hook=lambda number: number.item())
        return self._carry_out(msgspec.convert(plain, type(order)))

    @property
    def orders_given(self) -> int:
        return len(self._orders)

    @property
    def last_side(self) -> int | None:
        """Who gave the last order."""
        if not self._orders:
            return None
        return last.side if isinstance(last := self._orders[-1], Concede) else self._decision_points[-2].side

    def can_undo(self, side: int) -> bool:
        """Whether the last order was this side's, and no die has been rolled since. To concede is final."""
        if self.last_side != side or isinstance(self._orders[-1], Concede):
            return False
        return self._decision_points[-2].at.dice == self._umpire.dice.drawn

    def undo(self, side: int) -> None:
        if not self.can_undo(side):
            raise Refused(Refusal(RefusalCode.NOTHING_TO_UNDO))
        self._undone.append(self._orders[-1])
        self._return_to(len(self._orders) - 1, self._umpire.dice, self.events)
        self._forget_a_refused_redo()

    def can_redo(self, side: int) -> bool:
        return bool(self._undone) and self._decision_points[-1].side == side

    def redo(self, side: int) -> Sequence[Event]:
        if not self.can_redo(side):
            raise Refused(Refusal(RefusalCode.NOTHING_TO_REDO))
        events = self._carry_out(self._undone.pop())
        self._forget_a_refused_redo()
        return events

    def copy(self, seed: int | None = None) -> "Engine":
        """The battle at this decision, to play on with fresh dice. Its history begins with the step under way."""
        step = self._decision_points[-1].step
        copy = Engine(self._steps[step.events], self._umpire.dice.rewound(step.dice))
        for order in self._orders[step.orders :]:
            copy._carry_out(order)
        copy._umpire.dice = copy._umpire.dice.forked(random.getrandbits(62) if seed is None else seed)
        return copy

    def _carry_out(self, order: Order) -> Sequence[Event]:
        seen = len(self.events)
        self._orders.append(order)
        self._advance(order)
        return self.events[seen:]

    def _forget_a_refused_redo(self) -> None:
        """Drops the undone orders if the next is illegal, as one that was given under older rules may be."""
        if self._undone and self.check(self._undone[-1]):
            self._undone.clear()

    def _return_to(self, point: int, dice: Dice, events: Sequence[Event]) -> None:
        """Goes back to a decision point, by starting its step again and giving the same answers.

        If the rules have changed since the step began, it stops where the question or the answer no longer fits.
        """
        step = self._decision_points[point].step
        answers = list(zip(self._decision_points[step.orders : point], self._orders[step.orders : point], strict=True))
        del self._orders[step.orders :], self._decision_points[step.orders :]
        self._steps = {count: battle for count, battle in self._steps.items() if count <= step.events}
        self._restart(dice.rewound(step.dice), list(events[: step.events]))
        for asked, order in answers:
            if not self._is_at(asked, step, events) or self.check(order):
                break
            self._carry_out(order)

    def _is_at(self, point: DecisionPoint, step: RecordPosition, events: Sequence[Event]) -> bool:
        """Whether the same side is asked as at that point, after as many dice and the same losses."""
        now = self._decision_points[-1]
        if (now.side, now.at.dice, now.step) != (point.side, point.at.dice, step):
            return False
        then = reduce(apply, events[step.events : point.at.events], self._steps[step.events])
        return _strengths(then) == _strengths(self.battle)

    def _restart(self, dice: Dice, events: list[Event]) -> None:
        """Plays on from these events, which must end between two steps."""
        known = max(self._steps)
        self._umpire = Umpire(reduce(apply, events[known:], self._steps[known]), dice, events)
        self._play = self._procedure()
        self._advance(None)

    def _now(self) -> RecordPosition:
        return RecordPosition(len(self.events), len(self._orders), self._umpire.dice.drawn)

    def _begin_step(self) -> None:
        self._step, self._steps[len(self.events)] = self._now(), self.battle
        # An undo to an older step rebuilds it from the events.
        if len(self._steps) > _STEPS_KEPT:
            del self._steps[min(self._steps.keys() - {0})]

    def _procedure(self) -> Procedure[None]:
        while True:
            self._begin_step()
            if self.battle.result:
                raise BattleOver
            yield from turn_sequence.step(self._umpire)

    def _advance(self, order: Order | None) -> None:
        """Runs the rules up to the next decision, sending them the answer to the last."""
        try:
            if isinstance(order, Concede):
                concede(self._umpire, order.side)
            if isinstance(order, Unasked):
                assert isinstance(self.decision, Reacting)
                self._umpire.record(answered_unasked(self.battle, self.decision, order := order.answer))
            self.decision = next(self._play) if order is None else self._play.send(order)
            stop_if_decided(self._umpire)
        except BattleOver:
            self.decision = None
            self._begin_step()
        self._decision_points.append(
            DecisionPoint(self._now(), self._step, self.decision.side if self.decision else None)
        )


def _strengths(battle: Battle) -> list[object]:
    """Which units are fleeing, and the wounds left to each model."""
    return [(unit.fleeing, [(model.id, model.profile.W) for model in unit.models]) for unit in battle.units]
