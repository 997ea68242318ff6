"""The army builder's controls for one unit."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.files.armies.army_draft import ArmyDraft
from game.model.profiles import Profile, UnitEntry
from game.text.phrases import pluralised
from game.ui.art.models.sprites import portrait
from game.ui.forms.form import Form, Scroll
from game.ui.forms.text_field import TextField
from game.ui.menus.profile_card import draw_unit_preview
from game.ui.widgets.buttons import Button, button_row, caption, stepper
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import BACKGROUND, BODY, DIM, FAINT, SMALL, STRONG, TEXT

_GENERAL = "Units near the general may test on its Leadership."
_FIVE = "Shift-click for five."
_MOST_ROWS = 4


def formation_text(entry: UnitEntry) -> str:
    if entry.models[0].armour:
        return "Vehicle"
    if not entry.files:
        return "Squad" if len(entry.models) > 1 else "Alone"
    return f"Regiment, {entry.files} wide"


class UnitEditor:
    """`stride` gives how many models a click adds or takes."""

    def __init__(self, draft: ArmyDraft, form: Form, stride: Callable[[], int]) -> None:
        self._draft, self._form, self._stride, self._scroll = draft, form, stride, Scroll()
        self._name = TextField("Unit name", changed=lambda name: draft.change(name=name.strip()), hint="Its name")

    def _resize(self, profile: Profile, way: int) -> None:
        self._draft.resize(profile, way * self._stride())

    def draw(self, painter: Painter, room: Rect, unit: UnitEntry) -> Profile | None:
        """Returns the profile under the pointer."""
        draft = self._draft
        if self._form.focus is not self._name:
            self._name.show(unit.name)
        caption(painter, "The chosen unit", room.left, room.top + 6)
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
        unled = "" if draft.leaders() else "Nobody in this army can lead it."
        _choice(painter, line, "Leader", leader.name if leader else "None", draft.cycle_leader, unled)
        _choice(
            painter,
            line.move(0, 40),
            "Formation",
            formation_text(unit),
            draft.cycle_frontage,
            draft.why_cannot_form_ranks(),
        )
        full = draft.why_cannot_add(unit)
        buttons = (
            Button("general", "General", draft.toggle_general, lit=draft.army.general == unit.key, tip=_GENERAL),
            Button("copy", "Copy", None if full else partial(draft.add, unit), tip=full),
            Button("remove", "Remove", draft.remove),
        )
        button_row(painter, Rect(room.left, room.bottom - 36, room.width, 36), buttons)
        return pointed

    def _draw_models(self, painter: Painter, rect: Rect, unit: UnitEntry, profile: Profile, number: int) -> None:
        painter.image(portrait(profile, self._draft.army, 0, round(34 * painter.scale)), rect.left + 18, rect.centery)
        painter.text(profile.name, rect.left + 44, rect.top + 10, BODY, width=rect.width - 164)
        painter.text(pluralised(number * profile.points, "point"), rect.left + 44, rect.top + 27, SMALL, DIM)
        box, bar = Rect(rect.right - 112, rect.top + 2, 112, 32), self._draft.why_cannot_join(profile)
        painter.box(box, BACKGROUND)
        painter.text(str(number), *box.center, STRONG, TEXT, "centre")
        fewer = partial(self._resize, profile, -1) if len(unit.models) > 1 else None
        more = None if bar else partial(self._resize, profile, 1)
        Button(f"Fewer {profile.key}", "–", fewer, tip=_FIVE if fewer else "").draw(painter, box.move_to(width=32))
        Button(f"More {profile.key}", "+", more, tip=bar or _FIVE).draw(painter, Rect(box.right - 32, box.top, 32, 32))


def _choice(painter: Painter, rect: Rect, name: str, text: str, step: Callable[[int], object], bar: str) -> None:
    painter.text(name, rect.left - 96, rect.centery, BODY, DIM)
    if bar:
        painter.spot(rect, tip=bar)
        painter.box(rect, BACKGROUND)
        painter.text(text, *rect.center, STRONG, FAINT, "centre")
    else:
        stepper(painter, rect, name, text, step)
