"""Write a Tiled project with a starter map."""

import argparse
from pathlib import Path

from game.files.errors import printable
from game.files.maps.starter_project import MAP_FILE, PROJECT_FILE, write_project


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="where to write it; no file there is overwritten")


def run(args: argparse.Namespace) -> int:
    folder: Path = args.folder
    write_project(folder)
    print(printable(f"Wrote {folder / MAP_FILE}, with its tiles and templates."))
    print(printable(f"Open {folder / PROJECT_FILE} in Tiled, and see each save with:"))
    print(printable(f'  steadfast play "{folder / MAP_FILE}" --watch'))
    return 0
