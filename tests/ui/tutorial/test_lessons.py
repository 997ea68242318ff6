import math
import random

import pygame
import pytest

from game.files.exercises.lessons import lessons
from game.files.settings import SettingsFile, StandingAnswer
from game.match.standing_answers import REACTIONS
from game.rules.movement.planners import planner_for
from game.ui.menus.main_menu import MainMenu
from game.ui.tutorial.lesson_runner import RING, LessonRunner
from game.ui.tutorial.screen import LessonScreen

KEYS = list(lessons())
STRAY_KEYS = [getattr(pygame, f"KSCAN_{name}") for name in ("SPACE", "TAB", "ESCAPE", "E", "F", "Q", "R", "2", "F1")]


def begin(driver, key):
    driver.press("Learn to play")
    driver.press(f"Lesson {KEYS.index(key) + 1}")
    return driver.screen


def do_step(driver):
    """Clicks only where the lesson points."""
    lesson, index = driver.screen, driver.screen.runner.index
    for _ in range(8):
        driver.click(lesson.highlight.pixel) if lesson.runner.yours else driver.press("Next")
        if lesson.runner.index > index:
            return
    raise AssertionError(f"stuck at {lesson.runner.step.title}: {lesson.selection.refusal_text}")


def go_to(driver, title):
    while driver.screen.runner.step.title != title:
        do_step(driver)


def with_ctrl(driver, scancode):
    driver.hold(pygame.KSCAN_LCTRL)
    driver.key(scancode)
    driver.release(pygame.KSCAN_LCTRL)


@pytest.mark.parametrize("key", KEYS)
def test_every_die_of_a_lesson_is_set_and_is_rolled_in_its_own_step(key):
    runner, written = LessonRunner(lessons()[key]), 0
    while not runner.last:
        written += sum(map(len, runner.step.dice.values()))
        if runner.step.task:
            runner.engine.give(runner.answer())
        runner.index += 1
        while order := runner.default_order():
            runner.engine.give(order)
        assert runner.dice.drawn == written, runner.step.title
    assert not runner.dice.unused
    assert runner.engine.decision and not runner.step.task


def test_the_whole_course_leads_to_a_battle_against_easy_and_saves_only_its_progress(driver, tmp_path):
    driver.window.settings.habits[0].update(dict.fromkeys(REACTIONS.values(), StandingAnswer.NEVER))
    driver.press("Learn to play")
    driver.press("Start lesson 1")
    for key in KEYS:
        assert driver.screen.key == key
        go_to(driver, lessons()[key].steps[-1].title)
        with_ctrl(driver, pygame.KSCAN_S)
        driver.window.save_store.flush()
        assert not list(tmp_path.glob("saves/*"))
        driver.key(pygame.KSCAN_RETURN)
    assert SettingsFile(tmp_path / "settings.json").settings.lessons_done == KEYS
    assert driver.game.match.setup.players == ("human", "easy")
    assert not any(isinstance(screen, LessonScreen) for screen in driver.window.screens)


@pytest.mark.parametrize("key", KEYS)
def test_a_lesson_survives_wrong_clicks_at_every_step(driver, key):
    lesson, chance = begin(driver, key), random.Random(key)

    def somewhere():
        if chance.random() < 0.5:
            return driver.on(chance.choice(driver.battle.standing()).id)
        return chance.randrange(1280), chance.randrange(184, 720)

    while not lesson.runner.last:
        for _ in range(6 if lesson.runner.yours else 1):
            act = chance.random()
            if act < 0.55:
                driver.click(somewhere())
            elif act < 0.65:
                driver.drag(somewhere(), somewhere())
            elif act < 0.7:
                driver.wheel(somewhere(), 3)
            elif act < 0.75:
                with_ctrl(driver, chance.choice((pygame.KSCAN_Z, pygame.KSCAN_Y)))
            else:
                driver.key(chance.choice(STRAY_KEYS))
            if driver.screen is not lesson:
                driver.key(pygame.KSCAN_ESCAPE)
        if not lesson.runner.last:
            do_step(driver)
    assert driver.window.settings.lessons_done == [key]
    assert lesson.runner.play_to_end() == LessonRunner(lessons()[key]).play_to_end()


@pytest.mark.parametrize("key", KEYS)
def test_a_click_well_inside_any_ring_is_taken(key):
    runner, refused = LessonRunner(lessons()[key]), []
    while not runner.last:
        while order := runner.default_order():
            runner.engine.give(order)
        if runner.yours and runner.step.to:
            rolled = getattr(runner.engine.decision, "metres", None)
            planner, (x, y) = planner_for(runner.engine.battle, runner.unit(runner.step.unit), rolled), runner.step.to
            for turn in range(6):
                at = x + 0.8 * RING * math.cos(turn * math.tau / 6), y + 0.8 * RING * math.sin(turn * math.tau / 6)
                refused += [(runner.step.title, at, why) for why in [runner.objection(planner.toward(at).order)] if why]
        if runner.step.task:
            runner.engine.give(runner.answer())
        runner.index += 1
    assert refused == []


def test_a_wrong_order_gets_a_reminder_and_undo_goes_back_a_step(driver):
    lesson = begin(driver, "moving")
    go_to(driver, "Move a unit")
    before = driver.battle
    driver.click(driver.on(lesson.runner.unit("scouts").id))
    driver.click(driver.pixel((60, 30)))
    assert "Click the Rifle Squad" in lesson.selection.refusal_text
    driver.click(lesson.highlight.pixel)
    driver.click(driver.pixel((60, 270)))
    assert "outside the ring" in lesson.selection.refusal_text and driver.battle == before
    driver.press("Do it for me")
    driver.press("Undo")
    assert (lesson.runner.step.title, driver.battle) == ("Move a unit", before)
    driver.press("Redo")
    assert lesson.runner.step.title == "Into the wood"


def test_a_move_that_would_spoil_a_later_step_is_turned_down(driver):
    lesson = begin(driver, "vehicles")
    go_to(driver, "Drive")
    driver.click(lesson.highlight.pixel)
    driver.click(driver.pixel((355, 255)))
    assert lesson.runner.step.title == "Drive" and "Nearly" in lesson.selection.refusal_text


def test_the_card_of_a_fight_explains_steadfast(driver):
    begin(driver, "regiments")
    go_to(driver, "Beaten, but Steadfast")
    driver.hover(next(spot for spot in driver.window.painter.hotspots if spot.tip.startswith("Steadfast")).rect.center)
    driver.key(pygame.KSCAN_F1)
    assert driver.screen.link == ("regiments.md", "steadfast")


def test_the_menu_starts_a_lesson_again_or_leaves_it(driver):
    begin(driver, "shooting")
    driver.press("Next")
    driver.key(pygame.KSCAN_ESCAPE)
    driver.key(pygame.KSCAN_RETURN)
    assert driver.screen.runner.index == 1
    driver.press("Menu")
    driver.press("Start again")
    assert driver.screen.runner.index == 0
    driver.press("Menu")
    driver.press("Leave")
    assert "Start lesson 1" in driver.buttons()
    driver.press("Back")
    assert isinstance(driver.screen, MainMenu)
