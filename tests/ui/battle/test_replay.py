import pygame
import pytest

from game.files.saves.save_file import read_save, write_save
from game.rules.engine import Engine
from game.ui.animation.queue import AnimationQueue
from game.ui.battle.replay import ReplayScreen
from game.ui.battle.result import ResultScreen
from game.ui.battle.screen import BattleScreen
from game.ui.tooltips import unit_topic
from tests.ui.sample_battles import finished, saves, skirmish
from tests.ui.scripted_player import answer, play_until, setup_of


@pytest.fixture
def viewer(driver):
    driver.window.save_store.folder.mkdir()
    write_save(driver.window.save_store.folder / "autosave-1.steadfast", finished())
    driver.press("Saved battles")
    driver.press("Replay")
    return driver.screen


def scrub(driver, start, end):
    area = driver.screen.timeline.area
    driver.drag(*((round(area.left + share * area.width), area.centery) for share in (start, end)))


def test_scrubbing_either_way_shows_that_moment_exactly(driver, viewer):
    record = finished().record
    for start, end in ((0, 1), (1, 0.3), (0.1, 0.8), (0.5, 0)):
        scrub(driver, start, end)
        assert viewer.at == pytest.approx(end * len(record.events), abs=1)
        straight = AnimationQueue(next(record.battles()), record.events[: viewer.at])
        assert (viewer.queue.battle, viewer.queue.log) == (straight.battle, straight.log)
        assert viewer.queue.fallen == straight.fallen


def test_it_plays_pauses_and_steps(driver, viewer):
    driver.key(pygame.KSCAN_PAGEDOWN)
    assert viewer.queue.battle.round == 1
    began = viewer.at
    driver.key(pygame.KSCAN_SPACE)
    for _ in range(20):
        driver.window.step(0.2)
    driver.press("Pause")
    paused = viewer.at
    driver.window.step(5)
    assert viewer.at == paused > began
    driver.key(pygame.KSCAN_COMMA)
    back = viewer.at
    driver.key(pygame.KSCAN_PERIOD)
    driver.window.step(30)
    assert back < paused <= viewer.at
    driver.press("Step back")
    assert viewer.at == back


def test_taking_over_begins_a_battle_of_its_own(driver, viewer):
    (original,) = saves(driver)
    scrub(driver, 0, 0.5)
    driver.press("Take over from here")
    at = viewer.at
    human = "Player 1" if finished().record.pauses[finished().record.pause_before(at)].side == 0 else "Player 2"
    driver.press(f"{human}: next")
    driver.press(f"{human}: previous")
    driver.press("Play on")
    assert "human" in driver.game.match.setup.players
    assert tuple(driver.engine.events[:at]) == finished().record.events[:at]
    answer(driver)
    assert len(saves(driver)) == 2
    assert read_save(original) == finished()


def test_the_result_leads_to_the_replay_and_back(driver):
    driver.open(skirmish(), Engine.resume(finished().record))
    driver.press("Watch the replay")
    assert isinstance(driver.screen, ReplayScreen)
    driver.key(pygame.KSCAN_ESCAPE)
    assert isinstance(driver.screen, ResultScreen)


def test_the_result_shows_the_rounds_the_units_and_the_luck(driver):
    driver.open(skirmish(), Engine.resume(finished().record))
    tally = driver.screen.tally
    assert tally.rounds[-1].score == driver.battle.score

    def tips():
        return [spot.tip for spot in driver.window.painter.hotspots if spot.tip]

    driver.press("Page: units")
    assert len(tips()) == len(driver.battle.units)
    driver.key(pygame.KSCAN_TAB)
    assert tips()[0] == f"{tally.luck[0].overall.expected:.1f} were expected to pass."


def test_an_entry_opened_at_the_top_of_the_log_stays_in_view(driver, viewer):
    scrub(driver, 0, 0.9)
    name = [name for name in driver.buttons() if name.startswith("Log")][-1]
    shut = driver.buttons()[name].rect
    driver.press(name)
    assert driver.buttons()[name].rect.height > shut.height


def test_the_viewer_explains_a_unit_and_shows_a_fights_card(driver):
    driver.open(setup_of("heath"))
    play_until(driver, lambda _: driver.game.match.queue.report)
    viewer = ReplayScreen(driver.window, driver.game.match.setup, driver.engine.record(), BattleScreen)
    driver.window.push(viewer)
    driver.settle()
    driver.click((viewer.timeline.area.right - 1, viewer.timeline.area.centery))
    assert "fight score" in {spot.topic for spot in driver.window.painter.hotspots}
    unit = next(unit for unit in viewer.queue.battle.standing() if unit.block and not unit.locked)
    driver.hover(tuple(map(round, viewer.table.camera.pixel(unit.models[0].at))))
    assert viewer.topic() == unit_topic(viewer.queue.battle, unit)
