import json

import pygame
import pytest
from pytest import approx

from game.files.maps.loader import load_map
from game.ui.art.map_preview import map_preview
from game.ui.art.saved_map import load_png, scenery_png
from game.ui.art.terrain.table_picture import paint_table
from game.ui.art.tiled.scenery import draw_as_tiled, draw_scenery
from game.ui.table.ground.ground_tiles import coarse_picture
from tests.support.sample_files import (
    ACROSS,
    DIAGONALLY,
    DOWN,
    area_and_bounds,
    kinds,
    map_object,
    object_layer,
    read,
    refusal,
    tag,
    tile_layer,
    tileset,
    warnings,
    write,
)

RED, GREEN, BLUE, WHITE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255,) * 4, (0,) * 4


@pytest.fixture
def folder(tmp_path):
    """Holds a sheet of a red, a green and a blue tile. The red one has a white spot at (2, 5)."""
    sheet = pygame.Surface((45, 15))
    for index, colour in enumerate((RED, GREEN, BLUE)):
        sheet.fill(colour, (15 * index, 0, 15, 15))
    sheet.set_at((2, 5), WHITE)
    pygame.image.save(sheet, tmp_path / "tiles.png")
    return tmp_path


def colours(surface, *points):
    return [tuple(surface.get_at(point)) for point in points]


def test_layers_are_drawn_in_order_and_hidden_ones_are_not(folder):
    hidden = tag("group", tile_layer([[3, 3, 3]]), visible=0)
    picture = draw_as_tiled(read(folder, tileset(), tile_layer([[1, 1]]), tile_layer([[0, 2]]), hidden))
    assert picture.size == (300, 150)
    assert colours(picture, (7, 7), (22, 7), (37, 7)) == [RED, GREEN, CLEAR]


@pytest.mark.parametrize(
    ("flips", "spot"),
    [
        (ACROSS, (12, 5)),
        (DOWN, (2, 9)),
        (DIAGONALLY, (5, 2)),
        (DIAGONALLY | ACROSS, (9, 2)),
        (DIAGONALLY | DOWN, (5, 12)),
    ],
)
def test_flips(folder, flips, spot):
    assert colours(draw_as_tiled(read(folder, tileset(), tile_layer([[1 | flips]]))), spot, (2, 5)) == [WHITE, RED]


def test_tint_and_opacity_come_down_through_groups(folder):
    group = tag("group", tile_layer([[1]], opacity=0.5), tintcolor="#8040ff", opacity=0.4)
    drawn = draw_as_tiled(read(folder, tileset(), group)).premul_alpha()
    assert colours(drawn, (2, 5)) == [pytest.approx((128 / 5, 64 / 5, 255 / 5, 255 / 5), abs=1)]


def test_an_animation_shows_its_first_frame(folder):
    animated = tag("tile", tag("animation", tag("frame", tileid=2), tag("frame", tileid=1)), id=0)
    assert colours(draw_as_tiled(read(folder, tileset(animated), tile_layer([[1]]))), (7, 7)) == [BLUE]


def test_a_collection_s_tile_may_be_part_of_an_image(folder):
    part = tag("tile", tag("image", source="tiles.png", width=45, height=15), id=0, x=15, y=0, width=30, height=15)
    collection = tag("tileset", part, firstgid=1, tilewidth=30, tileheight=15)
    assert colours(draw_as_tiled(read(folder, collection, tile_layer([[1]]))), (7, 7), (22, 7), (37, 7)) == [
        GREEN,
        BLUE,
        CLEAR,
    ]


def test_an_image_layer_repeats_and_has_a_clear_colour(folder):
    layer = tag("imagelayer", tag("image", source="tiles.png", trans="00ff00"), offsetx=15, offsety=20, repeatx=1)
    picture = draw_as_tiled(read(folder, layer))
    assert colours(picture, (7, 30), (22, 30), (37, 30), (295, 30), (22, 40)) == [BLUE, RED, CLEAR, RED, CLEAR]


@pytest.mark.parametrize(("order", "top"), [("topdown", GREEN), ("index", BLUE)])
def test_tile_objects_are_turned_and_ordered(folder, order, top):
    layer = object_layer(map_object(gid=2, rotation=90), map_object(gid=3, y=49, rotation=90), draworder=order)
    assert colours(draw_as_tiled(read(folder, tileset(), layer)), (110, 80), (130, 40)) == [top, CLEAR]


