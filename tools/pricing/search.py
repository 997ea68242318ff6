"""Searches for broken lists: breeds regular ones to beat the armies' own, at no more points.

python -m tools.pricing.search
python -m tools.pricing.search my-army.toml --against watch horde --save best.toml
"""

import argparse
import math
import random
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import tomlkit

from game.files.armies.army_list import ArmyList
from game.files.armies.reader import ArmySource, built_in_armies, load_army, load_army_source
from game.files.errors import BadFile
from game.pricing.coefficients import FITTED
from game.pricing.formula import model_worth
from tools.pricing.evidence import FEWEST_BATTLES, Evidence
from tools.pricing.lists import as_list, bred, random_units
from tools.pricing.results import add_battle_options, kind_of, play, read_results
from tools.tuning.series import ARMIES, HELD_OUT_SEED, rate

# How far a profile's worth may be from its fair price, before any battle.
_DOUBT = 0.25
# A list is bred for one guess at the profiles' worth. The guesses stray by this share of the doubt that is left.
_BOLDNESS = 0.6
# A theme is taken to be worth so many times its price.
_THEME = 5.0
_GAMES_A_STAGE = 2
_ANY_UNIT = FITTED.scale * FITTED.unit


@dataclass
class Candidate:
    source: ArmySource
    listed: ArmyList
    margins: list[float] = field(default_factory=list)

    @property
    def margin(self):
        return math.fsum(self.margins) / len(self.margins)


def guess_worth(results, generator):
    """For each kind of profile, a likely guess at what it is worth for each point of its fair price."""
    if len(results) < FEWEST_BATTLES:
        return {}
    evidence = Evidence(results)
    kinds, column = np.unique([kind_of(profile) for profile in evidence.profiles], return_inverse=True)
    fair = np.array([model_worth(profile) for profile in evidence.profiles])
    logs, covariance = evidence.best_factors(
        lambda factors: evidence.by_unit(fair * factors[column]) + _ANY_UNIT, np.full(len(kinds), _DOUBT)
    )
    return dict(zip(kinds, np.exp(generator.multivariate_normal(logs, _BOLDNESS**2 * covariance)), strict=True))


def breed(source, worth, chance, theme=None):
    """The best list of the army's profiles by the cheap estimate: fair prices, times what battles have shown.

    With a profile as its `theme`, it has as much of that as the limits allow.
    """
    unseen = {profile.key: chance.lognormvariate(0, _BOLDNESS * _DOUBT) for profile in source.profiles}
    factors = unseen | worth | ({theme.key: _THEME} if theme else {})

    def value(unit):
        return _ANY_UNIT + math.fsum(model_worth(model) * factors[kind_of(model)] for model in unit.entry.models)

    units = bred(random_units(source, chance), source.listed.points, value, chance)
    return Candidate(source, as_list(units, f"Bred from {source.listed.name}"))


def search(sources, opponents, rounds, themes, player, seed, file):
    """Breeds a list from each army in each round, and lets the battles that it plays teach the next round.

    The estimate cannot see that a mass of one thing swamps the enemy's answers to it. So with `themes`, a list is first
    bred round each profile. At the end the better half play again, until one is left.
    """
    chance, generator = random.Random(seed), np.random.default_rng(seed)

    def try_out(candidates):
        for each in candidates:
            # Every list meets the same opponents on the same maps, in the same order.
            for game in range(len(each.margins), len(each.margins) + _GAMES_A_STAGE):
                armies = each.listed.army, opponents[game % len(opponents)]
                each.margins.append(play(armies, player, seed + 3 * game, file).margin)
            print(f"{each.margin:+.2f} in {len(each.margins):>2}  {summary(each.listed)}", flush=True)
        return candidates

    candidates = []
    if themes:
        worth = guess_worth(read_results(file), generator)
        candidates += try_out([breed(each, worth, chance, theme) for each in sources for theme in each.profiles])
    for _ in range(rounds):
        worth = guess_worth(read_results(file), generator)
        candidates += try_out([breed(source, worth, chance) for source in sources])
    while len(candidates := sorted(candidates, key=lambda each: -each.margin)[: -(-len(candidates) // 2)]) > 1:
        try_out(candidates)
    return candidates[0]


def summary(listed):
    models = Counter(model.key for unit in listed.units for model in unit.entry.models)
    counts = ", ".join(f"{count} {key}" for key, count in models.most_common())
    return f"{listed.points} points in {len(listed.units)} units: {counts}"


def as_toml(listed, source):
    file = source.files[0]
    built_in = file.stem in built_in_armies() and load_army_source(file.stem).files[0] == file
    units = {
        unit.key: {"models": dict(Counter(model.key for model in unit.models))}
        | ({"options": {option.key: count for option, count in unit.options}} if unit.options else {})
        | ({"files": unit.files} if unit.files else {})
        for unit in listed.units
    }
    extends = file.stem if built_in else file.absolute().as_posix()
    return tomlkit.dumps({"name": listed.name, "extends": extends, "general": listed.general, "units": units})


def final_test(army, opponents, games, player, seed, file):
    """The opponents' wins against the army, on maps that the search has not seen. Draws are left out."""
    fixtures = ((opponents[game // 2 % len(opponents)], HELD_OUT_SEED + seed + game) for game in range(games))
    winners = [play((army, foe), player, at, file).winner for foe, at in fixtures]
    return rate(winners.count(1), max(games - winners.count(None), 1))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("armies", nargs="*", default=ARMIES, help="those to breed from (the four built-in ones)")
    parser.add_argument("--against", nargs="+", help="the lists to beat (those armies' own)")
    parser.add_argument("--rounds", type=int, default=4, help="lists to breed from each army (4)")
    parser.add_argument("--no-themes", action="store_true", help="breed no list round each profile, which is quicker")
    parser.add_argument("--games", type=int, default=400, help="battles in the best list's final test (400)")
    parser.add_argument("--save", type=Path, help="write the best list to this file")
    add_battle_options(parser)
    args = parser.parse_args()
    try:
        sources = [load_army_source(name) for name in args.armies]
        opponents = [load_army(name) for name in args.against or args.armies]
    except BadFile as error:
        parser.exit(1, f"{error}\n")
    if args.rounds < 1 or not all(profile.points for source in sources for profile in source.profiles):
        parser.error("The search needs at least one round, and a price for every profile.")
    best = search(sources, opponents, args.rounds, not args.no_themes, args.player, args.seed, args.results)
    print(f"The best has {summary(best.listed)}", flush=True)
    if args.save:
        args.save.write_text(as_toml(best.listed, best.source), encoding="utf-8")
    if args.games:
        wins = final_test(best.listed.army, opponents, args.games, args.player, args.seed, args.results)
        print(f"The lists that it was bred to beat won {wins}")


if __name__ == "__main__":
    main()
