"""A scenario's events in the window."""

import pygame
import pytest

from game.files.settings import AnimationSpeed
from game.model.scenario import Objective, Scored
from game.ui.animation.queue import AnimationQueue
from game.ui.art.marked_areas import marked_areas
from game.ui.art.terrain.table_picture import bare_table, paint_table
from tests.support.builders import field, squad, terrain
from tests.support.scenarios import Staged, trigger

FORD = (400, 140, 600, 300)
BLUE, ORANGE = [squad(1, (500, 100)), squad(1, (100, 100))], squad(1, (900, 650))


def march(driver, to):
    driver.click(driver.pixel(driver.battle.units[0].centre))
    driver.click(driver.pixel(to))


def test_what_a_trigger_says_is_shown_even_with_no_animation_and_not_again_after_an_undo(sit):
    driver = sit(Staged(BLUE, ORANGE, triggers=[trigger("start", say="Dawn."), trigger("enters", FORD, say="Wet!")]))
    assert driver.window.notices.news == "Dawn."
    march(driver, (500, 170))
    assert driver.window.notices.news == "Dawn.\nWet!"
    driver.window.notices.clear()
    driver.press("undo")
    assert driver.window.notices.news == ""


def test_a_carried_objective_has_its_card_where_it_lies_and_goes_with_its_bearer(sit):
    relic = Objective((500.0, 190.0), "the relic", 3, 20.0, scored=Scored.END, carried=True)
    driver = sit(Staged(BLUE, ORANGE, objectives=[relic]))
    driver.hover(driver.pixel(relic.at))
    assert "picks it up" in driver.note and "As the battle ends, it gives its holder 3 points" in driver.note
    march(driver, (500, 168))
    table = driver.game.table
    assert (table.objective_at(driver.battle, (500, 168)), table.objective_at(driver.battle, relic.at)) == (0, None)


def test_an_exit_a_removal_and_an_arrival_each_play_in_turn(sit):
    gate = terrain("building", 700, 300, 760, 360, name="gate")
    leave = trigger("enters", FORD, name="out", exit=True, remove=("gate",))
    table = Staged(BLUE, [ORANGE, squad(2, (300, 400))], gate, triggers=[leave], later={"orange1": {"after": ("out",)}})
    driver, queue = sit(table), AnimationQueue(table.battle)
    queue.add(table.engine.give(table.shift(0, (0, 60))))
    played, callouts = [], 0
    while queue.playing:
        played.append(type(queue.playing[0]).__name__)
        queue.draw(driver.game.table.canvas)
        callouts += len(queue.callouts)
        queue.advance(0.1, AnimationSpeed.NORMAL)
    assert list(dict.fromkeys(played)) == ["Moved", "Exited", "TerrainRemoved", "Reinforced"] and callouts
    assert driver.game.table.terrain_at(queue.battle, (730, 330)) == []


@pytest.mark.parametrize("paint", [True, False])
def test_removed_terrain_leaves_open_ground_whether_the_game_or_the_map_drew_it(paint):
    wall = terrain("impassable", 100, 100, 300, 300, paint=paint)
    art = pygame.Surface((270, 180), pygame.SRCALPHA)
    if not paint:
        art.fill("red", (25, 25, 50, 50))
    ground = bare_table(field(), 0.25, None).get_at((50, 50))
    assert paint_table(field(wall), 0.25, art).get_at((50, 50)) != ground
    assert paint_table(field(wall.taken_away()), 0.25, art).get_at((50, 50)) == ground


def preview(driver, to):
    driver.click(driver.pixel(driver.battle.units[0].centre))
    driver.hover(driver.pixel(to))
    return driver.note


def test_a_moves_preview_says_what_it_would_pick_up_and_set_off(sit):
    relic = Objective((500.0, 190.0), "the relic", radius=20.0, carried=True)
    home = trigger("delivers", FORD, side=0, score=(2, 0), goal="Bring it here.")
    driver = sit(Staged(BLUE, ORANGE, objectives=[relic], triggers=[home]))
    note = preview(driver, (500, 168))
    assert "Picks up the relic" in note and "Sets off “Bring it here.”" in note
    driver.hover(driver.pixel((500, 150)))
    assert "Picks up" not in driver.note and "Sets off" not in driver.note


def test_a_moves_preview_warns_of_an_exit_and_keeps_an_ambush_secret(sit):
    triggers = [trigger("enters", FORD, name="ambush", score=(0, 7), say="Boo!"), trigger("enters", FORD, exit=True)]
    note = preview(sit(Staged(BLUE, ORANGE, triggers=triggers)), (500, 170))
    assert "leaves the table, safe, and does not come back" in note
    assert "mbush" not in note and "Boo" not in note and "7 points" not in note


def test_a_marked_area_explains_itself_under_the_pointer(sit):
    ford = trigger("holds", FORD, name="the ford", side=1, count=2, win=1, goal="Take the ford.")
    driver = sit(Staged(BLUE, ORANGE, triggers=[ford]))
    driver.hover(driver.pixel((500, 250)))
    assert all(words in driver.note for words in ("The ford", "Take the ford.", "2 rounds running", "wins the battle"))
    driver.hover(driver.pixel((700, 250)))
    assert not driver.note


def test_triggers_that_watch_the_same_ground_share_one_mark():
    ours, theirs = (
        trigger("holds", FORD, name=name, side=side, win=side) for side, name in enumerate(("ford", "other"))
    )
    apart = trigger("enters", (0, 0, 50, 50), side=1, exit=True)
    marks = marked_areas([ours, trigger("enters", (60, 60, 90, 90), say="Hidden."), theirs, apart])
    assert marks == [(ours.areas, "Ford", None), (apart.areas, "Exit", 1)]
