import math
import random

import pytest
from pytest import approx

from tests.support.sample_files import (
    area_and_bounds,
    kinds,
    map_object,
    object_layer,
    properties,
    read,
    refusal,
    tag,
    warnings,
    write,
)


def outline(points, form="polygon"):
    return tag(form, points=points)


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        (map_object("woods"), (800, 100, 50, 140, 70)),
        (map_object("woods", rotation=90), (800, 80, 50, 100, 90)),
        (map_object("woods", outline("0,0 30,0 30,10 10,10 10,30 0,30")), (500, 100, 50, 130, 80)),
        (map_object("woods", outline("0,0 30,0 0,10"), rotation=-90), (150, 100, 20, 110, 50)),
        (map_object("woods", outline("0,0 40,20 40,0 0,20")), (400, 100, 50, 140, 70)),
        (map_object("woods", outline("0,0 60,0", "polyline")), (300, 100, 47.5, 160, 52.5)),
        (
            map_object("woods", outline("0,0 60,0 60,40", "polyline"), properties(thickness=10)),
            (1000, 100, 45, 165, 90),
        ),
        (map_object("woods", x=280, y=-10), (200, 280, 0, 300, 10)),
    ],
    ids=["rectangle", "turned", "concave", "turned polygon", "bow tie", "strip", "bent strip", "clipped"],
)
def test_straight_shapes(tmp_path, item, expected):
    assert area_and_bounds(read(tmp_path, object_layer(item))) == approx(expected)


@pytest.mark.parametrize(("form", "area"), [("ellipse", math.pi * 20 * 10), ("capsule", 400 + math.pi * 100)])
def test_curved_shapes(tmp_path, form, area):
    found, *bounds = area_and_bounds(read(tmp_path, object_layer(map_object("woods", tag(form)))))
    assert found == approx(area, rel=0.007)
    assert bounds == approx([100, 50, 140, 70])


def test_the_offsets_of_groups_add_up(tmp_path):
    inner = tag("group", object_layer(map_object("woods"), offsetx=0.5), offsetx=10, offsety=-20)
    assert area_and_bounds(read(tmp_path, tag("group", inner, offsety=5))) == (800, 110.5, 35, 150.5, 55)


@pytest.mark.parametrize("spelling", ["metres_per_tile", "meters_per_tile"])
def test_the_scale_is_set_across_a_tile(tmp_path, spelling):
    map = read(tmp_path, properties(**{spelling: "30"}), object_layer(map_object("woods")), tileheight=10)
    assert map.field.size == (600, 200)
    assert area_and_bounds(map) == (3200, 200, 100, 280, 140)


@pytest.mark.parametrize(
    ("item", "words"),
    [
        (map_object("woods", tag("point")), "no area"),
        (map_object("woods", tag("text")), "no area"),
        (map_object("woods", height=0), "no area"),
        (map_object("woods", tag("ellipse"), width=0, height=0), "no area"),
        (map_object("woods", outline("0,0 10,10")), "no area"),
        (map_object("woods", x=400), "off the table"),
    ],
)
def test_terrain_that_comes_to_nothing_is_a_warning(tmp_path, item, words):
    map = read(tmp_path, object_layer(item))
    assert kinds(map) == []
    assert words in warnings(map)


def test_a_caption_on_a_layer_of_terrain_is_not_terrain(tmp_path):
    map = read(tmp_path, object_layer(map_object("", tag("text")), name="woods"))
    assert (kinds(map), map.warnings) == ([], ())


def test_a_scribble_is_refused(tmp_path):
    dice = random.Random(1)
    points = " ".join(f"{dice.randrange(100)},{dice.randrange(100)}" for _ in range(5000))
    assert "crosses itself more than 1,000 times" in refusal(
        read, tmp_path, object_layer(map_object("woods", outline(points)))
    )


def test_an_object_takes_from_its_template_what_it_does_not_say(tmp_path):
    source = tag("object", properties(cover=3), tag("ellipse"), type="woods", name="copse", width=20, height=10)
    write(tmp_path / "más" / "copse.tx", tag("template", source))
    plain = tag("object", template="más\\copse.tx", x=10, y=10)
    own = tag("object", properties(cover=6), template="más/copse.tx", type="ruins", x=100, y=10, width=60, height=30)
    reshaped = tag("object", outline("0,0 10,0 0,10"), template="más/copse.tx", type="cover", x=200, y=10)
    map = read(tmp_path, object_layer(plain, own, reshaped))
    assert [(piece.name, piece.cover) for piece in map.field.terrain] == [("copse", 3), ("copse", 6), ("copse", 3)]
    assert area_and_bounds(map) == approx((math.pi * 50, 10, 10, 30, 20), rel=0.007)
    assert area_and_bounds(map, "ruins") == approx((math.pi * 450, 100, 10, 160, 40), rel=0.007)
    assert area_and_bounds(map, "cover") == (50, 200, 10, 210, 20)
    assert tmp_path / "más" / "copse.tx" in map.sources


def test_a_missing_template_is_an_error(tmp_path):
    message = refusal(read, tmp_path, object_layer(tag("object", id=7, template="lost.tx", x=1, y=2)))
    assert 'layer "things", object 7 at (1, 2): the template "lost.tx" is missing' in message
