"""A campaign between its battles: its pages, and the way on to whatever is due next."""

from enum import StrEnum
from functools import partial
from pathlib import Path

from pygame import Rect

from game.campaign import quartermaster
from game.campaign.files.save_file import CampaignSave, read_campaign_save
from game.campaign.progress import Stage
from game.campaign.road import Place
from game.files.errors import BadFile
from game.i18n import tr, tr_name, tr_plural, translatable
from game.match.resume import rule_changes_notice
from game.players.registry import player_label
from game.rules.engine import Engine
from game.ui.menus.campaign.aftermath import AftermathScreen
from game.ui.menus.campaign.battle import CampaignBattleScreen
from game.ui.menus.campaign.briefing import PlaceBriefingScreen
from game.ui.menus.campaign.camp_page import CampPage
from game.ui.menus.campaign.ending import DeadPage, EndingScreen
from game.ui.menus.campaign.gains import GainDialog
from game.ui.menus.campaign.parts import CampaignFrame, draw_buttons, stepped_level
from game.ui.menus.campaign.road_page import RoadPage
from game.ui.menus.campaign.roster_page import RosterPage
from game.ui.menus.campaign.window_campaign import WindowCampaign
from game.ui.widgets.buttons import ENTER, Button, radio_buttons, stepper
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import BODY, DIM, TITLE
from game.ui.window import Window


class CampaignPage(StrEnum):
    ROAD = "road"
    CAMP = "camp"
    ROSTER = "roster"
    DEAD = "dead"


_PAGE_LABELS = {
    CampaignPage.ROAD: translatable("The road"),
    CampaignPage.CAMP: translatable("The camp"),
    CampaignPage.ROSTER: translatable("The roster"),
    CampaignPage.DEAD: translatable("The dead"),
}


def open_campaign(window: Window, save: CampaignSave, path: Path | None = None) -> None:
    """Opens a campaign at whatever stage it has reached. `path` is its save, unless it is new."""
    window.return_to_main_menu()
    window.push(CampaignScreen(window, WindowCampaign(window, save, path)))


def open_campaign_save(window: Window, path: Path) -> None:
    window.save_store.flush()
    try:
        open_campaign(window, read_campaign_save(path), path)
    except BadFile as error:
        window.notices.warn(str(error), "loading")


