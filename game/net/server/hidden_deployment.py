"""Deployment by correspondence: each side places its whole army unseen, and then both are put on the table."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.match.match import Match
from game.model.battle import Battle
from game.model.decisions import Deployment
from game.model.orders import Deploy, Order
from game.model.record import DecisionPoint, Record, RecordPosition
from game.model.refusals import Refusal, RefusalCode
from game.players.hints import hint
from game.rules.deployment.deployment_phase import near
from game.rules.dice import Dice
from game.rules.engine import Engine, Refused


def both_have_to_deploy(engine: Engine) -> bool:
    """Whether no order has been given, and each side has units to place."""
    return not engine.orders_given and all(engine.battle.waiting(side) for side in (0, 1))


class _Stage(NamedTuple):
    record: Record
    battle: Battle


class Draft:
    """One side's deployment, on a table where the enemy has still to deploy. Its methods raise Refused."""

    def __init__(self, engine: Engine, side: int, orders: Sequence[Order]) -> None:
        record, self._side = engine.record(), side
        self._stages = [_Stage(replace(record, pauses=(replace(record.pauses[0], side=side),)), engine.battle)]
        self._undone: list[_Stage] = []
        for order in orders:
            self.give(order)

    @property
    def record(self) -> Record:
        """The battle as this side sees it."""
        return self._stages[-1].record

    @property
    def decision(self) -> Deployment:
        """Once the side has finished, it waits for the enemy."""
        return self._decision_in(self._stages[-1].battle)

    @property
    def finished(self) -> bool:
        return self.decision.side != self._side

    @property
    def can_undo(self) -> bool:
        return len(self._stages) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def give(self, order: Order) -> None:
        if self.finished:
            raise Refused(Refusal(RefusalCode.NOT_ASKED))
        record, battle = self._stages[-1]
        engine = Engine(replace(battle, side=self._side), Dice(None))
        events = (*record.events, *engine.give(order, self._side))
        at = RecordPosition(len(events), len(record.orders) + 1, len(record.rolled))
        pause = DecisionPoint(at, at, self._decision_in(engine.battle).side)
        record = replace(record, events=events, orders=(*record.orders, order), pauses=(*record.pauses, pause))
        self._stages.append(_Stage(record, engine.battle))
        self._undone.clear()

    def undo(self) -> None:
        if not self.can_undo:
            raise Refused(Refusal(RefusalCode.NOTHING_TO_UNDO))
        self._undone.append(self._stages.pop())

    def redo(self) -> None:
        if not self.can_redo:
            raise Refused(Refusal(RefusalCode.NOTHING_TO_REDO))
        self._stages.append(self._undone.pop())

    def _decision_in(self, battle: Battle) -> Deployment:
        side = self._side if battle.waiting(self._side) else 1 - self._side
        return Deployment(side, tuple(unit.id for unit in battle.waiting(side)))


def reveal(match: Match, drafts: Sequence[Draft]) -> None:
    """Gives both sides' orders by turns, as the rules ask for them."""
    orders = [iter(draft.record.orders) for draft in drafts]
    while isinstance(decision := match.engine.decision, Deployment):
        match.give(_next_that_fits(match.engine, decision, orders[decision.side]))


def _next_that_fits(engine: Engine, decision: Deployment, orders: Iterator[Order]) -> Order:
    """Where zones meet, the enemy may have taken the place. The unit stands near it, or the computer places it."""
    battle = engine.battle
    for order in orders:
        if not engine.check(order):
            return order
        if isinstance(order, Deploy):
            moved = near(battle, battle.units[order.unit], order.spots[0], order.facing, order.files)
            if moved and not engine.check(moved):
                return moved
    return hint(battle, decision)[0]
