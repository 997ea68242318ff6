"""How long a plan takes to follow the pointer, in positions from real battles. python -m tests.benchmarks.plans"""

import random
import sys
import time
from collections import defaultdict

import numpy as np

from game.files.armies import load_army
from game.model.battle import Phase
from game.model.decisions import Act
from game.players.roster import computer
from game.rules.engine import Engine
from game.rules.planning import planner_for
from game.rules.speeds import allowances
from tests.generated import battlefield


def positions(seed):
    """The start of each Movement phase, in battles of all four armies on generated ground."""
    for number, names in enumerate((("watch", "thorn"), ("march", "horde"))):
        engine = Engine.start(battlefield(seed + number), tuple(map(load_army, names)), seed)
        players, turn = [computer("normal", seed, side) for side in (0, 1)], None
        while decision := engine.decision:
            battle = engine.battle
            if isinstance(decision, Act) and decision.phase is Phase.MOVEMENT and turn != battle.turn:
                turn = battle.turn
                yield from ((battle, battle.units[id]) for id in decision.units)
            engine.give(players[decision.side].decide(battle, decision))


def timed(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - began)


def measure(seed):
    """Milliseconds, by the kind of unit: to select it and draw its outline, and for each point after that."""
    chance, selecting, pointing = random.Random(seed), defaultdict(list), defaultdict(list)
    for battle, unit in positions(seed):
        kind = "regiment" if unit.block else "hull" if unit.hull else "squad"
        planner, far = planner_for(battle, unit), 1.5 * max(allowances(unit))
        selecting[kind].append(timed(getattr, planner, "outline"))
        x, y = planner.start
        for _ in range(6):
            point = x + chance.uniform(-far, far), y + chance.uniform(-far, far)
            facing = chance.uniform(0, 360) if kind != "squad" and chance.random() < 0.3 else None
            pointing[kind].append(timed(planner.toward, point, facing))
    return selecting, pointing


def main(seed=None):
    seed = random.randrange(10**6) if seed is None else seed
    print(f"Seed {seed}. Milliseconds of processor time: the median, and the 95th and 99th percentiles.")
    for work, times in zip(("outline", "plan"), measure(seed), strict=True):
        for kind, each in sorted(times.items()):
            print(f"{kind:9} {work:8}", *(f"{ms:6.1f}" for ms in np.percentile(each, (50, 95, 99))), f" of {len(each)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
