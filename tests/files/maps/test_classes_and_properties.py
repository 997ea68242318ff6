import json

import pytest

from tests.support.sample_files import (
    ARMY,
    kinds,
    map_object,
    object_layer,
    properties,
    read,
    refusal,
    tag,
    tile_layer,
    tileset,
    warnings,
    write,
)


def piece(folder, *children):
    (only,) = read(folder, *children).field.terrain
    return only


@pytest.mark.parametrize(
    ("layer", "expected"),
    [
        (object_layer(map_object(" Buildings ")), ["building"]),
        (object_layer(map_object("wood")), ["woods"]),
        (object_layer(map_object(class_="ruins")), ["ruins"]),
        (object_layer(map_object("woods"), class_="ruins"), ["woods"]),
        (object_layer(map_object(), class_="ruins", name="woods"), ["ruins"]),
        (tag("group", object_layer(map_object(), name="woods"), class_="ruins"), ["ruins"]),
        (object_layer(map_object(), name="Woods"), ["woods"]),
        (tag("group", object_layer(map_object()), name="cover"), ["cover"]),
        (object_layer(map_object("woods", visible=0), visible=0), ["woods"]),
        (object_layer(map_object("lamp"), name="woods"), []),
        (object_layer(map_object(name="woods")), []),
    ],
)
def test_where_a_class_comes_from(tmp_path, layer, expected):
    assert kinds(read(tmp_path, layer)) == expected


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("dificult", "difficult"),
        ("impassible", "impassable"),
        ("Buidlings", "building"),
        ("dangerouss", "dangerous"),
        ("objectiv", "objective"),
    ],
)
def test_a_typo_in_a_long_class_is_an_error(tmp_path, typed, meant):
    message = refusal(read, tmp_path, object_layer(map_object(typed, id=4)))
    assert f'layer "things", object 4 at (100, 50): "{typed}" is not a class. Did you mean "{meant}"?' in message


def test_other_unknown_classes_are_listed(tmp_path):
    map = read(tmp_path, object_layer(map_object("clover"), map_object("Spawn"), map_object("clover"), name="Objects"))
    assert (map.unknown_classes, map.warnings, kinds(map)) == (("Spawn", "clover"), (), [])


def test_names_that_seem_to_mean_something_and_do_not_are_warnings(tmp_path):
    assert 'Did you mean "difficult"?' in warnings(read(tmp_path, object_layer(map_object(), name="Dificult")))
    assert "has no effect" in warnings(
        read(tmp_path, tag("group", object_layer(map_object(), name="woods"), class_="Land"))
    )
    assert 'Did you mean "cover"?' in warnings(read(tmp_path, object_layer(map_object("woods", properties(cvoer=3)))))


@pytest.mark.parametrize(
    ("kind", "cover", "blocks_sight"),
    [
        ("woods", 5, False),
        ("ruins", 4, False),
        ("cover", 5, False),
        ("building", None, True),
        ("difficult", None, False),
    ],
)
def test_what_a_class_gives(tmp_path, kind, cover, blocks_sight):
    found = piece(tmp_path, object_layer(map_object(kind)))
    assert (found.cover, found.blocks_sight, found.paint) == (cover, blocks_sight, True)


def test_the_nearest_property_wins(tmp_path):
    item = map_object("building", properties(**{"Cover": "3+", "height": 9, "name": "x"}))
    layer = object_layer(item, properties(cover=6, armour="14", **{"Blocks Sight": "false"}))
    found = piece(tmp_path, properties(paint="false"), tag("group", layer, properties(hp=5, armour=10)))
    assert (found.cover, found.armour, found.hp, found.blocks_sight, found.paint) == (3, 14, 5, False, False)


def test_every_bad_value_is_reported(tmp_path):
    items = map_object("woods", properties(cover=9)), map_object("building", properties(blocks_sight="perhaps"), id=2)
    lines = refusal(read, tmp_path, properties(rounds=0), object_layer(*items)).splitlines()
    assert len(lines) == 3
    assert 'object 1 at (100, 50), property cover: "9" is not a save' in lines[0]


def project(folder, *types, **more):
    write(folder / "war.tiled-project", json.dumps({"folders": ["."], "propertyTypes": types} | more))


