"""`steadfast invite`: starts a battle on a server, and prints its invitations."""

import argparse
import json
import sys

from game.cli.argument_types import secret_word
from game.cli.messages import print_map_warnings
from game.cli.side_options import add_armies_option, add_mission_option
from game.files.errors import printable
from game.files.maps.loader import load_map
from game.files.matchup import DEFAULT_MAP, armies_for
from game.i18n import tr, tr_name
from game.net.client.errands import invite
from game.net.denials import Denied
from game.net.invitations import BadInvitation, read_key
from game.net.terms import Terms
from game.rules.dice import fresh_seed


def configure(parser: argparse.ArgumentParser) -> None:
    map_help = tr("a built-in map, or the path of a map ({default})", default=DEFAULT_MAP)
    parser.add_argument("map", nargs="?", default=DEFAULT_MAP, metavar="MAP", help=map_help)
    add_armies_option(parser)
    add_mission_option(parser)
    key_help = tr("the key that the server printed, or - to read it from standard input")
    parser.add_argument("--server", required=True, type=secret_word, metavar="KEY", help=key_help)
    lobby_help = tr("let each player choose another army, and begin when both agree")
    parser.add_argument("--lobby", action="store_true", help=lobby_help)
    correspondence_help = tr("play a turn at a time, once both agree in the lobby")
    parser.add_argument("--correspondence", action="store_true", help=correspondence_help)
    parser.add_argument("--seed", type=int, metavar="N", help=tr("the seed of a random map (a random one)"))
    parser.add_argument("--json", action="store_true", help=tr("print the result as JSON"))


def run(args: argparse.Namespace) -> int:
    # This brings in pygame, which --help has no need of.
    from game.ui.art.saved_map import scenery_png

    try:
        key = read_key(args.server)
        map = load_map(args.map, args.mission, fresh_seed() if args.seed is None else args.seed)
        terms = Terms(map.field, armies_for(map, args.armies), args.correspondence)
        seats, watch = invite(key, terms, scenery_png(map), args.lobby).result()
    except (BadInvitation, Denied) as problem:
        print(problem, file=sys.stderr)
        return 1
    print_map_warnings(map, terms.armies)
    if args.json:
        print(json.dumps({"seats": [seat.word for seat in seats], "watch": watch.word}))
        return 0
    for side, (seat, army) in enumerate(zip(seats, terms.armies, strict=True), 1):
        print(
            printable(tr("Side {side}, {army}:", side=side, army=tr_name(army.name))), seat.word, sep="\n", end="\n\n"
        )
    print(tr("Watchers:"), watch.word, sep="\n")
    print(key.address.reach_text, file=sys.stderr)
    return 0
