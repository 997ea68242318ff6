"""A campaign's battle. It is kept in the campaign's save, and can be neither restarted nor copied."""

from concurrent.futures import Future
from pathlib import Path

from game.files.saves.save_store import SaveSlot
from game.i18n import tr
from game.model.battle import Battle
from game.model.record import Record
from game.rules.engine import Engine
from game.ui.art.saved_map import AnyMap
from game.ui.autosave import WindowAutosaver
from game.ui.battle.screen import BattleScreen
from game.ui.match_setup import BattleSetup
from game.ui.menus.campaign.window_campaign import WindowCampaign
from game.ui.settings.screen import BattleMenuActions
from game.ui.widgets.buttons import ENTER, Button
from game.ui.window import Window
from game.ui.window_match import WindowMatch


class _CampaignAutosaver(WindowAutosaver):
    def __init__(self, window: Window, map: AnyMap, campaign: WindowCampaign, orders: int) -> None:
        super().__init__(window, map, None, orders)
        self._campaign = campaign

    @property
    def safe(self) -> bool:
        return self._campaign.slot.safe

    def _write(self, slot: SaveSlot, record: Record, battle: Battle, players: tuple[str, str]) -> Future[Path]:
        self._campaign.follow(record)
        assert self._campaign.slot.waiting
        return self._campaign.slot.waiting


class _CampaignBattle(WindowMatch):
    def __init__(self, window: Window, setup: BattleSetup, engine: Engine, campaign: WindowCampaign) -> None:
        autosaver = _CampaignAutosaver(window, setup.map, campaign, engine.orders_given)
        super().__init__(window, setup, engine, autosaver=autosaver)

    def save(self, name: str = "") -> None:
        self._window.notices.tell(tr("A campaign is saved after every order, and its battles cannot be copied."))

    @property
    def can_undo(self) -> bool:
        # The aftermath is rolled as the battle ends.
        return self.engine.decision is not None and super().can_undo


class CampaignBattleScreen(BattleScreen):
    def __init__(self, window: Window, campaign: WindowCampaign, engine: Engine) -> None:
        engagement, armies = campaign.progress.engagement, engine.opening.armies
        assert engagement
        place = campaign.campaign.place(engagement.place)
        players = campaign.save.players(place.name)
        setup = BattleSetup(campaign.table_of(place), armies, players, campaign.battle_seed, place.field.rounds)
        super().__init__(window, setup, engine, match=_CampaignBattle(window, setup, engine, campaign))
        self._campaign = campaign

    def _menu_actions(self) -> BattleMenuActions:
        return super()._menu_actions()._replace(save=None, restart=None)

    def _onward_button(self) -> Button:
        return Button("aftermath", tr("The aftermath"), self._campaign.return_to_map, ENTER, lit=True)
