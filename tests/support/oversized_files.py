"""A file just past each limit, and one just within it.

python -m tests.support.oversized_files gives the time and the memory that `check` takes over each.
"""

import base64
import io
import json
import math
import os
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from tests.support.sample_files import ARMY, map_object, object_layer, tag, tileset, tmx

MB = 2**20


class Limit(NamedTuple):
    """`make` gives a file with so many of the thing, and `words` are in what `check` says past `most`."""

    suffix: str
    most: int
    words: str
    make: Callable[[int], str | bytes]


def painted(gids, *children, **attributes):
    gids = np.asarray(gids, "<u4")
    data = tag("data", base64.b64encode(zlib.compress(gids)).decode(), encoding="base64", compression="zlib")
    size = {"width": gids.shape[1], "height": gids.shape[0]}
    return tmx(tileset(tilecount=10**6), tag("layer", data, **size | attributes), *children, **size)


def specks(corners, kind):
    return painted(np.tile([[1, 0], [0, 0]], (corners // 1600, 400)), name=kind)


def scattered(count, kind, *children):
    across = math.isqrt(count) + 1
    items = (map_object(kind, *children, name="it", x=n % across * 60, y=n // across * 60) for n in range(count))
    return tmx(object_layer(*items), width=4 * across, height=4 * across)


def polygon(count, step=1):
    """On a circle. With a `step` of 2 it is a star, which crosses itself once for each point."""
    angles = (math.tau * step * n / count for n in range(count))
    points = " ".join(f"{70 * math.cos(angle):.6f},{70 * math.sin(angle):.6f}" for angle in angles)
    return map_object("woods", tag("polygon", points=points), y=75)


def picture(rows, format):
    Image.new("L", (10_000, rows)).save(file := io.BytesIO(), format)
    return tmx(tag("imagelayer", tag("image", tag("data", base64.b64encode(file.getvalue()).decode()))))


def json_map(cells):
    layer = {"type": "tilelayer", "width": 1000, "height": cells // 1000, "data": [0] * cells}
    return json.dumps({"width": 20, "height": 10, "tilewidth": 15, "tileheight": 15, "layers": [layer]})


def units(count, models):
    return ARMY.partition("[units")[0].replace("general", "#") + "".join(
        f"[units.u{n}]\nmodels = {{ trooper = {models} }}\n" for n in range(count)
    )


def tank(HP):
    guns = ["las-carbine"] * 10
    return f"{ARMY}[profiles.tank]\nBS = 3\narmour = {{ front = 9, side = 9, rear = 9 }}\nHP = {HP}\nweapons = {guns}"


def save(padding=b"", members=0):
    """`padding` goes under a key that the reader skips."""
    file, source = io.BytesIO(), min((Path(__file__).parents[1] / "files" / "saves" / "released").iterdir())
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        new.writestr("header.json", old.read("header.json"))
        new.writestr("record.json", b'{"x":[' + padding + b"0]," + old.read("record.json")[1:])
        for number in range(members):
            new.writestr(str(number), "")
    return file.getvalue()


LIMITS = {
    "bytes of a map": Limit(".tmx", 32 * MB, "32 MB", lambda n: tmx(" " * n)),
    "elements": Limit(".tmx", 200_000, "200,000 elements", lambda n: tmx("<a/>" * n)),
    "attributes": Limit(".tmx", 10**6, "attributes", lambda n: tmx(tag("a", **{f"a{i}": 0 for i in range(n)}))),
    "numbers": Limit(".tmx", 2_500_000, "2,500,000 numbers", lambda n: tmx("0," * n)),
    "metres": Limit(".tmx", 100_000, "100,000 m", lambda n: tmx(width=n // 15, height=n // 15)),
    "pixels of a cell": Limit(".tmx", 16_384, "16,384", lambda n: tmx(tilewidth=n, tileheight=n)),
    "layers": Limit(".tmx", 1000, "1,000 layers", lambda n: tmx(object_layer(map_object("woods")) * n)),
    "nesting": Limit(".tmx", 32, "nested more than 32", lambda n: tmx("<group>" * n, "</group>" * n)),
    "tilesets": Limit(".tmx", 500, "Keep to 500", lambda n: tmx(*(tileset(firstgid=1 + 4 * i) for i in range(n)))),
    "packed cells": Limit(".tmx", 2 * 10**6, "Keep to 2,000,000", lambda n: painted(np.ones((n // 1000, 1000)))),
    "cells in JSON": Limit(".tmj", 2 * 10**6, "Keep to 2,000,000", lambda n: json_map(n // 1000 * 1000)),
    "different tiles": Limit(
        ".tmx", 20_000, "20,000 different", lambda n: painted(np.arange(n // 100 * 100).reshape(-1, 100), name="woods")
    ),
    "objects": Limit(".tmx", 10_000, "10,000 objects", lambda n: scattered(n, "building")),
    "points of a shape": Limit(".tmx", 10_000, "10,000 points", lambda n: tmx(object_layer(polygon(n)))),
    "crossings": Limit(".tmx", 1000, "1,000 times", lambda n: tmx(object_layer(polygon(n | 1, 2)))),
    "corners of shapes": Limit(
        ".tmx", 500_000, "500,000 corners", lambda n: tmx(object_layer(polygon(5000) * (n // 5000)))
    ),
    "corners of woods": Limit(".tmx", 500_000, "500,000 corners", lambda n: specks(n, "woods")),
    "corners of solid tiles": Limit(".tmx", 500_000, "500,000 corners", lambda n: specks(n, "impassable")),
    "objectives": Limit(".tmx", 100, "too many objectives", lambda n: scattered(n, "objective")),
    "placed units": Limit(".tmx", 200, "too many units", lambda n: scattered(n, "unit")),
    "pixels of a PNG": Limit(".tmx", 10**8, "100,000,000 pixels", lambda n: picture(n // 10_000, "png")),
    "pixels of a JPEG": Limit(".tmx", 10**8, "100,000,000 pixels", lambda n: picture(n // 10_000, "jpeg")),
    "bytes of an army": Limit(".toml", MB, "1 MB", lambda n: ARMY + "#" * n),
    "dots": Limit(".toml", 50, "50 dots", lambda n: ARMY.replace("Border Watch", "." * n)),
    "units": Limit(".toml", 100, "100 units", lambda n: units(n, 1)),
    "models of a unit": Limit(".toml", 200, "1 to 200", lambda n: units(1, n)),
    "models": Limit(".toml", 1000, "1,000 models", lambda n: units(10, n // 10)),
    "dice": Limit(".toml", 2000, "dice at once", lambda n: units(1, n // 20).replace("A = 1", "A = 20")),
    "HP times weapons": Limit(".toml", 200, "too many weapons", lambda n: tank(n // 10)),
    "bytes of a record": Limit(".steadfast", 64 * MB, "64 MB", lambda n: save(b" " * n)),
    "elements of a record": Limit(".steadfast", 2 * 10**6, "2,000,000 elements", lambda n: save(b"[]," * n)),
    "members of a save": Limit(".steadfast", 100, "not a Steadfast save", lambda n: save(members=n)),
}
PAST, WITHIN = 1.06, 0.94


def written(folder, limit, share):
    content, path = limit.make(round(limit.most * share)), Path(folder, f"big{limit.suffix}")
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def cost_of_check(path):
    """A small process starts the command, since a child's peak memory begins at its parent's."""
    script = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True); "
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); "
        "print(f'{used.ru_utime + used.ru_stime:5.1f} s {used.ru_maxrss / 1024:4.0f} MB', end='')"
    )
    command = [sys.executable, "-c", script, sys.executable, "-m", "game", "check", os.fspath(path)]
    return subprocess.check_output(command, text=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(f"{'':22}{'past':>15}{'within':>17}")
        for name, limit in LIMITS.items():
            past, within = (cost_of_check(written(folder, limit, share)) for share in (PAST, WITHIN))
            print(f"{name:22}{past}  {within}", flush=True)
