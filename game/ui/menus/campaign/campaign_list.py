"""Choosing a campaign to begin, with the computer's level, or a saved one to go on with."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import Rect

from game.campaign.files.loader import armies_on_offer, load_campaign
from game.campaign.files.reader import CampaignFile, built_in_campaigns, is_campaign, read_campaign
from game.campaign.files.save_file import CampaignSave, read_campaign_save
from game.campaign.files.save_store import saved_campaigns
from game.campaign.text.summaries import progress_text
from game.files.armies.reader import load_army
from game.files.disk import display_path
from game.files.errors import BadFile
from game.i18n import tr, tr_name, tr_plural
from game.match.seats import FALLBACK_PLAYER
from game.players.registry import player_label
from game.rules.dice import fresh_seed
from game.ui.art.saved_map import scenery_png
from game.ui.background_tasks import in_background
from game.ui.forms.confirm_dialog import ConfirmDialog
from game.ui.forms.form import Scroll
from game.ui.forms.layout import page, panel
from game.ui.forms.screen import FormScreen
from game.ui.menus.campaign.parts import Passage, draw_buttons, draw_lines, draw_passages, split, stepped_level, titled
from game.ui.menus.campaign.road_map import Journey, draw_journey
from game.ui.menus.campaign.screen import open_campaign, open_campaign_save
from game.ui.widgets.buttons import ENTER, ESCAPE, Button, selection_box, stepper
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import BACKGROUND, BAD, BODY, DIM, HEADING, SMALL, TEXT, TITLE
from game.ui.window import Window

_PITCH, _WORDS = 56, 112


class _Entry(NamedTuple):
    """A row of the list: a campaign as it is `written`, or a `save`, or else one that has an `error`."""

    title: str
    about: str
    written: CampaignFile | None = None
    save: Path | None = None
    error: str = ""


def _written_entry(name: str) -> _Entry:
    try:
        written = read_campaign(name)
    except BadFile as error:
        return _Entry(Path(name).stem, tr("It cannot be opened"), error=str(error))
    size = tr_plural("{count} battlefield", "{count} battlefields", len(written.battles))
    return _Entry(
        tr_name(written.map.field.title), tr("A warband, {size}", size=size) if written.warband else size, written
    )


def _new_campaign(written: CampaignFile, seed: int, level: str, army: str) -> CampaignSave | BadFile:
    """Loads every battle, and draws its map's art for the save."""
    try:
        return load_campaign(written, seed, level, army).with_scenery(scenery_png)
    except BadFile as error:
        return error


