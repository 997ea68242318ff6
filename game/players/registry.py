"""The players that can be named on the command line and in the menu."""

import hashlib
from collections.abc import Iterable

from game.i18n import tr, translatable_context
from game.players.bot_loader import BotRunner, load_bot_class
from game.players.computer.computer_player import ComputerPlayer
from game.players.computer.levels import Easy, Expert, Hard, Normal
from game.players.computer.styles import tempered
from game.players.player import Player
from game.players.sparring.camp import Camp
from game.players.sparring.grab import Grab
from game.players.sparring.random_player import RandomPlayer
from game.players.sparring.rush import Rush
from game.rules.engine import Engine

HUMAN = "human"
COMPUTERS: dict[str, type[Player]] = {
    "easy": Easy,
    "normal": Normal,
    "hard": Hard,
    "expert": Expert,
    "random": RandomPlayer,
    "rush": Rush,
    "camp": Camp,
    "grab": Grab,
}
LEVELS = ("easy", "normal", "hard", "expert")
PLAYER_NAMES = (HUMAN, *COMPUTERS)
_LABELS = {
    HUMAN: translatable_context("player", "Human"),
    "easy": translatable_context("player", "Computer: easy"),
    "normal": translatable_context("player", "Computer: normal"),
    "hard": translatable_context("player", "Computer: hard"),
    "expert": translatable_context("player", "Computer: expert"),
    "random": translatable_context("player", "Computer: random"),
    "rush": translatable_context("player", "Computer: rush"),
    "camp": translatable_context("player", "Computer: camp"),
    "grab": translatable_context("player", "Computer: grab"),
}


def player_label(name: str) -> str:
    """What the window calls the player with this name. A bot keeps the name that its user gave."""
    return tr(_LABELS[name]) if name in _LABELS else tr("Computer: {bot}", bot=name)


def make_player(name: str, seed: int, side: int, engine: Engine | None = None) -> Player:
    """Makes the named player for one side of the battle with this seed. Raises BotFailed if a bot cannot start.

    A bot sees neither the seed nor the engine. Its BotRunner needs the engine for copies made in the middle of an
    order. A level takes its temper from the engine's scenario.
    """
    if name not in COMPUTERS:
        return BotRunner(name, side, engine)
    player = COMPUTERS[name](int.from_bytes(hashlib.sha256(f"{seed} {side}".encode()).digest()[:4]))
    if engine and name in LEVELS and isinstance(player, ComputerPlayer):
        player.style = tempered(player.style, engine.battle.field.scenario.tempers[side])
    return player


def check_bots(names: Iterable[str]) -> None:
    """Raises BotFailed if any of these names is that of a bot that cannot be loaded."""
    for name in names:
        if name not in PLAYER_NAMES:
            load_bot_class(name)
