import numpy as np
import pygame
import pytest
import shapely
from msgspec.structs import replace
from shapely import affinity

from game.geometry.shapes.areas import Area
from game.model.battlefield import Battlefield, Edge, Landscape, Terrain, TerrainKind, Zone
from game.model.looks import LOOKS
from game.ui.art.terrain.patch import TALLEST
from game.ui.art.terrain.styles import plants, style_of, walls, water
from game.ui.art.terrain.table_picture import paint_table

EVERY_LOOK = [
    (kind, name) for kind, (_, _, named) in LOOKS.items() for name in ("", *(w.split()[0] for w in named.values()))
]
HOLED_ELL = affinity.rotate(
    shapely.box(40, 40, 150, 130) - shapely.box(110, 95, 160, 140) - shapely.box(60, 60, 90, 90), 20
)
STRIP = shapely.LineString([(30, 40), (90, 90), (160, 60)]).buffer(2.5)


def field_of(*terrain, size=(190, 170)):
    zone = Zone((Area.rectangle(0, 0, 10, 10),), Edge.TOP)
    return Battlefield(size=size, zones=(zone, zone), terrain=terrain)


def piece(kind, shape, name="", **more):
    return Terrain(kind=kind, area=Area.of(shape), name=name, **more)


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


@pytest.mark.parametrize("shape", [HOLED_ELL, STRIP], ids=["holed", "strip"])
@pytest.mark.parametrize(("kind", "name"), EVERY_LOOK)
def test_paint_fills_the_outline_and_only_a_shadow_falls_outside(kind, name, shape):
    change = pixels(paint_table(field_of(piece(kind, shape, name)), 1)) - pixels(paint_table(field_of(), 1))
    x, y = np.indices(change.shape[:2]) + 0.5
    changed = np.abs(change).max(axis=2) > 3

    assert changed[shapely.contains_xy(shape, x, y)].mean() > 0.6
    assert change[~shapely.contains_xy(shape.buffer(1), x, y)].max() <= 1
    shadow = shapely.union_all([affinity.translate(shape, 0.65 * far, 0.76 * far) for far in range(int(TALLEST))])
    assert not changed[~shapely.contains_xy(shadow.buffer(4), x, y)].any()


@pytest.mark.parametrize(("kind", "name"), EVERY_LOOK)
def test_a_speck_or_a_sliver_changes_nothing_far_from_it(kind, name):
    shapes = shapely.box(5, 5, 5.05, 5.05), shapely.Polygon([(0, 9), (40, 9), (40, 9.02)]), shapely.box(-9, -9, -1, -1)
    painted = paint_table(field_of(*(piece(kind, shape, name) for shape in shapes), size=(40, 60)), 1)
    assert (pixels(painted) == pixels(paint_table(field_of(size=(40, 60)), 1)))[:, 30:].all()


def test_the_picture_is_the_same_twice_and_at_another_scale():
    field = field_of(piece(TerrainKind.WOODS, HOLED_ELL))
    once = paint_table(field, 2)
    assert (pixels(once) == pixels(paint_table(field, 2))).all()

    moved = field_of(piece(TerrainKind.WOODS, affinity.translate(HOLED_ELL, 1, 0)))
    small, finer, other_trees = (
        pixels(pygame.transform.smoothscale(picture, (95, 85)))
        for picture in (once, paint_table(field, 4), paint_table(moved, 2))
    )
    assert np.abs(small - finer).mean() < np.abs(small - other_trees).mean() / 2


def test_scenery_lies_over_the_ground_and_under_terrain_that_asks_for_paint():
    scenery = pygame.Surface((190, 170), pygame.SRCALPHA)
    scenery.fill((255, 0, 255), (0, 0, 190, 100))
    house = piece(TerrainKind.BUILDING, shapely.box(10, 10, 50, 50))
    authors_own = piece(TerrainKind.BUILDING, shapely.box(100, 10, 150, 50), paint=False)

    table = paint_table(field_of(house, authors_own), 1, scenery)

    assert table.get_at((30, 30))[:3] != (255, 0, 255)
    assert table.get_at((125, 30))[:3] == (255, 0, 255)
    assert table.get_at((125, 150)) == paint_table(field_of(), 1).get_at((125, 150))


@pytest.mark.parametrize(("size", "scale", "expected"), [((1, 1), 500, (500, 500)), ((9000, 1), 0.05, (450, 1))])
def test_tiny_and_narrow_tables_are_painted_at_the_size_asked_for(size, scale, expected):
    assert paint_table(field_of(piece(TerrainKind.WOODS, shapely.box(0, 0, *size)), size=size), scale).size == expected


def test_a_name_picks_only_among_the_looks_that_suit_the_rule():
    assert style_of(piece(TerrainKind.DIFFICULT, HOLED_ELL, "Mill Pond")) is water.shallows
    assert style_of(piece(TerrainKind.IMPASSABLE, HOLED_ELL, "Mill Pond")) is water.deep_water
    assert style_of(piece(TerrainKind.IMPASSABLE, HOLED_ELL, "river walls")) is walls.high_wall
    assert style_of(piece(TerrainKind.WOODS, HOLED_ELL, "Mill Pond")) is plants.woods
    assert style_of(piece(TerrainKind.COVER, STRIP)) is plants.hedge


def test_snow_is_pale_and_ash_is_grey_on_the_ground_and_in_the_woods():
    field = field_of(piece(TerrainKind.WOODS, shapely.box(40, 40, 150, 130)))
    tables = {each: pixels(paint_table(replace(field, landscape=each), 1)) for each in Landscape}
    for part in (np.s_[:35, :], np.s_[50:140, 50:120]):
        mean = {each: table[part].mean(axis=(0, 1)) for each, table in tables.items()}
        assert mean["snow"].min() > mean["grass"].max()
        assert np.ptp(mean["ash"]) < np.ptp(mean["grass"]) / 2