def test_a_project_gives_defaults_below_anything_that_the_author_set(tmp_path):
    members = [
        {"name": "cover", "type": "int", "value": 3},
        {"name": "blocks_sight", "type": "bool", "value": True},
        {"name": "paint", "type": "bool", "value": True},
        {"name": "hp", "type": "int", "value": 0},
    ]
    project(tmp_path, {"name": "Building", "type": "class", "members": members})
    (folder := tmp_path / "maps").mkdir()
    found = piece(folder, properties(paint="false"), object_layer(map_object("building")))
    assert (found.cover, found.blocks_sight, found.paint, found.hp) == (3, True, False, 3)
    assert piece(folder, object_layer(map_object("building"), properties(cover=6))).cover == 6
    project(tmp_path, {"name": "Building", "type": "class", "members": members}, folders=["elsewhere"])
    assert piece(folder, object_layer(map_object("building"))).cover is None


def test_tiled_1_8_keeps_defaults_in_a_file_of_object_types(tmp_path):
    project(tmp_path, objectTypesFile="types.xml")
    woods = tag("objecttype", tag("property", name="cover", type="int", default=2), name="woods")
    write(tmp_path / "types.xml", tag("objecttypes", woods))
    assert piece(tmp_path, object_layer(map_object("woods"))).cover == 2


def test_an_enum_stored_as_a_number_is_read_by_its_name(tmp_path):
    project(tmp_path, {"name": "Save", "type": "enum", "storageType": "int", "values": ["2+", "3+", "4+"]})
    cover = tag("properties", tag("property", name="cover", type="int", propertytype="Save", value=2))
    assert piece(tmp_path, object_layer(map_object("woods", cover))).cover == 4


@pytest.mark.parametrize(
    ("layer", "meant"),
    [
        (object_layer(map_object(name="Woods")), "woods"),
        (object_layer(map_object(name="objective 2")), "objective"),
        (object_layer(map_object("", properties(type="ruins"))), "ruins"),
        (object_layer(map_object("", properties(blocks_sight="true"))), "cover"),
        (object_layer(map_object(), name="Copy of Buildings"), "building"),
        (object_layer(map_object(), name="Woods 2"), "woods"),
        (object_layer(map_object(), name="Deployment zones"), "deployment"),
        (object_layer(map_object(), name="Difficult ground"), "difficult"),
    ],
)
def test_a_class_written_in_the_wrong_place_is_a_warning(tmp_path, layer, meant):
    map = read(tmp_path, layer)
    assert kinds(map) == []
    assert [f'"{meant}"' in warning.cure for warning in map.warnings] == [True]


def test_a_name_is_free_on_anything_that_has_a_class(tmp_path):
    named = object_layer(map_object("label", name="Woods"), map_object("ruins", name="Building 2"), name="Ground")
    assert not read(tmp_path, named, tag("group", object_layer(map_object(), name="Woods 2"), name="Woods")).warnings


def test_a_property_may_be_written_in_camel_case(tmp_path):
    map = read(
        tmp_path, properties(metresPerTile=30), object_layer(map_object("woods", properties(blocksSight="true")))
    )
    assert (map.field.size, map.field.terrain[0].blocks_sight, map.warnings) == ((600, 300), True, ())


def class_for(*uses, name="woods", **members):
    listed = [{"name": key, "type": "string", "value": value} for key, value in members.items()]
    return {"name": name, "type": "class", "useAs": uses, "members": listed}


@pytest.mark.parametrize("order", [1, -1])
def test_classes_of_one_name_are_kept_apart_by_what_they_are_for(tmp_path, order):
    classes = [
        class_for(use, cover=cover) for use, cover in (("object", 2), ("layer", 3), ("tile", 4), ("property", 6))
    ]
    project(tmp_path, *classes[::order])
    assert piece(tmp_path, object_layer(map_object("woods"))).cover == 2
    assert piece(tmp_path, object_layer(map_object(), class_="woods")).cover == 3
    assert piece(tmp_path, tileset(tag("tile", id=0, type="woods")), tile_layer([[1]])).cover == 4


def test_a_class_for_other_things_gives_no_defaults(tmp_path):
    project(tmp_path, class_for("property", "map", cover=2))
    assert piece(tmp_path, object_layer(map_object("woods"))).cover == 5


def test_a_file_in_a_classs_defaults_is_found_from_the_projects_folder(tmp_path):
    project(tmp_path, class_for("map", name="scenario", army1="armies/a.toml", army2="armies/a.toml"))
    shared, own = (write(folder / "armies" / "a.toml", ARMY) for folder in (tmp_path, tmp_path / "maps"))
    map = read(tmp_path / "maps", properties(army2="armies/a.toml"), class_="scenario")
    assert map.armies == (str(shared), str(own))
