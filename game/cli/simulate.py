"""Play battles between computer players, with no window."""

import argparse
import json
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, redirect_stdout
from functools import cache
from pathlib import Path

from rich.console import Console
from rich.progress import track

from game.cli.argument_types import positive_int
from game.cli.messages import print_warnings
from game.cli.side_options import BOT_HELP, add_armies_option, computer_name
from game.cli.simulation.report import SimulatedBattle, as_json, as_text
from game.files.disk import make_folder, remove_stale_temp_files
from game.files.errors import printable
from game.files.maps.loader import Map, load_map
from game.files.matchup import DEFAULT_MAP, armies_for, field_for, unknown_placed_units
from game.files.saves.save_file import Save, SaveHeader, write_save
from game.files.saves.save_folder import new_save_path
from game.match.headless import play_headless
from game.model.battlefield import Battlefield
from game.model.profiles import Army
from game.odds.tally import tally
from game.players.bot_loader import BotFailed
from game.players.registry import COMPUTERS, check_bots
from game.rules.engine import Refused

_CHANGED_EDGES = "In every second battle the armies change edges, and the map's places for units they lack stay empty."
# Windows cannot wait on more processes than this.
_MOST_JOBS = 61 if sys.platform == "win32" else 1024


class _Terminated(KeyboardInterrupt):
    """SIGTERM ends a run as Ctrl+C does."""


def _cores() -> int:
    """Those that this process may use. Only Linux says which they are."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "map", nargs="?", default=DEFAULT_MAP, metavar="MAP", help=f"a built-in name or a path ({DEFAULT_MAP})"
    )
    add_armies_option(parser)
    parser.add_argument(
        "--players",
        nargs=2,
        default=("normal", "normal"),
        type=computer_name,
        metavar="P",
        help=f"any of {', '.join(COMPUTERS)}, {BOT_HELP} (normal normal)",
    )
    parser.add_argument("--games", type=positive_int, default=20, metavar="N", help="how many battles (20)")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="of the first battle; the rest count up (1)")
    parser.add_argument("--jobs", type=positive_int, default=_cores(), metavar="N", help="processes (one a core)")
    parser.add_argument("--save", type=Path, metavar="DIR", help="keep each battle as a save in this folder")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


@cache
def _load(map_name: str, army_names: tuple[str, ...]) -> tuple[Map, tuple[Army, Army]]:
    """Once in each process, so that its battles share what the planner has learnt of the map."""
    table = load_map(map_name)
    return table, armies_for(table, army_names)


@cache
def _field(table: Map, armies: tuple[Army, Army]) -> Battlefield:
    return field_for(table.field, armies)


@cache
def _scenery(table: Map) -> bytes | None:
    # It brings in pygame, which nothing else here needs.
    from game.ui.art.saved_map import scenery_png

    return scenery_png(table)


def _game(args: argparse.Namespace, number: int) -> SimulatedBattle:
    table, armies = _load(args.map, tuple(args.armies or ()))
    seed, swapped = args.seed + number, number % 2 == 1
    field = _field(table, armies[::-1] if swapped else armies)
    try:
        # What a bot prints must not get into the results.
        with redirect_stdout(sys.stderr):
            report, engine = play_headless(field, armies, args.players, seed, swapped)
    except BotFailed as failure:
        raise BotFailed(f"{failure} (battle {number + 1}, seed {seed})") from None
    if args.save:
        header = SaveHeader.of(engine.battle, (args.players[swapped], args.players[not swapped]))
        write_save(new_save_path(args.save, f"battle-{seed}"), Save(header, engine.record(), _scenery(table)))
    services = tally(engine.opening, engine.events).units
    first, second = (tuple(each for each in services if each.side == entrant ^ swapped) for entrant in (0, 1))
    return SimulatedBattle(report, (first, second))


def _start_worker() -> None:
    # Ctrl+C reaches every process, and only the first should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    """A process that is killed outright cannot stop its workers."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _terminate(*_: object) -> None:
    raise _Terminated


def _games(args: argparse.Namespace) -> Generator[SimulatedBattle, None, None]:
    if (jobs := min(args.jobs, args.games, _MOST_JOBS)) == 1:
        yield from (_game(args, number) for number in range(args.games))
        return
    others = multiprocessing.active_children()
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    try:
        for future in as_completed([pool.submit(_game, args, number) for number in range(args.games)]):
            yield future.result()
    finally:
        workers = [worker for worker in multiprocessing.active_children() if worker not in others]
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.terminate()


def run(args: argparse.Namespace) -> int:
    table, armies = _load(args.map, tuple(args.armies or ()))
    print_warnings([*table.warnings, *unknown_placed_units(table, armies)])
    if args.games > 1 and unknown_placed_units(table, armies[::-1]):
        print(_CHANGED_EDGES, file=sys.stderr)
    if args.save:
        make_folder(args.save)
        remove_stale_temp_files(args.save)
    console, outcomes, status = Console(stderr=True), [], 0
    usual = signal.signal(signal.SIGTERM, _terminate)
    try:
        with redirect_stdout(sys.stderr):
            check_bots(args.players)
        with closing(_games(args)) as games:
            for outcome in track(
                games, "Playing", args.games, console=console, transient=True, disable=not console.is_terminal
            ):
                outcomes.append(outcome)
    except KeyboardInterrupt as stop:
        print(f"Stopped after {len(outcomes)} of {args.games} battles.", file=sys.stderr)
        status = 128 + (signal.SIGTERM if isinstance(stop, _Terminated) else signal.SIGINT)
    except Refused as refusal:
        print(printable(f"{args.map}: {refusal}"), file=sys.stderr)
        return 1
    except BotFailed as failure:
        print(failure, file=sys.stderr)
        return 1
    except BrokenProcessPool:
        print(f"A process died while {' played '.join(args.players)}. Try again with --jobs 1.", file=sys.stderr)
        return 1
    finally:
        signal.signal(signal.SIGTERM, usual)
    if outcomes:
        print(json.dumps(as_json(outcomes, armies)) if args.json else as_text(outcomes, armies, args.players))
    return status
