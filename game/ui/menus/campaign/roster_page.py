"""The page of the roster: each character and unit, with its figure, injuries, gains and history."""

from functools import partial

import pygame
from pygame import Rect

from game.campaign.fielding import fighting_profile, unit_entry
from game.campaign.files.keys import LONGEST_NAME
from game.campaign.progress import Stage
from game.campaign.roster import RosterUnit, Soldier
from game.campaign.text.careers import experience_text, history_text, level_text, limbs_text, marks_of
from game.campaign.text.summaries import outcome_label
from game.i18n import tr, tr_name
from game.model.units import Injuries
from game.ui.art.body_diagram import part_centre
from game.ui.forms.form import Form, Scroll
from game.ui.forms.layout import panel
from game.ui.forms.text_field import TextField
from game.ui.menus.builder.profile_card import draw_profile, draw_unit_preview
from game.ui.menus.builder.wargear_text import effect_text
from game.ui.menus.campaign.gains import GainDialog, gain_tip
from game.ui.menus.campaign.parts import (
    CARD,
    OUTCOME_COLOURS,
    ROW,
    Passage,
    draw_experience,
    draw_lines,
    draw_member,
    draw_passages,
    split,
    titled,
    typical_soldier,
)
from game.ui.menus.campaign.window_campaign import WindowCampaign
from game.ui.widgets.buttons import Button, caption
from game.ui.widgets.injury_diagram import injury_diagram
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BACKGROUND, BAD, BODY, BORDER, DIM, HEADING, SMALL, STRONG, TEXT
from game.ui.window import Window

_FIGURE = 200


