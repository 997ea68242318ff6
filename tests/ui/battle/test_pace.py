"""Moves that play together, where prompts go, and conceding and restarting from the menu."""

import pygame
import pytest

from game.files.settings import AnimationSpeed
from game.model import events as ev
from game.model.battle import Result, Verdict
from game.ui.animation.queue import AnimationQueue
from game.ui.battle.result import ResultScreen
from tests.support.builders import CARBINE, Table, squad
from tests.ui.sample_battles import skirmish
from tests.ui.window_driver import FRAME

FAR = squad(3, (900, 650))


@pytest.mark.parametrize(("second", "together"), [((400, 200), True), ((100, 150), False)])
def test_moves_play_together_unless_their_paths_meet(second, together):
    table = Table([squad(3, (100, 200)), squad(3, second), squad(1, (900, 100))], FAR, phase="movement")
    table.give(table.shift(0, (0, 90)), table.shift(1, (0, 90)))
    queue, walking = AnimationQueue(table.opening), set()
    queue.add(table.engine.events)
    while queue.playing:
        queue.advance(FRAME, AnimationSpeed.NORMAL)
        walking.add(frozenset(unit for unit, _ in queue.poses()))
    assert ({0, 1} in walking) == together
    assert queue.battle == table.battle and len(queue.log) == len(table.engine.events)


def test_the_computer_gives_its_next_move_while_the_last_is_playing(sit):
    table = Table(squad(1, (500, 50)), [squad(3, (100 + 250 * n, 600)) for n in range(4)], phase="movement")
    driver, most = sit(table, ("human", "rush")), 0
    match = driver.game.match
    driver.window.settings.speed = AnimationSpeed.NORMAL
    for _ in range(4):
        driver.click(driver.button("end it" if driver.prompt else "end phase").rect.center, settle=False)
    while not table.all(ev.DistanceRolled):
        driver.window.step(0 if match.thinking else 0.05)
        most = max(most, len(match.queue.under_way))
    assert most > 2


@pytest.mark.parametrize("x", [60, 950])
def test_a_prompt_keeps_to_one_place_beside_the_table(sit, x):
    table = Table(squad(5, (x, 500)), squad(5, (x, 600), weapons=[CARBINE]), phase="charge", retreats=True)
    driver = sit(table)
    driver.click(driver.on(1))
    view, log = driver.game.table.camera.view, driver.game.sidebar.log_area
    assert not any(spot.rect.colliderect(view) for spot in driver.window.painter.hotspots)
    assert log.contains(last := driver.button("Flee").rect) and log.bottom - last.bottom < 20
    driver.press("fold")
    gun = next(spot for spot in driver.window.painter.hotspots if "carbine" in spot.id)
    assert driver.window.painter.hotspot_at(gun.rect.center) is gun and driver.button("Flee").rect == last


def test_conceding_asks_first_and_then_shows_the_result(driver):
    driver.open(skirmish(("human", "grab")))
    driver.press("Menu")
    driver.press("Concede")
    driver.press("Keep playing")
    assert driver.battle.result is None
    driver.press("Concede")
    driver.key(pygame.KSCAN_RETURN)
    assert driver.battle.result == Result(1, Verdict.CONCEDED) and isinstance(driver.screen, ResultScreen)
    for _ in range(4):
        driver.key(pygame.KSCAN_TAB)
    driver.press("Watch the replay")
    assert driver.screen.record.events[-2] == ev.Conceded(0)


def test_a_person_may_concede_while_the_computer_decides(sit):
    table = Table(squad(1, (500, 50)), [squad(3, (100 + 250 * n, 600)) for n in range(4)], phase="shooting")
    driver = sit(table, ("human", "rush"))
    driver.window.settings.speed = AnimationSpeed.SLOW
    driver.press("End phase")
    driver.click(driver.button("End it").rect.center, settle=False)
    driver.click(driver.button("Menu").rect.center, settle=False)
    assert table.decision.side == 1
    driver.window.settings.speed = AnimationSpeed.INSTANT
    driver.press("Concede")
    driver.key(pygame.KSCAN_RETURN)
    assert table.battle.result == Result(1, Verdict.CONCEDED)


def test_restarting_begins_the_same_set_up_afresh(driver):
    driver.open(setup := skirmish())
    driver.press("Arrange for me")
    old = driver.game
    driver.press("Menu")
    driver.press("Restart")
    driver.key(pygame.KSCAN_RETURN)
    assert old not in driver.window.screens and not driver.engine.orders_given
    assert (driver.game.match.setup.armies, driver.game.match.setup.players) == (setup.armies, setup.players)
