"""`steadfast measure`: the distance, cost, sight and cover between two points of a map."""

import argparse
import sys

import msgspec

from game.cli.argument_types import point, point_argument
from game.cli.side_options import add_map_seed_option
from game.files.maps.loader import load_map
from game.files.maps.reading.table_bounds import is_on_table
from game.i18n import tr, tr_plural
from game.rules.measure import measure
from game.text.lists import join_with_commas
from game.text.quantities import metres_text


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("map", metavar="MAP", help=tr("a built-in name or a path"))
    parser.add_argument("start", type=point, metavar="X,Y", help=tr("from here, in metres from the top left corner"))
    parser.add_argument("end", type=point, metavar="X,Y", help=tr("to here"))
    add_map_seed_option(parser)
    parser.add_argument("--json", action="store_true", help=tr("print the result as JSON"))


def run(args: argparse.Namespace) -> int:
    field = load_map(args.map, seed=args.seed).field
    width, height = field.size
    for end in (args.start, args.end):
        if not is_on_table(end, field.size):
            fields = {"point": point_argument(end), "width": width, "height": height}
            print(tr("{point} is off the table, which is {width:g} by {height:g} m.", **fields), file=sys.stderr)
            return 2
    found = measure(field, args.start, args.end)
    if args.json:
        cost = None if found.cost is None else round(found.cost, 6)
        print(msgspec.json.encode(msgspec.structs.replace(found, cost=cost)).decode())
        return 0
    print(tr("Distance: {distance}", distance=metres_text(found.distance, 1)))
    if found.cost is None:
        print(tr("Cost: there is no way for an infantry base"))
    else:
        path = " ".join(f"{x:.0f},{y:.0f}" for x, y in found.path)
        print(tr("Cost: {cost}, by {path}", cost=metres_text(found.cost, 1), path=path))
        tests = tr_plural("{count} dangerous terrain test", "{count} dangerous terrain tests", found.dangerous)
        climbs = tr_plural("{count} climb", "{count} climbs", found.climbs)
        print(tr("On the way: {hazards}", hazards=join_with_commas((tests, climbs))))
    if not field.relief.flat:
        print(tr("Levels: from {start} to {end}", start=found.levels[0], end=found.levels[1]))
    print(tr("Sight: clear") if found.sight else tr("Sight: blocked"))
    print(tr("Cover: {save}+", save=found.cover) if found.cover else tr("Cover: none"))
    return 0
