"""`steadfast render`: draws a map, a campaign or a saved battle to a PNG file."""

import argparse
import sys
from pathlib import Path

from game.campaign.files.reader import is_campaign, read_campaign
from game.campaign.files.save_file import is_campaign_save, read_campaign_save
from game.cli.side_options import add_map_seed_option, add_mission_option
from game.files.disk import exists, write_atomically
from game.files.errors import BadFile, printable
from game.files.maps.loader import load_map
from game.files.saves.save_file import is_save, read_save
from game.i18n import tr

LONG_SIDE = 2160


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "map", metavar="MAP|CAMPAIGN|SAVE", help=tr("a built-in map or campaign, or the path of one or of a save")
    )
    add_mission_option(parser)
    add_map_seed_option(parser)
    parser.add_argument(
        "-o", "--output", metavar="PNG", type=Path, help=tr("where to write it (default: MAP-table.png)")
    )
    parser.add_argument(
        "--plain", action="store_true", help=tr("only what Tiled would draw, at the map's size in pixels")
    )


def run(args: argparse.Namespace) -> int:
    # These bring in pygame, which --help has no need of.
    from game.ui.art.battle_snapshot import snapshot
    from game.ui.art.map_preview import map_preview
    from game.ui.art.saved_map import SavedMap
    from game.ui.art.tiled.scenery import draw_as_tiled
    from game.ui.graphics.png import png_of
    from game.ui.menus.campaign.road_map import Journey, journey_picture

    if args.mission and (is_save(args.map) or is_campaign(args.map)):
        print(tr("--mission goes only with a map."), file=sys.stderr)
        return 2
    if is_save(args.map):
        path = Path(args.map)
        if args.plain:
            cause = tr("a save has no Tiled layers to draw")
            cure = tr("Leave out --plain, or give the map.")
            raise BadFile.at(path, "", cause, cure)
        output = _output(args.output, path.stem, tr("the save is made from this file"), path)
        if is_campaign_save(path):
            picture = journey_picture(Journey.of_save(read_campaign_save(path)), LONG_SIDE)
        else:
            save = read_save(path)
            picture = snapshot(SavedMap(save.record.field, save.scenery), save.record.battle(), LONG_SIDE)
    elif is_campaign(args.map):
        written = read_campaign(args.map)
        map, journey = written.map, Journey.unbegun(written.map, written.waypoints)
        output = _output(args.output, map.name, tr("the map is made from this file"), map.path, *map.sources)
        picture = draw_as_tiled(map) if args.plain else journey_picture(journey, LONG_SIDE)
    else:
        map = load_map(args.map, args.mission, args.seed)
        output = _output(args.output, map.name, tr("the map is made from this file"), map.path, *map.sources)
        width, height = map.field.size
        picture = (
            draw_as_tiled(map) if args.plain else map_preview(map, max(1, round(LONG_SIDE * min(1, width / height))))
        )
    write_atomically(output, png_of(picture), tr("the picture cannot be written"))
    print(
        printable(
            tr("Drew {path}, {width} by {height} pixels.", path=output, width=picture.width, height=picture.height)
        ),
        file=sys.stderr,
    )
    return 0


def _output(given: Path | None, name: str, if_a_source: str, *sources: Path) -> Path:
    """The path to write. It must not be one of the sources, and `if_a_source` is the cause to report if it is."""
    output = given or Path(f"{name}-table.png")
    if exists(output) and any(exists(source) and output.samefile(source) for source in sources):
        raise BadFile.at(output, "", if_a_source, tr("Give -o another path."))
    if output.suffix.lower() not in (".png", ""):
        raise BadFile.at(output, "", tr("the picture is a PNG"), tr("Give -o a name that ends in .png."))
    return output
