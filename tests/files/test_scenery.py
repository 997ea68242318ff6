import pygame
import pytest

from game.ui.art.scenery import draw_plain, draw_scenery
from tests.files.samples import ACROSS, DIAGONALLY, DOWN, ground, read, refusal, tag, thing, things, tiles, tileset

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
    hidden = tag("group", tiles([[3, 3, 3]]), visible=0)
    picture = draw_plain(read(folder, tileset(), tiles([[1, 1]]), tiles([[0, 2]]), hidden))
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
    assert colours(draw_plain(read(folder, tileset(), tiles([[1 | flips]]))), spot, (2, 5)) == [WHITE, RED]


def test_tint_and_opacity_come_down_through_groups(folder):
    group = tag("group", tiles([[1]], opacity=0.5), tintcolor="#8040ff", opacity=0.4)
    drawn = draw_plain(read(folder, tileset(), group)).premul_alpha()
    assert colours(drawn, (2, 5)) == [pytest.approx((128 / 5, 64 / 5, 255 / 5, 255 / 5), abs=1)]


def test_an_animation_shows_its_first_frame(folder):
    animated = tag("tile", tag("animation", tag("frame", tileid=2), tag("frame", tileid=1)), id=0)
    assert colours(draw_plain(read(folder, tileset(animated), tiles([[1]]))), (7, 7)) == [BLUE]


def test_a_collection_s_tile_may_be_part_of_an_image(folder):
    part = tag("tile", tag("image", source="tiles.png", width=45, height=15), id=0, x=15, y=0, width=30, height=15)
    collection = tag("tileset", part, firstgid=1, tilewidth=30, tileheight=15)
    assert colours(draw_plain(read(folder, collection, tiles([[1]]))), (7, 7), (22, 7), (37, 7)) == [GREEN, BLUE, CLEAR]


def test_an_image_layer_repeats_and_has_a_clear_colour(folder):
    layer = tag("imagelayer", tag("image", source="tiles.png", trans="00ff00"), offsetx=15, offsety=20, repeatx=1)
    picture = draw_plain(read(folder, layer))
    assert colours(picture, (7, 30), (22, 30), (37, 30), (295, 30), (22, 40)) == [BLUE, RED, CLEAR, RED, CLEAR]


@pytest.mark.parametrize(("order", "top"), [("topdown", GREEN), ("index", BLUE)])
def test_tile_objects_are_turned_and_ordered(folder, order, top):
    layer = things(thing(gid=2, rotation=90), thing(gid=3, y=49, rotation=90), draworder=order)
    assert colours(draw_plain(read(folder, tileset(), layer)), (110, 80), (130, 40)) == [top, CLEAR]


@pytest.mark.parametrize("scale", [0.37, 1, 2.5])
def test_scenery_is_the_table_s_size_and_has_no_seams(folder, scale):
    picture = draw_scenery(read(folder, tileset(), tiles([[2] * 20] * 5)), scale)
    assert picture.size == (round(300 * scale), round(150 * scale))
    assert min(picture.get_at((x, y)).a for x in range(picture.width) for y in range(int(70 * scale))) > 240
    assert picture.get_at((10, picture.height - 1)).a == 0


def test_a_map_of_shapes_has_no_scenery(folder):
    assert draw_scenery(read(folder, things(thing("woods"))), 1) is None


@pytest.mark.parametrize("kept", [0, 8, 50])
def test_a_damaged_image_is_named_and_its_terrain_is_painted(folder, kept):
    (folder / "bad.png").write_bytes((folder / "tiles.png").read_bytes()[:kept])
    map = read(folder, tileset(image="bad.png"), tiles([[1]], name="woods"))
    assert colours(draw_plain(map), (7, 7)) == [CLEAR]
    assert ['"bad.png" is damaged' in warning.cause for warning in map.warnings] == [True]
    assert [piece.paint for piece in map.field.terrain] == [True]


def test_a_plain_picture_has_a_limit(folder):
    assert "30,000 by 30,000 pixels" in refusal(draw_plain, read(folder, width=2000, height=2000))


@pytest.mark.parametrize("written", [{}, {"width": 15, "height": 30}])
def test_a_collection_s_tile_is_the_size_of_its_image_whatever_the_tileset_says(folder, written):
    tile = tag("tile", tag("image", source="tiles.png", **written), id=0, type="woods")
    map = read(folder, tag("tileset", tile, firstgid=1, tilewidth=60, tileheight=60), tiles([[1]]))
    assert ground(map) == (45 * 15, 0, 0, 45, 15)
    assert colours(draw_plain(map), (7, 7), (37, 7), (52, 7)) == [RED, BLUE, CLEAR]
