"""Draw a map or a saved battle to a PNG file."""

import argparse
import sys
from pathlib import Path

from game.files.disk import exists, write_atomically
from game.files.errors import BadFile, printable
from game.files.maps.loader import load_map
from game.files.saves.save_file import is_save, read_save

LONG_SIDE = 2160


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("map", metavar="MAP|SAVE", help="a built-in map, or the path of a map or a save")
    parser.add_argument("-o", "--output", metavar="PNG", type=Path, help="where to write it (default: MAP-table.png)")
    parser.add_argument("--plain", action="store_true", help="only what Tiled would draw, at the map's size in pixels")


def run(args: argparse.Namespace) -> int:
    # These bring in pygame, which --help has no need of.
    from game.ui.art.battle_snapshot import snapshot
    from game.ui.art.map_preview import map_preview
    from game.ui.art.saved_map import SavedMap
    from game.ui.art.tiled.scenery import draw_as_tiled
    from game.ui.graphics.png import png_of

    if is_save(args.map):
        path = Path(args.map)
        if args.plain:
            raise BadFile.at(path, "", "a save has no Tiled layers to draw", "Leave out --plain, or give the map.")
        save, output = read_save(path), _output(args.output, path.stem, "the save", path)
        picture = snapshot(SavedMap(save.record.field, save.scenery), save.record.battle(), LONG_SIDE)
    else:
        map = load_map(args.map)
        output = _output(args.output, map.name, "the map", map.path, *map.sources)
        width, height = map.field.size
        picture = (
            draw_as_tiled(map) if args.plain else map_preview(map, max(1, round(LONG_SIDE * min(1, width / height))))
        )
    write_atomically(output, png_of(picture), "the picture cannot be written")
    print(printable(f"Drew {output}, {picture.width} by {picture.height} pixels."), file=sys.stderr)
    return 0


def _output(given: Path | None, name: str, what: str, *sources: Path) -> Path:
    output = given or Path(f"{name}-table.png")
    if exists(output) and any(exists(source) and output.samefile(source) for source in sources):
        raise BadFile.at(output, "", f"{what} is made from this file", "Give -o another path.")
    if output.suffix.lower() not in (".png", ""):
        raise BadFile.at(output, "", "the picture is a PNG", "Give -o a name that ends in .png.")
    return output
