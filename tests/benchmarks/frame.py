"""Frames of the real window at 1080p, in processor time of the thread that draws."""

import threading
import time

import pygame

from game.files.settings import Speed
from game.model.battle import Phase
from game.model.decisions import Act
from game.players import roster
from game.ui.table.backdrop import fine_picture
from tests.benchmarks import peers
from tests.benchmarks.figures import beside, milliseconds, spread, under
from tests.benchmarks.inputs import STANDARD, TEN_TIMES
from tests.ui.driver import FRAME, Driver

FRAMES = 300
THIRTY_A_SECOND = 33.3
PAN_KEYS = pygame.KSCAN_D, pygame.KSCAN_W, pygame.KSCAN_A, pygame.KSCAN_S


def windows(inputs):
    """For each size, the first Movement phase with a squad chosen, two steps in from the whole table."""
    for size in inputs.sizes:
        size = size._replace(models=100) if size is STANDARD else size
        driver, setup = Driver(inputs.folder, (1920, 1080)), inputs.setup(size)
        engine = setup.start()
        players = [roster.computer("grab", inputs.seed, side) for side in (0, 1)]
        while not isinstance(engine.decision, Act):
            engine.give(players[engine.decision.side].decide(engine.battle, engine.decision))
        fine_picture(setup.map).result()
        driver.open(setup, engine)
        unit = next(unit for unit in driver.battle.standing(engine.decision.side) if unit.squad)
        driver.click(driver.on(unit.id))
        driver.wheel(driver.pixel(unit.centre), 2)
        driver.hover(driver.game.table.camera.view.center)
        driver.picture()
        yield driver, f"{2 * size.models:,} models", size is TEN_TIMES
        driver.close()


def timed(inputs, before, *draws):
    """For each of the `draws`, its milliseconds in each frame."""
    times = []
    for frame in range(inputs.count(FRAMES)):
        before(frame)
        times.append([milliseconds(draw, clock=time.thread_time) for draw in draws])
    return zip(*times, strict=True)


def whole_frames(inputs, driver, steer):
    (times,) = timed(inputs, steer, lambda: driver.window.step(FRAME))
    return times


def side_by_side(inputs, driver, move, peer):
    """The ground, the overlay and the models alone, drawn by the window's own table and by the peer at each view."""
    game, surface = driver.game, driver.window.frame.get_surface()
    table, battle = game.table, game.match.queue.battle
    # pytmx converts its tiles for the display module's window, and the game has none.
    pygame.display.set_mode((1, 1))
    # That takes the pointer out of the game's window, and the wheel would then do nothing.
    driver.hover(table.camera.view.center)
    theirs = peer(peers.Scene(game, inputs.folder), table.camera, surface.copy())

    def ours():
        surface.set_clip(table.camera.view)
        table.draw_ground(surface, battle, [], [])
        game.hand.route.draw_reach(table.ink)
        table.draw_models(battle, {}, {})
        surface.set_clip(None)

    return timed(inputs, lambda frame: move(table.camera, frame), ours, theirs)


def in_battle(inputs, driver, steer):
    """Gives an order whenever the last has been shown, so that there are always shots, dice or moves playing."""
    match = driver.game.match
    players = [roster.computer("grab", inputs.seed, side) for side in (0, 1)]

    def give():
        if decision := match.engine.decision:
            match.give(players[decision.side].decide(match.engine.battle, decision))

    while match.engine.decision and match.engine.battle.phase is not Phase.SHOOTING:
        give()
    match.queue.skip()
    for key in PAN_KEYS:
        driver.release(key)
    driver.picture()
    driver.window.settings.speed = Speed.NORMAL

    def before(frame):
        if not match.queue.playing:
            give()
        steer(frame)

    return whole_frames(inputs, driver, before)


def panning(inputs):
    for driver, name, huge in windows(inputs):

        def hold(frame, driver=driver):
            if frame % 15 == 0:
                driver.release(PAN_KEYS[(frame // 15 - 1) % 4])
                driver.hold(PAN_KEYS[frame // 15 % 4])

        def move(camera, frame):
            camera.pan(*pygame.Vector2(16, 0).rotate(frame // 15 * 90))

        ours, theirs = side_by_side(inputs, driver, move, peers.scroller)
        yield beside("Panning: map, models and overlay", name, ours, "pytmx with pyscroll", theirs, 0.5)
        times = whole_frames(inputs, driver, hold) + in_battle(inputs, driver, hold)
        yield spread("Panning: the whole frame", name, times, THIRTY_A_SECOND if huge else 8)


def zooming(inputs):
    for driver, name, huge in windows(inputs):

        def wheel(frame, driver=driver):
            driver.post(pygame.MOUSEWHEEL, x=0, y=1 if frame % 10 < 5 else -1)

        def move(camera, frame, driver=driver):
            camera.zoom_at(driver.window.pointer, 1 if frame % 10 < 5 else -1)

        ours, theirs = side_by_side(inputs, driver, move, peers.tile_loop)
        yield beside("Zooming: map, models and overlay", name, ours, "a loop over pytmx's tiles", theirs, 0.5)
        times = whole_frames(inputs, driver, wheel) + in_battle(inputs, driver, wheel)
        yield spread("Zooming: the whole frame", name, times, THIRTY_A_SECOND if huge else 16)


def aiming(inputs):
    for driver, name, huge in windows(inputs):

        def circle(frame, driver=driver):
            point = driver.game.hand.unit.centre + pygame.Vector2(120, 0).rotate(3 * frame)
            driver.post(pygame.MOUSEMOTION, pos=driver.pixel(point))

        times = whole_frames(inputs, driver, circle)
        yield spread("Aiming a move: the whole frame, with its plan", name, times, THIRTY_A_SECOND if huge else 8)


def waiting(inputs):
    """The window's own loop, with every thread counted."""
    for driver, name, _ in windows(inputs):
        window, seconds = driver.window, 0.2 if inputs.quick else 3
        window.library.flush()
        threading.Timer(seconds, window.soon, [window.quit]).start()
        yield under("Waiting for the player: share of a core", name, milliseconds(window.run) / seconds / 10, 3, "%")
