"""A whole match between computer players, with no window, and the time that they took."""

import time
from collections import Counter
from collections.abc import Callable, Sequence

from msgspec import Struct

from game.match.match import Match
from game.match.seats import ComputerSeat
from game.model.battle import Battle
from game.model.battlefield import Battlefield
from game.model.decisions import Decision
from game.model.orders import Order
from game.model.profiles import Army
from game.players.player import Player
from game.players.registry import make_player
from game.rules.engine import Engine


class HeadlessResult(Struct, frozen=True):
    """How one battle went, with times in seconds of CPU. It follows the entrants' order, whichever edges they had.

    Only `winning_side` is a side of the table.
    """

    winner: int | None
    winning_side: int | None
    first: int
    score: tuple[int, int]
    destroyed: tuple[int, int]
    rounds: int
    seconds: float
    slowest_turn: tuple[float, float]


class _TimedPlayer(Player):
    """Adds up the time that another player takes in each turn."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player, self._nanoseconds = player, Counter[tuple[int, int]]()

    @property
    def slowest_turn(self) -> float:
        return max(self._nanoseconds.values(), default=0) / 1e9

    def decide(self, battle: Battle, decision: Decision) -> Order:
        asked = time.process_time_ns()
        order = self._player.decide(battle, decision)
        self._nanoseconds[battle.round, battle.side] += time.process_time_ns() - asked
        return order


def play_headless(
    field: Battlefield,
    armies: Sequence[Army],
    names: Sequence[str | Callable[[int], Player]],
    seed: int,
    swapped: bool = False,
) -> tuple[HeadlessResult, Engine]:
    """Plays a battle between two entrants, each given by name or by a function that makes a player from a seed.

    The first entrant has the map's first zone, unless `swapped`.
    """
    began = time.process_time()
    # This gives the entrant on each side, and also the side of each entrant.
    entrants = (1, 0) if swapped else (0, 1)
    engine = Engine.start(field, (armies[entrants[0]], armies[entrants[1]]), seed)
    seats, players = [], []
    for side, entrant in enumerate(entrants):
        name = names[entrant]
        player = make_player(name, seed, side, engine) if isinstance(name, str) else name(2 * seed + side)
        players.append(_TimedPlayer(player))
        seats.append(ComputerSeat(name if isinstance(name, str) else type(player).__name__, players[side]))
    Match(engine, seats).play_on()
    battle = engine.battle
    assert battle.result
    result = HeadlessResult(
        winner=None if battle.result.winner is None else entrants[battle.result.winner],
        winning_side=battle.result.winner,
        first=entrants[battle.first],
        score=(battle.score[entrants[0]], battle.score[entrants[1]]),
        destroyed=(battle.destroyed_by(entrants[0]), battle.destroyed_by(entrants[1])),
        rounds=battle.round,
        seconds=time.process_time() - began,
        slowest_turn=(players[entrants[0]].slowest_turn, players[entrants[1]].slowest_turn),
    )
    return result, engine
