"""The players that can be named on the command line and in the menu."""

from game.players.normal import Normal
from game.players.player import Player
from game.players.random_player import RandomPlayer

HUMAN = "human"
COMPUTERS: dict[str, type[Player]] = {"normal": Normal, "random": RandomPlayer}
PLAYER_NAMES = (HUMAN, *COMPUTERS)


def computer(name: str, seed: int, side: int) -> Player:
    """The player of this name for one side of the battle with this seed."""
    return COMPUTERS[name](2 * seed + side)