class CampaignListScreen(FormScreen):
    """`first` is a campaign to have chosen, which need not be in the player's folder."""

    def __init__(self, window: Window, first: str = "", level: str = FALLBACK_PLAYER, seed: int | None = None) -> None:
        super().__init__(window)
        window.save_store.flush()
        names = [first] if first else [*built_in_campaigns(), *filter(is_campaign, self.catalog.campaigns())]
        self._new = [_written_entry(name) for name in names]
        saves = saved_campaigns(window.save_store)
        self._saved = [_Entry(tr_name(header.title), progress_text(header), save=path) for path, header in saves]
        self._level, self._seed, self._scrolls = level, seed, (Scroll(), Scroll())
        self._loading: Future[CampaignSave | BadFile] | None = None
        self._choose(next(iter(self._new or self._saved), None))

    def _choose(self, entry: _Entry | None) -> None:
        self._chosen, self._words, self._loading = entry, Scroll(), None
        self._journey: Journey | None = None
        self._armies: list[tuple[str, str]] = []
        self._briefing, self._error = "", entry.error if entry else ""
        try:
            if entry and (written := entry.written):
                self._journey, self._briefing = (
                    Journey.unbegun(written.map, written.waypoints),
                    written.map.field.briefing,
                )
                self._armies = [(name, tr_name(load_army(name).name)) for name in armies_on_offer(written)]
            elif entry and entry.save:
                save = read_campaign_save(entry.save)
                self._journey, self._briefing = Journey.of_save(save), save.campaign.briefing
        except BadFile as error:
            self._error = str(error)

    def _begin(self, written: CampaignFile) -> None:
        seed = fresh_seed() if self._seed is None else self._seed
        self._loading = in_background(partial(_new_campaign, written, seed, self._level, self._armies[0][0]))

    def update(self, seconds: float) -> bool:
        if not (self._loading and self._loading.done()):
            return False
        loaded, self._loading = self._loading.result(), None
        if isinstance(loaded, BadFile):
            self._error = str(loaded)
        else:
            open_campaign(self.window, loaded)
        return True

    def _step_level(self, by: int) -> None:
        self._level = stepped_level(self._level, by)

    def _step_army(self, by: int) -> None:
        self._armies = [*self._armies[by:], *self._armies[:by]]

    def _ask_to_delete(self, entry: _Entry, path: Path) -> None:
        def delete() -> None:
            try:
                self.window.save_store.delete(path)
            except BadFile as error:
                self.window.notices.warn(str(error), "deleting")
            else:
                self._saved.remove(entry)
                self._choose(next(iter(self._saved or self._new), None))

        question, answers = tr("Delete this campaign for good?"), [(tr("Delete it"), delete)]
        self.window.push(ConfirmDialog(self.window, question, f"{entry.title}: {entry.about}", answers, tr("Keep it")))

    def draw_form(self, painter: Painter) -> None:
        painter.surface.fill(BACKGROUND)
        room = page(painter)
        painter.text(tr("Campaigns"), room.left, room.top + 20, TITLE)
        own = tr("Your own go in {folder}", folder=display_path(self.catalog.campaign_folder))
        painter.text(own, room.right, room.top + 24, SMALL, DIM, "right", room.width // 2)
        lists, shown = split(Rect(room.left, room.top + 52, room.width, room.height - 112), 368)
        if self._saved:
            below = lists.move_to(height=min(len(self._saved), 4) * _PITCH + 48, bottom=lists.bottom)
            lists.height -= below.height + 12
            self._draw_list(painter, below, tr("Go on with"), "Saved campaign", self._saved, self._scrolls[1])
        self._draw_list(painter, lists, tr("Begin"), "Campaign", self._new, self._scrolls[0])
        self._draw_chosen(painter, panel(painter, shown))
        self._draw_footer(painter, Rect(room.left, room.bottom - 48, room.width, 48))

    def _draw_list(
        self, painter: Painter, rect: Rect, title: str, id: str, entries: list[_Entry], scroll: Scroll
    ) -> None:
        rows = titled(painter, panel(painter, rect), title)
        for index, place in self.form.rows(painter, rows, scroll, len(entries), _PITCH):
            entry = entries[index]
            over = painter.spot(place, f"{id} {index + 1}", partial(self._choose, entry))
            selection_box(painter, place, entry is self._chosen, over)
            draw_lines(painter, place.inflate(-24, 0), entry.title, entry.about, BAD if entry.error else TEXT)

    def _draw_chosen(self, painter: Painter, room: Rect) -> None:
        if self._error:
            draw_passages(painter, room, self.form, self._words, [Passage(self._error, BODY, BAD)])
        elif self._chosen and self._journey:
            draw_journey(painter, room.move_to(height=room.height - _WORDS - 8), self._journey)
            words = [Passage(self._chosen.title, HEADING), Passage(tr(self._briefing))]
            draw_passages(painter, room.move_to(height=_WORDS, bottom=room.bottom + 8), self.form, self._words, words)
        else:
            painter.text(tr("There are no campaigns."), *room.center, BODY, DIM, "centre")

    def _draw_footer(self, painter: Painter, rect: Rect) -> None:
        entry, back = self._chosen, Button("back", tr("Back"), self.window.pop, ESCAPE)
        if entry and entry.save:
            delete = Button("delete", tr("Delete"), partial(self._ask_to_delete, entry, entry.save))
            play = None if self._error else partial(open_campaign_save, self.window, entry.save)
            draw_buttons(painter, rect, back, [delete, Button("play on", tr("Play on"), play, ENTER, lit=True)])
            return
        ready = entry and entry.written and not self._error and not self._loading
        begin = partial(self._begin, entry.written) if entry and entry.written and ready else None
        words = tr("Drawing the maps…") if self._loading else tr("Begin the campaign")
        left = draw_buttons(painter, rect, back, [Button("begin", words, begin, ENTER, lit=True)])
        if ready:
            place = Rect(left - 256, rect.top + 8, 240, 32)
            stepper(painter, place, "Level", player_label(self._level), self._step_level)
            if len(self._armies) > 1:
                stepper(painter, place.move(-256, 0), "Army", self._armies[0][1], self._step_army)
