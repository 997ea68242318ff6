"""Start a battle in the window."""

import argparse

from game.files.armies import load_army
from game.files.maps import load_map
from game.players.roster import PLAYER_NAMES
from game.ui.launch import launch
from game.ui.match import USUAL_ARMIES, USUAL_MAP, USUAL_PLAYERS, Setup, fresh_seed


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "map", nargs="?", default=USUAL_MAP, metavar="MAP", help=f"a built-in name or a path ({USUAL_MAP})"
    )
    parser.add_argument(
        "--armies",
        nargs=2,
        metavar=("A", "B"),
        help=f"built-in names or paths (the map's, or {' '.join(USUAL_ARMIES)})",
    )
    parser.add_argument(
        "--players",
        nargs=2,
        default=USUAL_PLAYERS,
        type=str.lower,
        choices=PLAYER_NAMES,
        metavar="P",
        help=f"any of {', '.join(PLAYER_NAMES)} ({' '.join(USUAL_PLAYERS)})",
    )
    parser.add_argument("--seed", type=int, metavar="N", help="of the dice (a random one)")


def run(args: argparse.Namespace) -> int:
    map = load_map(args.map)
    first, second = args.armies or (own or usual for own, usual in zip(map.armies, USUAL_ARMIES, strict=True))
    seed = fresh_seed() if args.seed is None else args.seed
    players = args.players[0], args.players[1]
    return launch(Setup(map, (load_army(first), load_army(second)), players, seed, map.field.rounds))
