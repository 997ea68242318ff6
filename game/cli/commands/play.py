"""The `play` command, which starts a battle in the window or goes on with a saved one."""

import argparse
import sys
from functools import partial
from pathlib import Path

from game.cli.commands import play_campaign
from game.cli.messages import print_map_warnings
from game.cli.side_options import add_armies_option, add_mission_option, add_tempers_option, player_name
from game.files.errors import printable
from game.files.maps.loader import Map, load_map
from game.files.matchup import DEFAULT_MAP, armies_for
from game.files.saves.save_file import is_save, read_save
from game.i18n import tr
from game.players.bot_loader import BotFailed
from game.players.registry import PLAYER_NAMES, check_bots
from game.rules.dice import fresh_seed
from game.rules.engine import Refused
from game.ui.battle import start
from game.ui.launch import launch
from game.ui.map_watcher import MapWatcher
from game.ui.match_setup import DEFAULT_PLAYERS, BattleSetup
from game.ui.window import Window


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "map",
        nargs="?",
        default=DEFAULT_MAP,
        metavar="MAP|CAMPAIGN|SAVE",
        help=tr("a built-in map or campaign, or the path of one or of a save ({default})", default=DEFAULT_MAP),
    )
    add_armies_option(parser)
    add_mission_option(parser)
    parser.add_argument(
        "--players",
        nargs=2,
        type=player_name,
        metavar="P",
        help=tr(
            "any of {names}, or path/to/bot.py:ClassName (the save's, or {default})",
            names=", ".join(PLAYER_NAMES),
            default=" ".join(DEFAULT_PLAYERS),
        ),
    )
    add_tempers_option(parser)
    parser.add_argument(
        "--seed", type=int, metavar="N", help=tr("the seed of the dice and of a random map (a random one)")
    )
    parser.add_argument("--watch", action="store_true", help=tr("start again each time the map is saved"))


def run(args: argparse.Namespace) -> int:
    if play_campaign.is_meant(args.map):
        return play_campaign.run(args)
    players = (args.players[0], args.players[1]) if args.players else None
    try:
        check_bots(players or ())
    except BotFailed as failure:
        print(failure, file=sys.stderr)
        return 1
    if is_save(args.map):
        if args.armies or args.mission or args.watch or any(args.tempers) or args.seed is not None:
            print(tr("A save has its own map, armies and dice, so only --players goes with it."), file=sys.stderr)
            return 2
        path = Path(args.map)
        return launch(partial(start.resume_battle, path=path, save=read_save(path), players=players))
    seed = fresh_seed() if args.seed is None else args.seed
    load = partial(_setup, args, players or DEFAULT_PLAYERS, seed)
    setup = load()
    try:
        engine = setup.start()
    except Refused as refused:
        print(printable(f"{args.map}: {refused}"), file=sys.stderr)
        return 1
    assert isinstance(setup.map, Map)
    print_map_warnings(setup.map, setup.armies)

    def begin(window: Window) -> None:
        start.start_battle(window, setup, engine)
        if args.watch:
            MapWatcher(window, setup, load)

    return launch(begin)


def _setup(args: argparse.Namespace, players: tuple[str, str], seed: int) -> BattleSetup:
    map, (first, second) = load_map(args.map, args.mission, seed), args.tempers
    return BattleSetup(map, armies_for(map, args.armies), players, seed, map.field.rounds, tempers=(first, second))
