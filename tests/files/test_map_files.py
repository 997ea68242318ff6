import json
import subprocess
import sys

import pytest
from pytest import approx

from game.files.maps import built_in_maps, load_map
from tests.files.samples import ground, read, refusal, thing, things, tmx, write

JSON_MAP = {
    "type": "map",
    "orientation": "orthogonal",
    "width": 20,
    "height": 10,
    "tilewidth": 15,
    "tileheight": 15,
    "properties": [{"name": "skirmish", "type": "bool", "value": True}],
    "tilesets": [
        {
            "firstgid": 1,
            "name": "set",
            "tilewidth": 15,
            "tileheight": 15,
            "image": "tiles.png",
            "tiles": [
                {"id": 0, "type": "ruins", "objectgroup": {"objects": [{"x": 0, "y": 0, "width": 5, "height": 15}]}}
            ],
        }
    ],
    "layers": [
        {"type": "tilelayer", "name": "ground", "width": 2, "height": 1, "data": [0, 1]},
        {
            "type": "group",
            "class": "woods",
            "offsetx": 10,
            "layers": [
                {
                    "type": "objectgroup",
                    "objects": [
                        {
                            "x": 90,
                            "y": 50,
                            "polygon": [{"x": 0, "y": 0}, {"x": 40, "y": 0}, {"x": 0, "y": 20.5}],
                            "properties": [
                                {"name": "cover", "type": "int", "value": 3},
                                {"name": "own", "type": "class", "value": {"cover": 9}},
                            ],
                        },
                        {"type": "objective", "x": 20, "y": 30, "point": True},
                    ],
                }
            ],
        },
    ],
}


def test_a_json_map(tmp_path):
    map = load_map(write(tmp_path / "field.tmj", "\ufeff" + json.dumps(JSON_MAP)))
    assert ground(map, "ruins") == approx((75, 15, 0, 20, 15))
    assert ground(map) == approx((410, 100, 50, 140, 70.5))
    assert (map.field.terrain[1].cover, map.field.objectives, map.field.skirmish) == (3, ((30, 30),), True)


def test_a_byte_order_mark_and_crlf_change_nothing(tmp_path):
    text = "\ufeff" + tmx("\n", things(thing("woods"))).replace("\n", "\r\n")
    assert ground(load_map(write(tmp_path / "új térkép.tmx", text))) == (800, 100, 50, 140, 70)


@pytest.mark.parametrize("orientation", ["isometric", "staggered", "hexagonal"])
def test_only_orthogonal_maps_are_read(tmp_path, orientation):
    message = refusal(read, tmp_path, orientation=orientation)
    assert orientation in message
    assert "orthogonal" in message


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.tmx", "<map>\n<layer>\n</map>", "line 3, column 3: this is not valid XML"),
        ("a.tmj", '{\n"layers": [,]}', "line 2, column 12: this is not valid JSON"),
        ("a.tmj", '{"layers": 3}', "where Tiled writes a list"),
        ("a.json", '{"name": "x"}', "not a Tiled map"),
        ("a.tmx", "<tileset/>", "a Tiled tileset, not a map"),
        ("a.tmx", '<!DOCTYPE map [<!ENTITY a "b">]><map/>', "entities"),
        ("a.tmj", "[" * 100_000, "nested"),
        ("a.tmx", tmx(tilewidth=0), "tilewidth"),
        ("a.tmx", tmx(things(thing("woods", x="nan"))), 'object 1 at (nan, 50), x: "nan"'),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_name(tmp_path, name, text, words):
    message = refusal(load_map, write(tmp_path / name, text))
    assert name in message
    assert words in message


@pytest.mark.parametrize("name", built_in_maps())
def test_the_built_in_maps_have_no_problems(name):
    map = load_map(name.upper())
    assert (map.name, map.warnings) == (name, ())


def test_reading_a_map_prints_nothing(tmp_path, monkeypatch):
    monkeypatch.delenv("PYGAME_HIDE_SUPPORT_PROMPT", raising=False)
    path = write(tmp_path / "a.tmj", json.dumps(JSON_MAP))
    script = "import sys; from game.files.maps import load_map; load_map(sys.argv[1])"
    assert subprocess.run([sys.executable, "-c", script, path], capture_output=True, check=True).stdout == b""


def test_half_a_character_in_json_becomes_a_question_mark(tmp_path):
    text = json.dumps(JSON_MAP | {"properties": [{"name": "title", "value": "Ford \ud800"}]})
    assert load_map(write(tmp_path / "a.tmj", text)).field.title == "Ford ?"
