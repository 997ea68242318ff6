"""A campaign played in the window, with nothing but the mouse and the keys."""

import pygame
import pytest
from msgspec.structs import replace

from game.campaign.files.save_file import read_campaign_save
from game.campaign.files.save_store import saved_campaigns
from game.campaign.progress import Stage
from game.campaign.roster import Career, Outcome
from game.files.settings import AnimationSpeed
from game.model.units import BodyPart
from game.ui.battle.result import ResultScreen
from game.ui.menus.campaign.aftermath import AftermathScreen
from game.ui.menus.campaign.battle import CampaignBattleScreen
from game.ui.menus.campaign.ending import EndingScreen
from game.ui.menus.campaign.gains import GainDialog
from game.ui.menus.campaign.screen import open_campaign
from game.ui.widgets.injury_diagram import injury_diagram
from tests.support.campaigns import after_a_battle, begin, captain, everyone, unit, write_campaign
from tests.ui.random_input import FakeOsWindow
from tests.ui.scripted_player import answer
from tests.ui.window_driver import WindowDriver

pytestmark = pytest.mark.usefixtures("cheap")

ROAD = {"Ford": {"first": True, "won": "Keep", "lost": "Keep", "points": 74, "supplies": 60}, "Keep": {"points": 33}}


def unseen(driver):
    """Nothing here looks at the pixels."""
    driver.window.frame = FakeOsWindow(driver.window.frame)
    return driver


def press(driver, *names):
    for name in names:
        driver.press(name)


def campaign_in(driver):
    return driver.window.screens[1].campaign


def on_disk(driver):
    driver.window.save_store.flush()
    ((path, _),) = saved_campaigns(driver.window.save_store)
    return read_campaign_save(path)


def fight_it_out(driver):
    while isinstance(driver.screen, CampaignBattleScreen):
        answer(driver)
    assert isinstance(driver.screen, ResultScreen)


def test_from_the_menu_through_two_battles_and_the_camp_then_quitting_and_going_on(tmp_path):
    write_campaign(tmp_path / "campaigns" / "saga", ROAD)
    driver = unseen(WindowDriver(tmp_path))
    press(driver, "campaigns", "Level: previous", "begin", "march", "choose who fights")
    campaign = campaign_in(driver)
    command, _, aid, _ = everyone(campaign.roster)
    driver.press(f"Member {aid}")
    assert "To battle" not in driver.buttons(), "89 points of 74"
    press(driver, f"Member {command}", "to battle")
    assert driver.game.match.setup.players == ("human", "easy")
    assert [each.entry.key for each in driver.battle.army(0)] == ["rifles", "aid"]
    fight_it_out(driver)
    purse = 20 + (60 if driver.battle.result.winner == 0 else 30)
    press(driver, "aftermath", "go on")
    if isinstance(driver.screen, GainDialog):
        driver.press("choose for me")
    press(driver, "Hire trooper", "Level: next")
    assert (len(on_disk(driver).progress.roster.units), campaign.roster.supplies) == (
        len(campaign.roster.units),
        purse - 18,
    )
    press(driver, "to the road", "march", "choose who fights", "to battle")
    answer(driver)
    battle = driver.battle
    press(driver, "menu", "quit game")
    driver.close()

    (tmp_path / "campaigns").rename(tmp_path / "gone")
    driver = unseen(WindowDriver(tmp_path))
    driver.press("continue")
    assert (driver.battle, driver.game.match.setup.players) == (battle, ("human", "normal"))
    fight_it_out(driver)
    press(driver, "aftermath", "go on")
    assert isinstance(driver.screen, EndingScreen)
    progress = on_disk(driver).progress
    assert (progress.stage, [each.place for each in progress.past]) == (Stage.ENDED, ["Ford", "Keep"])
    assert progress.past[0] == campaign.progress.past[0]
    driver.press("main menu")
    assert "Continue" not in driver.buttons()
    driver.close()


