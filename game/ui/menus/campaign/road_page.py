"""The page with the campaign's map, the place that is chosen on it, and the battles so far."""

from functools import partial

from pygame import Rect

from game.campaign.road import Place
from game.campaign.text.summaries import outcome_label
from game.i18n import tr, tr_name
from game.ui.forms.form import Form, Scroll
from game.ui.forms.layout import panel
from game.ui.menus.campaign.aftermath import AftermathScreen
from game.ui.menus.campaign.briefing import terms_of
from game.ui.menus.campaign.parts import OUTCOME_COLOURS, Passage, draw_passages, split, titled
from game.ui.menus.campaign.road_map import Journey, draw_journey
from game.ui.menus.campaign.window_campaign import WindowCampaign
from game.ui.widgets.buttons import Button
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BODY, DIM, HEADING, SMALL, STRONG
from game.ui.window import Window

_PITCH, _MOST_ROWS = 40, 5


class RoadPage:
    def __init__(self, window: Window, campaign: WindowCampaign, form: Form) -> None:
        self._window, self._campaign, self._form = window, campaign, form
        progress = campaign.progress
        self._chosen = progress.open[0] if progress.open else progress.past[-1].place if progress.past else ""
        self._story, self._past = Scroll(), Scroll(len(progress.past))

    @property
    def destination(self) -> Place | None:
        """Where the next battle would be: the chosen place if it is open, or else the only one that is."""
        places = self._campaign.open_places
        return places[0] if len(places) == 1 else next((each for each in places if each.name == self._chosen), None)

    def _choose(self, name: str) -> None:
        self._chosen, self._story = name, Scroll()

    def draw(self, painter: Painter, room: Rect) -> None:
        campaign, progress = self._campaign, self._campaign.progress
        chart, side = split(room, -376)
        journey = Journey.of_save(campaign.save, campaign.country)
        draw_journey(painter, chart, journey, self._chosen, self._choose)
        if rows := min(len(progress.past), _MOST_ROWS):
            below = side.move_to(height=_PITCH * rows + 48, bottom=side.bottom)
            side.height -= below.height + 12
            self._draw_past(painter, titled(painter, panel(painter, below), tr("The road so far")))
        inside = panel(painter, side)
        painter.text(tr_name(self._chosen), inside.left, inside.top + 10, HEADING, width=inside.width)
        if self._chosen:
            words = Rect(inside.left, inside.top + 28, inside.width, inside.height - 24)
            draw_passages(painter, words, self._form, self._story, self._about(campaign.campaign.place(self._chosen)))

    def _about(self, place: Place) -> list[Passage]:
        progress = self._campaign.progress
        if place.name in progress.open:
            others = tr("Several roads are open. Click a place on the map to choose.") if len(progress.open) > 1 else ""
            return [
                Passage(tr_name(place.field.scenario.title), STRONG, ACCENT),
                Passage(tr(place.before)),
                Passage(terms_of(place), BODY, DIM, section=True),
                Passage(others, BODY, ACCENT, section=True),
            ]
        if fought := [battle.outcome for battle in progress.past if battle.place == place.name]:
            heading = Passage(outcome_label(fought[-1]), STRONG, OUTCOME_COLOURS[fought[-1]])
            return [
                heading,
                Passage(tr(place.before), BODY, DIM),
                Passage(place.story_after(fought[-1]), section=True),
            ]
        return [Passage(tr("The road has not led here."), BODY, DIM)]

    def _draw_past(self, painter: Painter, rect: Rect) -> None:
        campaign = self._campaign
        for index, row in self._form.rows(painter, rect, self._past, len(campaign.progress.past), _PITCH):
            battle, place = campaign.progress.past[index], Rect(row.right - 72, row.top + 4, 72, 28)
            painter.text(f"{index + 1}. {tr_name(battle.place)}", row.left, row.top + 9, STRONG, width=row.width - 152)
            painter.text(outcome_label(battle.outcome), row.left, row.top + 26, SMALL, OUTCOME_COLOURS[battle.outcome])
            replay = partial(campaign.replay, index) if campaign.save.battles[index] else None
            Button(f"Replay {index + 1}", tr("Replay"), replay).draw(painter, place)
            dice = Button(f"Aftermath {index + 1}", tr("Dice"), partial(self._recall, index), tip=tr("The aftermath"))
            dice.draw(painter, place.move(-76, 0))

    def _recall(self, index: int) -> None:
        self._window.push(AftermathScreen(self._window, self._campaign, index))
