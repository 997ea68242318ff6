"""The army builder's controls for one unit: its models on one tab, and its wargear on another."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.files.armies.army_list import ListedUnit
from game.files.armies.editing.army_draft import ArmyDraft
from game.files.armies.regularity import allowance
from game.files.armies.wargear import Option
from game.i18n import tr, tr_context, tr_name, translatable
from game.model.profiles import Profile
from game.text.quantities import points_text
from game.ui.art.models.sprites import portrait
from game.ui.forms.count_field import COUNT_FIELD_WIDTH, CountField
from game.ui.forms.form import Form, Scroll
from game.ui.forms.text_field import TextField
from game.ui.menus.builder.fair_prices import FairPrices
from game.ui.menus.builder.profile_card import draw_unit_preview
from game.ui.menus.builder.wargear_text import effect_text, option_tip, price_text
from game.ui.widgets.buttons import Button, button_row, caption, radio_buttons, stepper
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BACKGROUND, BAD, BODY, DIM, FAINT, RAISED, SMALL, STRONG, TEXT

_GENERAL = translatable("Units near the general may test on its Leadership.")
_MODEL_PITCH, _OPTION_PITCH = 40, 58
_CHOICES_HEIGHT, _LEAST_PREVIEW = 84, 72


def unit_kind_label(unit: ListedUnit) -> str:
    if unit.models[0].armour:
        return tr("Vehicle")
    if not unit.files:
        return tr("Squad") if len(unit.models) > 1 else tr("Alone")
    return tr("Regiment, {files} wide", files=unit.files)


class UnitEditor:
    """The panel that edits the chosen unit. `stride` returns how much a click adds or removes."""

    def __init__(self, draft: ArmyDraft, prices: FairPrices, form: Form, stride: Callable[[], int]) -> None:
        self._draft, self._prices, self._form, self._tab = draft, prices, form, "models"
        self._models, self._wargear = Scroll(), Scroll()
        self._name = TextField("Unit name", changed=draft.rename_unit, hint=tr("Its name"))
        self._model_counts = {profile: CountField(profile.key, stride) for profile in draft.profiles}
        self._option_counts = {option: CountField(f"option {option.key}", stride) for option in draft.options}

    def _show_tab(self, tab: str) -> None:
        self._tab = tab

    def draw(self, painter: Painter, room: Rect, unit: ListedUnit) -> Profile | None:
        """Returns the profile under the pointer."""
        draft, pointed = self._draft, None
        if self._form.focus is not self._name:
            self._name.show(unit.name)
        caption(painter, tr("The chosen unit"), room.left, room.top + 6)
        painter.text(points_text(unit.points), room.right, room.top + 6, STRONG, ACCENT, "right")
        self._form.field(painter, Rect(room.left, room.top + 24, room.width, 32), self._name)
        offered = draft.options_on_offer()
        wargear = tr("Wargear ({taken} of {offered})", taken=len(unit.options), offered=len(offered))
        tabs = {"models": tr("Models"), "wargear": wargear if offered else tr("Wargear")}
        radio_buttons(painter, Rect(room.left, room.top + 64, room.width, 28), "Unit", tabs, self._tab, self._show_tab)
        body = Rect(room.left, room.top + 100, room.width, room.height - 140)
        if self._tab == "models":
            pointed = self._draw_models(painter, body.move_to(height=body.height - _CHOICES_HEIGHT), unit)
            self._draw_choices(painter, Rect(body.left, body.bottom - _CHOICES_HEIGHT + 4, body.width, 32), unit)
        else:
            self._draw_wargear(painter, body, unit, offered)
        full, is_general = draft.why_cannot_add(unit), draft.listed.general == unit.key
        buttons = (
            Button("general", tr("General"), draft.toggle_general, lit=is_general, tip=tr(_GENERAL)),
            Button("copy", tr("Copy"), None if full else partial(draft.add, unit), tip=full),
            Button("remove", tr("Remove"), draft.remove),
        )
        button_row(painter, Rect(room.left, room.bottom - 36, room.width, 36), buttons)
        return pointed

    def _draw_preview(self, painter: Painter, room: Rect, rows: int, pitch: int) -> Rect:
        """Draws the unit in the part of the room that so many rows leave. Returns the place for the rows."""
        height = pitch * min(rows, (room.height - _LEAST_PREVIEW - 8) // pitch)
        army = self._draft.army
        draw_unit_preview(painter, room.move_to(height=room.height - height - 8), army.units[self._draft.chosen], army)
        return Rect(room.left, room.bottom - height, room.width, height)

    def _draw_models(self, painter: Painter, room: Rect, unit: ListedUnit) -> Profile | None:
        draft, pointed, kinds = self._draft, None, list(Counter(unit.models).items())
        rows = self._draw_preview(painter, room, len(kinds), _MODEL_PITCH)
        for index, rect in self._form.rows(painter, rows, self._models, len(kinds), _MODEL_PITCH):
            profile, number = kinds[index]
            pointed = profile if painter.spot(rect) else pointed
            picture = portrait(draft.listed.with_figure(profile), draft.army, 0, round(34 * painter.scale))
            painter.image(picture, rect.left + 18, rect.centery)
            painter.text(tr_name(profile.name), rect.left + 44, rect.top + 10, BODY, width=rect.width - 164)
            painter.text(points_text(number * profile.points), rect.left + 44, rect.top + 27, SMALL, DIM)
            least, set_count = 1 if len(kinds) == 1 else 0, partial(draft.set_count, unit, profile)
            self._model_counts[profile].draw_in(
                self._form, painter, _count_place(rect), number, least, draft.why_cannot_join(profile), set_count
            )
        return pointed

    def _draw_choices(self, painter: Painter, line: Rect, unit: ListedUnit) -> None:
        draft, leader = self._draft, self._draft.leader()
        unled = "" if draft.leaders() else tr("Nobody in this army can lead it.")
        leader_name = tr_name(leader.name) if leader else tr_context("no leader", "None")
        _draw_choice(painter, line, "Leader", tr("Leader"), leader_name, draft.cycle_leader, unled)
        kind, unranked = unit_kind_label(unit), draft.why_cannot_form_ranks()
        _draw_choice(painter, line.move(0, 40), "Formation", tr("Formation"), kind, draft.cycle_frontage, unranked)

    def _draw_wargear(self, painter: Painter, room: Rect, unit: ListedUnit, offered: list[Option]) -> None:
        rows = self._draw_preview(painter, room, len(offered) or 1, _OPTION_PITCH)
        if not offered:
            painter.text(tr("There is no wargear for these models."), *rows.center, BODY, DIM, "centre", rows.width)
        for index, rect in self._form.rows(painter, rows, self._wargear, len(offered), _OPTION_PITCH):
            option, width = offered[index], rect.width - COUNT_FIELD_WIDTH - 4
            taken = unit.count_of(option)
            painter.spot(rect.move_to(width=width), tip=option_tip(option, unit.models))
            if rect.top > rows.top:
                painter.fill(Rect(rect.left, rect.top - 3, rect.width, 1), RAISED)
            note = painter.text(self._prices.note(option), rect.left + width - 4, rect.top + 11, SMALL, DIM, "right")
            ink = ACCENT if taken else TEXT
            painter.text(
                tr_name(option.name), rect.left, rect.top + 10, STRONG, ink, width=width - note - 8 if note else width
            )
            colour = BAD if taken > allowance(option, unit) else DIM
            painter.text(price_text(option), rect.left, rect.top + 28, SMALL, colour, width=width)
            painter.text(effect_text(option), rect.left, rect.top + 44, SMALL, DIM, width=rect.width)
            why_full, set_count = self._draft.why_cannot_take(option), partial(self._draft.set_option, option)
            self._option_counts[option].draw_in(self._form, painter, _count_place(rect), taken, 0, why_full, set_count)


def _count_place(row: Rect) -> Rect:
    return Rect(row.right - COUNT_FIELD_WIDTH, row.top + 2, COUNT_FIELD_WIDTH, 32)


def _draw_choice(
    painter: Painter, line: Rect, id: str, heading: str, text: str, step: Callable[[int], object], why_not: str
) -> None:
    """A stepper with a heading. It is greyed if `why_not` gives a reason."""
    painter.text(heading, line.left, line.centery, BODY, DIM)
    rect = Rect(line.left + 96, line.top, line.width - 96, line.height)
    if why_not:
        painter.spot(rect, tip=why_not)
        painter.box(rect, BACKGROUND)
        painter.text(text, *rect.center, STRONG, FAINT, "centre")
    else:
        stepper(painter, rect, id, text, step)