@pytest.mark.parametrize("scale", [0.37, 1, 2.5])
def test_scenery_is_the_table_s_size_and_has_no_seams(folder, scale):
    picture = draw_scenery(read(folder, tileset(), tile_layer([[2] * 20] * 5)), scale)
    assert picture.size == (round(300 * scale), round(150 * scale))
    assert min(picture.get_at((x, y)).a for x in range(picture.width) for y in range(int(70 * scale))) > 240
    assert picture.get_at((10, picture.height - 1)).a == 0


def test_a_map_of_shapes_has_no_scenery(folder):
    assert draw_scenery(read(folder, object_layer(map_object("woods"))), 1) is None


@pytest.mark.parametrize("kept", [0, 8, 50])
def test_a_damaged_image_is_named_and_its_terrain_is_painted(folder, kept):
    (folder / "bad.png").write_bytes((folder / "tiles.png").read_bytes()[:kept])
    map = read(folder, tileset(image="bad.png"), tile_layer([[1]], name="woods"))
    assert colours(draw_as_tiled(map), (7, 7)) == [CLEAR]
    assert ['"bad.png" is damaged' in warning.cause for warning in map.warnings] == [True]
    assert [piece.paint for piece in map.field.terrain] == [True]


def test_a_plain_picture_has_a_limit(folder):
    assert "30,000 by 30,000 pixels" in refusal(draw_as_tiled, read(folder, width=2000, height=2000))


@pytest.mark.parametrize("written", [{}, {"width": 15, "height": 30}])
def test_a_collection_s_tile_is_the_size_of_its_image_whatever_the_tileset_says(folder, written):
    tile = tag("tile", tag("image", source="tiles.png", **written), id=0, type="woods")
    map = read(folder, tag("tileset", tile, firstgid=1, tilewidth=60, tileheight=60), tile_layer([[1]]))
    assert area_and_bounds(map) == (45 * 15, 0, 0, 45, 15)
    assert colours(draw_as_tiled(map), (7, 7), (37, 7), (52, 7)) == [RED, BLUE, CLEAR]


def test_a_tile_past_the_end_of_a_sheet_that_shrank_keeps_its_rule_and_is_painted(folder):
    map = read(folder, tileset(tag("tile", id=3, type="impassable"), tilecount=6), tile_layer([[4, 4], [4, 4]]))
    assert area_and_bounds(map, "impassable") == (900, 0, 0, 30, 30)
    assert map.field.terrain[0].paint
    assert 'layer "ground": it uses a tile that tileset "set" no longer has a picture for' in warnings(map)


@pytest.mark.parametrize(
    "tile",
    [
        tag("tile", tag("animation", tag("frame", tileid=3, duration=100)), id=0, type="woods"),
        tag("tile", tag("image", source="tiles.png"), id=0, type="woods", x=45, width=15, height=15),
    ],
)
def test_a_frame_or_a_part_of_an_image_that_is_gone_is_painted_too(folder, tile):
    map = read(folder, tileset(tile), tile_layer([[1]]))
    assert map.field.terrain[0].paint and len(map.warnings) == 1


def test_the_tiles_of_a_sheet_that_grew_are_counted_from_its_image(folder):
    map = read(folder, tileset(tilecount=1), tile_layer([[1, 3]]))
    assert not map.warnings
    assert colours(draw_as_tiled(map), (7, 7), (22, 7)) == [RED, BLUE]


def test_a_sheet_that_changed_its_width_gets_a_warning(folder):
    assert not read(folder, tileset(columns=3)).warnings
    assert "now has 3 columns of tiles, not 2" in warnings(read(folder, tileset(columns=2)))


@pytest.mark.parametrize("source", [":/automap-tiles.tsx", "qrc:/automap-tiles.tsx"])
def test_a_tileset_inside_tiled_itself_is_an_empty_one(folder, source):
    map = read(folder, tileset(), tag("tileset", firstgid=5, source=source), tile_layer([[2, 5]]))
    assert (map.warnings, kinds(map)) == ((), [])
    assert colours(draw_as_tiled(map), (7, 7), (22, 7)) == [GREEN, CLEAR]


def veiled(folder, colour, *under, **attributes):
    veil = pygame.Surface((300, 150))
    veil.fill(colour)
    pygame.image.save(veil, folder / "veil.png")
    return read(folder, *under, tag("imagelayer", tag("image", source="veil.png"), name="veil", **attributes))


