"""Small maps and armies, written as text. A pixel of these maps is one metre."""

import pygame
import pytest
import shapely

from game.files.errors import BadFile
from game.files.maps.loader import load_map

ARMY = """\
name = "Border Watch"
general = "captain"

[weapons.las-carbine]
type = "rapid fire"
range = 366
S = 3

[profiles.trooper]
WS = 3
BS = 3
S = 3
T = 3
W = 1
I = 3
A = 1
Ld = 7
Sv = 5
weapons = ["las-carbine"]
points = 6

[profiles.captain]
WS = 5
BS = 5
S = 3
T = 3
W = 3
I = 4
A = 3
Ld = 9
feel_no_pain = 6
rules = ["character"]
points = 40

[units.captain]
models = { captain = 1 }

[units.first-rifles]
models = { trooper = 10 }
"""

# Its left half is magenta, and its right half is the colour that stands for an army's cloth.
SVG = """\
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
<rect x="10" y="10" width="40" height="80" fill="#ff00ff"/><rect x="50" y="10" width="40" height="80" fill="#3F7F6F"/>
</svg>"""

ACROSS, DOWN, DIAGONALLY = 1 << 31, 1 << 30, 1 << 29


def tag(element, /, *children, **attributes):
    written = "".join(f' {name.rstrip("_")}="{value}"' for name, value in attributes.items())
    return f"<{element}{written}>{''.join(children)}</{element}>"


def properties(**values):
    return tag("properties", *(tag("property", name=name, value=value) for name, value in values.items()))


def map_object(kind="", *children, **attributes):
    """An object: a rectangle from (100, 50) to (140, 70), unless it is told otherwise."""
    return tag(
        "object", *children, **{"id": 1, "type": kind, "x": 100, "y": 50, "width": 40, "height": 20} | attributes
    )


def object_layer(*children, **attributes):
    return tag("objectgroup", *children, **{"name": "things"} | attributes)


def tileset(*children, image="tiles.png", **attributes):
    usual = {"firstgid": 1, "name": "set", "tilewidth": 15, "tileheight": 15, "tilecount": 4}
    return tag("tileset", tag("image", source=image), *children, **usual | attributes)


def tile_layer(rows, *children, **attributes):
    data = tag("data", ",\n".join(",".join(map(str, row)) for row in rows), encoding="csv")
    usual = {"name": "ground", "width": len(rows[0]), "height": len(rows)}
    return tag("layer", *children, data, **usual | attributes)


def tmx(*children, **attributes):
    """300 by 150 m, unless it is told otherwise."""
    usual = {"orientation": "orthogonal", "width": 20, "height": 10, "tilewidth": 15, "tileheight": 15}
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tag("map", *children, **usual | attributes)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def read(folder, *children, **attributes):
    if not (folder / "tiles.png").exists():
        pygame.image.save(pygame.Surface((30, 30)), folder / "tiles.png")
    return load_map(write(folder / "field.tmx", tmx(*children, **attributes)))


def refusal(load, *arguments, **named):
    with pytest.raises(BadFile) as caught:
        load(*arguments, **named)
    return str(caught.value)


def area_and_bounds(map, kind="woods"):
    """The area and the bounds of one kind of terrain, in one row."""
    whole = shapely.union_all(map.field.areas(kind))
    return (whole.area, *whole.bounds)


def kinds(map):
    return [piece.kind for piece in map.field.terrain]


def warnings(map):
    return "\n".join(str(warning) for warning in map.warnings)
