"""The base class of every player that is not a person."""

import random
from abc import ABC, abstractmethod

from game.model.battle import Battle
from game.model.decisions import Decision
from game.model.orders import Order


class Player(ABC):
    """Answers the decisions of one side. It sees the battle, and never the dice."""

    # Whether it may choose to start units in reserve. It must not when it deploys for someone who did not ask for that.
    keeps_reserves = True

    def __init__(self, seed: int = 0) -> None:
        self.random = random.Random(f"player {seed}")

    @abstractmethod
    def decide(self, battle: Battle, decision: Decision) -> Order: ...
