"""A match whose rules run on a server. It is asked as a local one is, but an order's events come later."""

from collections.abc import Callable, Sequence

from game.match.match import Match
from game.match.planned_runs import PlannedMove, PlannedRun
from game.match.seats import ComputerSeat, PersonSeat, RemoteSeat
from game.model.events import Event
from game.model.orders import Concede, Order
from game.model.refusals import Refusal, RefusalCode
from game.net.client.mirror import Mirror
from game.net.messages import BattleWish, CancelRun, Give, Redo, Undo
from game.rules.dice import Dice, fresh_seed
from game.rules.engine import Engine, Refused
from game.rules.umpire import Umpire


class RemoteEngine(Engine):
    """An engine that is set to the server's battle. It checks orders and makes copies, but carries out nothing."""

    def __init__(self, mirror: Mirror) -> None:
        self.opening, self._rules, self._undone = mirror.battles[0], mirror.record.rules, []
        self.follow(mirror)

    def follow(self, mirror: Mirror) -> None:
        record = mirror.record
        dice = Dice(None, record.rolled).rewound(len(record.rolled))
        self._umpire, self._steps = Umpire(mirror.battle, dice, list(record.events)), mirror.battles
        self._orders, self._decision_points = list(record.orders), list(record.pauses)
        self.decision = mirror.prompt.decision

    def give(self, order: Order, giver: int | None = None) -> Sequence[Event]:
        raise TypeError("only the server carries out orders: give them to the RemoteMatch")

    def undo(self, side: int) -> None:
        raise TypeError("only the server takes back orders: ask the RemoteMatch")


class RemoteMatch(Match):
    """`side` is this client's, or None for a watcher. Its seat is a person's, unless it is given another.

    Each order is checked here, and may raise Refused. It is then sent, and returns no events. Until the server has
    answered, `waiting` is true and nothing but conceding can be done.
    """

    engine: RemoteEngine

    def __init__(self, mirror: Mirror, side: int | None, send: Callable[[BattleWish], int]) -> None:
        seats = [PersonSeat() if each == side else RemoteSeat() for each in (0, 1)]
        super().__init__(RemoteEngine(mirror), seats, fresh_seed())
        self.side, self._prompt, self._send = side, mirror.prompt, send
        self._unanswered: set[int] = set()

    @property
    def number(self) -> int:
        """The number of the decision. It rises with every change to the battle as this seat sees it."""
        return self._prompt.number

    @property
    def waiting(self) -> bool:
        return bool(self._unanswered)

    @property
    def is_asked(self) -> bool:
        """Whether this client must now give an order."""
        decision = self.engine.decision
        return decision is not None and decision.side == self.side and not self.waiting

    def follow(self, mirror: Mirror) -> None:
        self.engine.follow(mirror)
        self._prompt = mirror.prompt

    def answered(self, request: int) -> None:
        self._unanswered.discard(request)

    def give(self, order: Order, giver: int | None = None) -> Sequence[Event]:
        return self.give_moves([PlannedMove(order)], giver)

    def give_moves(self, moves: Sequence[PlannedMove], giver: int | None = None) -> Sequence[Event]:
        order = moves[0].order
        if self.side is None or (self.waiting and not isinstance(order, Concede)):
            raise Refused(Refusal(RefusalCode.NOT_ASKED))
        if refusal := self.engine.check(order, self.side):
            raise Refused(refusal)
        self._unanswered.add(self._send(Give(self.number, tuple(moves))))
        return ()

    @property
    def planned_runs(self) -> list[PlannedRun]:
        return list(self._prompt.runs)

    def cancel_run(self, unit: int) -> None:
        self._send(CancelRun(unit))

    def standing_task(self) -> None:
        """The server gives the standing answers, and the planned runs."""

    def computer_seat(self) -> ComputerSeat | None:
        return super().computer_seat() if self.is_asked else None

    def can_undo(self, side: int) -> bool:
        return side == self.side and self._prompt.can_undo and not self.waiting

    def undo(self, side: int) -> None:
        if not self.can_undo(side):
            raise Refused(Refusal(RefusalCode.NOTHING_TO_UNDO))
        self.stop_deploying()
        self._unanswered.add(self._send(Undo(self.number)))

    def can_redo(self, side: int) -> bool:
        return side == self.side and self._prompt.can_redo and not self.waiting

    def redo(self, side: int) -> Sequence[Event]:
        if not self.can_redo(side):
            raise Refused(Refusal(RefusalCode.NOTHING_TO_REDO))
        self._unanswered.add(self._send(Redo(self.number)))
        return ()
