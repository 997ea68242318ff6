"""A battle being played: the engine, who sits on each side, undo and autosave. It needs no window and no threads."""

from collections.abc import Callable, Sequence
from functools import partial

from game.files.settings import StandingAnswer
from game.match.autosave import Autosaver
from game.match.planned_runs import PlannedMove, PlannedRun, order_for_run, run_that_is_due
from game.match.seats import FALLBACK_PLAYER, ComputerSeat, PersonSeat, Seat
from game.match.standing_answers import REACTIONS, standing_order
from game.model.battle import Phase
from game.model.decisions import Decision, Deployment
from game.model.events import Event
from game.model.orders import Order
from game.model.refusals import Refusal, RefusalCode
from game.players.player import Player
from game.players.registry import make_player
from game.rules.engine import Engine, Refused


class Match:
    """Takes each decision to the seat that must answer it. `seed` is for the computer players, and rolls no dice."""

    def __init__(
        self, engine: Engine, seats: Sequence[Seat], seed: int = 0, autosaver: Autosaver | None = None
    ) -> None:
        self.engine, self.seats = engine, list(seats)
        self._seed, self._autosaver = seed, autosaver
        self._computers: dict[int, Player] = {}
        self._auto_deploying: set[int] = set()
        # These go by the number of an order, so that they follow undo and redo. They are not saved.
        self._runs: dict[int, PlannedRun] = {}
        self._joined: set[int] = set()  # Orders that are one step of undo with the order before.
        self._prompts: tuple[set[int], set[int]] = set(), set()  # Where "when it matters" asked each side.

    @property
    def players(self) -> tuple[str, str]:
        """The name of each side's player, as a save keeps it."""
        return self.seats[0].name, self.seats[1].name

    @property
    def humans(self) -> list[int]:
        """The sides that people at this computer play."""
        return [side for side, seat in enumerate(self.seats) if isinstance(seat, PersonSeat)]

    def give(self, order: Order, giver: int | None = None) -> Sequence[Event]:
        """Gives a side's order, and returns what happened. Raises Refused, and then nothing has changed.

        The `giver` is by default the side that must decide. The other may only concede.
        """
        events = self._give(order, giver)
        self._autosave()
        return events

    def give_moves(self, moves: Sequence[PlannedMove], giver: int | None = None) -> Sequence[Event]:
        """Gives moves as one step of undo, and notes their runs. Raises Refused if the first is refused.

        A later move is left out if the dice of an earlier one have made it illegal.
        """
        engine, events = self.engine, list[Event]()
        first, turn = engine.orders_given, engine.battle.turn
        for order, run in moves:
            number = engine.orders_given
            if number > first and (engine.battle.turn != turn or engine.check(order, engine.last_side)):
                continue
            events += self._give(order, giver)
            if number > first:
                self._joined.add(number)
            if run:
                self._runs[number] = run
        self._autosave()
        return events

    @property
    def planned_runs(self) -> list[PlannedRun]:
        """The runs that have been ordered with this turn's moves, in the order of those."""
        now, turn = self.engine.orders_given, self.engine.battle.turn
        return [run for number, run in self._runs.items() if number < now and run.turn == turn]

    def cancel_run(self, unit: int) -> None:
        self._runs = {number: run for number, run in self._runs.items() if run.unit != unit}

    def _give(self, order: Order, giver: int | None) -> Sequence[Event]:
        decision, now = self.engine.decision, self.engine.orders_given
        events = self.engine.give(order, decision.side if decision and giver is None else giver)
        # What was undone can no longer be redone.
        self._runs = {number: run for number, run in self._runs.items() if number < now}
        self._joined = {number for number in self._joined if number < now}
        return events

    def play_on(self) -> Decision | None:
        """Gives every order that needs no person. Returns the decision that then waits, or None at the battle's end."""
        while True:
            think = self.computer_task()
            order = think() if think else self.standing_order()
            if order is None:
                return self.engine.decision
            self.give(order)

    def standing_order(self) -> Order | None:
        """The order that settles a person's decision without asking them, if there is one."""
        look = self.standing_task()
        return look() if look else None

    def standing_task(self) -> Callable[[], Order | None] | None:
        """The work of finding `standing_order`, unless there is plainly none. It may run on any thread."""
        battle, decision = self.engine.battle, self.engine.decision
        # An answer that was undone is asked for again, whatever the standing answer.
        if decision is None or self.can_redo(decision.side):
            return None
        if isinstance(seat := self.seats[decision.side], ComputerSeat):
            return None
        if run := run_that_is_due(battle, decision, self.planned_runs):
            return partial(order_for_run, battle, decision, run)
        if type(decision) not in REACTIONS:
            return None
        answers, now = seat.standing_answers, self.engine.orders_given
        prompts = self._prompts[decision.side]
        earlier = sum(number < now for number in prompts.copy())
        counted = answers(REACTIONS[type(decision)]) is StandingAnswer.WHEN_IT_MATTERS

        def look() -> Order | None:
            order = standing_order(battle, decision, answers, earlier)
            if order is None and counted:
                prompts.add(now)
            return order

        return look

    def computer_seat(self) -> ComputerSeat | None:
        """The computer player or bot that must answer the decision, if one must."""
        decision = self.engine.decision
        if decision is None:
            return None
        if isinstance(seat := self.seats[decision.side], ComputerSeat):
            return seat
        if isinstance(decision, Deployment) and decision.side in self._auto_deploying:
            return ComputerSeat(FALLBACK_PLAYER)
        return None

    def computer_task(self) -> Callable[[], Order] | None:
        """The work of choosing the computer's order, if it must give one. It may run on any thread.

        The work raises BotFailed if a bot goes wrong.
        """
        seat, battle, decision = self.computer_seat(), self.engine.battle, self.engine.decision
        if seat is None or decision is None:
            return None
        computers, side = self._computers, decision.side

        def think() -> Order:
            # A bot may take long to start, so that is part of the work.
            if side not in computers:
                computers[side] = seat.player or make_player(seat.name, self._seed, side, self.engine)
            # A person who has an army arranged expects to find it on the table.
            computers[side].keeps_reserves = isinstance(self.seats[side], ComputerSeat)
            return computers[side].decide(battle, decision)

        return think

    def restart_computer(self, side: int) -> None:
        """Forgets the side's computer player, with its plans. A task that is still running keeps the old one."""
        self._computers = {other: player for other, player in self._computers.items() if other != side}

    def replace_bot(self, side: int) -> None:
        """Gives the seat of a bot that has failed to a built-in player."""
        self.seats[side] = ComputerSeat(FALLBACK_PLAYER)
        self.restart_computer(side)

    def auto_deploy(self, side: int) -> None:
        """Lets the computer deploy the rest of a person's army."""
        self._auto_deploying.add(side)

    def stop_deploying(self) -> None:
        """Hands every deployment back to its person."""
        self._auto_deploying.clear()

    def can_undo(self, side: int) -> bool:
        """Whether this side's person may take back the last order."""
        if isinstance(self.seats[side], ComputerSeat) or not self.engine.can_undo(side):
            return False
        # Two people may share the keys, so one's undoing must not run on into the other's choices.
        return not self.engine.can_redo(1 - side)

    def undo(self, side: int) -> None:
        """Raises Refused if the side cannot undo."""
        if not self.can_undo(side):
            raise Refused(Refusal(RefusalCode.NOTHING_TO_UNDO))
        self.engine.undo(side)
        while self.engine.orders_given in self._joined and self.engine.can_undo(side):
            self.engine.undo(side)
        if self.engine.battle.phase is Phase.SHOOTING:
            # A run that is taken back must not be given again.
            self._runs.clear()
        self.stop_deploying()
        self._autosave()

    def can_redo(self, side: int) -> bool:
        return self.engine.can_redo(side)

    def redo(self, side: int) -> Sequence[Event]:
        """Gives again what was last undone, and returns what happened. Raises Refused if there is nothing."""
        events = list(self.engine.redo(side))
        while self.engine.orders_given in self._joined and self.engine.can_redo(side):
            events += self.engine.redo(side)
        self._autosave()
        return events

    def _autosave(self) -> None:
        if self._autosaver:
            self._autosaver.autosave(self.engine.record(), self.engine.battle, self.players)
