import pygame
import pytest

from game.model import decisions as ask
from game.model import events as ev
from game.model.events import MoveKind
from game.ui.battle.result import ResultScreen
from game.ui.menus.main_menu import MainMenu
from tests.ui.scripted_player import play_until, seat_a_person, setup_of


def test_a_hot_seat_battle_from_the_menu_to_the_result(driver):
    driver.press("Set up a battle")
    seat_a_person(driver)
    driver.type("3")
    driver.press("Start the battle")
    assert (driver.game.match.setup.players, driver.game.match.setup.seed) == (("human", "human"), 3)

    answered = play_until(driver)

    assert isinstance(driver.screen, ResultScreen)
    assert {ask.Deployment, ask.PlayFirst, ask.Act, ask.ExtraMove, ask.GoToGround, ask.Overwatch} <= answered
    events = driver.engine.events
    assert {MoveKind.MOVE, MoveKind.RUN, MoveKind.CHARGE} <= {e.kind for e in events if isinstance(e, ev.Moved)}
    assert {e.overwatch for e in events if isinstance(e, ev.OpenedFire)} == {False, True}
    assert driver.game.match.queue.battle == driver.battle
    assert len(driver.game.match.queue.log) == len(events)

    driver.press("Look at the table")
    driver.press("Show the result")
    driver.press("Play again")
    assert driver.battle.round == 0


def test_a_battle_against_the_computer(driver):
    driver.press("Set up a battle")
    driver.type("5")
    driver.key(pygame.KSCAN_RETURN)

    def never_the_computers(decision):
        assert decision.side == 0

    play_until(driver, never_the_computers)

    assert driver.battle.result
    assert {driver.battle.units[e.unit].side for e in driver.engine.events if isinstance(e, ev.Moved)} == {0, 1}
    driver.press("Main menu")
    assert isinstance(driver.screen, MainMenu)


@pytest.mark.parametrize(("map", "event"), [("heath", ev.FightScored), ("steading", ev.Injured)])
def test_regiments_and_a_skirmish_are_played_to_the_end(driver, map, event):
    driver.open(setup_of(map))
    play_until(driver)
    assert isinstance(driver.screen, ResultScreen)
    assert any(isinstance(each, event) for each in driver.engine.events)
    assert driver.game.match.queue.battle == driver.battle
