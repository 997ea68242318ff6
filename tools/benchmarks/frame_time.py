"""Frames of the real window at 1080p, in processor time of the thread that draws."""

import gc
import time
from contextlib import contextmanager

import pygame

from game.files.settings import AnimationSpeed
from game.model.battle import Phase
from game.model.decisions import Act
from game.players import registry
from game.ui.table.ground.ground_tiles import fine_picture
from tests.ui.window_driver import FRAME, WindowDriver
from tools.benchmarks.measurements import (
    against_peer,
    milliseconds,
    p99_against_limit,
)
from tools.benchmarks.pyscroll_peer import Scene, pyscroll_renderer

FRAMES = 300
# Panning goes round a square, and takes this many frames along each side.
SIDE = 15
NOTCHES = 5
PAN_KEYS = pygame.KSCAN_D, pygame.KSCAN_W, pygame.KSCAN_A, pygame.KSCAN_S


@contextmanager
def first_movement_phase(inputs):
    """Opens a battle of twice the standard's models, with a squad chosen. Gives the driver and the input's name."""
    # The game does this as it starts, but the driver opens the window directly.
    gc.freeze()
    size = inputs.standard._replace(models=2 * inputs.standard.models)
    driver, setup = WindowDriver(inputs.folder, (1920, 1080)), inputs.setup(size)
    engine = setup.start()
    players = [registry.make_player("grab", inputs.seed, side) for side in (0, 1)]
    while not isinstance(engine.decision, Act):
        engine.give(players[engine.decision.side].decide(engine.battle, engine.decision))
    fine_picture(setup.map).result()
    driver.open(setup, engine)
    driver.window.settings.weather, driver.game.table.weather.strength = True, 1.0
    unit = next(unit for unit in driver.battle.standing(engine.decision.side) if unit.squad)
    driver.click(driver.on(unit.id))
    driver.wheel(driver.pixel(unit.centre), 2)
    driver.hover(driver.game.table.camera.view.center)
    driver.picture()
    yield driver, f"{2 * size.models} models"
    driver.close()


def timed(inputs, before, *draws):
    """Returns the milliseconds that each of the `draws` takes in each frame. `before` is called first, untimed."""
    times = []
    for frame in range(inputs.count(FRAMES)):
        before(frame)
        times.append([milliseconds(draw, clock=time.thread_time) for draw in draws])
    return zip(*times, strict=True)


def whole_frames(inputs, driver, steer):
    (times,) = timed(inputs, steer, lambda: driver.window.step(FRAME))
    return times


def draw_table(driver):
    """Draws only the ground, the overlay and the models, as the window does."""
    game, surface = driver.game, driver.window.frame.get_surface()
    table, battle = game.table, game.match.queue.battle
    surface.set_clip(table.camera.view)
    table.draw_ground(surface, battle, [], [], {})
    game.tool.editor.draw_reach(table.canvas)
    table.draw_models(battle, {}, {})
    surface.set_clip(None)


def in_battle(inputs, driver, steer):
    """Times whole frames while shots, dice or moves play. An order is given whenever the last has been shown."""
    match = driver.game.match
    players = [registry.make_player("grab", inputs.seed, side) for side in (0, 1)]

    def give():
        if decision := match.engine.decision:
            match.give(players[decision.side].decide(match.engine.battle, decision))

    while match.engine.decision and match.engine.battle.phase is not Phase.SHOOTING:
        give()
    match.queue.skip()
    for key in PAN_KEYS:
        driver.release(key)
    driver.picture()
    driver.window.settings.speed = AnimationSpeed.NORMAL

    def before(frame):
        if not match.queue.playing:
            give()
        steer(frame)

    return whole_frames(inputs, driver, before)


def beside_pyscroll(inputs, driver):
    """Pans round a square, and returns our times and pyscroll's for drawing each view."""
    table = driver.game.table
    # pytmx converts its tiles for the display module's window, and the game has none.
    pygame.display.set_mode((1, 1))
    # That takes the pointer out of the game's window, so it is put back.
    driver.hover(table.camera.view.center)
    # Both sides start with their pictures ready.
    draw_table(driver)
    while table.rough:
        draw_table(driver)
    surface = driver.window.frame.get_surface().copy()
    theirs = pyscroll_renderer(Scene(driver.game, inputs.folder), table.camera, surface)

    def pan(frame):
        table.camera.pan(*pygame.Vector2(16, 0).rotate(frame // SIDE * 90))

    return timed(inputs, pan, lambda: draw_table(driver), theirs)


def panning(inputs):
    with first_movement_phase(inputs) as (driver, name):

        def hold_a_key(frame):
            if frame % SIDE == 0:
                driver.release(PAN_KEYS[(frame // SIDE - 1) % 4])
                driver.hold(PAN_KEYS[frame // SIDE % 4])

        ours, theirs = beside_pyscroll(inputs, driver)
        yield against_peer("Panning: the table alone", name, ours, "pyscroll", theirs, 0.5)
        driver.settle()
        driver.picture()
        times = whole_frames(inputs, driver, hold_a_key) + in_battle(inputs, driver, hold_a_key)
        yield p99_against_limit("Panning: the whole frame", name, times, 8)


def zooming(inputs):
    with first_movement_phase(inputs) as (driver, name):

        def turn_the_wheel(frame):
            driver.post(pygame.MOUSEWHEEL, x=0, y=1 if frame % (2 * NOTCHES) < NOTCHES else -1)

        times = whole_frames(inputs, driver, turn_the_wheel) + in_battle(inputs, driver, turn_the_wheel)
        yield p99_against_limit("Zooming: the whole frame", name, times, 16)


def aiming(inputs):
    with first_movement_phase(inputs) as (driver, name):

        def circle_the_unit(frame):
            point = driver.game.tool.unit.centre + pygame.Vector2(120, 0).rotate(3 * frame)
            driver.post(pygame.MOUSEMOTION, pos=driver.pixel(point))

        times = whole_frames(inputs, driver, circle_the_unit)
        yield p99_against_limit("Aiming a move: the whole frame", name, times, 8)
