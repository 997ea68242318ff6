"""Who fights, where and for what: --armies, --mission, --tempers, --seed, and the values of --players."""

import argparse
from collections.abc import Collection

from game.files.matchup import DEFAULT_ARMIES
from game.i18n import tr
from game.model.temper import Temper
from game.players.bot_loader import split_bot_name
from game.players.registry import COMPUTERS, PLAYER_NAMES
from game.text.lists import join_with_commas


def add_armies_option(parser: argparse.ArgumentParser, help: str = "") -> None:
    """Adds --armies. Its usual help suits a command that takes a map."""
    help = help or tr("built-in names or paths (the map's, or {armies})", armies=" ".join(DEFAULT_ARMIES))
    parser.add_argument("--armies", nargs=2, metavar=("A", "B"), help=help)


def add_mission_option(parser: argparse.ArgumentParser) -> None:
    help = tr("a built-in name, a path, or none (the map's own)")
    parser.add_argument("--mission", metavar="NAME", help=help)


def add_tempers_option(parser: argparse.ArgumentParser) -> None:
    help = tr("for each computer player: {names} (the scenario's, or steady)", names=", ".join(Temper))
    parser.add_argument("--tempers", nargs=2, type=_temper, default=(None, None), metavar="T", help=help)


def _temper(text: str) -> Temper:
    if text.lower() not in list(Temper):
        problem = tr("{text} is not a temper: choose from {names}", text=repr(text), names=join_with_commas(Temper))
        raise argparse.ArgumentTypeError(problem)
    return Temper(text.lower())


def add_map_seed_option(parser: argparse.ArgumentParser) -> None:
    """Adds --seed to a command that takes a map but plays no battle."""
    parser.add_argument("--seed", type=int, default=1, metavar="N", help=tr("the seed of a random map (1)"))


def _one_of(names: Collection[str], text: str) -> str:
    """A built-in name in any letter case, or a bot exactly as it was typed."""
    if text.lower() in names:
        return text.lower()
    if not split_bot_name(text):
        raise argparse.ArgumentTypeError(
            tr(
                "{text} is not a player: choose from {names}, or path/to/bot.py:ClassName",
                text=repr(text),
                names=join_with_commas(names),
            )
        )
    return text


def computer_name(text: str) -> str:
    return _one_of(COMPUTERS, text)


def player_name(text: str) -> str:
    return _one_of(PLAYER_NAMES, text)
