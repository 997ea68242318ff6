import base64
import gzip
import struct
import zlib

import pytest
from pytest import approx

from game.files.maps.tiled.tile_data import zstd
from tests.support.sample_files import (
    ACROSS,
    DIAGONALLY,
    DOWN,
    area_and_bounds,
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

WOODS = tag("tile", id=0, type="woods")
CORNER = tag("tile", object_layer(map_object(x=1, y=2, width=3, height=6)), id=0, type="woods")
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def packed(content, compression):
    text = base64.b64encode(PACKERS[compression](content)).decode()
    return tag("data", f"\n {text}\n", encoding="base64", compression=compression)


def layer(data):
    return tag("layer", data, name="ground", width=2, height=2)


@pytest.mark.parametrize(
    "data",
    [
        tag("data", "\n0,1,\n2,1\n", encoding="csv"),
        tag("data", tag("tile"), tag("tile", gid=1), tag("tile", gid=2), tag("tile", gid=1)),
        *(packed(struct.pack("<4I", 0, 1, 2, 1 | ACROSS), compression) for compression in PACKERS),
    ],
    ids=["csv", "xml", "base64", "zlib", "gzip", "zstd"],
)
def test_every_encoding(tmp_path, data):
    assert area_and_bounds(read(tmp_path, tileset(WOODS), layer(data))) == (450, 15, 0, 30, 30)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (tag("data", "1,1,1", encoding="csv"), "holds fewer"),
        (tag("data", "1,x,1,1", encoding="csv"), "damaged"),
        (tag("data", "1,-1,1,1", encoding="csv"), "not a tile's"),
        (tag("data", encoding="csv"), "missing"),
        (tag("data", "AAAA", encoding="base64", compression="zlib"), "damaged"),
        (tag("data", "AAAA", encoding="base64", compression="lzma"), "CSV"),
        (packed(bytes(10**7), "zlib"), "holds more"),
        (packed(bytes(10**7), "zstd"), "holds more"),
    ],
    ids=range(8),
)
def test_bad_tile_data(tmp_path, data, words):
    message = refusal(read, tmp_path, tileset(), layer(data))
    assert 'layer "ground"' in message
    assert words in message


def test_touching_tiles_are_one_area_that_the_game_does_not_paint(tmp_path):
    both = tileset(WOODS, tag("tile", id=1, class_="Woods"))
    map = read(
        tmp_path, properties(metres_per_tile=7.3), both, tile_layer([[1, 2, 0, 1]]), tile_layer([[0, 0], [1, 0]])
    )
    areas = sorted(piece.area.polygon.area for piece in map.field.terrain)
    assert areas == approx([7.3**2, 3 * 7.3**2])
    assert [piece.paint for piece in map.field.terrain] == [False, False]


def test_a_tile_has_its_own_class_before_its_layer_s(tmp_path):
    map = read(tmp_path, tileset(WOODS), tile_layer([[1, 2]], properties(cover=6), name="Ruins"))
    assert [(piece.kind, piece.cover) for piece in map.field.terrain] == [("woods", 6), ("ruins", 6)]


@pytest.mark.parametrize(
    ("flips", "bounds"),
    [
        (0, (1, 2, 4, 8)),
        (ACROSS, (11, 2, 14, 8)),
        (DOWN, (1, 7, 4, 13)),
        (ACROSS | DOWN, (11, 7, 14, 13)),
        (DIAGONALLY, (2, 1, 8, 4)),
        (DIAGONALLY | ACROSS, (7, 1, 13, 4)),
        (DIAGONALLY | DOWN, (2, 11, 8, 14)),
        (DIAGONALLY | ACROSS | DOWN, (7, 11, 13, 14)),
    ],
)
def test_collision_shapes_flip_with_their_tile(tmp_path, flips, bounds):
    assert area_and_bounds(read(tmp_path, tileset(CORNER), tile_layer([[1 | flips]]))) == approx((18, *bounds))


