"""The players that can be named on the command line and in the menu."""

import hashlib

from game.players.levels import Easy, Hard, Normal
from game.players.player import Player
from game.players.random_player import RandomPlayer
from game.players.sparring import Camp, Grab, Rush

HUMAN = "human"
COMPUTERS: dict[str, type[Player]] = {
    "easy": Easy,
    "normal": Normal,
    "hard": Hard,
    "random": RandomPlayer,
    "rush": Rush,
    "camp": Camp,
    "grab": Grab,
}
PLAYER_NAMES = (HUMAN, *COMPUTERS)


def computer(name: str, seed: int, side: int) -> Player:
    """The player of this name for one side of the battle with this seed."""
    return COMPUTERS[name](int.from_bytes(hashlib.sha256(f"{seed} {side}".encode()).digest()[:4]))
