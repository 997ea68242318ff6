"""Frames of the real window at 1080p, in processor time of the thread that draws."""

import copy
import gc
import threading
import time
from functools import partial

import numpy as np
import pygame

from game.files.settings import AnimationSpeed
from game.model.battle import Phase
from game.model.decisions import Act
from game.players import registry
from game.ui.table.ground_tiles import fine_picture
from tests.ui.window_driver import FRAME, WindowDriver
from tools.benchmarks import peer_renderers
from tools.benchmarks.inputs import STANDARD, TEN_TIMES
from tools.benchmarks.measurements import (
    Measurement,
    against_limit,
    against_peer,
    format_value,
    milliseconds,
    p99_against_limit,
)

FRAMES = 300
THIRTY_A_SECOND = 33.3
NOTCHES = 5
PAN_KEYS = pygame.KSCAN_D, pygame.KSCAN_W, pygame.KSCAN_A, pygame.KSCAN_S


def windows(inputs):
    """For each size, the first Movement phase with a squad chosen, two steps in from the whole table."""
    # As `launch` does, which the driver goes round.
    gc.freeze()
    for size in inputs.sizes:
        size = size._replace(models=100) if size is STANDARD else size
        driver, setup = WindowDriver(inputs.folder, (1920, 1080)), inputs.setup(size)
        engine = setup.start()
        players = [registry.make_player("grab", inputs.seed, side) for side in (0, 1)]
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


def draw_table(driver):
    """The ground, the overlay and the models alone, by the window's own table."""
    game, surface = driver.game, driver.window.frame.get_surface()
    table, battle = game.table, game.match.queue.battle
    surface.set_clip(table.camera.view)
    table.draw_ground(surface, battle, [], [])
    game.tool.editor.draw_reach(table.canvas)
    table.draw_models(battle, {}, {})
    surface.set_clip(None)


def sharpen(driver):
    """The milliseconds of each frame, until the table is as sharp as it will be."""
    times = []
    while not times or driver.game.table.rough:
        times.append(milliseconds(draw_table, driver, clock=time.thread_time))
    return times


def peer_of(inputs, driver, peer):
    """What draws the same view as `draw_table`. Both sides start with their pictures ready."""
    game, table = driver.game, driver.game.table
    # pytmx converts its tiles for the display module's window, and the game has none.
    pygame.display.set_mode((1, 1))
    # That takes the pointer out of the game's window, and the wheel would then do nothing.
    driver.hover(table.camera.view.center)
    sharpen(driver)
    return peer(peer_renderers.Scene(game, inputs.folder), table.camera, driver.window.frame.get_surface().copy())


def side_by_side(inputs, driver, move, theirs):
    return timed(inputs, lambda frame: move(driver.game.table.camera, frame), lambda: draw_table(driver), theirs)


def against_half_of_peer(work, name, peer, ours, theirs):
    """The mean must meet the target too, since the median hides a picture that is drawn again only now and then."""
    figure, mean, share = (
        against_peer(work, name, ours, peer, theirs, 0.5),
        np.mean(ours),
        np.mean(ours) / np.mean(theirs),
    )
    return figure._replace(
        ours=f"{figure.ours}, mean {format_value(mean, 'ms')} ({share:.2f})", met=figure.met and share <= 0.5
    )


def in_battle(inputs, driver, steer):
    """Gives an order whenever the last has been shown, so that there are always shots, dice or moves playing."""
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


