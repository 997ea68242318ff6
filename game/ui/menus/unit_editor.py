"""The army builder's controls for one unit."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.files.armies.army_draft import ArmyDraft
from game.i18n import tr, tr_context, translatable
from game.model.profiles import Profile, UnitEntry
from game.text.quantities import points_text
from game.ui.art.models.sprites import portrait
from game.ui.forms.form import Form, Scroll
from game.ui.forms.text_field import TextField
from game.ui.menus.profile_card import draw_unit_preview
from game.ui.widgets.buttons import Button, button_row, caption, stepper
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import BACKGROUND, BODY, DIM, FAINT, SMALL, STRONG, TEXT

_GENERAL = translatable("Units near the general may test on its Leadership.")
_FIVE = translatable("Shift-click for five.")
_MOST_ROWS = 4


def unit_kind_label(entry: UnitEntry) -> str:
    if entry.models[0].armour:
        return tr("Vehicle")
    if not entry.files:
        return tr("Squad") if len(entry.models) > 1 else tr("Alone")
    return tr("Regiment, {files} wide", files=entry.files)


class UnitEditor:
    """The panel that edits the chosen unit. `stride` returns how many models a click adds or removes."""

    def __init__(self, draft: ArmyDraft, form: Form, stride: Callable[[], int]) -> None:
        self._draft, self._form, self._stride, self._scroll = draft, form, stride, Scroll()
        self._name = TextField("Unit name", changed=lambda name: draft.change(name=name.strip()), hint=tr("Its name"))

    def _resize(self, profile: Profile, way: int) -> None:
        self._draft.resize(profile, way * self._stride())

    def draw(self, painter: Painter, room: Rect, unit: UnitEntry) -> Profile | None:
        """Returns the profile under the pointer."""
        draft = self._draft
        if self._form.focus is not self._name:
            self._name.show(unit.name)
        caption(painter, tr("The chosen unit"), room.left, room.top + 6)
        self._form.field(painter, Rect(room.left, room.top + 24, room.width, 32), self._name)
        kinds = list(Counter(unit.models).items())
        height = 40 * min(len(kinds), _MOST_ROWS)
        models = Rect(room.left, room.bottom - 132 - height, room.width, height)
        draw_unit_preview(
            painter, Rect(room.left, room.top + 64, room.width, models.top - room.top - 72), unit, draft.army
        )
        pointed = None
        for index, place in self._form.rows(painter, models, self._scroll, len(kinds), 40):
            pointed = kinds[index][0] if painter.spot(place) else pointed
            self._draw_models(painter, place, unit, *kinds[index])
        line = Rect(room.left + 96, room.bottom - 128, room.width - 96, 32)
        leader = draft.leader()
        unled = "" if draft.leaders() else tr("Nobody in this army can lead it.")
        leader_name = leader.name if leader else tr_context("no leader", "None")
        _draw_choice(painter, line, "Leader", tr("Leader"), leader_name, draft.cycle_leader, unled)
        _draw_choice(
            painter,
            line.move(0, 40),
            "Formation",
            tr("Formation"),
            unit_kind_label(unit),
            draft.cycle_frontage,
            draft.why_cannot_form_ranks(),
        )
        full = draft.why_cannot_add(unit)
        buttons = (
            Button(
                "general", tr("General"), draft.toggle_general, lit=draft.army.general == unit.key, tip=tr(_GENERAL)
            ),
            Button("copy", tr("Copy"), None if full else partial(draft.add, unit), tip=full),
            Button("remove", tr("Remove"), draft.remove),
        )
        button_row(painter, Rect(room.left, room.bottom - 36, room.width, 36), buttons)
        return pointed

    def _draw_models(self, painter: Painter, rect: Rect, unit: UnitEntry, profile: Profile, number: int) -> None:
        painter.image(portrait(profile, self._draft.army, 0, round(34 * painter.scale)), rect.left + 18, rect.centery)
        painter.text(profile.name, rect.left + 44, rect.top + 10, BODY, width=rect.width - 164)
        painter.text(points_text(number * profile.points), rect.left + 44, rect.top + 27, SMALL, DIM)
        box, why_not = Rect(rect.right - 112, rect.top + 2, 112, 32), self._draft.why_cannot_join(profile)
        painter.box(box, BACKGROUND)
        painter.text(str(number), *box.center, STRONG, TEXT, "centre")
        fewer = partial(self._resize, profile, -1) if len(unit.models) > 1 else None
        more = None if why_not else partial(self._resize, profile, 1)
        Button(f"Fewer {profile.key}", "–", fewer, tip=tr(_FIVE) if fewer else "").draw(painter, box.move_to(width=32))
        Button(f"More {profile.key}", "+", more, tip=why_not or tr(_FIVE)).draw(
            painter, Rect(box.right - 32, box.top, 32, 32)
        )


def _draw_choice(
    painter: Painter, rect: Rect, id: str, heading: str, text: str, step: Callable[[int], object], why_not: str
) -> None:
    """A stepper with a heading. It is greyed if `why_not` gives a reason."""
    painter.text(heading, rect.left - 96, rect.centery, BODY, DIM)
    if why_not:
        painter.spot(rect, tip=why_not)
        painter.box(rect, BACKGROUND)
        painter.text(text, *rect.center, STRONG, FAINT, "centre")
    else:
        stepper(painter, rect, id, text, step)
