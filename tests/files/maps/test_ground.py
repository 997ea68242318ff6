"""Reading roads, bridges, hills and labels, and the properties that came with them."""

import json

import pytest

from game.cli.main import main
from game.files.bundled import bundled
from game.model.battlefield import Label
from game.model.looks import LOOKS, look_of
from tests.support.sample_files import area_and_bounds, kinds, map_object, object_layer, properties, read, refusal, tag


def one(folder, kind, name="", **values):
    return read(folder, object_layer(map_object(kind, properties(**values), name=name)))


@pytest.mark.parametrize(("kind", "width"), [("Road", 60), (" BRIDGES ", 60), ("hill", 5)])
def test_a_polyline_is_a_strip(tmp_path, kind, width):
    map = read(tmp_path, object_layer(map_object(kind, tag("polyline", points="0,0 100,0"))))
    assert area_and_bounds(map, kinds(map)[0])[0] == pytest.approx(100 * width)


@pytest.mark.parametrize(
    ("kind", "written", "wanted"),
    [
        ("hill", {}, {"height": 1}),
        ("hill", {"HEIGHT": " 3 "}, {"height": 3}),
        ("bridge", {}, {"destructible": False}),
        ("bridge", {"HP": "4"}, {"destructible": True, "hp": 4, "armour": 12}),
        ("bridge", {"hp": 1, "Armor": 9}, {"armour": 9}),
        ("building", {}, {"height": 2, "capacity": 0, "fire_points": 0}),
        ("building", {"Capacity": "10", "firePoints": 4, "height": 1}, {"height": 1, "capacity": 10, "fire_points": 4}),
        ("woods", {"blocks_sight": "TRUE", "height": 2}, {"height": 2}),
    ],
)
def test_properties(tmp_path, kind, written, wanted):
    map = one(tmp_path, kind, **written)
    assert {name: getattr(map.field.terrain[0], name) for name in wanted} == wanted
    assert not map.warnings


@pytest.mark.parametrize(
    ("look", "meant"), [("Deep_Water", "deep water"), ("river", "deep water"), ("by name", "chasm")]
)
def test_a_look_comes_before_the_name(tmp_path, look, meant):
    assert look_of(one(tmp_path, "impassable", "Old quarry", look=look).field.terrain[0]) == meant


def test_a_hill_that_is_too_high_is_refused(tmp_path):
    assert "from 1 to 3" in refusal(one, tmp_path, "hill", height=4)


@pytest.mark.parametrize("values", [{"height": 12}, {"look": "gloomy"}, {"capacity": "lots"}])
def test_an_older_map_that_used_a_name_for_something_else_still_opens(tmp_path, values):
    map = one(tmp_path, "building", **values)
    assert map.field.terrain == one(tmp_path, "building").field.terrain
    assert ["is ignored" in warning.cause for warning in map.warnings] == [True]


@pytest.mark.parametrize("name", ["Roads", "bridge", "Hills", "Labels"])
def test_a_layers_name_is_not_one_of_these_classes(tmp_path, name):
    layer = object_layer(map_object(name="Thing"), name=name)
    map = read(tmp_path, layer)
    assert (map.field.terrain, map.field.labels, map.warnings) == ((), (), ())
    assert kinds(read(tmp_path, tag("group", layer, name="Woods"))) == ["woods"]
    assert kinds(read(tmp_path, object_layer(map_object(), class_="hill", name=name))) == ["hill"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("brigde", ["bridge"]), ("raod", ["road"]), ("hil", ["hill"]), ("lable", ["label"]), ("mill", [])],
)
def test_a_typing_slip_is_only_a_warning(tmp_path, typed, meant):
    map = one(tmp_path, typed)
    assert not map.field.terrain
    assert [warning.cure for warning in map.warnings] == [f'Did you mean "{name}"?' for name in meant]


def test_a_label_is_an_objects_name_or_its_text(tmp_path):
    named = map_object("Label", tag("point"), name="Crow Hill", rotation=30)
    map = read(tmp_path, object_layer(named, map_object("label", tag("text", "Żelazna")), map_object("label")))
    assert map.field.labels == (Label("Crow Hill", (100, 50), 30), Label("Żelazna", (120, 60), paint=False))
    assert [warning.cause for warning in map.warnings] == ["this label has no words"]


def test_the_tiled_project_offers_every_look():
    types = json.loads((bundled("maps") / "steadfast.tiled-project").read_text())["propertyTypes"]
    offered = {each["name"]: each["values"] for each in types if each["name"].endswith("_look")}
    assert offered == {f"{kind}_look": ["by name", *looks.names] for kind, looks in LOOKS.items()}


def test_check_and_measure_report_the_ground(tmp_path, capsys):
    summit = map_object("hill", properties(height=3), width=10)
    path = str(read(tmp_path, object_layer(map_object("hill"), summit, map_object("bridge", properties(hp=2)))).path)
    main(["check", path, "--json"])
    assert json.loads(capsys.readouterr().out)["levels"] == [600, 0, 200]
    main(["check", path])
    main(["measure", path, "105,60", "130,60"])
    said = capsys.readouterr().out
    assert "200 sq m is at level 3" in said and "armour 12 and 2 HP" in said and "Levels: from 3 to 1" in said
