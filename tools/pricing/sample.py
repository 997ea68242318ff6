"""Plays battles for the fit: between random regular lists, or between the built-in ones.

python -m tools.pricing.sample 200
python -m tools.pricing.sample 240 --built-in --seed 10000
"""

import argparse
import random
from itertools import combinations

from game.files.armies.reader import load_army_source
from tools.pricing.lists import as_list, random_list, random_units
from tools.pricing.results import add_battle_options, play
from tools.tuning.series import ARMIES, rate

# Uneven lists show how much of a lead each point buys.
_POINTS = (650, 900)
_PAIRINGS = tuple(combinations(ARMIES, 2))


def random_battles(games, player, seed, file):
    chance = random.Random(seed)
    units = {name: random_units(load_army_source(name), chance) for name in ARMIES}
    for number in range(games):
        names = chance.sample(ARMIES, 2)
        lists = [as_list(random_list(units[name], chance.randint(*_POINTS), chance), name) for name in names]
        play([each.army for each in lists], player, seed + number, file)


def built_in_battles(games, player, seed, file):
    """Goes round the pairings, and prints the first army's wins in each. Draws are left out."""
    armies, winners = {name: load_army_source(name).army for name in ARMIES}, {pair: [] for pair in _PAIRINGS}
    for number in range(games):
        turn, at = divmod(number, len(_PAIRINGS))
        pair = _PAIRINGS[at]
        winners[pair].append(play([armies[name] for name in pair], player, seed + turn + 102 * at, file).winner)
    for pair, won in winners.items():
        if decided := len(won) - won.count(None):
            print(f"{' v '.join(pair):<16} {rate(won.count(0), decided)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", type=int, help="how many battles")
    parser.add_argument("--built-in", action="store_true", help="play the four standard lists against one another")
    add_battle_options(parser)
    args = parser.parse_args()
    (built_in_battles if args.built_in else random_battles)(args.games, args.player, args.seed, args.results)


if __name__ == "__main__":
    main()
