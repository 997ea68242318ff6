import pygame
import pytest

from game.files.exercises.challenges import challenges
from game.files.settings import Settings, SettingsFile
from game.match.challenges.judge import judge
from game.match.challenges.planning import written_plan
from game.match.challenges.trials import play_once
from game.match.positions import opening
from game.rules.dice import Dice
from game.ui.challenges import match
from game.ui.challenges.challenge_list import ChallengeListScreen
from game.ui.challenges.explanation import factor_text, telling_factors
from game.ui.challenges.hints import Hints
from game.ui.challenges.verdict import VerdictScreen
from game.ui.tutorial.card import CARD_WORDS
from game.ui.widgets.theme import wrapped

STORMERS, TANK = 0, 1
BEHIND, BESIDE = (450, 170), (380, 240)


def settle_until_judged(driver):
    driver.game.match.judgement.result()
    while not isinstance(driver.screen, VerdictScreen):
        driver.window.step(0.1)
    return driver.screen


def shoot_the_tank_from(driver, place):
    for pixel in (driver.on(STORMERS), driver.pixel(place)):
        driver.click(pixel)
    driver.click(driver.on(STORMERS))
    driver.click(driver.on(TANK), settle=False)


def roll_the_dice(driver):
    driver.window.step(0.1)
    driver.click(driver.button("roll the dice").rect.center, settle=False)
    return settle_until_judged(driver)


def seed_that(works, mistake=None):
    """A seed with which the watched turn of the first challenge meets its goal, or does not."""
    challenge = challenges()["rear-armour"]
    plan = written_plan(challenge, challenge.mistakes[mistake] if mistake else challenge.solution)
    return lambda: next(seed for seed in range(100) if play_once(challenge, plan, Dice(seed))[1] == works)


def test_lucky_dice_do_not_win_and_unlucky_dice_do_not_lose(cheap, driver, tmp_path, monkeypatch):
    driver.press("challenges")
    driver.press("Start challenge 1")
    monkeypatch.setattr(match, "fresh_seed", seed_that(True, "firing at the side"))
    shoot_the_tank_from(driver, BESIDE)
    verdict = roll_the_dice(driver)
    assert not driver.game.match.queue.battle.units[TANK].models
    assert not verdict.won
    stored = SettingsFile(tmp_path / "settings.json").settings
    assert (stored.challenges_won, stored.challenge_chances) == ([], {"rear-armour": verdict.judgement.percent})

    driver.press("hint")
    driver.press("try again")
    assert challenges()["rear-armour"].hints[0] in driver.screen.hints.words
    monkeypatch.setattr(match, "fresh_seed", seed_that(False))
    shoot_the_tank_from(driver, BEHIND)
    verdict = roll_the_dice(driver)
    assert driver.game.match.queue.battle.units[TANK].models
    assert verdict.won
    assert SettingsFile(tmp_path / "settings.json").settings.challenges_won == ["rear-armour"]

    driver.press("next challenge")
    assert driver.screen.key == "high-ground"
    assert isinstance(driver.window.screens[-2], ChallengeListScreen)
    driver.window.return_to_main_menu()
    driver.settle()
    assert driver.button("challenges").label == "Challenges: 1 of 8"
    driver.window.save_store.flush()
    assert not list(tmp_path.glob("saves/*"))


def test_the_last_order_can_be_undone_until_the_dice_are_rolled(cheap, driver):
    driver.press("challenges")
    driver.press("Challenge 1")
    shoot_the_tank_from(driver, BESIDE)
    driver.window.step(0.1)
    driver.press("undo")
    driver.press("undo")
    assert driver.game.match.queue.battle == driver.engine.opening
    assert roll_the_dice(driver).judgement.successes == 0
    driver.key(pygame.KSCAN_ESCAPE)
    assert "Undo" not in driver.buttons()


def test_a_worse_try_takes_nothing_away():
    settings = Settings()
    for chance in (40, 65, 80, 10):
        settings.note_challenge("flank", chance, needed=65)
    assert (settings.challenges_won, settings.challenge_chances) == (["flank"], {"flank": 80})


def test_the_explanation_names_what_the_chance_turned_on():
    challenge = challenges()["order-of-fire"]
    battle, judgement = opening(challenge), judge(challenge, written_plan(challenge, challenge.solution), 72)
    lines = [factor_text(factor, battle) for factor in telling_factors(judgement, battle, 9)]
    story = ["Warlord is slain.", "Sawbones is slain.", "Scrap Mob takes a morale test on its own Ld."]
    assert [line for line in lines if line in story] == story


@pytest.mark.parametrize("key", challenges())
def test_the_story_and_each_hint_fit_the_card(key):
    pygame.font.init()
    hints, texts = Hints(challenges()[key]), [challenges()[key].story]
    for _ in challenges()[key].hints:
        hints.button().action()
        texts.append(hints.words)
    assert [text for text in texts if len(wrapped(text, CARD_WORDS, 1.0, 736)) > 2] == []
