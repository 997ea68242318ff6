"""Series of battles, for the ladder and for tuning. Each seed is played twice, with the edges swapped."""

import math
import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from game.files.armies import load_army
from game.files.maps import load_map
from game.players.match import interval, play
from tests.generated import even_ground

ARMIES = ("watch", "horde", "march", "thorn")
BUILT_IN_MAPS = ("ford", "heath", "town", "snowfield", "waste")
# Never tune on seeds from here up, or on the maps that they generate.
HELD_OUT_SEED = 10_000

army = cache(load_army)


@cache
def field(name):
    """A built-in map, or for a seed a generated one."""
    return even_ground(name) if isinstance(name, int) else load_map(name).field


def _battle(players, armies, maps, seed, games, number):
    pair = number // 2
    names = armies or (ARMIES[pair % len(ARMIES)],) * 2
    table = field(maps[pair * len(maps) // math.ceil(games / 2)])
    return play(table, [army(name) for name in names], players, seed + pair, swapped=number % 2 == 1)[0]


def series(players, games, maps, seed, armies=None, jobs=1):
    """The maps share the battles evenly. With no `armies`, both sides have the same one, going round all four."""
    battle = partial(_battle, players, armies, maps, seed, games)
    if jobs == 1:
        return list(map(battle, range(games)))
    with ProcessPoolExecutor(jobs) as pool:
        return list(pool.map(battle, range(games)))


def rate(wins, games):
    low, high = interval(wins, games)
    return f"{wins}/{games} = {wins / games:.0%} ({low:.0%} to {high:.0%})"


def lead(report):
    """The first entrant's lead, from -1 to 1. It is less noisy than who won."""
    ours, theirs = report.score
    return 0.7 * (ours - theirs) / (ours + theirs + 5) + 0.3 * {0: 1, 1: -1, None: 0}[report.winner]
