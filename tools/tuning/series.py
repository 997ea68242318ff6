"""Series of battles, for the ladder and for tuning."""

import math
import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from game.files.armies.reader import load_army
from game.files.maps.loader import load_map
from game.files.missions.layout import laid_out
from game.files.missions.reader import load_mission
from game.match.headless import play_headless
from game.odds.win_rates import win_rate_interval
from tests.support.generators import symmetric_battlefield

ARMIES = ("watch", "horde", "march", "thorn")
BUILT_IN_MAPS = ("ford", "heath", "town", "snowfield", "waste")
ALL_MAPS = (*BUILT_IN_MAPS, "steading")
# Never tune on seeds from here up, or on the maps that they generate.
HELD_OUT_SEED = 10_000

army = cache(load_army)


@cache
def field(name, mission=None):
    """The built-in map with this name, or the map that is generated from this seed."""
    if not isinstance(name, int):
        return load_map(name, mission).field
    return laid_out(load_mission(mission), field(name), own=False) if mission else symmetric_battlefield(name)


def _battle(players, armies, maps, seed, games, number):
    pair = number // 2
    names = armies or (ARMIES[pair % len(ARMIES)],) * 2
    table = field(maps[pair * len(maps) // math.ceil(games / 2)])
    return play_headless(table, [army(name) for name in names], players, seed + pair, swapped=number % 2 == 1)[0]


def series(players, games, maps, seed, armies=None, jobs=1):
    """Plays battles and returns their reports. The maps share them evenly, and each seed is played from both edges.

    With no `armies`, both sides have the same one, going round all four.
    """
    return list(_played(partial(_battle, players, armies, maps, seed, games), games, jobs))


def _mirror_match(player, seed, number):
    name = ALL_MAPS[number % len(ALL_MAPS)]
    both = army(ARMIES[number // len(ALL_MAPS) % len(ARMIES)] + ("-skirmish" if field(name).skirmish else ""))
    return name, play_headless(field(name), (both, both), (player, player), seed + number)[0]


def mirror_matches(player, games, seed, jobs=1):
    """Each battle's map and report, going round every built-in map and army.

    The sides are alike, so to swap the edges would only play the same battle again. Each has its own seed instead.
    """
    return _played(partial(_mirror_match, player, seed), games, jobs)


def _mission_match(mission, players, maps, seed, number):
    table = field(maps[number % len(maps)], mission)
    both = army(
        ARMIES[(number + number // math.lcm(len(maps), len(ARMIES))) % len(ARMIES)]
        + ("-skirmish" if table.skirmish else "")
    )
    return play_headless(table, (both, both), players, seed + number)[0]


def mission_matches(mission, players, games, maps, seed, jobs=1):
    """Battles in which each player keeps its side, going round the maps and the armies. Both have the same one."""
    return list(_played(partial(_mission_match, mission, players, maps, seed), games, jobs))


def _played(battle, games, jobs):
    if jobs == 1:
        yield from map(battle, range(games))
    else:
        with ProcessPoolExecutor(jobs) as pool:
            yield from pool.map(battle, range(games))


def rate(wins, games):
    low, high = win_rate_interval(wins, games)
    return f"{wins}/{games} = {wins / games:.0%} ({low:.0%} to {high:.0%})"


def lead(report):
    """The first entrant's lead, from -1 to 1. It is less noisy than who won."""
    ours, theirs = report.score
    return 0.7 * (ours - theirs) / (ours + theirs + 5) + 0.3 * {0: 1, 1: -1, None: 0}[report.winner]
