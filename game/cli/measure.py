"""Measure between two points of a map."""

import argparse
import sys

import msgspec

from game.cli.argument_types import point
from game.files.maps.loader import load_map
from game.rules.measure import measure
from game.text.phrases import pluralised


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("map", metavar="MAP", help="a built-in name or a path")
    parser.add_argument("start", type=point, metavar="X,Y", help="from here, in metres from the top left corner")
    parser.add_argument("end", type=point, metavar="X,Y", help="to here")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    field = load_map(args.map).field
    width, height = field.size
    for x, y in (args.start, args.end):
        if not (0 <= x <= width and 0 <= y <= height):
            print(f"{x:g},{y:g} is off the table, which is {width:g} by {height:g} m.", file=sys.stderr)
            return 2
    found = measure(field, args.start, args.end)
    if args.json:
        cost = None if found.cost is None else round(found.cost, 6)
        print(msgspec.json.encode(msgspec.structs.replace(found, cost=cost)).decode())
        return 0
    print(f"Distance: {found.distance:.1f} m")
    if found.cost is None:
        print("Cost: there is no way for an infantry base")
    else:
        print(f"Cost: {found.cost:.1f} m, by {' '.join(f'{x:.0f},{y:.0f}' for x, y in found.path)}")
        print(
            f"On the way: {pluralised(found.dangerous, 'dangerous terrain test')}, {pluralised(found.climbs, 'climb')}"
        )
    print(f"Sight: {'clear' if found.sight else 'blocked'}")
    print(f"Cover: {f'{found.cover}+' if found.cover else 'none'}")
    return 0
