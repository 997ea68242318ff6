"""Plays the computer players, the missions and the armies on maps and seeds that tuning never uses.

python -m tools.tuning.ladder --games 400
python -m tools.tuning.ladder --mission relic --games 40
python -m tools.tuning.ladder --players hard hard@HEAD~1 --mission assault
"""

import argparse
import os
import sys
from itertools import combinations
from pathlib import Path
from statistics import fmean

import msgspec

from game.files.maps.generator.recipe import MapKind
from game.files.missions.reader import built_in_missions
from game.odds.sampling.win_rates import mean_interval
from tools.tuning import blunders, calibration
from tools.tuning.series import (
    ALL_MAPS,
    ARMIES,
    HELD_OUT_SEED,
    PASSIVE,
    Outcome,
    fixtures,
    generated_maps,
    played,
    rate,
)

# The last `hard` that had no planner.
BASELINE = "hard@742e749"
# For each pairing, the share that the first must win: in all, and on each kind of map.
RUNGS = {
    ("expert", BASELINE): (0.7, 0.0),
    ("hard", "normal"): (0.7, 0.0),
    **{("normal", other): (0.8, 0.7) for other in ("easy", "rush", "camp", "grab")},
}
SLOWEST_TURN = {"normal": 0.5, "hard": 1.0, "expert": 3.0}
# `expert` may make this share of the baseline's blunders.
BLUNDERS = 0.25


class Ladder:
    """Plays rows of battles and prints them. `missed` counts the targets that were not met."""

    def __init__(self, games, maps, seed, jobs=1, results=None):
        self.games, self.maps, self.seed, self.jobs, self.results = games, maps, seed, jobs, results
        self.outcomes, self.missed = [], 0

    def play(self, players, mission=None, armies=None):
        """Battles that the file of results already has are not played again."""
        wanted, known = fixtures(players, self.games, self.maps, self.seed, mission, armies), {}
        if self.results and self.results.exists():
            known = {e.fixture: e for e in msgspec.json.Decoder(Outcome).decode_lines(self.results.read_bytes())}
        for outcome in played([each for each in wanted if each not in known], self.jobs):
            known[outcome.fixture] = outcome
            if self.results:
                with self.results.open("ab") as file:
                    file.write(msgspec.json.encode(outcome) + b"\n")
        self.outcomes += [known[each] for each in wanted]
        return [known[each] for each in wanted]

    def show(self, name, figure, target="", met=True):
        verdict = f" target {target:<12} {'met' if met else 'MISSED'}" if target else ""
        print(f"{name:<28} {figure:<32}{verdict}".rstrip(), flush=True)
        self.missed += not met

    def show_rate(self, name, wins, least=0.0, most=1.0):
        """`wins` says of each battle whether it was won. A draw was not."""
        target = f"{least:.0%} to {most:.0%}" if most < 1 else f"{least:.0%}" if least else ""
        if wins:
            self.show(name, rate(sum(wins), len(wins)), target, least <= sum(wins) / len(wins) <= most)

    def pairing(self, players, mission=None):
        outcomes, (least, least_on_each) = self.play(players, mission), RUNGS.get(tuple(players), (0.0, 0.0))
        self.show_rate(" v ".join(players), [each.result.winner == 0 for each in outcomes], least)
        for kind in MapKind:
            wins = [each.result.winner == 0 for each in outcomes if kind in each.fixture.map.split("-")]
            self.show_rate(f"  on {kind} maps", wins, least_on_each)
        margins = [each.result.score[0] - each.result.score[1] for each in outcomes]
        if interval := mean_interval(margins):
            self.show("  margin", "{:+.1f} ({:+.1f} to {:+.1f})".format(fmean(margins), *interval))
        made = [[sum(kind) for kind in zip(*(each.blunders[n] for each in outcomes), strict=True)] for n in (0, 1)]
        for kind, ours, theirs in zip(blunders.KINDS, *made, strict=True):
            self.show(f"  {kind}", f"{ours} against {theirs}")
        if tuple(players) == ("expert", BASELINE):
            ours, theirs = map(sum, made)
            self.show("  blunders", f"{ours} against {theirs}", f"{BLUNDERS:.0%}", ours <= BLUNDERS * theirs)

    def players(self):
        for players in RUNGS:
            self.pairing(players)

    def balance(self):
        """Each pair of armies, with `hard` on both sides. Draws are left out, since they favour neither."""
        for armies in combinations(ARMIES, 2):
            winners = (each.result.winner for each in self.play(("hard", "hard"), armies=armies))
            self.show_rate(" v ".join(armies), [winner == 0 for winner in winners if winner is not None], 0.42, 0.58)

    def first(self):
        """How often the side that plays first wins, with `hard` and the same army on both sides."""
        results = [each.result for each in self.play(("hard", "hard"))]
        self.show_rate("playing first", [result.winner == result.first for result in results], 0.45, 0.55)

    def passing(self, names=()):
        """For each mission, `normal` as each side against an enemy that only passes."""
        for name in names or built_in_missions():
            outcomes = self.play(("normal", PASSIVE), name)
            for side in (0, 1):
                wins = [each.result.winner == 0 for each in outcomes if each.fixture.swapped == side]
                self.show_rate(f"{name} {side + 1} v passing", wins, 0.9)

    def fairness(self, names=()):
        """For each mission, `normal` on both sides."""
        for name in names or built_in_missions():
            winners = [each.result.winning_side for each in self.play(("normal", "normal"), name)]
            for side in (0, 1):
                self.show_rate(f"{name} {side + 1} v normal", [winner == side for winner in winners], 0.35, 0.65)

    def sum_up(self):
        """What all the battles say of the slowest turns, and those between equals of the chance to win."""
        for name, limit in SLOWEST_TURN.items():
            turns = [
                seconds
                for each in self.outcomes
                for player, seconds in zip(each.fixture.players, each.result.slowest_turn, strict=True)
                if player == name
            ]
            if turns:
                self.show(f"{name}, slowest turn", f"{max(turns):.2f} s of CPU", f"{limit} s", max(turns) < limit)
        even = [each for each in self.outcomes if len(set(each.fixture.players)) == 1]
        if pairs := [(chance, each.result.winning_side == 0) for each in even for chance in each.forecasts]:
            self.show("chance to win", f"Brier score {calibration.brier_score(pairs):.3f} in {len(even)} battles")
            for low, high, count, said, won in calibration.bands(pairs):
                self.show(f"  {low:.0%} to {high:.0%}", f"{count} said {said:.0%} and won {won:.0%}")


