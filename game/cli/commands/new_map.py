"""`steadfast new-map`: writes a Tiled project with a starter map, a random one or a starter campaign."""

import argparse
import sys
from pathlib import Path

from game.files.errors import printable
from game.files.maps.generator.random_map import random_tmx
from game.files.maps.generator.recipe import MapKind, Recipe
from game.files.maps.starter_project import CAMPAIGN_FILE, MAP_FILE, PROJECT_FILE, write_project
from game.files.spelling import key_of
from game.i18n import tr
from game.model.battlefield import Landscape
from game.rules.dice import fresh_seed


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help=tr("where to write it; no file there is overwritten"))
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--campaign", action="store_true", help=tr("write a small campaign, not the starter map"))
    instead.add_argument("--random", action="store_true", help=tr("write a random battlefield, not the starter map"))
    parser.add_argument("--seed", type=int, metavar="N", help=tr("the seed of the random map (a random one)"))
    parser.add_argument(
        "--landscape",
        type=key_of,
        choices=[landscape.value for landscape in Landscape],
        help=tr("the landscape of the random map (the seed chooses)"),
    )
    parser.add_argument(
        "--kind",
        type=key_of,
        choices=[kind.value for kind in MapKind],
        help=tr("the kind of random map (the seed chooses)"),
    )
    parser.add_argument("--skirmish", action="store_true", help=tr("make the random map a small one, for a skirmish"))


def run(args: argparse.Namespace) -> int:
    folder: Path = args.folder
    if args.random:
        seed = fresh_seed() if args.seed is None else args.seed
        kind, landscape = args.kind and MapKind(args.kind), args.landscape and Landscape(args.landscape)
        write_project(folder, random_tmx(Recipe(seed, kind, landscape, args.skirmish)))
        print(tr("Made a random map from the seed {seed}.", seed=seed))
    elif args.seed is not None or args.landscape or args.kind or args.skirmish:
        print(tr("--seed, --landscape, --kind and --skirmish go only with --random."), file=sys.stderr)
        return 2
    elif args.campaign:
        write_project(folder, campaign=True)
        print(printable(tr("Wrote {path}, with its tiles and templates.", path=folder / CAMPAIGN_FILE)))
        print(printable(tr("Open {path} in Tiled, and play the campaign with:", path=folder / PROJECT_FILE)))
        print(printable(f'  steadfast play "{folder / CAMPAIGN_FILE}"'))
        return 0
    else:
        write_project(folder)
    print(printable(tr("Wrote {path}, with its tiles and templates.", path=folder / MAP_FILE)))
    print(printable(tr("Open {path} in Tiled, and see each save with:", path=folder / PROJECT_FILE)))
    print(printable(f'  steadfast play "{folder / MAP_FILE}" --watch'))
    return 0
