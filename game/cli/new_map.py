"""`steadfast new-map`: writes a Tiled project with a starter map or a random one."""

import argparse
import sys
from pathlib import Path

from game.files.errors import printable
from game.files.maps.generator.random_map import random_tmx
from game.files.maps.starter_project import MAP_FILE, PROJECT_FILE, write_project
from game.i18n import tr
from game.model.battlefield import Landscape
from game.rules.dice import fresh_seed


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help=tr("where to write it; no file there is overwritten"))
    parser.add_argument("--random", action="store_true", help=tr("write a random battlefield, not the starter map"))
    parser.add_argument("--seed", type=int, metavar="N", help=tr("the seed of the random map (a random one)"))
    parser.add_argument(
        "--landscape",
        type=lambda text: text.strip().lower(),
        choices=[landscape.value for landscape in Landscape],
        help=tr("the landscape of the random map (the seed chooses)"),
    )


def run(args: argparse.Namespace) -> int:
    folder: Path = args.folder
    if args.random:
        seed = fresh_seed() if args.seed is None else args.seed
        write_project(folder, random_tmx(seed, Landscape(args.landscape) if args.landscape else None))
        print(tr("Made a random map from the seed {seed}.", seed=seed))
    elif args.seed is not None or args.landscape:
        print(tr("--seed and --landscape go only with --random."), file=sys.stderr)
        return 2
    else:
        write_project(folder)
    print(printable(tr("Wrote {path}, with its tiles and templates.", path=folder / MAP_FILE)))
    print(printable(tr("Open {path} in Tiled, and see each save with:", path=folder / PROJECT_FILE)))
    print(printable(f'  steadfast play "{folder / MAP_FILE}" --watch'))
    return 0
