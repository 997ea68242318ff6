"""A battle that a bot can play on without touching the real one."""

from collections.abc import Sequence

from game.model.battle import Battle
from game.model.decisions import Decision
from game.model.events import Event
from game.model.orders import Order
from game.model.refusals import Refusal
from game.players.player import Player
from game.rules.engine import Engine


class Game:
    """A battle with dice of its own. `decision` says who must decide what, and is None once it is over."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    @property
    def battle(self) -> Battle:
        return self._engine.battle

    @property
    def decision(self) -> Decision | None:
        return self._engine.decision

    def check(self, order: Order) -> Refusal | None:
        """Why the order cannot be given, or None if it can."""
        return self._engine.check(order)

    def give(self, order: Order) -> Sequence[Event]:
        """Plays on to the next decision and returns what happened. Raises Refused, and then nothing has changed."""
        return self._engine.give(order)

    def copy(self, seed: int | None = None) -> "Game":
        """Returns the same position with fresh dice. The same seed always gives the same dice."""
        return Game(self._engine.copy(seed))

    def play_on(self, players: Sequence[Player], turns: int | None = None) -> Battle:
        """Lets a player for each side play to the end of the battle, or until so many turns have ended."""
        start = max(self.battle.turn, 0)
        while (decision := self.decision) and (turns is None or self.battle.turn < start + turns):
            self.give(players[decision.side].decide(self.battle, decision))
        return self.battle
