"""Whatever is kept from one frame to the next must never show."""

import random

import numpy as np
import pygame
import pytest
import shapely
from pygame import Surface

from game.files.armies.reader import load_army
from game.files.settings import AnimationSpeed
from game.geometry.shapes.areas import Area
from game.geometry.shapes.bodies import Base, Body, shape_of
from game.ui.art.models.sprites import model_sprite
from game.ui.table import view
from game.ui.table.camera import Camera
from game.ui.table.canvas import TableCanvas
from game.ui.table.ground.ground_tiles import fine_picture
from game.ui.table.marks.line_clipping import between_bases
from game.ui.widgets.panel_cache import PanelCache
from tests.conftest import FULL
from tests.support.builders import CARBINE, Table, regiment, squad, terrain, vehicle
from tests.support.generators import ARMIES
from tests.ui.window_driver import FRAME


@pytest.fixture
def mixed(sit):
    blue = [squad(5, (300, 200), weapons=(CARBINE,)), regiment(10, (560, 220)), vehicle((760, 200))]
    orange = [squad(6, (340, 470)), vehicle((600, 480), "skimmer"), regiment(15, (800, 500), facing=20)]
    driver = sit(Table(blue, orange, terrain("woods", 420, 300, 560, 400), phase="movement"))
    fine_picture(driver.game.match.setup.map).result()
    return driver


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def afresh(driver):
    """The same moment, with nothing kept."""
    game, table = driver.game, driver.game.table
    fresh, camera = view.TableView(game.match.setup.map), table.camera
    fresh.camera.frame(camera.view, camera.scale)
    fresh.camera.take_view(camera)
    # A table that has once been seen close goes on with the finer painting.
    fresh._ground_tiles._follow(table._ground_tiles._whole, driver.battle.field)
    kept = game._top_bar_cache, game._unit_row_cache, game.sidebar._panel_cache
    game.table = game.overlays._table = fresh
    game._top_bar_cache, game._unit_row_cache, game.sidebar._panel_cache = PanelCache(), PanelCache(), PanelCache()
    driver.window.in_motion = True
    picture = driver.picture()
    game.table = game.overlays._table = table
    game._top_bar_cache, game._unit_row_cache, game.sidebar._panel_cache = kept
    return picture


@pytest.mark.parametrize("seed", range(20 if FULL else 2))
def test_a_frame_at_rest_is_the_same_as_one_drawn_afresh(mixed, seed):
    driver, chance = mixed, random.Random(seed)
    driver.window.settings.speed = AnimationSpeed.FAST

    def anywhere():
        room = driver.game.table.camera.view
        return chance.randrange(room.left, room.right), chance.randrange(room.top, room.bottom)

    def move():
        driver.press(f"Unit {chance.randrange(3)}")
        driver.hover(pixel := anywhere())
        driver.click(pixel)

    gestures = [
        lambda: driver.wheel(anywhere(), chance.choice((1, 2, 5, 8))),
        lambda: driver.wheel(anywhere(), chance.choice((-1, -2, 3))),
        lambda: driver.drag(anywhere(), anywhere(), pygame.BUTTON_MIDDLE),
        lambda: driver.drag(anywhere(), anywhere(), pygame.BUTTON_MIDDLE),
        lambda: driver.hover(anywhere()),
        lambda: driver.hover(driver.buttons()[f"Unit {chance.randrange(3)}"].rect.center),
        lambda: driver.press(f"Unit {chance.randrange(3)}"),
        lambda: driver.press("Threat"),
        lambda: driver.resize(chance.choice(((1280, 720), (1400, 1000)))),
        lambda: driver.wheel(driver.game.sidebar.log_area.center, 1),
        move,
    ]
    for gesture in chance.sample(gestures, len(gestures)):
        gesture()
        driver.picture()
        driver.settle()
        kept = driver.picture()
        assert not (pixels(kept) != pixels(afresh(driver))).any(), gestures.index(gesture)


@pytest.mark.parametrize("steps", [1, 3, -1, -4])
def test_the_first_frame_of_a_zoom_has_everything_in_its_place(mixed, steps):
    driver, camera = mixed, mixed.game.table.camera
    driver.wheel(driver.pixel((560, 260)), 4)
    driver.picture()
    driver.post(pygame.MOUSEWHEEL, x=0, y=steps)
    driver.window.step(FRAME)
    first = driver.window.frame.get_surface().copy()
    assert driver.window.in_motion
    # A model that was missing, or a strip left blank, would change the colour of a square of this size.
    size = camera.view.width // 24, camera.view.height // 24
    rough, sharp = (
        pygame.transform.smoothscale(each.subsurface(camera.view), size) for each in (first, driver.picture())
    )
    assert abs(pixels(rough) - pixels(sharp)).max() < 24


