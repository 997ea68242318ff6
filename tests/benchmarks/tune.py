"""Tunes a level's weights by self-play, and prints the values to copy into game/players/weights.py.

python -m tests.benchmarks.tune normal --steps 400            # searches all the weights at once
python -m tests.benchmarks.tune hard --try point=1.3 line=0   # plays one change against the present weights
"""

import argparse
import math
import os
import random
from functools import partial

from tests.benchmarks.series import HELD_OUT_SEED, TUNING_MAPS, lead, rate, series  # isort: skip

from msgspec.structs import asdict, replace

from game.players.tactician import Tactician
from game.players.weights import HARD, NORMAL

STYLES = {"normal": NORMAL, "hard": HARD}
# Both are in logarithms: how far each weight is nudged to try it, and how far a whole win then moves it.
NUDGE, STRIDE = 0.45, 0.12


def player(style, weights):
    return partial(Tactician, style=replace(style, weights=replace(style.weights, **weights)))


def scaled(weights, signs, by):
    moved = {name: value * math.exp(signs[name] * by) for name, value in weights.items()}
    return moved | {"patience": min(moved["patience"], 1.0)}


def search(style, steps, seed, jobs):
    """Each step nudges every weight up or down at random, plays that against its opposite, and leans to the winner."""
    weights, chance = {name: value for name, value in asdict(style.weights).items() if value}, random.Random(seed)
    for step in range(steps):
        signs = {name: chance.choice((-1, 1)) for name in weights}
        rivals = [player(style, scaled(weights, signs, by)) for by in (NUDGE, -NUDGE)]
        reports = series(
            rivals, 8, [TUNING_MAPS[step % len(TUNING_MAPS)]], (seed + 4 * step) % (HELD_OUT_SEED - 4), jobs=jobs
        )
        weights = scaled(weights, signs, STRIDE * lead(reports)[0])
        print(step + 1, ", ".join(f"{name}={value:.3g}" for name, value in weights.items()), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("level", choices=STYLES)
    parser.add_argument("--steps", type=int, default=100, help="of the search, with eight battles in each (100)")
    parser.add_argument("--try", dest="change", nargs="+", metavar="WEIGHT=VALUE", help="in place of a search")
    parser.add_argument("--games", type=int, default=96, help="battles for --try (96)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    if args.seed + args.games >= HELD_OUT_SEED:
        parser.error(f"seeds from {HELD_OUT_SEED} up are kept for the ladder")
    style = STYLES[args.level]
    if not args.change:
        search(style, args.steps, args.seed, args.jobs)
        return
    change = {name: float(value) for name, value in (each.split("=") for each in args.change)}
    reports = series((player(style, change), player(style, {})), args.games, TUNING_MAPS, args.seed, jobs=args.jobs)
    ahead, error = lead(reports)
    print(f"won {rate(sum(r.winner == 0 for r in reports), args.games)}, lead {ahead:+.2f} ± {error:.2f}")


if __name__ == "__main__":
    main()
