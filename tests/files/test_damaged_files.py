"""Whatever is done to a file, it is either refused in words, or read soundly and can be played."""

import io
import json
import random
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from PIL import Image

from game.cli.main import main
from game.files.armies.reader import load_army
from game.files.maps.loader import load_map
from game.files.matchup import field_for
from game.files.saves.save_file import Save, SaveHeader, read_save, write_save
from game.files.settings import SettingsFile
from game.players.registry import make_player
from game.rules.engine import Engine, Refused
from game.rules.replay_verification import verify_record
from game.ui.art.map_preview import map_preview
from tests.conftest import FULL
from tests.files.maps.test_loader import JSON_MAP
from tests.files.maps.test_tiles import packed
from tests.support.corruption import corrupt_bytes, corrupted
from tests.support.sample_files import ARMY, map_object, object_layer, properties, tag, tile_layer, tileset, tmx

TRIES = 2000 if FULL else 40
TILES = (
    tag("tile", object_layer(map_object("", tag("ellipse"), x=1, y=1, width=9, height=9)), id=0, type="woods"),
    tag("tile", tag("animation", *(tag("frame", tileid=id, duration=90) for id in (2, 3))), id=1, type="dangerous"),
    tag("tileoffset", x=1, y=1),
)
PROJECT = {
    "folders": ["."],
    "objectTypesFile": "types.xml",
    "propertyTypes": [
        {"type": "enum", "name": "Edge", "storageType": "int", "values": ["top", "left"], "valuesAsFlags": False},
        {"type": "class", "name": "woods", "members": [{"name": "cover", "type": "int", "value": 3}]},
        {"type": "class", "name": "deployment", "members": [{"name": "home_edge", "propertyType": "Edge", "value": 0}]},
    ],
}
XML_FILES = {
    "a.tmx": tmx(
        properties(metres_per_tile=15, rounds=5, title="Field", army1="a.toml", landscape="snow"),
        tileset(*TILES, margin=0, spacing=0),
        tag("tileset", firstgid=5, source="a.tsx"),
        tag("group", tile_layer([[1, 2], [5, 6]], opacity=1), offsetx=3, tintcolor="#ff0000"),
        tag("layer", packed(bytes([1, 0, 0, 0] * 4), "zlib"), name="ruins", width=2, height=2, offsety=60),
        tag("imagelayer", tag("image", source="tiles.png", trans="ff00ff"), repeatx=1),
        object_layer(
            map_object("ruins", tag("polygon", points="0,0 40,20 40,0 0,20"), properties(cover=3), rotation=20),
            map_object("cover", tag("polyline", points="0,0 40,20 9,9"), properties(thickness=3)),
            map_object("building", tag("capsule"), properties(hp=2), y=120),
            map_object("deployment", properties(side=1, home_edge="top"), x=0, y=0, width=300, height=70),
            map_object("objective", tag("polygon", points="0,0 9,0 0,9"), x=200, y=150),
            map_object("unit", properties(side=1), name="captain", gid=1, x=240),
            tag("object", template="a.tx", x=30, y=160),
        ),
        infinite=0,
        height=20,
    ),
    "a.tsx": tileset(*TILES, tag("tile", tag("image", source="tiles.png"), id=3, width=9), objectalignment="center"),
    "a.tx": tag("template", tag("tileset", firstgid=1, source="a.tsx"), map_object("impassable", gid=1, rotation=45)),
    "a.tiled-project": json.dumps(PROJECT),
    "types.xml": tag("objecttypes", tag("objecttype", tag("property", name="hp", default=4), name="building")),
}
CHUNKS = [{"x": x, "y": y, "width": 2, "height": 1, "data": [1, 5]} for x, y in ((-2, -1), (18, 18))]
JSON_FILES = {
    "a.tmj": json.dumps(
        JSON_MAP
        | {
            "infinite": True,
            "properties": [{"name": "title", "value": "Field"}, {"name": "army2", "value": "a.toml"}],
            "tilesets": [*JSON_MAP["tilesets"], {"firstgid": 5, "source": "a.tsj"}],
            "layers": [
                *JSON_MAP["layers"],
                {"type": "tilelayer", "name": "far", "chunks": CHUNKS},
                {"type": "imagelayer", "image": "tiles.png", "opacity": 0.5},
                {"type": "objectgroup", "objects": [{"template": "a.tj", "name": "Inn", "x": 30, "y": 160}]},
            ],
        }
    ),
    "a.tsj": json.dumps(JSON_MAP["tilesets"][0]),
    "a.tj": json.dumps({"tileset": {"firstgid": 1, "source": "a.tsj"}, "object": {"type": "building", "gid": 1}}),
}
WHOLE_ARMY = f"""extends = "march"\n{ARMY}
[weapons.gun]
type = "heavy"
range = 400
S = 8
AP = 2
shots = 2
arc = "front"
rules = ["anti-air"]

[profiles.wagon]
BS = 3
armour = {{ front = 12, side = 11, rear = 10 }}
HP = 3
hull = [50, 30]
rules = ["tank"]
weapons = ["gun"]
capacity = 10

[profiles.levy]
WS = 3
BS = 0
S = 3
T = 3
W = 1
I = 3
A = 1
Ld = 7
move = 90
base = 15

[units.wagon]
models = {{ wagon = 1 }}

[units.line]
models = {{ levy = 8 }}
files = 4
"""


