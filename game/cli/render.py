"""Draw a map to a PNG file."""

import argparse
import os
import sys
from pathlib import Path

from game.files.disk import write_atomically
from game.files.maps import load_map
from game.files.problems import BadFile, printable

LONG_SIDE = 2160


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("map", metavar="MAP", help="a built-in name or a path")
    parser.add_argument("-o", "--output", metavar="PNG", type=Path, help="where to write it (default: MAP-table.png)")
    parser.add_argument("--plain", action="store_true", help="only what Tiled would draw, at the map's size in pixels")


def run(args: argparse.Namespace) -> int:
    # These bring in pygame, which --help has no need of.
    from game.ui.art.preview import png_of, preview
    from game.ui.art.scenery import draw_plain

    map = load_map(args.map)
    output: Path = args.output or Path(f"{map.name}-table.png")
    if os.path.realpath(output) in {os.path.realpath(source) for source in (map.path, *map.sources)}:
        raise BadFile.at(output, "", "the map is made from this file", "Give -o another path.")
    width, height = map.field.size
    picture = draw_plain(map) if args.plain else preview(map, max(1, round(LONG_SIDE * min(1, width / height))))
    write_atomically(output, png_of(picture), "the picture cannot be written")
    print(printable(f"Drew {output}, {picture.width} by {picture.height} pixels."), file=sys.stderr)
    return 0
