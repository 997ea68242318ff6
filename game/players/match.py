"""Battles between computer players, with no window."""

import time
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from game.model.battlefield import Battlefield
from game.model.profiles import Army
from game.players.roster import computer
from game.rules.engine import Engine


class Report(Struct, frozen=True):
    """One battle. `winner` and `slowest_turn` follow the order of the entrants, whichever edges they had."""

    winner: int | None
    rounds: int
    seconds: float
    slowest_turn: tuple[float, float]


def play(
    field: Battlefield, armies: Sequence[Army], names: Sequence[str], seed: int, swapped: bool = False
) -> tuple[Report, Engine]:
    """The first entrant has the map's first zone, unless `swapped`."""
    began = time.perf_counter()
    entrants = (1, 0) if swapped else (0, 1)
    engine = Engine.start(field, (armies[entrants[0]], armies[entrants[1]]), seed)
    players = [computer(names[entrant], seed, side) for side, entrant in enumerate(entrants)]
    thinking: list[Counter[tuple[int, int]]] = [Counter(), Counter()]
    while decision := engine.decision:
        battle, asked = engine.battle, time.perf_counter_ns()
        order = players[decision.side].decide(battle, decision)
        thinking[entrants[decision.side]][battle.round, battle.side] += time.perf_counter_ns() - asked
        engine.give(order)
    battle = engine.battle
    assert battle.result
    first, second = (max(turns.values(), default=0) / 1e9 for turns in thinking)
    winner = None if battle.result.winner is None else entrants[battle.result.winner]
    return Report(winner, battle.round, time.perf_counter() - began, (first, second)), engine
