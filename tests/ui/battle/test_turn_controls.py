"""Hints, the tray, sound, skipping, and the handing over of a turn."""

import time

import pygame
import pytest

from game.files.settings import AnimationSpeed
from game.model import events as ev
from game.model.battle import Phase
from game.model.decisions import Act
from game.model.orders import Shoot
from game.ui.sound import Sounds
from tests.support.builders import Table, regiment, squad, vehicle, weapon
from tests.ui.window_driver import FRAME, text_of

RIFLE = weapon("assault", "rifle", range=500, S=3)


def volley():
    """Five shots: three hit, two wound, and one is saved."""
    table = Table(squad(5, (300, 200), weapons=(RIFLE,)), squad(9, (300, 400), Sv=4), phase="shooting")
    return table.force(hit=[1, 6, 2, 4, 5], wound=[4, 3, 6], save=[1, 5])


def hinted(driver):
    driver.key(pygame.KSCAN_H)
    while driver.game.hint_control.results.busy:
        time.sleep(0.002)
        driver.window.step(0)
    return driver.game.hint_control


def test_a_hint_marks_the_target_and_gives_no_order(sit):
    table = volley()
    driver, before = sit(table), list(table.engine.events)
    hint_control = hinted(driver)
    assert hint_control.advice.order == Shoot(0, 1)
    assert hint_control.advice.target.id == 1
    assert hint_control.words.startswith("Hint: ") and "orange0" in hint_control.words
    assert list(table.engine.events) == before


@pytest.mark.parametrize("unit", [squad(3, (300, 200)), regiment(10, (300, 200)), vehicle((300, 200), "tank")])
def test_a_hint_s_ghost_stands_where_its_order_leads(sit, unit):
    table = Table(unit, squad(2, (300, 520)), phase="movement", objectives=((420.0, 380.0),))
    advice = hinted(sit(table)).advice
    table.give(advice.order)
    assert advice.ghost.centre != table.opening.units[0].centre
    assert advice.ghost.centre == pytest.approx(table.unit(0).centre)


def test_a_hint_goes_when_another_unit_is_chosen(sit):
    driver = sit(Table([squad(1, (300, 200)), squad(1, (500, 200))], squad(1, (300, 600)), phase="movement"))
    assert hinted(driver).advice
    driver.press("Unit 1")
    assert (driver.game.hint_control.advice, driver.game.hint_control.words) == (None, "")


def firing(sit, table, **settings):
    driver = sit(table)
    for name, value in (settings | {"speed": AnimationSpeed.NORMAL}).items():
        setattr(driver.window.settings, name, value)
    driver.click(driver.on(1), settle=False)
    return driver, driver.game.match.queue


def run_until(driver, done):
    """Returns the seconds of play that it took."""
    for frame in range(600):
        if done():
            return frame * 0.04
        driver.window.step(0.04)
    raise AssertionError("it never came")


def test_the_dice_tumble_and_then_sort_under_their_target_numbers(sit):
    driver, queue = firing(sit, volley())
    run_until(driver, lambda: queue.tray_rows and queue.tray_rows[0].age)
    assert any(turn for *_, turn in queue.tray_rows[0].poses(queue.reduced_motion))
    run_until(driver, lambda: len(queue.tray_rows) == 3 and queue.tray_rows[-1].age > queue.tray_rows[-1].seconds)
    assert [(tray_row.title, tray_row.throw.target[:2], tray_row.verdict[0]) for tray_row in queue.tray_rows] == [
        ("To hit", "4+", "3 of 5 pass"),
        ("To wound", "4+", "2 of 3 pass"),
        ("To save", "4+", "1 of 2 pass"),
    ]
    left_to_right = sorted(queue.tray_rows[0].poses(queue.reduced_motion), key=lambda pose: pose[2])
    assert [pose[:2] for pose in left_to_right] == [(6, True), (5, True), (4, True), (2, False), (1, False)]


def test_with_reduced_motion_the_dice_are_laid_out_at_once_and_the_camera_cuts(sit):
    driver, queue = firing(sit, volley(), reduced_motion=True)
    run_until(driver, lambda: queue.tray_rows)
    assert [(face, turn) for face, _, _, turn in queue.tray_rows[0].poses(queue.reduced_motion)] == [
        (n, 0) for n in (6, 5, 4, 2, 1)
    ]
    camera = driver.game.table.camera
    driver.wheel(driver.pixel((100, 100)), 6)
    camera.show([(900, 600)])
    assert not camera.glide(FRAME)
    assert camera.view.collidepoint(camera.pixel((900, 600)))