def play(engine, orders):
    players = [make_player(name, 1, side) for side, name in enumerate(("normal", "random"))]
    for _ in range(orders):
        if decision := engine.decision:
            engine.give(players[decision.side].decide(engine.battle, decision))
    return engine


def begin(folder, field, armies):
    """A battle gets under way and can be saved, unless the rules refuse it, which they do in words."""
    with suppress(Refused):
        engine = play(Engine.start(field_for(field, armies), armies, 1), 14)
        write_save(
            folder / "begun.steadfast", Save(SaveHeader.of(engine.battle, ("normal", "random")), engine.record())
        )
        assert read_save(folder / "begun.steadfast").record == engine.record()


def passes_check(path):
    status = main(["check", str(path)])
    assert status in (0, 1)
    return status == 0


def a_map(folder, dice, files):
    victim, (path, *_) = dice.choice([next(iter(files)), dice.choice(list(files))]), (folder / name for name in files)
    for name, text in files.items():
        (folder / name).write_bytes(corrupted(text.encode(), dice) if name == victim else text.encode())
    (folder / "a.toml").write_bytes(ARMY.encode())
    Image.new("RGB", (30, 30)).save(picture := io.BytesIO(), dice.choice(["png", "jpeg", "gif", "bmp", "webp"]))
    (folder / "tiles.png").write_bytes(
        corrupt_bytes(picture.getvalue(), dice) if dice.random() < 0.2 else picture.getvalue()
    )
    if not passes_check(path):
        return False
    field = (map := load_map(path)).field
    assert map_preview(map, 60).width
    for area in [*(piece.area for piece in field.terrain), *(area for zone in field.zones for area in zone.areas)]:
        left, top, right, bottom = area.polygon.bounds
        assert area.polygon.is_valid
        assert -1e-6 < left < right < field.size[0] + 1e-6
        assert -1e-6 < top < bottom < field.size[1] + 1e-6
    begin(folder, field, (load_army(folder / "a.toml"),) * 2)
    return True


def a_tmx_map(folder, dice):
    return a_map(folder, dice, XML_FILES)


def a_json_map(folder, dice):
    return a_map(folder, dice, JSON_FILES)


@cache
def steading():
    return load_map("steading").field


def an_army(folder, dice):
    (path := folder / "a.toml").write_bytes(corrupted(WHOLE_ARMY.encode(), dice))
    if not passes_check(path):
        return False
    begin(folder, steading(), (load_army(path), load_army("horde-skirmish")))
    return True


def a_save(folder, dice):
    whole = dice.choice(sorted((Path(__file__).parent / "saves" / "released").iterdir())).read_bytes()
    path, victim = folder / "a.steadfast", dice.choice(["header.json", *["record.json"] * 8, None])
    with zipfile.ZipFile(io.BytesIO(whole)) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, corrupted(old.read(name), dice) if name == victim else old.read(name))
    if not victim:
        path.write_bytes(corrupt_bytes(whole, dice))
    if not passes_check(path):
        return False
    assert main(["replay", str(path), "--text"]) == 0
    record = read_save(path).record
    verify_record(record)
    play(Engine.resume(record.up_to(dice.randrange(len(record.pauses)))), 12)
    return True


def settings(folder, dice):
    store = SettingsFile(folder / "usual.json")
    store.settings.keys, store.settings.lessons_done = {"run": "G"}, ["moving"]
    store.save()
    (path := folder / "settings.json").write_bytes(corrupted(store.path.read_bytes(), dice))
    store = SettingsFile(path)
    error_text = store.error_text
    store.save()
    assert SettingsFile(path).settings == store.settings
    return not error_text


@pytest.mark.parametrize("case", [a_tmx_map, a_json_map, an_army, a_save, settings])
def test_a_damaged_file_is_refused_or_can_be_used(tmp_path, case):
    assert {case(tmp_path, random.Random(seed)) for seed in range(TRIES)} == {True, False}
