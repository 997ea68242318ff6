"""Plays the computer players, and the armies, against one another on maps and seeds that tuning never uses.

python -m tools.tuning.ladder --games 200
python -m tools.tuning.ladder --only first --games 400
python -m tools.tuning.ladder --mission relic --games 40
"""

import argparse
import os
import sys
from functools import partial
from itertools import combinations

from game.files.missions.reader import built_in_missions
from tools.tuning.passive import Passive
from tools.tuning.series import (
    ALL_MAPS,
    ARMIES,
    BUILT_IN_MAPS,
    HELD_OUT_SEED,
    mirror_matches,
    mission_matches,
    rate,
    series,
)

MATCHUPS = (
    *((player, "random", 0.9) for player in ("easy", "rush", "grab")),
    ("camp", "random", 0.7),
    ("normal", "easy", 0.75),
    *(("normal", partner, 0.8) for partner in ("rush", "camp", "grab")),
    ("hard", "normal", 0.7),
)
SLOWEST_TURN = {"normal": 0.5, "hard": 3.0}


def show(name, figure, target, met):
    print(f"{name:<22} {figure:<30} target {target:<12} {'met' if met else 'MISSED'}", flush=True)
    return met


def players(games, maps, seed, jobs, rungs=MATCHUPS):
    slowest = dict.fromkeys(SLOWEST_TURN, 0.0)
    for *names, least in rungs:
        reports = series(names, games, maps, seed, jobs=jobs)
        wins = sum(report.winner == 0 for report in reports)
        yield show(" v ".join(names), rate(wins, games), f"{least:.0%}", wins >= least * games)
        for entrant, name in enumerate(names):
            if name in slowest:
                slowest[name] = max(slowest[name], *(report.slowest_turn[entrant] for report in reports))
    for name, limit in SLOWEST_TURN.items():
        yield show(f"{name}, slowest turn", f"{slowest[name]:.2f} s of CPU", f"{limit} s", slowest[name] < limit)


def hard(games, maps, seed, jobs):
    return players(games, maps, seed, jobs, MATCHUPS[-1:])


def balance(games, maps, seed, jobs):
    """Plays each pair of armies with `normal` on both sides. Draws are left out, since they favour neither."""
    firsts = []
    for armies in combinations(ARMIES, 2):
        decided = [r for r in series(("normal",) * 2, games, maps, seed, armies, jobs) if r.winner is not None]
        wins, count = sum(report.winner == 0 for report in decided), max(len(decided), 1)
        yield show(" v ".join(armies), rate(wins, count), "40% to 60%", 0.4 <= wins / count <= 0.6)
        firsts += [report.winner == report.first for report in decided]
    yield show("playing first", rate(sum(firsts), len(firsts)), "42% to 58%", 0.42 <= sum(firsts) / len(firsts) <= 0.58)


def first(games, _maps, seed, jobs):
    """How often the side that plays first wins, with `hard` and the same army on both sides of the built-in maps."""
    won, draws = {name: [] for name in ALL_MAPS}, 0
    for number, (name, report) in enumerate(mirror_matches("hard", games, seed, jobs), 1):
        won[name].append(report.winner == report.first)
        draws += report.winner is None
        wins = sum(map(sum, won.values()))
        if number % 50 == 0:
            print(f"So far {rate(wins, number)}", file=sys.stderr)
    for name, results in won.items():
        if results:
            print(f"{'first on ' + name:<22} {rate(sum(results), len(results))}")
    print(f"{'drawn':<22} {draws}")
    yield show("playing first", rate(wins, games), "43% to 57%", 0.43 <= wins / games <= 0.57)


def missions(games, maps, seed, jobs, names=()):
    """For each mission: `normal` as each side against an enemy that only passes, and then against itself."""
    for name in names or built_in_missions():
        print(name, flush=True)
        for side, pair in enumerate((("normal", Passive), (Passive, "normal"))):
            wins = sum(report.winner == side for report in mission_matches(name, pair, games, maps, seed, jobs))
            yield show(f"  side {side + 1} v passing", rate(wins, games), "90%", wins >= 0.9 * games)
        reports = mission_matches(name, ("normal", "normal"), games, maps, seed, jobs)
        for side in (0, 1):
            wins = sum(report.winner == side for report in reports)
            yield show(f"  side {side + 1} v normal", rate(wins, games), "35% to 65%", 0.35 <= wins / games <= 0.65)


PARTS = {part.__name__: part for part in (players, balance, hard, first, missions)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=200, help="battles in each pairing (200)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes (one a core)")
    parser.add_argument("--seed", type=int, default=HELD_OUT_SEED, help=f"the first ({HELD_OUT_SEED})")
    parser.add_argument("--only", choices=PARTS, help="one part of the table")
    parser.add_argument("--mission", action="append", help="only the missions part, with this one; may be repeated")
    parser.add_argument("--maps", type=int, default=10, help="how many to generate from the seed (10)")
    parser.add_argument("--built-in", action="store_true", help="play on the built-in maps, which tuning does use")
    args = parser.parse_args()
    maps = BUILT_IN_MAPS if args.built_in else range(args.seed, args.seed + args.maps)
    parts = [PARTS[args.only]] if args.only else [players, balance]
    if args.mission:
        parts = [partial(missions, names=args.mission)]
    met = [each for part in parts for each in part(args.games, maps, args.seed, args.jobs)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
