"""The `simulate` command, which plays battles or campaigns between computer players, with no window."""

import argparse
import json
import signal
import sys
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, redirect_stdout
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from game.campaign.files.reader import is_campaign
from game.cli.argument_types import positive_int
from game.cli.messages import print_map_warnings, print_warnings
from game.cli.side_options import add_armies_option, add_mission_option, add_tempers_option, computer_name
from game.cli.simulation.campaign_runs import campaign_file, play_run, runs_as_json, runs_as_text
from game.cli.simulation.process_pool import run_jobs, usable_cores
from game.cli.simulation.report import SimulatedBattle, as_json, as_text
from game.files.disk import make_folder, remove_stale_temp_files
from game.files.errors import printable
from game.files.maps.generator.recipe import recipe_named
from game.files.maps.loader import Map, load_map
from game.files.matchup import DEFAULT_MAP, armies_for, field_for, with_tempers
from game.files.saves.save_file import Save, SaveHeader, write_save
from game.files.saves.save_folder import new_save_path
from game.i18n import tr, tr_plural
from game.match.headless import play_headless
from game.model.battlefield import Battlefield
from game.model.profiles import Army
from game.odds.tally import tally
from game.players.bot_loader import BotFailed
from game.players.registry import COMPUTERS, check_bots
from game.rules.engine import Refused

T = TypeVar("T")


class _Terminated(KeyboardInterrupt):
    """Raised on SIGTERM, so that it ends a run as Ctrl+C does."""


def configure(parser: argparse.ArgumentParser) -> None:
    map_help = tr("a built-in name or a path ({default})", default=DEFAULT_MAP)
    parser.add_argument("map", nargs="?", default=DEFAULT_MAP, metavar="MAP|CAMPAIGN", help=map_help)
    add_armies_option(parser)
    add_mission_option(parser)
    parser.add_argument(
        "--players",
        nargs=2,
        default=("normal", "normal"),
        type=computer_name,
        metavar="P",
        help=tr("any of {names}, or path/to/bot.py:ClassName (normal normal)", names=", ".join(COMPUTERS)),
    )
    add_tempers_option(parser)
    parser.add_argument(
        "--games", type=positive_int, default=20, metavar="N", help=tr("how many battles, or runs of a campaign (20)")
    )
    parser.add_argument(
        "--seed", type=int, default=1, metavar="N", help=tr("the first battle's seed; the rest count up (1)")
    )
    parser.add_argument(
        "--jobs", type=positive_int, default=usable_cores(), metavar="N", help=tr("how many processes (one a core)")
    )
    parser.add_argument("--save", type=Path, metavar="DIR", help=tr("keep each battle as a save in this folder"))
    parser.add_argument("--json", action="store_true", help=tr("print the result as JSON"))


def _load(args: argparse.Namespace, seed: int) -> tuple[Map, tuple[Army, Army]]:
    """The map and the armies of the battle with this seed. Only a random map differs from battle to battle."""
    map = _map(args.map, args.mission, recipe.seed if (recipe := recipe_named(args.map, seed)) else 0)
    return map, _armies(map, tuple(args.armies or ()))


@lru_cache(maxsize=1)
def _map(name: str, mission: str | None, seed: int) -> Map:
    """Loads a map once in each process, so that its battles share the planner's work on it."""
    return load_map(name, mission, seed)


@lru_cache(maxsize=1)
def _armies(map: Map, names: tuple[str, ...]) -> tuple[Army, Army]:
    return armies_for(map, names)


@lru_cache(maxsize=2)
def _field(map: Map, armies: tuple[Army, Army]) -> Battlefield:
    return field_for(map.field, armies)


@lru_cache(maxsize=1)
def _scenery(map: Map) -> bytes | None:
    # It brings in pygame, which nothing else here needs.
    from game.ui.art.saved_map import scenery_png

    return scenery_png(map)


def _armies_stay(map: Map) -> bool:
    """Whether only the players change sides, because the map has places for the units of each side's army."""
    return bool((map.drawn or map).field.placements)


