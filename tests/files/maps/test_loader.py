import json
import subprocess
import sys

import pytest
from PIL import Image
from pytest import approx

from game.files.maps.loader import built_in_maps, load_map
from game.ui.art.tiled.scenery import draw_as_tiled
from tests.support.sample_files import area_and_bounds, map_object, object_layer, read, refusal, tag, tmx, write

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
    assert area_and_bounds(map, "ruins") == approx((75, 15, 0, 20, 15))
    assert area_and_bounds(map) == approx((410, 100, 50, 140, 70.5))
    assert (map.field.terrain[1].cover, map.field.objectives, map.field.skirmish) == (3, ((30, 30),), True)


def test_a_byte_order_mark_and_crlf_change_nothing(tmp_path):
    text = "\ufeff" + tmx("\n", object_layer(map_object("woods"))).replace("\n", "\r\n")
    assert area_and_bounds(load_map(write(tmp_path / "új térkép.tmx", text))) == (800, 100, 50, 140, 70)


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
        ("a.tmx", tmx(object_layer(map_object("woods", x="nan"))), 'object 1 at (nan, 50), x: "nan"'),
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
    script = "import sys; from game.files.maps.loader import load_map; load_map(sys.argv[1])"
    assert subprocess.run([sys.executable, "-c", script, path], capture_output=True, check=True).stdout == b""


def test_half_a_character_in_json_becomes_a_question_mark(tmp_path):
    text = json.dumps(JSON_MAP | {"properties": [{"name": "title", "value": "Ford \ud800"}]})
    assert load_map(write(tmp_path / "a.tmj", text)).field.title == "Ford ?"


@pytest.mark.parametrize("format", ["png", "gif", "bmp", "webp", "tiff", "tga"])
def test_an_image_of_each_format_is_drawn(tmp_path, format):
    Image.new("RGB", (30, 30), (200, 40, 10)).save(tmp_path / f"art.{format}", lossless=True)
    map = read(tmp_path, tag("imagelayer", tag("image", source=f"art.{format}")))
    assert draw_as_tiled(map).get_at((9, 9)) == (200, 40, 10, 255)


def test_a_gif_that_crashes_pygame_costs_at_most_its_art(tmp_path):
    gif = (
        "4749463837611e001e008100000000000000000000000000002c000000001e001e004008320001081c48b0a0c183"
        "08132a5cc8b0a1c38710234a9cc8b1a2c58b18336adcc8b1a3c78f20438a1c49b2a4c99328539e0c08003b"
    )
    (tmp_path / "art.gif").write_bytes(bytes.fromhex(gif))
    assert draw_as_tiled(read(tmp_path, tag("imagelayer", tag("image", source="art.gif")))).size == (300, 150)


def test_an_object_whose_position_is_null_is_not_moved_to_the_edge(tmp_path):
    layer = {"type": "objectgroup", "objects": [{"id": 3, "type": "woods", "x": None, "y": 5, "width": 9, "height": 9}]}
    written = json.dumps({"width": 20, "height": 10, "tilewidth": 15, "tileheight": 15, "layers": [layer]})
    assert 'object 3 at (null, 5), x: "null" is not allowed' in refusal(load_map, write(tmp_path / "a.tmj", written))