# Worked from the CSS specification, for (0.2, 0.4, 0.8) under (0.6, 0.2, 0.4).
@pytest.mark.parametrize(
    ("mode", "mixed"),
    [
        ("normal", (0.6, 0.2, 0.4)),
        ("add", (0.8, 0.6, 1)),
        ("multiply", (0.12, 0.08, 0.32)),
        ("screen", (0.68, 0.52, 0.88)),
        ("overlay", (0.24, 0.16, 0.76)),
        ("darken", (0.2, 0.2, 0.4)),
        ("lighten", (0.6, 0.4, 0.8)),
        ("color-dodge", (0.5, 0.5, 1)),
        ("color-burn", (0, 0, 0.5)),
        ("hard-light", (0.36, 0.16, 0.64)),
        ("soft-light", (0.2496, 0.256, 0.768)),
        ("difference", (0.4, 0.2, 0.4)),
        ("exclusion", (0.56, 0.44, 0.56)),
    ],
)
def test_blend_modes(tmp_path, mode, mixed):
    tile = pygame.Surface((15, 15))
    tile.fill((51, 102, 204))
    pygame.image.save(tile, tmp_path / "tiles.png")
    map = veiled(tmp_path, (153, 51, 102), tileset(), tile_layer([[1]]), mode=mode)
    assert not map.warnings
    for picture in draw_as_tiled(map), draw_scenery(map, 1):
        assert tuple(picture.get_at((7, 7))) == approx((*(255 * part for part in mixed), 255), abs=1)
    assert colours(draw_as_tiled(map), (50, 50)) == [(153, 51, 102, 255)]


def test_a_half_clear_multiply_layer_shades_the_games_own_ground(folder):
    map = veiled(folder, (255, 0, 255), mode="multiply", opacity=0.5)
    red, green, blue, _ = paint_table(map.field, 1).get_at((200, 100))
    shaded = paint_table(map.field, 1, draw_scenery(map, 1)).get_at((200, 100))
    assert tuple(shaded)[:3] == approx((red, green / 2, blue), abs=1.5)


def test_layers_of_tiles_and_of_objects_blend_and_so_do_groups(folder):
    blue = object_layer(map_object(gid=3, x=15, y=15, width=15, height=15))
    map = read(
        folder, tileset(), tile_layer([[2, 2]]), tile_layer([[3]], mode="add"), tag("group", blue, mode="multiply")
    )
    assert colours(draw_as_tiled(map), (7, 7), (22, 7)) == [(0, 255, 255, 255), (0, 0, 0, 255)]


def test_an_unknown_blend_mode_gets_a_warning(folder):
    assert 'layer "veil": the game cannot draw the blend mode "hue"' in warnings(veiled(folder, RED, mode="hue"))


def captioned(map):
    """As a save keeps it, at one pixel to the metre."""
    return pygame.transform.smoothscale(load_png(scenery_png(map)), (300, 150))


def caption(words="Mill", visible=1, rotation=0, **style):
    text = tag("text", words, **{"pixelsize": 16, "color": "#ff0000", "bold": 1} | style)
    return object_layer(map_object("", text, width=120, height=40, rotation=rotation, visible=visible))


@pytest.mark.parametrize(
    ("style", "within"),
    [
        ({}, (100, 50, 40, 20)),
        ({"halign": "right", "valign": "bottom"}, (180, 70, 40, 20)),
        ({"rotation": 90}, (80, 50, 20, 40)),
    ],
)
def test_a_text_object_is_drawn_on_the_table_where_tiled_has_it(folder, style, within):
    picture = captioned(read(folder, caption(**style)))
    ink = picture.get_bounding_rect(128)
    assert pygame.Rect(within).contains(ink) and max(ink.size) > 24
    letters = pygame.mask.from_threshold(picture, RED, (40, 60, 60)).count()
    glow = pygame.mask.from_threshold(picture.subsurface(ink), (240, 230, 210), (40, 40, 40)).count()
    assert letters > 50 and glow > 50


def test_text_lies_over_the_terrain_that_the_game_paints(folder):
    map = read(folder, object_layer(map_object("building", x=90, y=40, width=100, height=60)), caption(color="#ff00ff"))
    for picture in map_preview(map, 900), coarse_picture(map):
        assert pygame.mask.from_threshold(picture, (255, 0, 255), (40, 40, 40)).count() > 500


def test_text_wraps_in_its_box_and_may_be_hidden(folder):
    assert captioned(read(folder, caption("The old mill by the ford", wrap=1))).get_bounding_rect().height > 25
    assert draw_scenery(read(folder, caption(visible=0)), 1) is None


def test_text_in_a_json_map_is_the_same(folder):
    text = {"text": "Mill", "pixelsize": 16, "color": "#ff0000", "bold": True}
    layer = {"type": "objectgroup", "objects": [{"x": 100, "y": 50, "width": 120, "height": 40, "text": text}]}
    written = json.dumps({"width": 20, "height": 10, "tilewidth": 15, "tileheight": 15, "layers": [layer]})
    assert load_map(write(folder / "a.tmj", written)).scenery.captions == read(folder, caption()).scenery.captions
