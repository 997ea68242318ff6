"""A battle in progress: the one door through which every player gives orders."""

from collections.abc import Sequence

from game.model.battle import Battle
from game.model.battlefield import Battlefield
from game.model.decisions import Decision
from game.model.events import Event
from game.model.orders import Order
from game.model.profiles import Army
from game.model.refusals import Bar, Refusal
from game.model.words.refusals import explain
from game.rules import deployment, sequence
from game.rules.dice import Dice
from game.rules.legality import refusal
from game.rules.umpire import Procedure, Umpire
from game.rules.victory import BattleOver, stop_if_wiped_out


class Refused(Exception):
    """The rules do not allow it, and nothing has changed. Its text is for the player."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    def __str__(self) -> str:
        return explain(self.refusal)


class Engine:
    """`decision` says who must decide what, and is None once the battle is over."""

    def __init__(self, battle: Battle, dice: Dice) -> None:
        self.opening = battle
        self._umpire = Umpire(battle, dice)
        self._play = self._steps()
        self.decision: Decision | None = None
        self._advance(None)

    @classmethod
    def start(cls, field: Battlefield, armies: tuple[Army, Army], seed: int) -> "Engine":
        """A new battle. Raises Refused if an army does not fit its zone."""
        battle = Battle.muster(field, armies)
        if unit := deployment.left_out(battle):
            raise Refused(Refusal(Bar.NO_ROOM, f"{unit.name} of {armies[unit.side].name}"))
        return cls(battle, Dice(seed))

    @property
    def battle(self) -> Battle:
        return self._umpire.battle

    @property
    def events(self) -> Sequence[Event]:
        """Everything that has happened since `opening`."""
        return self._umpire.events

    def check(self, order: Order) -> Refusal | None:
        return refusal(self.battle, self.decision, order)

    def give(self, order: Order) -> Sequence[Event]:
        """Carries out the order and plays on to the next decision. Returns what happened, or raises Refused."""
        if reason := self.check(order):
            raise Refused(reason)
        seen = len(self.events)
        self._advance(order)
        return self.events[seen:]

    def _steps(self) -> Procedure[None]:
        while True:
            yield from sequence.step(self._umpire)

    def _advance(self, order: Order | None) -> None:
        try:
            self.decision = next(self._play) if order is None else self._play.send(order)
            stop_if_wiped_out(self._umpire)
        except BattleOver:
            self.decision = None
