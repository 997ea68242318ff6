"""Who plays each side of a match: a person here, a person somewhere else, or a computer player or bot."""

from dataclasses import dataclass
from typing import ClassVar, TypeAlias

from game.match.standing_answers import StandingAnswers, always_ask
from game.players.player import Player
from game.players.registry import HUMAN, PLAYER_NAMES

# The computer player that deploys for a person who asks, and takes the seat of a bot that cannot play.
FALLBACK_PLAYER = "normal"


@dataclass(frozen=True)
class PersonSeat:
    """A person at this computer."""

    name: ClassVar[str] = HUMAN
    standing_answers: StandingAnswers = always_ask


@dataclass(frozen=True)
class RemoteSeat:
    """A player whose orders come from outside. The match waits for them, and nobody here is asked in their place."""

    name: ClassVar[str] = HUMAN
    standing_answers: StandingAnswers = always_ask


@dataclass(frozen=True)
class ComputerSeat:
    """A built-in player or a bot. Unless `player` is given, the match makes one from the name when it is needed."""

    name: str
    player: Player | None = None

    @property
    def is_bot(self) -> bool:
        return self.name not in PLAYER_NAMES


Seat: TypeAlias = PersonSeat | RemoteSeat | ComputerSeat


def seat_named(name: str, standing_answers: StandingAnswers = always_ask) -> Seat:
    """The seat for a player as the menu, the command line or a save names them."""
    return PersonSeat(standing_answers) if name == HUMAN else ComputerSeat(name)