def test_a_battle_cannot_be_restarted_copied_or_undone_once_it_is_over_and_a_replay_changes_nothing(driver, tmp_path):
    open_campaign(unseen(driver).window, begin(tmp_path / "saga", road=ROAD).save)
    driver.settle()
    press(driver, "march", "choose who fights", "to battle")
    driver.game.match.save()
    assert "cannot be copied" in driver.window.notices.news
    press(driver, "menu")
    assert not {"Restart", "Save"} & set(driver.buttons())
    press(driver, "concede", "yes 1")
    assert "Play again" not in driver.buttons()
    assert not driver.game.match.can_undo
    settled = on_disk(driver)
    assert (settled.progress.past[0].outcome, settled.progress.roster.supplies) == (Outcome.CONCEDED, 20)
    press(driver, "aftermath", "go on", "to the road")
    settled = on_disk(driver)
    press(driver, "Replay 1", "Take over from here", "play on")
    while driver.engine.decision:
        answer(driver)
    assert on_disk(driver) == settled


def test_the_dice_of_a_new_aftermath_are_rolled_before_the_player_goes_on(driver, tmp_path):
    unseen(driver).window.settings.speed = AnimationSpeed.NORMAL
    open_campaign(driver.window, after_a_battle(begin(tmp_path / "saga")))
    driver.settle()
    assert isinstance(driver.screen, AftermathScreen)
    assert "To camp" not in driver.buttons()
    press(driver, "show all", "go on")
    (stat, *_) = driver.screen.veteran.career.offer
    driver.press("Gain 1")
    assert unit(on_disk(driver).progress.roster, "aid").career.gains == (stat,)


def test_a_warband_is_hired_and_renamed(driver, tmp_path):
    open_campaign(unseen(driver).window, begin(tmp_path / "saga", warband="2-3", supplies=60).save)
    driver.settle()
    press(driver, "Hire medic", "send away", "Hire captain")
    assert "Set out" not in driver.buttons()
    press(driver, "Hire trooper", "Page: roster")
    driver.click(next(spot for spot in driver.window.painter.hotspots if spot.id == "Name").rect.midright)
    driver.key(pygame.KSCAN_TAB)
    driver.type("Őrs {0}")
    driver.press("set out")
    progress = on_disk(driver).progress
    assert (progress.stage, progress.roster.supplies, progress.roster.soldiers[0].name) == (Stage.CAMP, 13, "Őrs {0}")


def test_with_nobody_fit_the_battle_can_be_given_up(driver, tmp_path):
    match = begin(tmp_path / "saga", road=ROAD)
    alone = replace(match.roster, units=match.roster.units[:1])
    match.change_roster(alone.with_member(replace(captain(alone), laid_up=True, career=Career(background="Abed."))))
    open_campaign(unseen(driver).window, match.save)
    driver.settle()
    press(driver, "march", "choose who fights", "give up", "yes 1", "go on", "to the road")
    assert (campaign_in(driver).progress.open, "Replay" in driver.buttons()) == (("Keep",), False)


def test_the_rosters_figure_shows_a_lost_limb(driver, tmp_path, monkeypatch):
    match, drawn = begin(tmp_path / "saga"), []
    match.change_roster(match.roster.with_member(replace(captain(match.roster), lost=(BodyPart.LEFT_ARM,))))
    spy = lambda pixels, injuries, **more: drawn.append(injuries.lost) or injury_diagram(pixels, injuries, **more)  # noqa: E731
    monkeypatch.setattr("game.ui.menus.campaign.roster_page.injury_diagram", spy)
    open_campaign(unseen(driver).window, match.save)
    driver.settle()
    press(driver, "Page: roster", "Page: camp", "Buy limb 1", "Page: roster")
    assert (drawn[0], drawn[-1]) == ((BodyPart.LEFT_ARM,), ())


def test_a_campaign_with_a_fault_says_so_and_cannot_be_begun(driver, tmp_path):
    write_campaign(tmp_path / "campaigns", {"Ford": {"first": True, "enemy_points": 1}})
    press(unseen(driver), "campaigns", "begin")
    assert "Begin the campaign" not in driver.buttons()
    assert not list(saved_campaigns(driver.window.save_store))
