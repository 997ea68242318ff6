"""A battle being played: the engine, who sits on each side, and the decisions that need no click."""

import random
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial

import msgspec

from game.files.maps import Map
from game.files.settings import Habit, Settings
from game.model import decisions as ask
from game.model.decisions import Decision
from game.model.orders import Accept, Decline, Order, Pursue
from game.model.profiles import Army
from game.players import roster
from game.rules.engine import Engine
from game.rules.foresight import going_to_ground_helps
from game.ui.animation.queue import AnimationQueue
from game.ui.window import in_background

USUAL_MAP, USUAL_ARMIES, USUAL_PLAYERS = "ford", ("watch", "horde"), (roster.HUMAN, "normal")
# The reactions that a player can make a habit of, by their names in the settings.
REACTIONS: dict[type[Decision], str] = {
    ask.GoToGround: "go to ground",
    ask.Overwatch: "overwatch",
    ask.Pursuit: "pursuit",
    ask.PlayFirst: "play first",
}


def fresh_seed() -> int:
    return random.randrange(1_000_000)


@dataclass(frozen=True)
class Setup:
    map: Map
    armies: tuple[Army, Army]
    players: tuple[str, str]
    seed: int
    rounds: int

    def again(self) -> "Setup":
        return replace(self, seed=fresh_seed())

    def start(self) -> Engine:
        """Raises Refused if an army does not fit its zone."""
        return Engine.start(msgspec.structs.replace(self.map.field, rounds=self.rounds), self.armies, self.seed)


class Match:
    """`computer_acted` says whether what is being shown follows from an order of the computer's."""

    def __init__(self, setup: Setup, engine: Engine, settings: Settings) -> None:
        self.setup, self.engine, self._settings = setup, engine, settings
        self.queue = AnimationQueue(engine.opening, engine.events)
        self.humans = [side for side, name in enumerate(setup.players) if name == roster.HUMAN]
        self.computer_acted = False
        self._players = [
            roster.computer("normal" if name == roster.HUMAN else name, setup.seed, side)
            for side, name in enumerate(setup.players)
        ]
        self._arranging: set[int] = set()
        self._thought: Future[Order] | None = None
        self._asked: Decision | None = None

    @property
    def question(self) -> Decision | None:
        """The decision that a player must now make, once everything before it has been shown."""
        return None if self.queue.playing else self._asked

    @property
    def thinking(self) -> bool:
        return self._thought is not None and not self._thought.done()

    @property
    def over(self) -> bool:
        return self.engine.decision is None and not self.queue.playing

    def give(self, order: Order) -> None:
        """Raises Refused, and then nothing has changed."""
        self.queue.add(self.engine.give(order))
        self._asked, self.computer_acted = None, False

    def arrange(self, side: int) -> None:
        """The computer deploys the rest of this side."""
        self._arranging.add(side)
        self._asked = None

    def reconsider(self) -> None:
        """A habit may have changed."""
        self._asked = None

    def advance(self) -> bool:
        """Gives at most one order that needs no player. Returns whether it did."""
        battle, decision = self.engine.battle, self.engine.decision
        if decision is None or self._asked:
            return False
        if decision.side not in self.humans or (
            isinstance(decision, ask.Deployment) and decision.side in self._arranging
        ):
            # It thinks while the last order is still being shown.
            self._thought = self._thought or in_background(
                partial(self._players[decision.side].decide, battle, decision)
            )
            if self.queue.playing or not self._thought.done():
                return False
            order, self._thought = self._thought.result(), None
            self.give(order)
            self.computer_acted = True
            return True
        if habit := self._habit(decision):
            self.queue.add(self.engine.give(habit))
            return True
        self._asked = decision
        return False

    def _habit(self, decision: Decision) -> Order | None:
        if isinstance(decision, ask.GoToGround) and not going_to_ground_helps(self.engine.battle, decision.shot):
            return Decline()
        reaction = REACTIONS.get(type(decision))
        habit = self._settings.habit(decision.side, reaction) if reaction else Habit.ASK
        if habit is not Habit.ALWAYS:
            return Decline() if habit is Habit.NEVER else None
        if isinstance(decision, ask.Pursuit):
            return Pursue(decision.targets[0]) if len(decision.targets) == 1 else None
        return Accept()
