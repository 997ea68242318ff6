"""Series of battles, for the ladder and for tuning."""

import math
import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from concurrent.futures import ProcessPoolExecutor
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec import Struct

from game.files.armies.reader import load_army
from game.files.maps.generator.recipe import MapKind, Recipe
from game.files.maps.loader import load_map
from game.match.headless import HeadlessResult, play_headless
from game.odds.sampling.win_rates import win_rate_interval
from tools.tuning import blunders
from tools.tuning.calibration import forecasts
from tools.tuning.passive import Passive
from tools.tuning.past_players import entrant

ARMIES = ("watch", "horde", "march", "thorn")
BUILT_IN_MAPS = ("ford", "heath", "town", "snowfield", "waste")
ALL_MAPS = (*BUILT_IN_MAPS, "steading")
# Never tune on seeds from here up, or on the maps that they generate.
HELD_OUT_SEED = 10_000
PASSIVE = "passive"

army = cache(load_army)


class Fixture(NamedTuple):
    """A battle to play. The first entrant is side 1, unless they are `swapped`."""

    players: tuple[str, str]
    armies: tuple[str, str]
    map: str
    mission: str | None
    seed: int
    swapped: bool


class Outcome(Struct, frozen=True):
    """`blunders` has each entrant's count of each kind. `forecasts` are side 1's chances as each round began."""

    fixture: Fixture
    result: HeadlessResult
    blunders: list[list[int]]
    forecasts: list[float]


@lru_cache(maxsize=16)
def field(name, mission=None):
    """The map with this name, or the random one with this seed."""
    return load_map(Recipe(name).name if isinstance(name, int) else name, mission).field


def generated_maps(count, seed):
    """The names of so many random maps, which go round the kinds."""
    return [Recipe(seed + number, list(MapKind)[number % len(MapKind)]).name for number in range(count)]


def fixtures(players, games, maps, seed, mission=None, armies=None):
    """Battles that the maps share evenly. With no `armies`, both sides have the same one, going round all four.

    Each seed is played from both edges, unless that would only be the same battle again.
    """
    each = 1 if players[0] == players[1] and not armies else 2
    found = []
    for number in range(games):
        pair, swapped = divmod(number, each)
        name, both = maps[pair * len(maps) // math.ceil(games / each)], (ARMIES[pair % len(ARMIES)],) * 2
        found.append(Fixture(tuple(players), armies or both, name, mission, seed + pair, bool(swapped)))
    return found


def play(fixture):
    table = field(fixture.map, fixture.mission)
    armies = [army(f"{name}-skirmish" if table.skirmish else name) for name in fixture.armies]
    players = [Passive if name == PASSIVE else entrant(name) for name in fixture.players]
    result, engine = play_headless(table, armies, players, fixture.seed, fixture.swapped)
    record = engine.record()
    made = blunders.counts(record)
    return Outcome(fixture, result, made[::-1] if fixture.swapped else made, forecasts(record))


def played(battles, jobs=1):
    if jobs == 1:
        yield from map(play, battles)
    else:
        with ProcessPoolExecutor(jobs) as pool:
            yield from pool.map(play, battles)


def rate(wins, games):
    low, high = win_rate_interval(wins, games)
    return f"{wins}/{games} = {wins / max(games, 1):.0%} ({low:.0%} to {high:.0%})"


def lead(report):
    """The first entrant's lead, from -1 to 1. It is less noisy than who won."""
    ours, theirs = report.score
    return 0.7 * (ours - theirs) / (ours + theirs + 5) + 0.3 * {0: 1, 1: -1, None: 0}[report.winner]
