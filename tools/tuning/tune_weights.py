"""Measures by self-play which way each of a level's weights should move, and how strong each army is.

python -m tools.tuning.tune_weights normal --games 600               # every weight at once
python -m tools.tuning.tune_weights hard hunt=0.8:2 leg_wounds=0:1  # only these, each at a low and a high value
"""

import argparse
import os
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations

import numpy as np
from msgspec.structs import asdict, replace

from game.match.headless import play_headless
from game.players.computer.computer_player import ComputerPlayer
from game.players.computer.styles import HARD, NORMAL
from tools.tuning.luck import luck
from tools.tuning.series import ARMIES, HELD_OUT_SEED, army, field, lead

STYLES = {"normal": NORMAL, "hard": HARD}
PAIRINGS = list(combinations(ARMIES, 2))
# A weight with no values given is tried at this many times its own, and at as many times less.
NUDGE = 1.7


def trial(style, ranges, seed, number):
    """One battle, in which each weight is high for one side and low for the other, at random.

    Returns what might explain the first entrant's lead, and the lead. So every battle tells about every weight.
    Every twelve battles have a new map, since what suits a few maps does not carry over to others.
    """
    pair, chance = number // 2, random.Random(f"{seed} {number}")
    highs = {name: chance.random() < 0.5 for name in ranges}
    sides = ({name: ranges[name][high == first] for name, high in highs.items()} for first in (True, False))
    players = [partial(ComputerPlayer, style=replace(style, weights=replace(style.weights, **each))) for each in sides]
    names, table = PAIRINGS[pair % len(PAIRINGS)], field(seed + pair // len(PAIRINGS))
    report, engine = play_headless(
        table, [army(name) for name in names], players, seed + number, swapped=number % 2 == 1
    )
    armies = [(name == names[0]) - (name == names[1]) for name in ARMIES]
    dice = [-each if number % 2 else each for each in luck(engine.record())]
    return [*(2 * high - 1 for high in highs.values()), *armies, 1 - 2 * report.first, *dice], lead(report)


def effects(causes, leads):
    """The least-squares effect of each cause (columns) on the lead, and its standard error."""
    inverse = np.linalg.pinv(causes.T @ causes)
    found = inverse @ causes.T @ leads
    variance = ((leads - causes @ found) ** 2).sum() / max(len(leads) - len(found), 1)
    return found, np.sqrt(variance * inverse.diagonal())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("level", choices=STYLES)
    parser.add_argument("ranges", nargs="*", metavar="WEIGHT=LOW:HIGH", help="all of them, if none is named")
    parser.add_argument("--games", type=int, default=600, help="battles (600)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    if args.seed + args.games >= HELD_OUT_SEED:
        parser.error(f"seeds from {HELD_OUT_SEED} up are kept for the ladder")
    style, named = STYLES[args.level], (each.split("=") for each in args.ranges)
    ranges = {name: tuple(map(float, values.split(":"))) for name, values in named} or {
        name: (value / NUDGE, value * NUDGE) for name, value in asdict(style.weights).items() if value
    }
    with ProcessPoolExecutor(args.jobs) as pool:
        causes, leads = zip(*pool.map(partial(trial, style, ranges, args.seed), range(args.games)), strict=True)
    labels = [*(f"{name} {high:.3g}, not {low:.3g}" for name, (low, high) in ranges.items()), *ARMIES, "playing first"]
    print("What each adds to the lead. A lead of 0.1 wins about 58% of battles.")
    found, errors = effects(np.array(causes, float), np.array(leads))
    # The rest are the effects of luck.
    for label, effect, error in zip(labels, found[: len(labels)], errors[: len(labels)], strict=True):
        print(f"{label:36} {effect:+.3f} ± {error:.3f}")


if __name__ == "__main__":
    main()
