"""The base class of the bots that users write."""

import random

from game.model.battle import Battle
from game.players.player import Player
from game.players.sandbox import Game
from game.rules.dice import Dice
from game.rules.engine import Engine


class Bot(Player):
    """Extend this and write `decide`. `random` is the bot's own, and has nothing to do with the battle's dice."""

    # A battle alone is enough to go on from, except in the middle of an order or a fight.
    _position: Battle | Game | None = None

    def copy(self) -> Game:
        """Returns a copy of the battle at the decision that is being asked, with fresh dice at every call."""
        if self._position is None:
            raise RuntimeError("there is a battle to copy only inside decide(), when the bot has been given a seat")
        seed = self.random.getrandbits(62)
        if isinstance(self._position, Game):
            return self._position.copy(seed)
        return Game(Engine(self._position, Dice(seed)))


def set_position(bot: Bot, position: Battle | Engine) -> None:
    """Gives the bot the position that `copy` starts from. It gets a copy of an engine, and never the real one."""
    bot._position = Game(position.copy(random.getrandbits(62))) if isinstance(position, Engine) else position