class CampaignScreen(CampaignFrame):
    def __init__(self, window: Window, campaign: WindowCampaign) -> None:
        super().__init__(window, campaign)
        self.page = CampaignPage.CAMP if campaign.stage is Stage.MUSTER else CampaignPage.ROAD
        self._road, self._camp = RoadPage(window, campaign, self.form), CampPage(window, campaign, self.form)
        self._roster, self._dead = RosterPage(window, campaign, self.form), DeadPage(campaign, self.form)
        # The stage that was last followed up.
        self._stage: Stage | None = None

    def update(self, seconds: float) -> bool:
        """Opens the screen of a stage that has just begun."""
        campaign, window = self.campaign, self.window
        before, self._stage = self._stage, campaign.stage
        if campaign.stage is Stage.BATTLE:
            self._open_battle()
        elif campaign.stage is Stage.AFTERMATH:
            window.push(AftermathScreen(window, campaign, len(campaign.progress.past) - 1))
        elif campaign.stage is not before:
            self._road = RoadPage(window, campaign, self.form)
            if campaign.stage is Stage.ENDED:
                self.page = CampaignPage.ROAD
                self._show_ending()
            elif before is Stage.AFTERMATH:
                self.page = CampaignPage.CAMP
                if self._gains_waiting():
                    self._pick_gains()
        return window.screens[-1] is not self

    def _open_battle(self) -> None:
        record = self.campaign.save.record
        assert record
        engine = Engine.resume(record)
        self.window.push(CampaignBattleScreen(self.window, self.campaign, engine))
        if changes := rule_changes_notice(record, engine):
            self.window.notices.warn(changes, "rules")
        if not engine.decision:
            self.campaign.follow(engine.record())

    def _show_ending(self) -> None:
        self.window.push(EndingScreen(self.window, self.campaign))

    def _gains_waiting(self) -> int:
        return sum(bool(veteran.career.offer) for veteran in self.campaign.roster.veterans())

    def _pick_gains(self) -> None:
        self.window.push(GainDialog(self.window, self.campaign))

    def _turn_to(self, page: CampaignPage) -> None:
        self.page = page

    def draw_heading(self, painter: Painter, rect: Rect) -> None:
        pages = {page: tr(label) for page, label in _PAGE_LABELS.items()}
        if self.campaign.stage is Stage.ENDED:
            del pages[CampaignPage.CAMP]
        tabs = Rect(0, rect.top + 4, 124 * len(pages), 32).move_to(right=rect.right)
        painter.text(self.heading(), rect.left, rect.centery, TITLE, width=tabs.left - rect.left - 16)
        radio_buttons(painter, tabs, "Page", pages, self.page, self._turn_to)

    def draw_body(self, painter: Painter, room: Rect) -> None:
        draw = {
            CampaignPage.ROAD: self._road.draw,
            CampaignPage.CAMP: self._camp.draw,
            CampaignPage.ROSTER: self._roster.draw,
            CampaignPage.DEAD: self._dead.draw,
        }
        draw[self.page](painter, room)

    def draw_footer(self, painter: Painter, rect: Rect) -> None:
        campaign = self.campaign
        left = draw_buttons(
            painter, rect, Button("main menu", tr("Main menu"), self.window.return_to_main_menu), self._buttons()
        )
        if campaign.stage is not Stage.ENDED:
            level = Rect(rect.left + 160, rect.top + 8, 224, 32)
            stepper(painter, level, "Level", player_label(campaign.progress.level), self._step_level)
            painter.text(self._remark(), left - 16, rect.centery, BODY, DIM, "right", max(8, left - level.right - 32))

    def _step_level(self, by: int) -> None:
        self.campaign.set_level(stepped_level(self.campaign.progress.level, by))

    def _remark(self) -> str:
        campaign, points = self.campaign, self._points()
        if campaign.stage is Stage.MUSTER and campaign.why_cannot_set_out:
            return tr("Hire {fewest} to {most} models.", fewest=campaign.campaign.fewest, most=campaign.roster.most)
        if self.page is CampaignPage.CAMP and points:
            return tr_plural("The next battle allows {count} point.", "The next battle allows {count} points.", points)
        return ""

    def _points(self) -> int | None:
        """What the next battle allows."""
        place = self._road.destination or next(iter(self.campaign.open_places), None)
        return place.points if place else None

    def _buttons(self) -> list[Button]:
        campaign, buttons = self.campaign, []
        if campaign.stage is Stage.ENDED:
            return [Button("ending", tr("The ending"), self._show_ending, ENTER, lit=True)]
        if waiting := self._gains_waiting():
            buttons.append(
                Button("pick gains", tr_plural("Pick {count} gain", "Pick {count} gains", waiting), self._pick_gains)
            )
        if self.page is CampaignPage.CAMP:
            tip = tr("The quartermaster makes the roster up to the next battle's points, and saves the rest.")
            buttons.append(Button("spend for me", tr("Choose for me"), self._spend, tip=tip))
        if campaign.stage is Stage.MUSTER:
            why = campaign.why_cannot_set_out
            return [
                *buttons,
                Button("set out", tr("Set out"), None if why else self._set_out, ENTER, lit=True, tip=why),
            ]
        if self.page is not CampaignPage.ROAD:
            return [
                *buttons,
                Button("to the road", tr("To the road"), partial(self._turn_to, CampaignPage.ROAD), ENTER, lit=True),
            ]
        if not (place := self._road.destination):
            return [*buttons, Button("march", tr("March"), None, tip=tr("Click an open place on the map."))]
        march = partial(self._brief, place)
        return [*buttons, Button("march", tr("March to {place}", place=tr_name(place.name)), march, ENTER, lit=True)]

    def _brief(self, place: Place) -> None:
        self.window.push(PlaceBriefingScreen(self.window, self.campaign, place))

    def _spend(self) -> None:
        campaign, before = self.campaign, self.campaign.roster
        fewest = campaign.campaign.fewest if campaign.stage is Stage.MUSTER else 0
        campaign.change_roster(quartermaster.with_warband(before, fewest, self._points()))
        if spent := before.supplies - campaign.roster.supplies:
            self.window.notices.tell(
                tr_plural("The quartermaster spent {count} supply.", "The quartermaster spent {count} supplies.", spent)
            )
        else:
            self.window.notices.tell(tr("The quartermaster found nothing worth buying yet."))

    def _set_out(self) -> None:
        self.campaign.set_out()
        self.page = CampaignPage.ROAD
