from pathlib import Path

import numpy as np
import pygame
import pytest
import shapely
from msgspec.structs import replace

from game.model.battlefield import Label, Landscape, TerrainKind
from game.model.looks import LOOKS
from game.ui.art.lettering import draw_labels, label_picture
from game.ui.art.terrain.table_picture import paint_table
from tests.ui.art.test_terrain_art import field_of, piece, pixels

KNOLL = shapely.Point(95, 85).buffer(70)
RIVER = piece(TerrainKind.IMPASSABLE, shapely.box(0, 65, 190, 105), "river")
ROAD = piece(TerrainKind.ROAD, shapely.box(75, 0, 115, 170))
# It is wider than it is long.
BRIDGE = piece(TerrainKind.BRIDGE, shapely.box(55, 55, 135, 115))


def painted(*terrain, landscape=Landscape.GRASS):
    return pixels(paint_table(replace(field_of(*terrain), landscape=landscape), 1))


@pytest.mark.parametrize("landscape", Landscape)
def test_a_hill_is_lit_from_the_top_left_and_is_paler_the_higher_it_is(landscape):
    flat = painted(landscape=landscape)
    gains = [painted(piece(TerrainKind.HILL, KNOLL, height=h), landscape=landscape) / flat for h in (1, 2, 3)]
    for gain in gains:
        assert gain[50:60, 40:50].mean() > 1.08 and gain[130:140, 120:130].mean() < 0.92
    low, middle, high = (gain[85:105, 72:79].mean() for gain in gains)
    assert 1 < low < middle < high


def test_a_hill_inside_a_higher_one_changes_nothing():
    high, low = piece(TerrainKind.HILL, KNOLL, height=2), piece(TerrainKind.HILL, KNOLL.buffer(-30))
    assert np.abs(painted(low, high) - painted(high)).mean() < 0.1


def test_a_slope_shades_the_wood_on_it():
    wood, slope = piece(TerrainKind.WOODS, shapely.box(110, 100, 160, 150)), np.s_[128:138, 118:128]
    assert painted(wood, piece(TerrainKind.HILL, KNOLL))[slope].mean() < 0.92 * painted(wood)[slope].mean()


@pytest.mark.parametrize("kind", [TerrainKind.WOODS, TerrainKind.DIFFICULT, TerrainKind.RUINS, TerrainKind.CLIMBABLE])
def test_nothing_stands_on_a_road_whichever_was_drawn_first(kind):
    rough, way = piece(kind, shapely.box(20, 20, 170, 150)), np.s_[92:112, :]
    assert (painted(ROAD, rough) == painted(rough, ROAD)).all()
    assert (painted(ROAD, rough)[way] == painted(ROAD)[way]).all()


def test_a_road_wades_through_shallows_but_does_not_cross_deep_water():
    def redness(*terrain):
        red, _, blue = painted(*terrain)[85:105, 78:92].mean(axis=(0, 1))
        return red - blue

    shallows = replace(RIVER, kind=TerrainKind.DIFFICULT)
    assert redness(shallows) + 10 < redness(shallows, ROAD) < redness(ROAD) - 10
    assert redness(RIVER, ROAD) == pytest.approx(redness(RIVER), abs=1)


@pytest.mark.parametrize("look", LOOKS[TerrainKind.BRIDGE].names)
def test_a_bridge_shades_the_water_and_leaves_only_its_stumps(look):
    bridge = replace(BRIDGE, look=look)
    water, standing, fallen = painted(RIVER), painted(RIVER, bridge), painted(RIVER, bridge.fallen())
    middle, end, downstream = np.s_[60:130, 82:88], np.s_[60:130, 56:62], np.s_[136:139, 80:95]
    assert np.abs(standing - water)[middle].mean() > 30
    assert standing[downstream].mean() < 0.8 * water[downstream].mean()
    assert (fallen[middle] == water[middle]).all()
    assert np.abs(fallen - standing)[end].mean() < np.abs(fallen - water)[end].mean() / 2


def test_a_bridge_has_its_parapets_over_the_water_even_if_it_is_wider_than_long():
    table = painted(RIVER, BRIDGE)
    # The left parapet's shadow falls on the deck.
    assert table[61:63, 65:105].mean() < 0.9 * table[70:120, 65:105].mean()


def test_a_barricade_on_a_bridge_shows():
    sandbags, place = piece(TerrainKind.COVER, shapely.box(70, 80, 120, 88), "sandbags"), np.s_[72:118, 82:86]
    assert np.abs(painted(sandbags, RIVER, BRIDGE) - painted(RIVER, BRIDGE))[place].mean() > 10


@pytest.mark.parametrize("look", LOOKS[TerrainKind.BUILDING].names)
def test_a_building_that_can_be_held_has_a_sign_in_the_middle_of_its_roof(look):
    house = piece(TerrainKind.BUILDING, shapely.box(70, 60, 120, 110), look=look)
    x, y = np.nonzero(np.abs(painted(replace(house, capacity=10)) - painted(house)).max(axis=2) > 20)
    assert len(x) > 120 and np.hypot(x - 95, y - 85).max() < 15


def test_a_label_grows_with_the_zoom_but_is_never_tiny_or_huge():
    far, near, nearer, nearest = (
        label_picture(Label("Mill", (0, 0)), Landscape.GRASS, zoom, 1).height for zoom in (0.05, 1.3, 4, 40)
    )
    assert 18 < far < near < nearer == nearest < 50


def test_a_label_is_turned_clockwise_and_kept_on_the_table():
    picture = pygame.Surface((190, 170), pygame.SRCALPHA)
    draw_labels(picture, replace(field_of(), labels=(Label("Gallows Hill", (0, 0), 45),)), 1)
    x, y = np.nonzero(pygame.surfarray.array_alpha(picture) > 100)
    assert np.corrcoef(x, y)[0, 1] > 0.9 and np.ptp(x) > 50


@pytest.mark.parametrize("words", [" ", "\ufe0f", "W" * 1000, "تل المشنقة", "風車の丘", "a\nb"])
def test_any_words_make_a_label_of_a_modest_size(words):
    assert max(label_picture(Label(words, (0, 0), 30), Landscape.SNOW, 1, 1).size) < 500


def test_the_manual_lists_every_look_and_its_words():
    rows = (Path(__file__).parents[3] / "docs/maps.md").read_text(encoding="utf-8").splitlines()
    for kind, looks in LOOKS.items():
        (row,) = (row for row in rows if row.startswith(f"| `{kind}` | **"))
        assert all(f"**{name}**" in row for name in looks.names)
        assert all(f"**{name}**: {', '.join(words.split())}" in row for name, words in looks.words.items())
