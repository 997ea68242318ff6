import random

import pygame
import pytest

from game.model import decisions as ask
from game.model import events as ev
from game.model.events import MoveKind
from game.ui.screens.menu import Menu
from game.ui.screens.result import ResultScreen
from tests.ui.general import answer, play_until, seat_a_person, setup_of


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
    assert isinstance(driver.screen, Menu)


@pytest.mark.parametrize(("map", "event"), [("heath", ev.FightScored), ("steading", ev.Injured)])
def test_regiments_and_a_skirmish_are_played_to_the_end(driver, map, event):
    driver.open(setup_of(map))
    play_until(driver)
    assert isinstance(driver.screen, ResultScreen)
    assert any(isinstance(each, event) for each in driver.engine.events)
    assert driver.game.match.queue.battle == driver.battle


@pytest.mark.parametrize("map", ["ford", "heath", "steading"])
def test_a_monkey_meets_no_crash_and_no_dead_end(driver, map):
    chance = random.Random(1)
    names = ("SPACE", "TAB", "ESCAPE", "RETURN", "R", "T", "E", "F", "Q", "RIGHTBRACKET", "1", "2", "W")
    keys = [getattr(pygame, f"KSCAN_{name}") for name in names]
    driver.open(setup_of(map, seed=7))
    leaving = ("Main menu", "Quit game", "Play again", "Speed", "Display", "Side")

    def anywhere():
        if (units := driver.battle.standing()) and chance.random() < 0.6:
            return driver.on(chance.choice(units).id)
        return chance.randrange(960), chance.randrange(40, 630)

    def free(pixel):
        return not (spot := driver.window.pen.spot_at(pixel)) or not spot.name.startswith(leaving)

    def gesture():
        pixel, roll = anywhere(), chance.random()
        if roll < 0.4 and free(pixel):
            driver.click(pixel, chance.choice((1, 1, 1, 1, 2, 3)))
        elif roll < 0.5 and free(pixel):
            driver.drag(pixel, anywhere())
        elif roll < 0.55:
            driver.wheel(pixel, chance.randint(-3, 2))
        elif roll < 0.6:
            chance.choice((driver.hold, driver.release))(pygame.KSCAN_LSHIFT)
        elif roll < 0.8:
            driver.key(chance.choice(keys))
        else:
            driver.press(chance.choice([name for name in driver.buttons() if not name.startswith(leaving)]))

    def come_to_rest():
        driver.release(pygame.KSCAN_LSHIFT)
        while "Resume" not in driver.buttons():
            driver.key(pygame.KSCAN_ESCAPE) if driver.game.hand.ready else driver.press("Menu")
        driver.press("Resume")
        driver.key(pygame.KSCAN_HOME)

    # Once in deployment, and once when the armies are near enough to fight.
    for gestures, round in ((100, 0), (400, 2)):
        play_until(driver, lambda _, round=round: driver.battle.round >= round)
        for _ in range(gestures):
            gesture()
            while driver.screen is not driver.game and driver.engine.decision:
                driver.key(pygame.KSCAN_ESCAPE)
        come_to_rest()
    seen = len(driver.engine.events)
    answer(driver)
    answer(driver)
    assert len(driver.engine.events) > seen