def round_a_square(side, camera, frame):
    """`side` is in frames."""
    camera.pan(*pygame.Vector2(16, 0).rotate(frame // side * 90))


def panning(inputs):
    for driver, name, huge in windows(inputs):

        def hold(frame, driver=driver):
            if frame % 15 == 0:
                driver.release(PAN_KEYS[(frame // 15 - 1) % 4])
                driver.hold(PAN_KEYS[frame // 15 % 4])

        # At this zoom most of the table is in view, and four notches closer most of it is not.
        camera, peer = driver.game.table.camera, "pytmx with pyscroll"
        for work, notches, side in (("Panning", 0, 15), ("Panning far, in a close view", 4, 75)):
            home = copy.copy(camera)
            if notches:
                camera.zoom_at(camera.view.center, notches)
                # To the top left of a square in the middle of the table.
                camera.pan(*pygame.Vector2(camera.table.center) - camera.view.center - (8 * side, 8 * side))
            times = side_by_side(
                inputs, driver, partial(round_a_square, side), peer_of(inputs, driver, peer_renderers.pyscroll_renderer)
            )
            yield against_half_of_peer(f"{work}: map, models and overlay", name, peer, *times)
            camera.take_view(home)
        driver.settle()
        driver.picture()
        times = whole_frames(inputs, driver, hold) + in_battle(inputs, driver, hold)
        yield p99_against_limit("Panning: the whole frame", name, times, THIRTY_A_SECOND if huge else 8)


def from_rest(inputs, driver, theirs):
    """In and out, with a rest at each end, so that no picture of the wider view is left to stretch.

    Returns both sides' times for each frame on the way out, and ours for the frames of each rest.
    """
    camera, draws, outward, rests = driver.game.table.camera, (lambda: draw_table(driver), theirs), [], []
    for steps in (1, -1) * inputs.count(10):
        for _ in range(NOTCHES):
            camera.zoom_at(driver.window.pointer, steps)
            times = [milliseconds(draw, clock=time.thread_time) for draw in draws]
            outward += [times] * (steps < 0)
        rests.append(sharpen(driver))
    return outward, rests


def zooming(inputs):
    for driver, name, huge in windows(inputs):

        def wheel(frame, driver=driver):
            driver.post(pygame.MOUSEWHEEL, x=0, y=1 if frame % (2 * NOTCHES) < NOTCHES else -1)

        def move(camera, frame, driver=driver):
            camera.zoom_at(driver.window.pointer, 1 if frame % (2 * NOTCHES) < NOTCHES else -1)

        theirs, peer = peer_of(inputs, driver, peer_renderers.tile_loop_renderer), "a loop over pytmx's tiles"
        yield against_half_of_peer(
            "Zooming: map, models and overlay", name, peer, *side_by_side(inputs, driver, move, theirs)
        )
        outward, rests = from_rest(inputs, driver, theirs)
        yield against_half_of_peer(
            "Zooming out from rest: map, models and overlay", name, peer, *zip(*outward, strict=True)
        )
        total, frames = np.mean([sum(rest) for rest in rests]), np.mean([len(rest) for rest in rests])
        yield Measurement(
            "Sharpening the table after a zoom", name, f"mean {format_value(total, 'ms')}, over {frames:.0f} frames"
        )
        driver.settle()
        driver.picture()
        times = whole_frames(inputs, driver, wheel) + in_battle(inputs, driver, wheel)
        yield p99_against_limit("Zooming: the whole frame", name, times, THIRTY_A_SECOND if huge else 16)


def aiming(inputs):
    for driver, name, huge in windows(inputs):

        def circle(frame, driver=driver):
            point = driver.game.tool.unit.centre + pygame.Vector2(120, 0).rotate(3 * frame)
            driver.post(pygame.MOUSEMOTION, pos=driver.pixel(point))

        times = whole_frames(inputs, driver, circle)
        yield p99_against_limit(
            "Aiming a move: the whole frame, with its plan", name, times, THIRTY_A_SECOND if huge else 8
        )


def waiting(inputs):
    """The window's own loop, with every thread counted."""
    for driver, name, _ in windows(inputs):
        window, seconds = driver.window, 0.2 if inputs.quick else 3
        window.save_store.flush()
        threading.Timer(seconds, window.call_soon, [window.quit]).start()
        yield against_limit(
            "Waiting for the player: share of a core", name, milliseconds(window.run) / seconds / 10, 3, "%"
        )