def _play(args: argparse.Namespace, number: int) -> SimulatedBattle:
    """Plays the battle of this number. The entrants change edges in every second one."""
    seed, swapped = args.seed + number, number % 2 == 1
    map, armies = _load(args, seed)
    if swapped and _armies_stay(map):
        armies = armies[::-1]
    field = _field(map, armies[::-1] if swapped else armies)
    field = with_tempers(field, args.tempers[::-1] if swapped else args.tempers)
    try:
        # What a bot prints must not get into the results.
        with redirect_stdout(sys.stderr):
            result, engine = play_headless(field, armies, args.players, seed, swapped)
    except BotFailed as failure:
        raise BotFailed(
            tr("{failure} (battle {number}, seed {seed})", failure=failure, number=number + 1, seed=seed)
        ) from None
    if args.save:
        header = SaveHeader.of(engine.battle, (args.players[swapped], args.players[not swapped]))
        write_save(new_save_path(args.save, f"battle-{seed}"), Save(header, engine.record(), _scenery(map)))
    tallies = tally(engine.opening, engine.events).units
    moved = swapped and not _armies_stay(map)
    first, second = (tuple(each for each in tallies if each.side == army ^ moved) for army in (0, 1))
    return SimulatedBattle(result, (first, second))


def _terminate(*_: object) -> None:
    raise _Terminated


def run(args: argparse.Namespace) -> int:
    if is_campaign(args.map):
        return _run_campaign(args)
    map, armies = _load(args, args.seed)
    print_map_warnings(map, armies)
    outcomes, status = _play_all(args, _play, _battles_stopped)
    if outcomes:
        if args.json:
            print(json.dumps(as_json(outcomes, armies)))
        else:
            print(as_text(outcomes, armies, args.players, map.field.scenario.roles, _armies_stay(map)))
    return status


def _run_campaign(args: argparse.Namespace) -> int:
    if args.armies or args.mission or any(args.tempers):
        print(tr("A campaign has its own armies, missions and tempers."), file=sys.stderr)
        return 2
    written = campaign_file(args.map)
    print_warnings(written.warnings)
    runs, status = _play_all(args, play_run, _runs_stopped)
    if runs:
        print(json.dumps(runs_as_json(runs)) if args.json else runs_as_text(runs, written))
    return status


def _battles_stopped(played: int, games: int) -> str:
    return tr_plural(
        "Stopped after {played} of {count} battle.", "Stopped after {played} of {count} battles.", games, played=played
    )


def _runs_stopped(played: int, games: int) -> str:
    return tr_plural(
        "Stopped after {played} of {count} run.", "Stopped after {played} of {count} runs.", games, played=played
    )


def _play_all(
    args: argparse.Namespace, play: Callable[[argparse.Namespace, int], T], stopped: Callable[[int, int], str]
) -> tuple[list[T], int]:
    """Plays each game by its number. Returns those that are to be reported, and the exit status."""
    if args.save:
        make_folder(args.save)
        remove_stale_temp_files(args.save)
    console, outcomes, status = Console(stderr=True), list[T](), 0
    usual_handler = signal.signal(signal.SIGTERM, _terminate)
    try:
        with redirect_stdout(sys.stderr):
            check_bots(args.players)
        with closing(run_jobs(partial(play, args), args.games, args.jobs)) as games:
            for outcome in track(
                games, tr("Playing"), args.games, console=console, transient=True, disable=not console.is_terminal
            ):
                outcomes.append(outcome)
    except KeyboardInterrupt as stop:
        print(stopped(len(outcomes), args.games), file=sys.stderr)
        status = 128 + (signal.SIGTERM if isinstance(stop, _Terminated) else signal.SIGINT)
    except Refused as refusal:
        print(printable(f"{args.map}: {refusal}"), file=sys.stderr)
        return [], 1
    except BotFailed as failure:
        print(failure, file=sys.stderr)
        return [], 1
    except BrokenProcessPool:
        first, second = args.players
        died = tr("A process died while {first} played {second}. Try again with --jobs 1.", first=first, second=second)
        print(died, file=sys.stderr)
        return [], 1
    finally:
        signal.signal(signal.SIGTERM, usual_handler)
    return outcomes, status