def test_a_volley_of_many_weapons_is_played_in_under_two_seconds_of_the_game_s_clock(sit):
    guns = [
        squad(2, (200 + 40 * n, 200), weapons=(weapon("assault", f"gun{n}", range=500, S=5, shots=6),))
        for n in range(4)
    ]
    table = Table(sum(guns[1:], guns[0]), squad(30, (200, 400), Sv=3, Ld=10), phase="shooting")
    driver, queue = firing(sit, table)
    assert run_until(driver, lambda: not queue.playing or isinstance(queue.playing[0], ev.TurnBegan | ev.Tested)) < 2
    assert len(queue.tray_rows) >= 12


@pytest.fixture
def heard(monkeypatch):
    heard, play = [], Sounds.play
    monkeypatch.setattr(Sounds, "play", lambda self, name: (heard.append((name, self.volume)), play(self, name)))
    return heard


def test_each_step_of_a_volley_is_heard_at_the_volume_that_is_set(sit, heard):
    driver, queue = firing(sit, volley(), volume=0.25)
    run_until(driver, lambda: len(queue.battle.units[1].models) == 8)
    assert heard[:5] == [(name, 0.25) for name in ("click", "gun", "dice", "dice", "fall")]


def test_a_refusal_has_its_own_sound(sit, heard):
    table = Table(squad(1, (300, 100), weapons=(RIFLE,)), squad(1, (300, 700)), phase="shooting")
    driver = sit(table)
    driver.click(driver.on(1))
    driver.click(next(spot for spot in driver.window.painter.hotspots if "Redo" in (spot.id, spot.label)).rect.center)
    assert [name for name, _ in heard] == ["refuse", "refuse"]


def test_the_computer_s_turn_can_be_skipped_and_is_then_summed_up(sit):
    orange = [squad(3, (300 + 200 * n, 650)) for n in range(3)]
    driver = sit(Table(squad(3, (300, 100)), orange, phase="movement", side=0), ("human", "rush"))
    driver.window.settings.speed = AnimationSpeed.SLOW
    while driver.battle.side == 0:
        driver.click(driver.buttons()["End it" if driver.prompt else "End phase"].rect.center, settle=False)
    driver.click((100, 300), settle=False)
    driver.click(driver.buttons()["Skip its turn"].rect.center, settle=False)
    while not driver.game.match.question:
        assert not driver.game.match.queue.playing
        time.sleep(0.002)
        driver.window.step(0)
    assert (driver.battle.round, driver.game.turns.speed) == (2, AnimationSpeed.SLOW)
    assert "They moved 3 units." in text_of(driver.game.turns.summary)


def test_a_turn_opens_with_what_the_other_side_did_until_a_unit_is_chosen(sit):
    driver = sit(volley())
    driver.click(driver.on(1))
    assert (driver.engine.decision.side, driver.game.tool.side) == (1, 1)
    assert text_of(driver.game.turns.summary) == "Your turn, orange\nThey fired 1 volley.\nYou lost 1 from orange0."
    driver.click(driver.on(1))
    assert (driver.game.selection.selected, driver.game.turns.summary) == (1, ())


def test_eight_units_move_and_shoot_in_forty_clicks_even_counting_the_enemy_s_answers(sit):
    blue = [squad(2, (100 + 110 * n, 150), weapons=(RIFLE,)) for n in range(8)]
    table = Table(blue, [squad(10, (200, 520), Ld=10), squad(10, (650, 520), Ld=10)], phase="movement")
    driver = sit(table)
    for id in range(8):
        driver.click(driver.on(id))
        driver.click(driver.pixel((110 + 110 * id, 220)))
    for id in range(8):
        assert (table.battle.phase, driver.game.selection.selected) == (Phase.SHOOTING, id)
        driver.click(driver.on(8 + id // 4))
        driver.press("Stay standing")
    assert isinstance(table.decision, Act) and table.decision.side == 1
    assert [event.unit for event in table.all(ev.OpenedFire)] == list(range(8))
    assert {event.unit for event in table.all(ev.Moved)} >= set(range(8))
    assert driver.window.presses // 2 <= 40


def test_with_no_sound_device_a_volley_plays_the_same(sit, heard, monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    driver, queue = firing(sit, volley())
    run_until(driver, lambda: len(queue.battle.units[1].models) == 8)
    assert "gun" in dict(heard)
    assert not pygame.mixer.get_init()