PARTS = ("players", "passing", "fairness", "balance", "first")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=400, help="battles in each row (400)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes (one a core)")
    parser.add_argument("--seed", type=int, default=HELD_OUT_SEED, help=f"the first ({HELD_OUT_SEED})")
    parser.add_argument("--only", choices=PARTS, help="one part of the table")
    parser.add_argument("--players", nargs=2, metavar="P", help="only this pairing; LEVEL@COMMIT is a past player")
    parser.add_argument("--mission", action="append", default=[], help="only this mission; may be repeated")
    parser.add_argument("--maps", type=int, default=30, help="how many to generate from the seed (30)")
    parser.add_argument("--built-in", action="store_true", help="play on the built-in maps, which tuning does use")
    parser.add_argument("--results", type=Path, help="keep each battle in this file, and play none that it has")
    args = parser.parse_args()
    maps = ALL_MAPS if args.built_in else generated_maps(args.maps, args.seed)
    ladder = Ladder(args.games, maps, args.seed, args.jobs, args.results)
    if args.players:
        for mission in args.mission or [None]:
            ladder.pairing(args.players, mission)
    else:
        for part in [args.only] if args.only else PARTS:
            if part in ("passing", "fairness"):
                getattr(ladder, part)(args.mission)
            elif not args.mission:
                getattr(ladder, part)()
    ladder.sum_up()
    return 1 if ladder.missed else 0


if __name__ == "__main__":
    sys.exit(main())
