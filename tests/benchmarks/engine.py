"""Battles with no window, reach outlines and starting up: python -m tests.benchmarks.engine [SEED]"""

import random
import subprocess
import sys
import time

import numpy as np
import shapely
from msgspec.structs import replace

from game.files.armies import load_army
from game.players.roster import computer
from game.rules.engine import Engine
from game.rules.planning import planner_for
from tests.generated import battlefield
from tests.invariants import SLOW, SOLID, ground
from tests.tables import Table, squad


def twenty_five():
    army = load_army("watch")
    rifles = next(entry for entry in army.units if entry.key == "first-rifles")
    return replace(
        army, units=tuple(replace(rifles, key=str(n), models=rifles.models[-5:]) for n in range(5)), general=None
    )


def model_rounds(seed, battles=10):
    """A second, for `grab` against `grab`, once a first battle has made the map's route tables."""
    field, armies, played = battlefield(seed), (twenty_five(),) * 2, []
    for number in range(battles + 1):
        began, engine = time.process_time(), Engine.start(field, armies, seed + number)
        players = [computer("grab", seed + number, side) for side in (0, 1)]
        while engine.decision:
            engine.give(players[engine.decision.side].decide(engine.battle, engine.decision))
        played.append((50 * engine.battle.round, time.process_time() - began))
    work, seconds = np.sum(played[1:], axis=0)
    return work / seconds


def reach(seed):
    """Milliseconds to find everywhere within 180 m among 40 pieces: ours, and tcod's on a 2 m grid if it is there."""
    ours, theirs = [], []
    for number in range(10):
        pieces = battlefield(seed + number, 40, clear=[(540, 360)]).terrain
        battle = Table(squad(1, (540, 360), move=180), squad(1, (20, 700)), *pieces, phase="movement").opening
        planner_for(battle, battle.units[0]).reach()
        began = time.process_time()
        planner_for(battle, battle.units[0]).reach()
        ours.append(time.process_time() - began)
        theirs.append(_tcod(battle.field))
    return 1000 * np.median(ours), 1000 * np.median(theirs)


def _tcod(field):
    try:
        import tcod.path
    except ImportError:
        return np.nan
    x, y = np.meshgrid(np.arange(360, 721, 2), np.arange(180, 541, 2))
    costs = (1 + shapely.contains_xy(ground(field, SLOW), x, y)) * ~shapely.contains_xy(
        ground(field, SOLID).buffer(7.5), x, y
    )
    steps = np.mgrid[-3:4, -3:4]
    edges = np.where(np.gcd(*steps) == 1, np.round(100 * np.hypot(*steps)), 0).astype(int)
    distance = tcod.path.maxarray(costs.shape, dtype=np.int32)
    distance[90, 90] = 0
    began = time.process_time()
    tcod.path.dijkstra2d(distance, costs.astype(np.int32), edge_map=edges, out=distance)
    return time.process_time() - began


def command(*arguments):
    """Seconds, in a new process."""
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "game", *arguments], check=True, capture_output=True)
    return time.perf_counter() - began


def main(seed=None):
    seed = random.randrange(10**6) if seed is None else seed
    print(f"Seed {seed}.")
    print(f"Battles, 25 models a side, grab against grab: {model_rounds(seed):,.0f} model-rounds a second")
    print("Everywhere within 180 m: {:.1f} ms, and {:.1f} ms in tcod".format(*reach(seed)))
    print(f"The measure command, across the table: {command('measure', 'ford', '100,100', '900,650'):.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
