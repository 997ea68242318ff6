import json
from xml.etree import ElementTree

import pytest
from pytest import approx

from game.cli.main import main
from game.files.bundled import bundled
from game.files.maps.loader import load_map
from game.files.maps.reading.class_resolver import ROLES
from game.model.battlefield import Terrain, TerrainKind
from tests.support.sample_files import area_and_bounds, map_object, object_layer, tag, tile_layer, tmx, write

TEMPLATES = sorted(path.name for path in (bundled("maps") / "templates").iterdir())
BRUSHES = ElementTree.parse(bundled("maps") / "tiles" / "brushes.tsx").findall("wangsets/wangset")


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "mes cartes" / "été"
    assert main(["new-map", str(folder)]) == 0
    return folder


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_starter_map_is_sound_and_needs_nothing_outside_its_folder(project, capsys):
    assert main(["check", str(project / "my-map.tmx"), "--json"]) == 0
    found = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert (found["problems"], found["size"]) == ([], [1080, 720])
    assert found["distances"][0] == [217.5, 217.5]
    assert all(source.is_relative_to(project) for source in load_map(project / "my-map.tmx").sources)
    assert not list(project.glob(".*"))


@pytest.mark.parametrize("name", ["my-map.tmx", "tiles/brushes.png"])
def test_it_writes_nothing_where_one_of_its_files_exists(tmp_path, capsys, name):
    mine = write(tmp_path / name, "mine")
    assert main(["new-map", str(tmp_path)]) == 1
    assert contents(tmp_path) == {mine: b"mine"}
    assert str(mine) in capsys.readouterr().err


def test_a_failure_half_way_leaves_no_file(tmp_path, capsys):
    obstacle = write(tmp_path / "tiles", "a file where a folder must go")
    assert main(["new-map", str(tmp_path)]) == 1
    assert list(contents(tmp_path)) == [obstacle]
    assert "cannot be written" in capsys.readouterr().err


def test_old_and_new_versions_of_tiled_get_the_same_classes(project):
    types = json.loads((project / "steadfast.tiled-project").read_text())["propertyTypes"]
    new, of_layers = (
        {
            each["name"]: (each["color"][-6:], {item["name"]: str(item["value"]).lower() for item in each["members"]})
            for each in types
            if use in each.get("useAs", ())
        }
        for use in ("object", "layer")
    )
    old = {
        each.get("name"): (each.get("color")[-6:], {member.get("name"): member.get("default") for member in each})
        for each in ElementTree.parse(project / "objecttypes.xml").getroot()
    }
    assert old == new
    assert set(new) == {*ROLES.values(), "battle", "roster"}
    assert of_layers | {name: new[name] for name in ("unit", "battle", "roster")} == new


def test_layers_keep_their_classes_when_a_new_tiled_imports_the_object_types(project):
    """It replaces each class of the same name that objects or tiles can use, with one that only they can."""
    types = json.loads((project / "steadfast.tiled-project").read_text())["propertyTypes"]
    spared = [each for each in types if not {"object", "tile"} & set(each.get("useAs", ()))]
    assert {each["name"] for each in spared if "layer" in each.get("useAs", ())} == set(ROLES.values()) - {"unit"}
    assert len({each["id"] for each in types}) == len(types)


@pytest.mark.parametrize("side", [1, 2])
def test_a_units_template_is_a_shape_that_tiled_can_turn_on_the_spot(project, side):
    assert ElementTree.parse(project / "templates" / f"unit-{side}.tx").find("object/polygon") is not None
    item = tag("object", id=1, name="it", template=f"templates/unit-{side}.tx", x=100, y=60, rotation=35)
    (placed,) = load_map(write(project / "a.tmx", tmx(object_layer(item)))).field.placements
    assert (placed.side, placed.point, placed.facing) == (side - 1, (100, 60), 35)


@pytest.mark.parametrize("kind", TerrainKind)
def test_the_projects_defaults_are_the_rules(project, kind):
    (piece,) = load_map(write(project / "a.tmx", tmx(object_layer(map_object(kind))))).field.terrain
    assert piece == Terrain.usual(kind, piece.area)


@pytest.mark.parametrize("name", [name for name in TEMPLATES if not name.startswith("campaign-")])
def test_every_template_marks_something(project, name):
    item = tag("object", id=1, name="it", template=f"templates/{name}", x=0, y=0)
    bare, map = (
        load_map(write(project / "a.tmx", tmx(object_layer(*items), width=72, height=48, tilewidth=45, tileheight=45)))
        for items in ([], [item])
    )
    assert not map.warnings
    assert map.field != bare.field


@pytest.mark.parametrize("brush", BRUSHES[:-1], ids=lambda brush: brush.get("name"))
def test_one_dab_of_a_brush_covers_a_diamond_round_its_corner(project, brush):
    gids = {tile.get("wangid"): int(tile.get("tileid")) + 1 for tile in brush.iter("wangtile")}
    assert len(gids) == 15
    rows = [[gids["0,0,0,1,0,0,0,0"], gids["0,0,0,0,0,1,0,0"]], [gids["0,1,0,0,0,0,0,0"], gids["0,0,0,0,0,0,0,1"]]]
    brushes = tag("tileset", firstgid=1, source="tiles/brushes.tsx")
    map = load_map(write(project / "a.tmx", tmx(brushes, tile_layer(rows), tilewidth=45, tileheight=45)))
    kind = brush.get("name").partition("(")[2].rstrip(")")
    assert area_and_bounds(map, kind) == approx((15 * 15 / 2, 7.5, 7.5, 22.5, 22.5))
