"""The record of wins, and the name of a save."""

import pygame
import pytest

from game.files.results import BattleOutcome, BattleResult, add_result, read_results
from game.files.saves.save_file import read_header
from game.match.win_record import result_for_the_person
from game.model.events import TurnBegan
from game.model.orders import Concede
from game.rules.engine import Engine
from tests.ui.sample_battles import finished, leave, saves, skirmish

pytestmark = pytest.mark.usefixtures("cheap")


def concede(driver):
    for button in ("Menu", "Concede", "yes 1", "Main menu"):
        driver.press(button)


def record(driver):
    driver.press("Your record")
    screen = driver.screen
    driver.press("Back")
    return screen


def save_as(driver, name):
    driver.press("Menu")
    driver.press("save")
    driver.type(name)
    driver.key(pygame.KSCAN_RETURN)
    driver.press("Resume")


def test_a_battle_counts_once_however_often_a_copy_of_it_is_finished(driver):
    setup = skirmish(("human", "easy"))
    record_so_far = finished().record
    first_order = next(at for at, event in enumerate(record_so_far.events) if isinstance(event, TurnBegan))
    driver.open(setup, Engine.resume(record_so_far.up_to(record_so_far.pause_before(first_order) + 1)))
    save_as(driver, "Before the end")
    concede(driver)
    driver.press("Saved battles")
    index = next(n for n, path in enumerate(driver.screen.paths, 1) if read_header(path)[0].name)
    driver.press(f"Save {index}")
    driver.press("Play on")
    concede(driver)
    assert record(driver).tables == {
        "By army": {setup.armies[0].name: (0, 0, 1)},
        "By mission": {setup.map.field.scenario.title or "The map's own mission": (0, 0, 1)},
        "By opponent": {"Computer: easy": (0, 0, 1)},
    }
    driver.open(setup.again())
    concede(driver)
    assert record(driver).total == (0, 0, 2)


@pytest.mark.parametrize(
    ("players", "counted"),
    [
        (("hard", "human"), ("hard", BattleOutcome.WON)),
        (("human", "bots/mine.py:Mine"), ("mine.py:Mine", BattleOutcome.LOST)),
        (("human", "human"), None),
        (("easy", "hard"), None),
    ],
)
def test_only_one_persons_battle_against_the_computer_counts(players, counted):
    engine = skirmish().start()
    engine.give(Concede(0))
    result = result_for_the_person(engine.battle, players)
    assert (result and (result.opponent, result.outcome)) == counted


def test_the_first_result_stands_and_a_damaged_one_spoils_no_other(tmp_path):
    won, lost = (BattleResult(army="A", mission="", opponent="easy", outcome=each) for each in ("won", "lost"))
    add_result(tmp_path, "one", won)
    add_result(tmp_path, "one", lost)
    (tmp_path / "two.json").write_text('{"army": ')
    assert read_results(tmp_path) == ([won], 1)


def test_a_result_that_cannot_be_written_is_reported(driver):
    driver.window.save_store.results_folder.write_text("in the way")
    driver.open(skirmish(("human", "easy")))
    for button in ("Menu", "Concede", "yes 1"):
        driver.press(button)
    saves(driver)
    assert "the folder cannot be made" in str(vars(driver.window.notices))


def test_a_saves_name_stays_text_and_out_of_its_files_name(driver):
    driver.open(skirmish())
    save_as(driver, " ../Őrség: <b>{1} ")
    leave(driver)
    (named,) = (path for path in saves(driver) if read_header(path)[0].name)
    assert read_header(named)[0].name == "../Őrség: <b>{1}"
    assert named.name.startswith("saved-")


def test_escape_saves_nothing(driver):
    driver.open(skirmish())
    driver.press("Menu")
    driver.press("save")
    driver.key(pygame.KSCAN_ESCAPE)
    assert "Resume" in driver.buttons()
    assert not [path for path in saves(driver) if path.name.startswith("saved-")]
