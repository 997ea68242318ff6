"""The table is 600 by 450 m. Side 1 has the bottom 60 m, and side 2 the top."""

import math
import re

import pytest
from pytest import approx

from game.files.maps.checks.map_checks import check_map
from tests.support.sample_files import ARMY, map_object, object_layer, properties, read, tag, write

RADIUS = 7.5


def box(kind, left, top, right, bottom, *children, **attributes):
    return map_object(kind, *children, x=left, y=top, width=right - left, height=bottom - top, **attributes)


def point(kind, x, y, *children, **attributes):
    return map_object(kind, tag("point"), *children, x=x, y=y, **attributes)


def reviewed(folder, *items, zone=(0, 390, 600, 450), **own):
    zones = box("deployment", *zone, properties(side=1), id=8), box("deployment", 0, 0, 600, 60, properties(side=2))
    return check_map(read(folder, properties(**own), object_layer(*zones, *items), width=40, height=30), 45)


def causes(found):
    return [warning.cause for warning in found.warnings]


def test_open_ground_is_measured_from_the_front_of_each_zone(tmp_path):
    found = reviewed(tmp_path, point("objective", 200, 300), point("objective", 200, 420))
    assert not found.warnings
    assert found.distances == (approx((90 + RADIUS, 240 + RADIUS)), approx((0, 360 + RADIUS)))


def test_difficult_ground_counts_twice(tmp_path):
    found = reviewed(tmp_path, point("objective", 200, 300), box("woods", 0, 330, 600, 370))
    assert found.distances[0] == approx((90 + RADIUS + 40, 240 + RADIUS), rel=0.002)


def test_the_way_bends_round_a_wall(tmp_path):
    found = reviewed(tmp_path, point("objective", 100, 200), box("impassable", 0, 300, 400, 320))
    # Straight up past the wall's end, round its corner at (400, 300), and along a tangent to the objective.
    apart = math.hypot(300, 100)
    arc = math.atan2(300, 100) + math.asin(RADIUS / apart)
    expected = 90 + RADIUS + RADIUS * arc + math.sqrt(apart**2 - RADIUS**2)
    assert found.distances[0][0] == approx(expected, rel=0.005)


@pytest.mark.parametrize(("gap", "cut_off"), [(14, True), (16, False)])
def test_a_zone_is_cut_off_unless_a_base_fits_through(tmp_path, gap, cut_off):
    walls = box("impassable", 0, 200, 300, 220), box("building", 300 + gap, 200, 600, 220)
    found = reviewed(tmp_path, *walls, point("objective", 100, 330))
    assert (found.distances[0][1] is None) == cut_off
    assert sum("is cut off from the enemy" in cause for cause in causes(found)) == 2 * cut_off
    assert ("side 2 cannot reach the objective at 100,330 m on foot" in causes(found)) == cut_off


def test_a_walled_in_part_of_a_zone_is_named(tmp_path):
    found = reviewed(tmp_path, box("impassable", 0, 370, 110, 390), box("impassable", 100, 390, 110, 450))
    assert causes(found) == ["a part of the zone of side 1, round 50,420 m, is cut off from the enemy"]


@pytest.mark.parametrize(("half", "reached"), [(44, True), (46, False)])
def test_an_objective_in_a_building_can_be_held_from_outside(tmp_path, half, reached):
    house = box("building", 300 - half, 225 - half, 300 + half, 225 + half)
    found = reviewed(tmp_path, house, point("objective", 300, 225, id=5))
    to_its_wall = (390 + RADIUS) - (225 + half + RADIUS)
    assert found.distances[0] == approx((to_its_wall if reached else None,) * 2, abs=0.1)
    assert [(warning.place, warning.cause) for warning in found.warnings] == [
        ('layer "things", object 5 at (300, 225)', "nobody can reach the objective at 300,225 m on foot")
    ] * (not reached)


def test_a_zone_must_hold_a_standard_army(tmp_path):
    assert not reviewed(tmp_path, zone=(0, 300, 150, 450)).warnings
    (warning,) = reviewed(tmp_path, box("building", 0, 300, 15, 450), zone=(0, 330, 150, 450)).warnings
    assert warning.place == 'layer "things", object 8 at (0, 330)'
    assert "and an army of 100 infantry needs 22,500" in warning.cause
    assert int(re.search(r"it has ([\d,]+)", warning.cause)[1].replace(",", "")) == approx(135 * 120, rel=0.001)


