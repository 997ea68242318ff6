"""The briefing before a campaign's battle: the story, the table, the mission and the enemy."""

from collections import Counter

from pygame import Rect

from game.campaign import quartermaster
from game.campaign.road import Place
from game.campaign.text.summaries import supplies_text
from game.files.matchup import field_for
from game.i18n import tr, tr_name, tr_plural
from game.model.battle import Battle
from game.text.lists import join_with_commas
from game.text.quantities import points_text
from game.text.scenario_words import scenario_text
from game.text.scenarios.goals import handicaps, needs, role_name
from game.ui.art.map_preview import map_preview
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.forms.form import Scroll
from game.ui.forms.layout import panel
from game.ui.graphics.surface_cache import SurfaceCache
from game.ui.menus.campaign.line_up import LineUpScreen
from game.ui.menus.campaign.parts import CampaignFrame, Passage, draw_buttons, draw_passages, split
from game.ui.menus.campaign.window_campaign import WindowCampaign
from game.ui.menus.pickers import fitted_width
from game.ui.widgets.buttons import ENTER, ESCAPE, Button
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BODY, DIM, STRONG
from game.ui.window import Window

_preview = SurfaceCache(pictures=1)(map_preview)


def terms_of(place: Place) -> str:
    """A line each for the enemy, the points and the pay."""
    lines = (
        tr("Against {army}, with {points}.", army=tr_name(place.enemy.name), points=points_text(place.enemy.points)),
        tr("You may field {points}.", points=points_text(place.points)) if place.points else tr("Everyone may fight."),
        tr("A victory pays {supplies}, and a defeat half.", supplies=supplies_text(place.supplies))
        if place.won
        else "",
        "" if place.lost else tr("A defeat here ends the campaign."),
        "" if place.won else tr("A victory here completes the campaign."),
    )
    return "\n".join(filter(None, lines))


class PlaceBriefingScreen(CampaignFrame):
    def __init__(self, window: Window, campaign: WindowCampaign, place: Place) -> None:
        super().__init__(window, campaign)
        self._place, self._scroll = place, Scroll()
        armies = campaign.armies(place, quartermaster.line_up(campaign.roster, place.points))
        self._battle = Battle.muster(field_for(place.field, armies), armies)

    def heading(self) -> str:
        return tr_name(self._place.name)

    def draw_body(self, painter: Painter, room: Rect) -> None:
        words, frame = split(room, 440)
        draw_passages(painter, panel(painter, words), self.form, self._scroll, self._passages())
        table = self.campaign.table_of(self._place)
        painter.image(_preview(table, fitted_width(table, painter.pixels(frame).size)), *frame.center)

    def _passages(self) -> list[Passage]:
        place, battle, side = self._place, self._battle, self._place.side
        field, enemies = place.field, Counter(tr_name(unit.entry.name) for unit in battle.army(1 - side))
        mission = " · ".join(
            filter(None, (tr_name(field.scenario.title), tr_plural("{count} round", "{count} rounds", field.rounds)))
        )
        return [
            Passage(tr(place.before)),
            Passage(tr(field.briefing), BODY, DIM),
            Passage(mission, STRONG, ACCENT, section=True),
            Passage(scenario_text(field.scenario.about), BODY, DIM),
            Passage(tr("You: {role}", role=role_name(field, side)), STRONG, SIDE_COLOURS[side], section=True),
            Passage(" ".join((*needs(battle, side), *handicaps(battle, side)))),
            Passage(terms_of(place), BODY, DIM),
            Passage(tr_name(place.enemy.name), STRONG, SIDE_COLOURS[1 - side], section=True),
            Passage(join_with_commas(f"{name} × {count}" if count > 1 else name for name, count in enemies.items())),
            Passage(" ".join(handicaps(battle, 1 - side)), BODY, DIM),
        ]

    def draw_footer(self, painter: Painter, rect: Rect) -> None:
        onward = Button("choose who fights", tr("Choose who fights"), self._line_up, ENTER, lit=True)
        draw_buttons(painter, rect, Button("back", tr("Back"), self.window.pop, ESCAPE), [onward])

    def _line_up(self) -> None:
        self.window.push(LineUpScreen(self.window, self.campaign, self._place))
