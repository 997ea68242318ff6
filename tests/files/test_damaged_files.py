"""Whatever is done to a file, it is either read soundly or refused in words."""

import json
import random
import re

import pytest

from game.files.armies import load_army
from game.files.maps import load_map
from game.files.problems import BadFile
from tests.files.samples import ARMY, properties, tag, thing, things, tiles, tileset, tmx, write
from tests.files.test_map_files import JSON_MAP

TRIES = 300
ODD = ["", "0", "-1", "1e-320", "1e7", "1e400", "nan", "9" * 30, "0.5", "é", "true", "[]", "{}", "null", '"x"', "woods"]
TMX = tmx(
    properties(metres_per_tile=15, rounds=5),
    tileset(
        tag("tile", things(thing("", tag("ellipse"), x=1, y=1, width=9, height=9)), id=0, type="woods"),
        tag("tile", tag("animation", tag("frame", tileid=2)), id=1, type="dangerous"),
        tag("tileoffset", x=1, y=1),
    ),
    tag("group", tiles([[1, 2], [2, 1]], opacity=1), offsetx=3, tintcolor="#ff0000"),
    things(
        thing("ruins", tag("polygon", points="0,0 40,20 40,0 0,20"), properties(cover=3), rotation=20),
        thing("cover", tag("polyline", points="0,0 40,20 9,9"), properties(thickness=3)),
        thing("building", tag("capsule")),
        thing("deployment", properties(side=1, home_edge="top"), y=0),
        thing("objective", tag("polygon", points="0,0 9,0 0,9")),
        thing("unit", name="rifles", gid=1),
    ),
    infinite=0,
)


def damaged(text, dice):
    for _ in range(dice.randint(1, 3)):
        start, end = dice.choice([word.span() for word in re.finditer(r'(?<==")[^"]*|"[\w ]*"(?=[,}:])|[\w.]+', text)])
        text = text[:start] + dice.choice(ODD) + text[end:]
    return text


def outcomes(load, path, text):
    dice = random.Random(1)
    loaded = []
    for _ in range(TRIES):
        try:
            loaded.append(load(write(path, damaged(text, dice))))
        except BadFile as error:
            assert all(problem.file and problem.cause and problem.cure for problem in error.problems)
    assert 0 < len(loaded) < TRIES
    return loaded


@pytest.mark.parametrize(("name", "text"), [("a.tmx", TMX), ("a.tmj", json.dumps(JSON_MAP))], ids=["tmx", "json"])
def test_damaged_maps(tmp_path, name, text):
    for map in outcomes(load_map, tmp_path / name, text):
        width, height = map.field.size
        zones = [area for zone in map.field.zones for area in zone.areas]
        for area in [piece.area for piece in map.field.terrain] + zones:
            left, top, right, bottom = area.polygon.bounds
            assert area.polygon.is_valid
            assert -1e-6 < left < right < width + 1e-6
            assert -1e-6 < top < bottom < height + 1e-6


def test_damaged_armies(tmp_path):
    for army in outcomes(load_army, tmp_path / "a.toml", ARMY):
        assert all(entry.models and min(model.W for model in entry.models) > 0 for entry in army.units)