def test_a_collision_shape_may_add_a_class_of_its_own(tmp_path):
    trunk = map_object("impassable", x=5, y=5, width=5, height=5)
    tree = tag("tile", object_layer(map_object(x=0, y=0, width=15, height=15), trunk), id=0, type="woods")
    map = read(tmp_path, tileset(tree), tile_layer([[1, 1]]))
    assert kinds(map) == ["woods", "impassable", "impassable"]
    assert area_and_bounds(map, "impassable") == approx((50, 5, 5, 25, 10))


@pytest.mark.parametrize(
    ("attributes", "flips", "bounds"),
    [
        ({}, 0, (0, 0, 30, 60)),
        ({}, DIAGONALLY, (0, 30, 60, 60)),
        ({"tilerendersize": "grid"}, 0, (0, 45, 15, 60)),
        ({"tilerendersize": "grid", "fillmode": "preserve-aspect-fit"}, 0, (3.75, 45, 11.25, 60)),
    ],
)
def test_a_large_tile_stands_on_its_cell(tmp_path, attributes, flips, bounds):
    large = tileset(WOODS, tilewidth=30, tileheight=60, **attributes)
    assert area_and_bounds(read(tmp_path, large, tile_layer([[0], [0], [0], [1 | flips]])))[1:] == approx(bounds)


@pytest.mark.parametrize(
    ("source", "attributes", "expected"),
    [
        (tileset(WOODS), {}, (800, 100, 30, 140, 50)),
        (tileset(WOODS), {"width": 0, "height": 0}, (225, 100, 35, 115, 50)),
        (tileset(WOODS), {"rotation": 90}, (800, 100, 50, 120, 90)),
        (tileset(WOODS, objectalignment="center"), {}, (800, 80, 40, 120, 60)),
        (tileset(WOODS, tag("tileoffset", x=3, y=3)), {}, (800, 108, 34, 148, 54)),
        (tileset(CORNER), {"width": 30, "height": 30, "gid": 1 | ACROSS}, (72, 122, 24, 128, 36)),
    ],
    ids=["plain", "no size", "turned", "centred", "offset", "flipped collision"],
)
def test_tile_objects(tmp_path, source, attributes, expected):
    map = read(tmp_path, source, object_layer(map_object(**{"gid": 1} | attributes), name="ruins"))
    assert area_and_bounds(map) == approx(expected)
    assert not map.field.terrain[0].paint


def test_a_template_numbers_tiles_in_its_own_way(tmp_path):
    write(tmp_path / "set.tsx", tileset(WOODS))
    source = tag("tileset", firstgid=1, source="set.tsx") + tag("object", gid=1, width=30, height=15)
    write(tmp_path / "tree.tx", tag("template", source))
    other = tileset(tag("tile", id=0, type="ruins"))
    map = read(tmp_path, other, object_layer(tag("object", template="tree.tx", x=0, y=15)))
    assert area_and_bounds(map) == (450, 0, 0, 30, 15)


def test_an_infinite_table_is_the_box_round_its_tiles(tmp_path):
    chunks = tag("chunk", "0,0,0,1", x=-4, y=-2, width=2, height=2) + tag("chunk", "2,0", x=6, y=3, width=2, height=1)
    ruin = object_layer(map_object("ruins", x=0, y=0))
    map = read(tmp_path, tileset(WOODS), layer(tag("data", chunks, encoding="csv")), ruin, infinite=1)
    assert map.field.size == (150, 75)
    assert area_and_bounds(map) == (225, 0, 0, 15, 15)
    assert area_and_bounds(map, "ruins") == (800, 45, 15, 85, 35)


def test_a_missing_image_is_named_and_its_terrain_is_painted(tmp_path):
    map = read(tmp_path, tileset(WOODS, image="lost.png"), tile_layer([[1]]))
    assert '"lost.png" is missing' in warnings(map)
    assert map.field.terrain[0].paint


def test_tiles_that_are_in_no_tileset(tmp_path):
    assert "no longer has" in warnings(read(tmp_path, tileset(), tile_layer([[9]])))
    assert "none of the map's tilesets" in refusal(read, tmp_path, tile_layer([[9]]))
    assert '"lost.tsx" is missing' in refusal(read, tmp_path, tag("tileset", firstgid=1, source="lost.tsx"))
