"""A campaign as the window plays it: every change is saved, and the player is told if that fails."""

from concurrent.futures import Future
from pathlib import Path

from game.campaign.campaign_match import CampaignMatch
from game.campaign.files.save_file import OVERVIEW, CampaignSave
from game.campaign.files.save_store import CampaignSlot
from game.campaign.road import Place
from game.files.errors import BadFile
from game.ui.art.saved_map import SavedMap
from game.ui.battle.start import open_replay
from game.ui.settings.screen import may_quit
from game.ui.window import Window

_SAVING = "campaign"


class WindowCampaign(CampaignMatch):
    """`path` is the file that it was opened from. A new campaign is saved at once."""

    def __init__(self, window: Window, save: CampaignSave, path: Path | None = None) -> None:
        super().__init__(save, self._write)
        self._window, self.slot = window, CampaignSlot(window.save_store, path)
        self.country = SavedMap(save.campaign.map, save.scenery.get(OVERVIEW))
        self._tables = {
            each.name: SavedMap(each.field, save.scenery.get(each.scenery)) for each in save.campaign.places
        }
        if not self.slot.path:
            self._write(save)

    def table_of(self, place: Place) -> SavedMap:
        return self._tables[place.name]

    def may_quit(self) -> bool:
        return may_quit(self._window, self.slot.safe)

    def return_to_map(self) -> None:
        """Closes every screen above the campaign's own, which lies on the main menu and opens what is due next."""
        del self._window.screens[2:]

    def replay(self, index: int) -> None:
        """Opens a past battle. Whoever takes it over plays a battle of its own, which the campaign never sees."""
        try:
            if save := self.save.past_battle(index, self.slot.path or Path()):
                open_replay(self._window, save)
        except BadFile as error:
            self._window.notices.warn(str(error), "loading")

    def _write(self, save: CampaignSave) -> None:
        written = self.slot.write(save)
        written.add_done_callback(lambda _: self._window.call_soon(lambda: self._report(written)))

    def _report(self, written: Future[Path]) -> None:
        if written.cancelled():
            return
        try:
            written.result()
        except BadFile as error:
            self._window.notices.warn(str(error), _SAVING, again=False)
        else:
            self._window.notices.withdraw(_SAVING)