@pytest.mark.parametrize("level", [0, 3, 9])
def test_a_tint_covers_its_area_and_nothing_else_at_any_size(level):
    camera, surface = Camera((1080, 720)), Surface((1500, 900), depth=32)
    camera.frame(surface.get_rect(), 1.25)
    camera.zoom_at((900, 400), level)
    chance = np.random.default_rng(level)
    turns, reach = np.linspace(0, 2 * np.pi, 40, endpoint=False), chance.uniform(90, 340, 40)
    star = shapely.Polygon(np.column_stack((540 + reach * np.cos(turns), 360 + reach * np.sin(turns))))
    shape = star.difference(shapely.Point(560, 340).buffer(30))
    canvas = TableCanvas(camera)
    canvas.begin(surface)
    canvas.tint([Area.of(shape)], (255, 0, 0), 100, 2)

    def red_at(points):
        places = [place for point in points if surface.get_rect().collidepoint(place := camera.pixel(point))]
        assert places
        return np.array([surface.get_at(place).r for place in places])

    points, margin = chance.uniform((0, 0), (1080, 720), (20000, 2)), 5 / camera.zoom
    assert abs(red_at(points[shapely.contains_xy(shape.buffer(-margin), points)]) - 100).max() <= 1
    assert not red_at(points[~shapely.contains_xy(shape.buffer(margin), points)]).any()
    # The line is unbroken: it covers one of the four pixels round each of its points.
    edge = np.array([camera.pixel(point) for point in shapely.get_coordinates(shape.segmentize(1 / camera.zoom))], int)
    x, y = edge[((edge >= 0) & (edge + 1 < surface.size)).all(axis=1)].T
    red = pygame.surfarray.array_red(surface)
    assert np.max([red[x + right, y + down] for right in (0, 1) for down in (0, 1)], axis=0).min() > 200


def test_a_line_of_sight_is_drawn_everywhere_but_on_a_base():
    blue = [squad(5, (300, 300)), regiment(10, (450, 330), facing=25)]
    units = Table(blue, [vehicle((380, 420), facing=70), vehicle((300, 380))], phase="movement").battle.standing()
    bases = shapely.union_all([shape_of(model.body) for unit in units for model in unit.models])
    lines = np.random.default_rng(0).uniform(260, 500, (200, 2, 2)).tolist()
    for a, b in [*lines, ((300, 200), (300, 500)), ((200, 380), (500, 380))]:
        line, drawn = shapely.LineString((a, b)), shapely.MultiLineString(between_bases((a, b), units))
        assert not drawn.intersects(bases.buffer(-0.1))
        assert line.difference(bases.buffer(0.6)).difference(drawn.buffer(0.01)).is_empty


@pytest.mark.parametrize("name", ARMIES)
def test_no_model_reaches_past_the_room_that_is_left_for_it(name):
    army = load_army(name)
    for profile in {profile for entry in army.units for profile in entry.models}:
        for base in {profile.stands_on, profile.stands_on if profile.armour else Base.square(profile.base)}:
            picture = model_sprite(profile, army, 0, base, 2.0, 45, 135)
            assert picture.width / 2 / 2.0 <= view._overhang(Body(base, (0, 0))), profile.key


@pytest.mark.parametrize("red", [0xFF0000, 0xFF])
def test_the_table_is_opaque_in_every_frame_of_a_zoom_on_a_surface_with_alpha(mixed, red):
    """A window's surface may have alpha, as on macOS."""
    masks = red, 0xFF00, 0xFF00FF ^ red, 0xFF000000
    table, surface = view.TableView(mixed.game.match.setup.map), Surface((640, 400), pygame.SRCALPHA, 32, masks)
    table.camera.frame(surface.get_rect(), 1.0)
    for steps in (0, 0, 3, 0, 0, 0, 0, -2, 0, 0):
        table.camera.zoom_at((300, 200), steps)
        surface.fill((0, 0, 0, 0))
        table.draw_ground(surface, mixed.battle, [], [], {})
        table.draw_models(mixed.battle, {}, {})
        assert pygame.surfarray.array_alpha(surface).min() > 250


def test_a_label_steps_off_the_unit_that_it_would_hide():
    pygame.font.init()
    camera, surface = Camera((1080, 720)), Surface((1080, 720), depth=32)
    camera.frame(surface.get_rect(), 1.0)
    tank, canvas = Table(vehicle((500, 300)), squad(1, (100, 600)), phase="movement").unit(0), TableCanvas(camera)
    hull = [camera.pixel(point) for point in (tank.centre, *tank.outline.corners)]
    for units, hides in (((), True), ([tank], False)):
        canvas.begin(surface)
        canvas.label("Combat speed: one weapon, and snap shots", tank.centre, units=units)
        assert any(map(canvas.labels[-1].collidepoint, hull)) is hides
