import base64

import pytest

from game.ui.art.tiled.scenery import draw_as_tiled, draw_scenery
from tests.support.sample_files import read, tag, tile_layer, tileset, warnings, write

RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
HALVES = tag("rect", width=1, height=1, fill="red") + tag("rect", x=1, width=1, height=1, fill="blue")


def svg(*children, **attributes):
    return tag("svg", *children or HALVES, xmlns="http://www.w3.org/2000/svg", **{"viewBox": "0 0 2 1"} | attributes)


def backdrop(folder, text):
    write(folder / "art.svg", text)
    return read(folder, tag("imagelayer", tag("image", source="art.svg")))


def test_a_sheet_of_tiles_may_be_an_svg(tmp_path):
    write(tmp_path / "art.svg", '\ufeff<?xml version="1.0"?>\n<!--' + " " * 5000 + "-->" + svg(width=30, height=15))
    map = read(tmp_path, tileset(image="art.svg"), tile_layer([[2, 1]], name="woods"))
    assert (map.warnings, [piece.paint for piece in map.field.terrain]) == ((), [False])
    assert [draw_as_tiled(map).get_at((x, 7)) for x in (7, 22, 37)] == [BLUE, RED, CLEAR]
    assert draw_scenery(map, 2).get_at((15, 15)) == pytest.approx(BLUE, abs=3)


def test_an_svg_may_be_embedded(tmp_path):
    data = tag("data", base64.b64encode(svg(width=30, height=15).encode()).decode(), encoding="base64")
    assert draw_as_tiled(read(tmp_path, tag("imagelayer", tag("image", data, format="svg")))).get_at((22, 7)) == BLUE


@pytest.mark.parametrize(
    ("attributes", "size"),
    [
        ({"width": "60px", "height": "50.5"}, (60, 50)),
        ({"width": "2in", "height": "25.4mm"}, (180, 90)),
        ({"width": "60pt", "height": "30pt"}, (60, 30)),
        ({"viewBox": "0,0,80,40"}, (80, 40)),
        ({"viewBox": "0 0 80 40", "width": "100%", "height": "50%"}, (80, 20)),
    ],
)
def test_an_svg_is_the_size_that_tiled_gives_it(tmp_path, attributes, size):
    picture = draw_as_tiled(backdrop(tmp_path, svg(tag("rect", width=80, height=40), **attributes)))
    assert picture.get_bounding_rect() == (0, 0, *size)


def test_a_gradient_may_borrow_from_another(tmp_path):
    stops = tag("linearGradient", *(tag("stop", offset=at, **{"stop-color": "red"}) for at in (0, 1)), id="a")
    link = tag("linearGradient", id="b", **{"xlink:href": "#a", "xmlns:xlink": "http://www.w3.org/1999/xlink"})
    art = svg(tag("defs", stops, link), tag("rect", width=2, height=1, fill="url(#b)"), width=30, height=15)
    assert draw_as_tiled(backdrop(tmp_path, art)).get_at((7, 7)) == pytest.approx(RED, abs=1)


def test_what_cannot_be_drawn_is_named_and_the_rest_is_drawn(tmp_path):
    map = backdrop(tmp_path, svg(HALVES, tag("text", "Ford"), width=30, height=15))
    assert "cannot draw (text)" in warnings(map)
    assert draw_as_tiled(map).get_at((7, 7)) == RED


@pytest.mark.parametrize("dashes", [{"stroke-dasharray": "0.0000001"}, {"style": "stroke-dasharray: 0.0000001"}])
def test_a_dashed_line_is_drawn_whole(tmp_path, dashes):
    map = backdrop(tmp_path, svg(tag("path", d="M0 .5H2", stroke="red", **dashes), width=30, height=15))
    assert "cannot draw (dashes)" in warnings(map)
    assert draw_as_tiled(map).get_at((7, 7)) == RED


BAD = {
    "cut off": (svg(width=30, height=15)[:-9], "is damaged"),
    "a web page": ("<html></html>", "is damaged"),
    "a bad view": (svg(viewBox="0 0 2"), "is damaged"),
    "an unknown encoding": ('<?xml version="1.0" encoding="runes"?>' + svg(), "is damaged"),
    "deep": (svg("<g>" * 5000, "</g>" * 5000), "is damaged"),
    "no size": (svg(viewBox=""), "does not give a size"),
    "an endless size": (svg(viewBox="0 0 inf nan"), "does not give a size"),
    "entities": ('<!DOCTYPE svg [<!ENTITY a "b">]>' + svg(), "defines XML entities"),
    "huge": (svg(width=20_000, height=20_000), "20,000 by 20,000 pixels"),
    "long": (svg(" " * 5 * 2**20), "past 4 MB"),
    "intricate": (svg(HALVES * 1100, width=1000, height=1000), "too many shapes"),
}


@pytest.mark.parametrize("name", BAD)
def test_an_svg_that_cannot_be_used_costs_only_its_art(tmp_path, name):
    map = backdrop(tmp_path, BAD[name][0])
    assert BAD[name][1] in warnings(map)
    assert not map.scenery.layers
