"""Choosing who fights a campaign's battle, within its points."""

from functools import partial

from pygame import Rect

from game.campaign import fielding, quartermaster
from game.campaign.road import Place
from game.i18n import tr, tr_name, tr_plural
from game.rules.engine import Refused
from game.ui.forms.confirm_dialog import ConfirmDialog
from game.ui.forms.form import Scroll
from game.ui.forms.layout import panel
from game.ui.menus.builder.profile_card import draw_profile
from game.ui.menus.campaign.parts import (
    CARD,
    ROW,
    CampaignFrame,
    draw_bar,
    draw_buttons,
    draw_member,
    titled,
    typical_soldier,
)
from game.ui.menus.campaign.window_campaign import WindowCampaign
from game.ui.widgets.buttons import ENTER, ESCAPE, Button, columns
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BACKGROUND, BAD, BODY, DIM, STRONG
from game.ui.window import Window


class LineUpScreen(CampaignFrame):
    """It opens with the quartermaster's choice."""

    def __init__(self, window: Window, campaign: WindowCampaign, place: Place) -> None:
        super().__init__(window, campaign)
        self._place, self._scrolls, self._refusal = place, (Scroll(), Scroll()), ""
        self.chosen = set(quartermaster.line_up(campaign.roster, place.points))
        self._shown = next(iter(campaign.roster.units), None)

    def heading(self) -> str:
        return tr("Who fights at {place}?", place=tr_name(self._place.name))

    def _choose(self, chosen: set[int]) -> None:
        self.chosen, self._refusal = chosen, ""

    def draw_body(self, painter: Painter, room: Rect) -> None:
        roster, lists = self.campaign.roster, room.move_to(height=room.height - CARD - 12)
        for fights, scroll, column in zip((True, False), self._scrolls, columns(lists, 2, 16), strict=True):
            inside = panel(painter, column)
            rows = titled(painter, inside, tr("To battle") if fights else tr("Staying in camp"))
            units = [unit for unit in roster.units if (unit.id in self.chosen) == fights]
            if fights:
                self._draw_points(painter, inside)
            if not units:
                painter.text(tr("Click a unit to move it here."), *rows.center, BODY, DIM, "centre")
            for index, place in self.form.rows(painter, rows, scroll, len(units), ROW):
                unit = units[index]
                move = partial(self._choose, self.chosen ^ {unit.id}) if unit.fit else None
                draw_member(painter, place, roster, unit, fights, move)
                self._shown = unit if painter.pixels(place).collidepoint(painter.pointer) else self._shown
        card = panel(painter, room.move_to(height=CARD, bottom=room.bottom))
        if shown := self._shown:
            profile = fielding.fighting_profile(shown, typical_soldier(shown, leader=True))
            draw_profile(painter, card, profile, roster.faction.army)

    def _draw_points(self, painter: Painter, room: Rect) -> None:
        roster = self.campaign.roster
        spent = sum(unit.points for unit in fielding.chosen_units(roster, self.chosen))
        most = fielding.allowance(roster, self._place.points)
        words = tr_plural("{spent} of {count} point", "{spent} of {count} points", most, spent=spent)
        colour = BAD if spent > most else ACCENT
        taken = painter.text(words, room.right, room.top + 6, STRONG, colour, "right")
        painter.box(bar := Rect(room.right - taken - 216, room.top + 4, 200, 6), BACKGROUND, radius=3)
        draw_bar(painter, bar, spent / max(most, 1), colour)

    def draw_footer(self, painter: Painter, rect: Rect) -> None:
        campaign, points = self.campaign, self._place.points
        why = fielding.why_cannot_field(campaign.roster, self.chosen, points)
        pick = Button(
            "choose for me",
            tr("Choose for me"),
            lambda: self._choose(set(quartermaster.line_up(campaign.roster, points))),
        )
        onward = [pick, Button("to battle", tr("To battle"), None if why else self._begin, ENTER, lit=True, tip=why)]
        if campaign.must_forfeit:
            why, onward = (
                tr("Nobody is fit to fight."),
                [Button("give up", tr("Give up the battle"), self._ask_to_forfeit)],
            )
        left = draw_buttons(painter, rect, Button("back", tr("Back"), self.window.pop, ESCAPE), onward)
        trouble = self._refusal or why
        painter.text(
            trouble or self._remark(),
            left - 16,
            rect.centery,
            BODY,
            BAD if trouble else DIM,
            "right",
            left - rect.left - 176,
        )

    def _remark(self) -> str:
        roster = self.campaign.roster
        if any(veteran.career.offer for veteran in roster.veterans()):
            return tr("There are gains to pick first, on the campaign's map.")
        if (leader := fielding.commander(roster, self.chosen)) and leader.id != roster.general:
            return tr("The general is not there, so {name} leads.", name=tr_name(leader.title))
        return tr("Click a unit to move it across.")

    def _begin(self) -> None:
        try:
            self.campaign.begin_battle(self._place, self.chosen)
        except Refused as refused:
            self._refusal = str(refused)
        else:
            self.campaign.return_to_map()

    def _ask_to_forfeit(self) -> None:
        def forfeit() -> None:
            self.campaign.forfeit(self._place)
            self.campaign.return_to_map()

        detail = tr("It counts as lost, and pays nothing. Whoever is laid up is fit for the next one.")
        self.window.push(ConfirmDialog(self.window, tr("Give up the battle?"), detail, [(tr("Give it up"), forfeit)]))
