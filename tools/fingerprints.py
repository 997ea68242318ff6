"""Plays seeded battles over every built-in map, army and player, and prints a hash of each one's events.

Run it before and after a change that should not alter play, and compare the two outputs. The processor time of the
battles goes to standard error.
"""

import argparse
import hashlib
import itertools
import sys
import time
from collections.abc import Iterator

import msgspec

from game.bots import new_game, player
from game.model.events import Event

_MAPS = "ford", "heath", "snowfield", "town", "waste", "steading"
_ARMIES = "watch", "horde", "march", "thorn"
_PLAYERS = "normal", "grab", "easy", "rush", "hard", "camp", "random"


def battles(count: int) -> Iterator[tuple[str, tuple[str, ...], tuple[str, ...]]]:
    """A map, two armies and two players for each. The lists' lengths differ, so the combinations keep changing."""
    armies = itertools.cycle([*itertools.permutations(_ARMIES, 2), ("watch", "watch")])
    players = itertools.cycle(itertools.product(_PLAYERS, repeat=2))
    for name in itertools.islice(itertools.cycle(_MAPS), count):
        first, second = next(armies)
        size = "-skirmish" if name == "steading" else ""
        yield name, (first + size, second + size), next(players)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.fingerprints", description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=200, help="how many battles (200)")
    seconds = 0.0
    for seed, (name, armies, names) in enumerate(battles(parser.parse_args().count)):
        game, events = new_game(name, armies, seed), list[Event]()
        players, start = [player(each, seed + side) for side, each in enumerate(names)], time.process_time()
        while decision := game.decision:
            events += game.give(players[decision.side].decide(game.battle, decision))
        seconds += time.process_time() - start
        print(seed, name, *armies, *names, hashlib.sha256(msgspec.json.encode(events)).hexdigest()[:16], flush=True)
    print(f"{seconds:.1f} s in battles.", file=sys.stderr)


if __name__ == "__main__":
    main()
