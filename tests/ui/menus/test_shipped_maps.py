import pytest
import shapely
from shapely import affinity

from game.files.maps.checks.map_checks import check_map
from game.files.maps.loader import built_in_maps, load_map
from game.geometry.shapes.areas import polygons_in
from game.model.battlefield import SLOW, SOLID, TerrainKind
from game.rules.missions.mission import STANDARD_RADIUS
from game.ui.art.map_preview import map_preview

LANE = 110


@pytest.mark.parametrize("name", built_in_maps())
def test_the_table_is_the_same_from_either_side(name):
    field = load_map(name).field
    middle = field.size[0] / 2, field.size[1] / 2
    by_rule = {}
    for piece in field.terrain:
        rule = piece.kind, piece.cover, piece.blocks_sight, piece.height, piece.hp
        by_rule.setdefault(rule, []).append(piece.area.polygon)
    zones = [zone.areas[0].polygon for zone in field.zones]

    for shape in (*map(shapely.union_all, [*by_rule.values(), zones]), shapely.MultiPoint(field.objectives)):
        assert shape.hausdorff_distance(affinity.rotate(shape, 180, middle)) < 0.2


@pytest.mark.parametrize("name", ["ford", "heath"])
@pytest.mark.parametrize("x", [(100, 380), (400, 680), (700, 980)], ids=["left", "middle", "right"])
def test_a_wide_lane_of_open_ground_crosses_each_third_of_the_table(name, x):
    field = load_map(name).field
    rough = shapely.union_all(field.areas(*SLOW, *SOLID))
    room = shapely.box(x[0], 0, x[1], field.size[1]) - rough.buffer(LANE / 2)
    assert any(all(part.intersects(zone.areas[0].polygon) for zone in field.zones) for part in polygons_in(room))


@pytest.mark.parametrize(("name", "lanes"), [("town", 3), ("snowfield", 2), ("waste", 3)])
def test_separate_wide_lanes_join_the_zones(name, lanes):
    field = load_map(name).field
    zones = [zone.shape for zone in field.zones]
    rough = shapely.union_all(field.areas(*SLOW, *SOLID))
    room = shapely.box(0, 0, *field.size).buffer(-LANE / 2) - rough.buffer(LANE / 2)
    through = shapely.union_all([part for part in polygons_in(room) if shapely.intersects(part, zones).all()])
    halfway = zones[0].buffer(zones[0].distance(zones[1]) / 2).boundary
    assert len(shapely.get_parts(shapely.line_merge(halfway & through))) >= lanes


@pytest.mark.parametrize("name", ["town", "waste"])
def test_a_scenario_places_units_alike_for_both_sides(name):
    map = load_map(name)
    assert map.armies == ("watch", "horde")
    first, second = ([unit for unit in map.field.placements if unit.side == side] for side in (0, 1))
    assert len(first) == 2
    assert [(1080 - u.point[0], 720 - u.point[1], u.facing + 180) for u in first] == [
        (*u.point, u.facing) for u in second
    ]


def test_the_ford_has_every_kind_of_terrain():
    assert {piece.kind for piece in load_map("ford").field.terrain} == set(TerrainKind)


@pytest.mark.parametrize("name", built_in_maps())
def test_a_map_loads_cleanly_and_has_a_thumbnail_of_its_own_shape(name):
    map = load_map(name)
    assert map.warnings + check_map(map, STANDARD_RADIUS).warnings == ()
    assert map.field.briefing
    assert map_preview(map, 240).size == (240, round(240 * map.field.size[1] / map.field.size[0]))
