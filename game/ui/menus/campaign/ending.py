"""The roll of the dead, and the ending of a campaign."""

from pygame import Rect

from game.campaign.roster import Memorial, Roster
from game.campaign.text.careers import level_text, memorial_text
from game.campaign.text.summaries import record_text
from game.i18n import tr, tr_name, tr_plural
from game.ui.art.emblem import emblem, title_picture
from game.ui.forms.form import Form, Scroll
from game.ui.forms.layout import dialog, panel
from game.ui.forms.screen import FormScreen
from game.ui.menus.campaign.parts import (
    ROW,
    Passage,
    draw_buttons,
    draw_lines,
    draw_member,
    draw_passages,
    draw_portrait,
    titled,
)
from game.ui.menus.campaign.window_campaign import WindowCampaign
from game.ui.widgets.buttons import ENTER, ESCAPE, Button, columns
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BAD, BODY, BORDER, DIM, HEADING, SMALL, TEXT, TITLE
from game.ui.window import Window


def _draw_memorials(
    painter: Painter, rect: Rect, form: Form, scroll: Scroll, roster: Roster, dead: list[Memorial]
) -> None:
    if not dead:
        painter.text(tr("Nobody."), *rect.center, BODY, DIM, "centre")
    for index, place in form.rows(painter, rect, scroll, len(dead), ROW):
        memorial, career = dead[index], dead[index].career
        painter.spot(place, tip=tr(career.background))
        room = draw_portrait(painter, place, memorial.profile, roster)
        level = level_text(career.level) if career.level else ""
        room.width -= painter.text(level, room.right, room.centery - 9, SMALL, ACCENT, "right")
        draw_lines(painter, room, *memorial_text(memorial))
        painter.fill(Rect(room.left, place.bottom + 1, place.right - room.left, 1), BORDER)


class DeadPage:
    def __init__(self, campaign: WindowCampaign, form: Form) -> None:
        self._campaign, self._form, self._scrolls = campaign, form, (Scroll(), Scroll())

    def draw(self, painter: Painter, room: Rect) -> None:
        roster = self._campaign.roster
        rolls = {
            tr("Characters and whole units"): [each for each in roster.dead if not each.count],
            tr("The rank and file"): [each for each in roster.dead if each.count],
        }
        # In a skirmish everybody has a name.
        shown = list(rolls.items())[: 1 if roster.skirmish else 2]
        frames = columns(room, 2, 16) if len(shown) > 1 else [room.inflate(-room.width // 2, 0)]
        for (title, dead), scroll, frame in zip(shown, self._scrolls, frames, strict=False):
            _draw_memorials(painter, titled(painter, panel(painter, frame), title), self._form, scroll, roster, dead)


class EndingScreen(FormScreen):
    def __init__(self, window: Window, campaign: WindowCampaign) -> None:
        super().__init__(window)
        self._campaign, self._story, self._living, self._dead = campaign, Scroll(), Scroll(), Scroll()

    def may_close(self) -> bool:
        return self._campaign.may_quit()

    def draw_form(self, painter: Painter) -> None:
        painter.surface.blit(title_picture(painter.surface.size))
        painter.dim_background()
        campaign, progress, roster, room = (
            self._campaign,
            self._campaign.progress,
            self._campaign.roster,
            dialog(painter, 1008, 664),
        )
        painter.image(emblem(round(96 * painter.scale)), room.left + 48, room.top + 44)
        left, width = room.left + 120, room.width - 120
        title = tr("The campaign is won") if campaign.completed else tr("The campaign is lost")
        painter.text(title, left, room.top + 24, TITLE, ACCENT if campaign.completed else BAD)
        fallen = tr_plural(
            "{count} entry in the roll of the dead", "{count} entries in the roll of the dead", len(roster.dead)
        )
        facts = " · ".join((tr_name(campaign.campaign.title), record_text(progress.wins, len(progress.past)), fallen))
        painter.text(facts, left, room.top + 62, HEADING._replace(bold=False), DIM, width=width)
        story = Rect(room.left, room.top + 104, room.width, 200)
        top = story.top + draw_passages(painter, story, self.form, self._story, self._words()) + 20
        living, dead = columns(Rect(room.left, top, room.width, room.bottom - 64 - top), 2, 32)
        rows, veterans = titled(painter, living, tr("Who came home")), list(roster.veterans())
        veterans.sort(key=lambda each: -each.career.experience)
        for index, place in self.form.rows(painter, rows, self._living, len(veterans), ROW):
            draw_member(painter, place, roster, veterans[index], False, None, at_rest=True)
        remembered = sorted(roster.dead, key=lambda each: bool(each.count))
        _draw_memorials(painter, titled(painter, dead, tr("Who did not")), self.form, self._dead, roster, remembered)
        back = Button("back", tr("Look back"), self.window.pop, ESCAPE)
        leave = Button("main menu", tr("Main menu"), self.window.return_to_main_menu, ENTER, lit=True)
        draw_buttons(painter, Rect(room.left, room.bottom - 44, room.width, 44), back, [leave])

    def _words(self) -> list[Passage]:
        campaign = self._campaign
        if not campaign.progress.past:
            return []
        last = campaign.progress.past[-1]
        place = campaign.campaign.place(last.place)
        cut_short = tr("The road goes on, but the roster cannot follow it.") if place.next_places(last.outcome) else ""
        return [Passage(place.story_after(last.outcome), BODY, TEXT), Passage(cut_short, BODY, DIM, section=True)]