def test_a_skirmish_needs_less_room(tmp_path):
    assert not reviewed(tmp_path, zone=(0, 400, 48, 450), skirmish="true").warnings
    assert "10 infantry needs 2,250" in causes(reviewed(tmp_path, zone=(0, 400, 44, 450), skirmish="true"))[0]


def test_a_warning_about_a_zone_of_two_objects_gives_the_id_and_the_middle_of_one(tmp_path):
    larger = box("deployment", 400, 390, 500, 450, properties(side=1), id=9)
    (warning,) = reviewed(tmp_path, larger, zone=(0, 390, 40, 450)).warnings
    assert warning.place == 'layer "things", object 9 at (400, 390)'
    assert "round 450,420 m, is too small" in warning.cause


def test_a_walled_in_part_is_blamed_on_the_object_that_it_lies_in_or_mirrors(tmp_path):
    zones = [box("deployment", x, 350, x + 250, 450, properties(side=1), id=id) for id, x in ((8, 0), (9, 350))]
    walls = box("impassable", 490, 100, 600, 120), box("impassable", 490, 0, 500, 100)
    (warning,) = check_map(read(tmp_path, object_layer(*zones, *walls), width=40, height=30), 45).warnings
    assert warning.place == 'layer "things", object 9 at (350, 350)'
    assert warning.cause == "a part of the zone of side 2, round 550,50 m, is cut off from the enemy"


def test_zones_that_overlap_are_blamed_on_an_object_that_overlaps(tmp_path):
    stray = box("deployment", 0, 40, 50, 100, properties(side=1), id=9)
    apart = box("deployment", 0, 390, 600, 450, properties(side=1), id=8)
    items = apart, stray, box("deployment", 0, 0, 600, 60, properties(side=2))
    (warning,) = read(tmp_path, object_layer(*items), width=40, height=30).warnings
    assert "object 9" in warning.place


@pytest.mark.parametrize(
    ("kind", "gate", "army", "warned"),
    [
        ("impassable", 35, {}, True),
        ("climbable", 35, {}, True),
        ("impassable", 37, {}, False),
        ("impassable", 35, {"army1": "mine.toml"}, False),
    ],
)
def test_a_yard_whose_gate_is_too_narrow_for_a_vehicle(tmp_path, kind, gate, army, warned):
    write(tmp_path / "mine.toml", ARMY)
    walls = box(kind, 0, 300, 50, 310), box(kind, 50 + gate, 300, 200, 310), box(kind, 190, 300, 200, 450)
    found = causes(reviewed(tmp_path, *walls, zone=(0, 300, 600, 450), **army))
    assert [bool(re.match(r"a vehicle 36 m wide .* can never leave the zone of side 1", each)) for each in found] == [
        True
    ] * warned


def test_a_zone_with_nowhere_to_stand_gets_one_warning(tmp_path):
    found = reviewed(tmp_path, point("objective", 200, 300), zone=(0, 440, 600, 450))
    assert found.distances[0][0] is None
    assert ["it has 0 sq m" in cause for cause in causes(found)] == [True]


def test_a_unit_may_be_placed_in_a_building_that_has_a_capacity(tmp_path):
    write(tmp_path / "mine.toml", ARMY)
    house = box("building", 0, 280, 90, 320, properties(capacity=10))
    captain = point("unit", 50, 300, properties(side=1), name="captain")
    assert not causes(reviewed(tmp_path, house, captain, army1="mine.toml"))


def test_units_that_cannot_be_placed(tmp_path):
    write(tmp_path / "mine.toml", ARMY)
    units = [point("unit", x, 300, properties(side=side), name="captain") for x, side in ((50, 1), (200, 1), (400, 2))]
    assert causes(reviewed(tmp_path, box("building", 0, 280, 90, 320), *units, army1="mine.toml")) == [
        "this unit stands in impassable ground or in a building",
        "side 1 already has a place for this unit",
        "the map places units for side 2, but names no army to take them from",
    ]
