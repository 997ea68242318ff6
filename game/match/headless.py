"""Battles between computer players, with no window."""

import math
import time
from collections import Counter
from collections.abc import Callable, Sequence

from msgspec import Struct

from game.model.battlefield import Battlefield
from game.model.profiles import Army
from game.players.player import Player
from game.players.registry import make_player
from game.rules.engine import Engine


class HeadlessResult(Struct, frozen=True):
    """One battle, in seconds of CPU. Everything follows the order of the entrants, whichever edges they had."""

    winner: int | None
    first: int
    score: tuple[int, int]
    rounds: int
    seconds: float
    slowest_turn: tuple[float, float]


def play_headless(
    field: Battlefield,
    armies: Sequence[Army],
    names: Sequence[str | Callable[[int], Player]],
    seed: int,
    swapped: bool = False,
) -> tuple[HeadlessResult, Engine]:
    """The first entrant has the map's first zone, unless `swapped`. Each is a name, or makes a player from a seed."""
    began = time.process_time()
    entrants = (1, 0) if swapped else (0, 1)
    engine = Engine.start(field, (armies[entrants[0]], armies[entrants[1]]), seed)
    players = [
        make_player(name, seed, side, engine) if isinstance(name := names[entrant], str) else name(2 * seed + side)
        for side, entrant in enumerate(entrants)
    ]
    thinking: list[Counter[tuple[int, int]]] = [Counter(), Counter()]
    while decision := engine.decision:
        battle, asked = engine.battle, time.process_time_ns()
        order = players[decision.side].decide(battle, decision)
        thinking[entrants[decision.side]][battle.round, battle.side] += time.process_time_ns() - asked
        engine.give(order)
    battle = engine.battle
    assert battle.result
    first, second = (max(turns.values(), default=0) / 1e9 for turns in thinking)
    report = HeadlessResult(
        winner=None if battle.result.winner is None else entrants[battle.result.winner],
        first=entrants[battle.first],
        score=(battle.score[entrants[0]], battle.score[entrants[1]]),
        rounds=battle.round,
        seconds=time.process_time() - began,
        slowest_turn=(first, second),
    )
    return report, engine


def win_rate_interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for a win rate, which stays sound for few games and lopsided results."""
    if not games:
        return 0.0, 1.0
    z, rate = 1.96, wins / games
    middle, half = rate + z * z / (2 * games), z * math.sqrt(rate * (1 - rate) / games + (z / (2 * games)) ** 2)
    scale = 1 + z * z / games
    return max((middle - half) / scale, 0.0), min((middle + half) / scale, 1.0)
