import pytest

from game.bots import new_game
from game.files.armies.reader import built_in_armies, load_army
from game.files.maps.checks.map_checks import check_map
from tests.support.sample_files import (
    ARMY,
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


def zones(map):
    return [(*(area.polygon.bounds for area in zone.areas), zone.home_edge) for zone in map.field.zones]


@pytest.mark.parametrize(
    ("columns", "rows", "expected"),
    [
        (20, 8, [((0, 90, 300, 120), "bottom"), ((0, 0, 300, 30), "top")]),
        (8, 8, [((0, 90, 120, 120), "bottom"), ((0, 0, 120, 30), "top")]),
        (8, 20, [((0, 0, 30, 300), "left"), ((90, 0, 120, 300), "right")]),
    ],
)
def test_with_no_zones_the_sides_deploy_along_the_long_edges(tmp_path, columns, rows, expected):
    assert zones(read(tmp_path, width=columns, height=rows)) == expected


def test_a_single_zone_is_mirrored(tmp_path):
    map = read(tmp_path, object_layer(map_object("deployment", properties(side=2), x=0)))
    assert zones(map) == [((260, 50, 300, 70), "right"), ((0, 50, 40, 70), "left")]


def test_a_zone_may_have_several_parts_and_name_its_edge(tmp_path):
    first = object_layer(
        map_object(x=0), map_object("", properties(home_edge="Top")), properties(side=1), name="Deployment"
    )
    second = tile_layer([[0] * 19 + [1]] * 10, properties(side=2), class_="deployment")
    one, two = zones(read(tmp_path, tileset(), first, second))
    assert (sorted(one[:2]), one[2]) == ([(0, 50, 40, 70), (100, 50, 140, 70)], "top")
    assert two == ((285, 0, 300, 150), "right")


def test_zones_with_no_side(tmp_path):
    three = [map_object("deployment", x=x) for x in (0, 260, 130)]
    map = read(tmp_path, object_layer(*three[:2]))
    assert [zone[-1] for zone in zones(map)] == ["left", "right"]
    assert "side 2 has it" in warnings(map)
    assert "does not say whose it is" in refusal(read, tmp_path, object_layer(*three))
    assert "1 to 2" in refusal(read, tmp_path, object_layer(map_object("deployment", properties(side=3))))


def test_zones_that_overlap_are_a_warning(tmp_path):
    assert "overlap" in warnings(read(tmp_path, object_layer(map_object("deployment", y=60))))


def test_an_objective_is_a_point_or_a_centre(tmp_path):
    triangle = tag("polygon", points="0,0 30,0 0,60")
    items = (
        map_object("", tag("point")),
        map_object(rotation=90),
        map_object("", triangle),
        map_object(gid=1),
        map_object(x=900),
    )
    map = read(tmp_path, tileset(), object_layer(*items, name="objectives"), tile_layer([[1, 1]], class_="objective"))
    assert map.field.objectives == ((100, 50), (90, 70), (110, 70), (120, 40), (15, 7.5))
    assert "off the table" in warnings(map)


def test_units_are_placed_by_name(tmp_path):
    rifles = map_object("unit", tag("point"), properties(side=2), name="First Rifles", rotation=-90)
    map = read(tmp_path, object_layer(rifles, map_object("unit", name="captain", y=120), map_object("unit")))
    found = [(unit.unit, unit.side, unit.point, unit.facing) for unit in map.field.placements]
    assert found == [("first-rifles", 1, (100, 50), 270), ("captain", 0, (120, 130), 0)]
    assert len(map.warnings) == 2


def test_a_placed_unit_may_be_called_by_the_name_that_the_game_shows(tmp_path):
    write(tmp_path / "mine.toml", ARMY + 'name = "Old Guard"\n')
    guard = map_object("unit", tag("point"), properties(side=1), name="Old Guard", x=300, y=200)
    map = read(
        tmp_path, properties(army1="mine.toml", army2="watch-skirmish"), object_layer(guard), width=60, height=40
    )
    assert not check_map(map, 45).warnings
    assert [unit.entry.key for unit in new_game(map.path).battle.standing()] == ["first-rifles"]


def test_the_properties_of_a_map(tmp_path):
    write(tmp_path / "mine.toml", ARMY)
    own = properties(title="The Ford", rounds="4", skirmish="true", army1="mine.toml", army2=built_in_armies()[0])
    map = read(tmp_path, own, tag("properties", tag("property", "Hold.\nThen leave.", name="briefing")))
    field = map.field
    assert (field.title, field.briefing, field.rounds, field.skirmish) == ("The Ford", "Hold.\nThen leave.", 4, True)
    assert (load_army(map.armies[0]).models, map.armies[1]) == (11, built_in_armies()[0])


def test_a_map_with_no_properties(tmp_path):
    map = read(tmp_path)
    assert (map.name, map.field.title, map.field.rounds, map.armies) == ("field", "Field", 6, (None, None))


def test_a_map_cannot_name_an_army_that_is_not_there(tmp_path):
    assert "property army1" in refusal(read, tmp_path, properties(army1="lost.toml"))


def test_an_unknown_landscape_is_grass_with_a_warning(tmp_path):
    assert read(tmp_path, properties(landscape="Snow")).field.landscape == "snow"
    map = read(tmp_path, properties(landscape="snwo"))
    assert map.field.landscape == "grass"
    assert 'Did you mean "snow"?' in warnings(map)
