"""Show the built-in maps, armies and players."""

import argparse
import json

from game.files.armies.reader import built_in_armies, load_army
from game.files.maps.loader import built_in_maps, load_map
from game.players.registry import PLAYER_NAMES


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the lists as JSON")


def run(args: argparse.Namespace) -> int:
    fields = {name: load_map(name).field for name in built_in_maps()}
    armies = {name: load_army(name) for name in built_in_armies()}
    if args.json:
        lists = {
            "maps": [
                {"name": name, "title": field.title, "size": field.size, "skirmish": field.skirmish}
                for name, field in fields.items()
            ],
            "armies": [
                {"name": name, "title": army.name, "points": army.points, "models": army.models}
                for name, army in armies.items()
            ],
            "players": list(PLAYER_NAMES),
        }
        print(json.dumps(lists))
        return 0

    width = max(len(name) for name in (*fields, *armies))
    print("Maps")
    for name, field in fields.items():
        kind = ", skirmish" if field.skirmish else ""
        print(f"  {name:<{width}}  {field.title}, {field.size[0]:g} by {field.size[1]:g} m{kind}")
    print("Armies")
    for name, army in armies.items():
        print(f"  {name:<{width}}  {army.name}, {army.points} points, {army.models} models")
    print("Players")
    print(f"  {', '.join(PLAYER_NAMES)}")
    return 0
