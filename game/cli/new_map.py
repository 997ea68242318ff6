"""`steadfast new-map`: writes a Tiled project with a starter map."""

import argparse
from pathlib import Path

from game.files.errors import printable
from game.files.maps.starter_project import MAP_FILE, PROJECT_FILE, write_project
from game.i18n import tr


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help=tr("where to write it; no file there is overwritten"))


def run(args: argparse.Namespace) -> int:
    folder: Path = args.folder
    write_project(folder)
    print(printable(tr("Wrote {path}, with its tiles and templates.", path=folder / MAP_FILE)))
    print(printable(tr("Open {path} in Tiled, and see each save with:", path=folder / PROJECT_FILE)))
    print(printable(f'  steadfast play "{folder / MAP_FILE}" --watch'))
    return 0
