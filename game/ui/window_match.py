"""A match as the window plays it: events are animated, and the computer thinks on another thread."""

import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from game.files.saves.save_file import Save, SaveHeader
from game.files.saves.save_store import SaveSlot
from game.i18n import tr
from game.match.match import Match
from game.match.planned_runs import PlannedMove, PlannedRun
from game.match.seats import FALLBACK_PLAYER, ComputerSeat, seat_named
from game.model.decisions import Decision
from game.model.events import Event
from game.model.orders import Concede, Order
from game.players.bot_loader import BotFailed
from game.rules.engine import Engine, Refused
from game.ui.animation.keyframes import Keyframes
from game.ui.animation.queue import AnimationQueue
from game.ui.autosave import WindowAutosaver
from game.ui.background_tasks import in_background, in_daemon_thread
from game.ui.error_report import ErrorContext, write_error_report
from game.ui.match_setup import BattleSetup
from game.ui.window import Window


class WindowMatch:
    """`queue` is the battle as it is shown, and `computer_acted` says whether that follows the computer's order."""

    autosaves = True
    takes_planned_moves = True  # Whether units may move as a group, or move and run.

    def __init__(
        self,
        window: Window,
        setup: BattleSetup,
        engine: Engine,
        slot: SaveSlot | None = None,
        autosaver: WindowAutosaver | None = None,
    ) -> None:
        self.setup, self.engine, self._window = setup, engine, window
        # An order that fails halfway leaves the engine unfit to save, so this is the battle after the last whole one.
        self._last_whole = engine.record(), engine.battle
        self._order_under_way: Order | None = None
        self.autosaver = autosaver or WindowAutosaver(window, setup.map, slot, self.orders_given)
        self._match = self._seat_players()
        self.humans = self._match.humans
        self.queue, self._keyframes = AnimationQueue(engine.opening, engine.events), Keyframes(engine.opening)
        # What is said before the first order is still news, but a resumed battle has heard the rest.
        if engine.last_side is not None:
            self.queue.take_messages()
        self.computer_acted = False
        self._asked: Decision | None = None
        self._computer_order: Future[Order] | None = None
        # The computer's answer to a decision that undo has withdrawn. It starts on no other until this one is done.
        self._unwanted_order: Future[Order] | None = None
        self._standing_order: Future[Order | None] | None = None

    def _seat_players(self) -> Match:
        answers = self._window.settings.standing_answer
        seats = [seat_named(name, partial(answers, side)) for side, name in enumerate(self.setup.players)]
        return Match(self.engine, seats, self.setup.seed, self.autosaver if self.autosaves else None)

    @property
    def question(self) -> Decision | None:
        """The decision that a person must now make, once everything before it has been shown."""
        return None if self.queue.playing else self._asked

    @property
    def thinking(self) -> bool:
        work = self._computer_order, self._unwanted_order, self._standing_order
        return any(order and not order.done() for order in work)

    @property
    def answering(self) -> bool:
        """Whether an answer is being looked for on a person's behalf."""
        return self._standing_order is not None and not self._asked

    @property
    def over(self) -> bool:
        """Whether the battle has ended, and its end has been shown."""
        return self.engine.decision is None and not self.queue.playing

    @property
    def orders_given(self) -> int:
        return len(self._last_whole[0].orders)

    def give(self, order: Order) -> None:
        """Gives a person's order. Raises Refused, and then nothing has changed."""
        self._carry_out(order)
        self.computer_acted = False

    def give_moves(self, moves: Sequence[PlannedMove]) -> None:
        """Gives a person's moves as one step of undo, with any runs that are to follow. Raises Refused."""
        with self._under_way(moves[0].order):
            self._show(self._match.give_moves(moves))
        self.computer_acted = False

    @property
    def planned_runs(self) -> list[PlannedRun]:
        return self._match.planned_runs

    def cancel_run(self, unit: int) -> None:
        self._match.cancel_run(unit)

    def concede(self, side: int) -> None:
        """Ends the battle at once, whoever is deciding and whatever is still to be shown."""
        self._computer_order = None
        self.queue.skip()
        self._carry_out(Concede(side), side)

    @property
    def can_undo(self) -> bool:
        side = self.engine.last_side
        return side is not None and side in self.humans and self._match.can_undo(side)

    @property
    def can_redo(self) -> bool:
        return any(map(self._match.can_redo, self.humans))

    def undo(self) -> None:
        """Takes back the last order. `queue` is then a new one."""
        assert self.engine.last_side is not None
        if self.engine.decision:
            self._interrupt_computer(self.engine.decision.side)
        self._match.undo(self.engine.last_side)
        self._go_back_to(len(self.engine.events))
        self.computer_acted = False
        self._show(())

    def _interrupt_computer(self, side: int) -> None:
        """Drops the order that the computer is choosing, if it is, since its decision is withdrawn."""
        if self._computer_order:
            self._unwanted_order, self._computer_order = self._computer_order, None
            self._match.restart_computer(side)

    def _go_back_to(self, events: int) -> None:
        """Shows the battle as it was after so many events, with a new `queue`."""
        self._keyframes.cut(events)
        self.queue = self._keyframes.after(self.engine.events[:events])

    def retell(self) -> None:
        """Writes the log again, in the words of the present settings. `queue` is then a new one."""
        self._keyframes = Keyframes(self.engine.opening)
        self.queue = self._keyframes.after(self.engine.events)

    def redo(self) -> None:
        assert self.engine.decision
        self._show(self._match.redo(self.engine.decision.side))

    def save(self, name: str = "") -> None:
        """Keeps a copy of the battle beside its autosave."""
        self.autosaver.save(*self._last_whole, self.setup.players, name)

    def error_context(self) -> ErrorContext:
        """What an error report needs to reproduce the battle."""
        record, battle = self._last_whole
        doing = "carrying out the order" if self._order_under_way else f"at the decision {self.engine.decision!r}"
        return ErrorContext(doing, Save(SaveHeader.of(battle, self.setup.players), record), self._order_under_way)

    def arrange(self, side: int) -> None:
        """Lets the computer deploy the rest of this side."""
        self._match.auto_deploy(side)
        self._asked = None

    def reconsider(self) -> None:
        """Looks at the decision again, since a standing answer may have changed."""
        self._asked = self._standing_order = None

    def advance(self) -> bool:
        """Gives at most one order that needs no person. Returns whether anything changed."""
        decision = self.engine.decision
        if decision is None or self._asked:
            return False
        if seat := self._match.computer_seat():
            return self._advance_computer(seat, decision.side)
        if not self._standing_order and (look := self._match.standing_task()):
            self._standing_order = in_background(look)
        if self._standing_order and not self._standing_order.done():
            return False
        if self._standing_order and (order := self._standing_order.result()):
            self._carry_out(order)
            return True
        if decision.side in self.humans:
            self._asked = decision
        return False

    def _advance_computer(self, seat: ComputerSeat, side: int) -> bool:
        if self._unwanted_order and not self._unwanted_order.done():
            return False
        if not self._computer_order:
            # It thinks while the last order is still being shown.
            think, start = self._match.computer_task(), in_daemon_thread if seat.is_bot else in_background
            assert think
            self._computer_order = start(think)
        if not self.queue.has_room or not self._computer_order.done():
            return False
        answer, self._computer_order = self._computer_order, None
        if isinstance(failure := answer.exception(), BotFailed):
            self._replace_bot(side, failure)
        else:
            self._carry_out(answer.result())
            self.computer_acted = True
        return True

    def _replace_bot(self, side: int, failure: BotFailed) -> None:
        report = write_error_report(self._window, failure, self.error_context())
        message = "\n".join((str(failure), tr("The {player} player takes its seat.", player=FALLBACK_PLAYER), report))
        print(message, file=sys.stderr)
        self._window.notices.warn(message, f"bot {side + 1}")
        self._match.replace_bot(side)
        self.setup = replace(self.setup, players=self._match.players)

    def _carry_out(self, order: Order, giver: int | None = None) -> None:
        with self._under_way(order):
            self._show(self._match.give(order, giver))

    @contextmanager
    def _under_way(self, order: Order) -> Iterator[None]:
        # Any other error leaves the order here, for its report.
        self._order_under_way = order
        try:
            yield
        except Refused:
            self._order_under_way = None
            raise
        self._order_under_way = None

    def _show(self, events: Sequence[Event]) -> None:
        """Follows the engine to its new decision."""
        self.queue.add(events)
        self._last_whole, self._asked = (self.engine.record(), self.engine.battle), None
        self._standing_order = None
