"""Play battles between computer players, with no window."""

import argparse
import json
import multiprocessing
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

from rich.console import Console
from rich.progress import track

from game.cli.arguments import positive
from game.files.armies import load_army
from game.files.disk import make_folder
from game.files.maps import load_map
from game.files.saves import Header, Save, new_path, write_save
from game.model.battlefield import Battlefield
from game.model.profiles import Army
from game.players.match import Report, play
from game.players.roster import COMPUTERS
from game.rules.engine import Refused


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("map", nargs="?", default="ford", metavar="MAP", help="a built-in name or a path (ford)")
    parser.add_argument(
        "--armies", nargs=2, metavar=("A", "B"), help="built-in names or paths (the map's, or watch horde)"
    )
    parser.add_argument(
        "--players",
        nargs=2,
        default=("normal", "normal"),
        type=str.lower,
        choices=COMPUTERS,
        metavar="P",
        help=f"any of {', '.join(COMPUTERS)} (normal normal)",
    )
    parser.add_argument("--games", type=positive, default=20, metavar="N", help="how many battles (20)")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="of the first battle; the rest count up (1)")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count(), metavar="N", help="processes (one a core)")
    parser.add_argument("--save", type=Path, metavar="DIR", help="keep each battle as a save in this folder")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


@cache
def _load(map_name: str, army_names: tuple[str, ...]) -> tuple[Battlefield, list[Army]]:
    """Once in each process, so that its battles share what the planner has learnt of the map."""
    table = load_map(map_name)
    named = army_names or table.armies or (None, None)
    return table.field, [load_army(name or usual) for name, usual in zip(named, ("watch", "horde"), strict=True)]


@cache
def _scenery(map_name: str) -> bytes | None:
    # It brings in pygame, which nothing else here needs.
    from game.ui.art.keepsake import scenery_png

    return scenery_png(load_map(map_name))


def _game(args: argparse.Namespace, number: int) -> Report:
    field, armies = _load(args.map, tuple(args.armies or ()))
    seed, swapped = args.seed + number, number % 2 == 1
    report, engine = play(field, armies, args.players, seed, swapped)
    if args.save:
        header = Header.of(engine.battle, (args.players[swapped], args.players[not swapped]))
        write_save(new_path(args.save, f"battle-{seed}"), Save(header, engine.record(), _scenery(args.map)))
    return report


def _games(args: argparse.Namespace) -> Iterator[Report]:
    if (jobs := min(args.jobs or 1, args.games)) == 1:
        yield from map(partial(_game, args), range(args.games))
        return
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
        yield from pool.map(partial(_game, args), range(args.games))


def run(args: argparse.Namespace) -> int:
    _, armies = _load(args.map, tuple(args.armies or ()))
    if args.save:
        make_folder(args.save)
    console = Console(stderr=True)
    try:
        reports = list(
            track(_games(args), "Playing", args.games, console=console, transient=True, disable=not console.is_terminal)
        )
    except Refused as refusal:
        print(f"{args.map}: {refusal}", file=sys.stderr)
        return 1
    winners = [report.winner for report in reports]
    wins, draws = [winners.count(0), winners.count(1)], winners.count(None)
    rounds, seconds = sum(report.rounds for report in reports) / len(reports), sum(report.seconds for report in reports)
    slowest = [round(max(report.slowest_turn[entrant] for report in reports), 4) for entrant in (0, 1)]
    if args.json:
        models = [army.models for army in armies]
        summary = {"games": len(reports), "wins": wins, "draws": draws, "models": models, "rounds": round(rounds, 3)}
        print(json.dumps(summary | {"seconds": round(seconds, 3), "slowest_turn": slowest}))
        return 0
    for army, player, won, turn in zip(armies, args.players, wins, slowest, strict=True):
        print(
            f"{army.name} ({player}): won {won} of {len(reports)} ({won / len(reports):.0%}), slowest turn {turn:.2f} s"
        )
    print(f"Drawn: {draws}. A battle took {rounds:.1f} rounds and {seconds / len(reports):.2f} s on average.")
    return 0