class RosterPage:
    def __init__(self, window: Window, campaign: WindowCampaign, form: Form) -> None:
        self._window, self._campaign, self._form = window, campaign, form
        self._chosen: int | None = None
        self._list, self._marks, self._history = Scroll(), Scroll(), Scroll()
        self._name = TextField("Name", changed=self._rename, longest=LONGEST_NAME)

    @property
    def _veteran(self) -> RosterUnit | Soldier | None:
        return min(self._campaign.roster.veterans(), key=lambda each: each.id != self._chosen, default=None)

    def _choose(self, id: int) -> None:
        self._chosen, self._marks, self._history = id, Scroll(), Scroll()

    def _rename(self, name: str) -> None:
        if self._veteran:
            self._campaign.rename(self._veteran.id, name)

    def draw(self, painter: Painter, room: Rect) -> None:
        roster, veteran, (left, right) = self._campaign.roster, self._veteran, split(room, 368)
        rows, veterans = titled(painter, panel(painter, left), tr("Characters and units")), list(roster.veterans())
        for index, place in self._form.rows(painter, rows, self._list, len(veterans), ROW):
            each = veterans[index]
            draw_member(painter, place, roster, each, each is veteran, partial(self._choose, each.id))
        if not veteran:
            painter.text(tr("Nobody is on the roster."), *right.center, BODY, DIM, "centre")
            return
        profile = fighting_profile(roster.unit_of(veteran.id), typical_soldier(veteran))
        draw_profile(
            painter, panel(painter, right.move_to(height=CARD, bottom=right.bottom)), profile, roster.faction.army
        )
        figure, past = split(panel(painter, right.move_to(height=right.height - CARD - 12)), _FIGURE)
        self._draw_figure(painter, figure, veteran)
        self._draw_career(painter, Rect(past.left + 8, past.top, past.width - 8, past.height), veteran)

    def _draw_figure(self, painter: Painter, room: Rect, veteran: RosterUnit | Soldier) -> None:
        frame = room.move_to(height=_FIGURE)
        if isinstance(veteran, RosterUnit):
            draw_unit_preview(painter, frame, unit_entry(veteran, veteran.soldiers), self._campaign.roster.faction.army)
            lines = [
                Passage(f"{tr_name(each.title)}: {limbs_text(each.lost)}", SMALL, BAD)
                for each in veteran.ranks
                if each.lost
            ]
        else:
            painter.box(frame, BACKGROUND, BORDER, 8)
            _draw_body(painter, frame.inflate(-24, -24), veteran)
            lost, marks = len(veteran.lost), marks_of(veteran) or [tr("Not a mark.")]
            lines = [Passage(mark, SMALL, BAD if index < lost else DIM) for index, mark in enumerate(marks)]
        below = Rect(room.left, frame.bottom + 8, room.width + 12, room.bottom - frame.bottom)
        draw_passages(painter, below, self._form, self._marks, lines)

    def _draw_career(self, painter: Painter, room: Rect, veteran: RosterUnit | Soldier) -> None:
        career, editable = veteran.career, self._campaign.stage in (Stage.MUSTER, Stage.CAMP)
        if self._form.focus is not self._name:
            self._name.show(veteran.name)
        if editable:
            self._form.field(painter, Rect(room.left, room.top, 304, 32), self._name, tr("Click to rename."))
        else:
            painter.text(tr_name(veteran.name), room.left, room.top + 16, HEADING, width=304)
        bar = Rect(room.left + 328, room.top + 22, room.width - 328, 6)
        painter.text(level_text(career.level), bar.left, room.top + 8, STRONG, ACCENT)
        painter.text(experience_text(career), bar.right, room.top + 8, SMALL, DIM, "right")
        draw_experience(painter, bar, career.experience)
        y = room.top + 44
        y += painter.paragraph(tr(career.background), Rect(room.left, y, room.width, 80), BODY, TEXT) + 12
        self._draw_gains(painter, Rect(room.left, y, room.width, 28), veteran, editable)
        history = titled(painter, Rect(room.left, y + 40, room.width, room.bottom - y - 40), tr("History"))
        self._draw_history(painter, history, veteran)

    def _draw_gains(self, painter: Painter, rect: Rect, veteran: RosterUnit | Soldier, editable: bool) -> None:
        left, career = rect.left + caption(painter, tr("Gains"), rect.left, rect.centery) + 12, veteran.career
        for gain in career.gains:
            chip = Rect(left, rect.top, min(painter.width(effect_text(gain), STRONG) + 24, 168), rect.height)
            painter.box(chip, BACKGROUND, BORDER, 14)
            painter.spot(chip, tip=gain_tip(gain))
            painter.text(effect_text(gain), *chip.center, STRONG, ACCENT, "centre", chip.width - 16)
            left = chip.right + 8
        if career.offer and editable:
            pick = partial(self._window.push, GainDialog(self._window, self._campaign, veteran.id))
            Button("pick a gain", tr("Pick a gain"), pick, lit=True).draw(painter, rect.move_to(left=left, width=128))
        elif not career.gains:
            painter.text(tr("None yet."), left, rect.centery, BODY, DIM)

    def _draw_history(self, painter: Painter, rect: Rect, veteran: RosterUnit | Soldier) -> None:
        career, unit = veteran.career, self._campaign.roster.unit_of(veteran.id)
        if not career.history:
            painter.text(tr("No battles yet"), rect.left, rect.top + 10, BODY, DIM)
        for index, row in self._form.rows(painter, rect, self._history, len(career.history), ROW):
            line = career.history[-1 - index]
            words = history_text(line, in_a_unit=veteran is not unit and not unit.lone_character)
            painter.spot(row, tip=words)
            end, y = draw_lines(painter, row.move_to(width=row.width - 32), tr_name(line.place), words)
            painter.text(outcome_label(line.outcome), end + 12, y + 1, SMALL, OUTCOME_COLOURS[line.outcome])
            painter.text(f"+{line.experience}", row.right, y + 1, SMALL, ACCENT, "right")


def _draw_body(painter: Painter, rect: Rect, soldier: Soldier) -> None:
    """Draws the figure, on which a lost limb is faded, an artificial one is brass, and a scar is a stitched line."""
    area, scale = painter.pixels(rect), painter.scale
    injuries = Injuries(soldier.lost, soldier.lost)
    painter.surface.blit(injury_diagram(area.width, injuries, artificial=soldier.artificial), area)
    scars = [scar.part for scar in soldier.scars if scar.part not in (*soldier.lost, *soldier.artificial)]
    for index, part in enumerate(scars):
        x, y = part_centre(area.width, part)
        x, y = area.left + x, area.top + y + 7 * scale * (scars[:index].count(part) % 3)
        strokes = [
            (-7, 4, 7, -4),
            *((along - 2, -along * 4 / 7 - 3, along + 2, -along * 4 / 7 + 3) for along in (-3, 3)),
        ]
        for left, top, right, bottom in strokes:
            ends = (x + left * scale, y + top * scale), (x + right * scale, y + bottom * scale)
            pygame.draw.aaline(painter.surface, BAD, *ends, max(1, round(2 * scale)))
