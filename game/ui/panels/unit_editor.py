"""The army builder's controls for one unit."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.files.drafts import Draft
from game.model.profiles import Entry, Profile
from game.model.words.terms import count
from game.ui.art.figures import portrait
from game.ui.kit.fields import TextField
from game.ui.kit.forms import Form, Scroll
from game.ui.kit.pen import Pen
from game.ui.kit.theme import BODY, DIM, FAINT, NIGHT, SMALL, STRONG, TEXT
from game.ui.kit.widgets import Button, button_row, caption, stepper
from game.ui.panels.profile_card import draw_parade

_GENERAL = "Units near the general may test on its Leadership."
_FIVE = "Shift-click for five."
_MOST_ROWS = 4


def formation(entry: Entry) -> str:
    if entry.models[0].armour:
        return "Vehicle"
    if not entry.files:
        return "Squad" if len(entry.models) > 1 else "Alone"
    return f"Regiment, {entry.files} wide"


class UnitEditor:
    """`stride` gives how many models a click adds or takes."""

    def __init__(self, draft: Draft, form: Form, stride: Callable[[], int]) -> None:
        self._draft, self._form, self._stride, self._scroll = draft, form, stride, Scroll()
        self._name = TextField("Unit name", changed=lambda name: draft.change(name=name.strip()), hint="Its name")

    def _resize(self, profile: Profile, way: int) -> None:
        self._draft.resize(profile, way * self._stride())

    def draw(self, pen: Pen, room: Rect, unit: Entry) -> Profile | None:
        """Returns the profile under the pointer."""
        draft = self._draft
        if self._form.focus is not self._name:
            self._name.show(unit.name)
        caption(pen, "The chosen unit", room.left, room.top + 6)
        self._form.field(pen, Rect(room.left, room.top + 24, room.width, 32), self._name)
        kinds = list(Counter(unit.models).items())
        height = 40 * min(len(kinds), _MOST_ROWS)
        models = Rect(room.left, room.bottom - 132 - height, room.width, height)
        draw_parade(pen, Rect(room.left, room.top + 64, room.width, models.top - room.top - 72), unit, draft.army)
        pointed = None
        for index, place in self._form.rows(pen, models, self._scroll, len(kinds), 40):
            pointed = kinds[index][0] if pen.spot(place) else pointed
            self._draw_models(pen, place, unit, *kinds[index])
        line = Rect(room.left + 96, room.bottom - 128, room.width - 96, 32)
        leader = draft.leader()
        unled = "" if draft.leaders() else "Nobody in this army can lead it."
        _choice(pen, line, "Leader", leader.name if leader else "None", draft.step_leader, unled)
        _choice(pen, line.move(0, 40), "Formation", formation(unit), draft.step_frontage, draft.bar_to_ranks())
        full = draft.bar_to_adding(unit)
        buttons = (
            Button("General", draft.toggle_general, lit=draft.army.general == unit.key, tip=_GENERAL),
            Button("Copy", None if full else partial(draft.add, unit), tip=full),
            Button("Remove", draft.remove),
        )
        button_row(pen, Rect(room.left, room.bottom - 36, room.width, 36), buttons)
        return pointed

    def _draw_models(self, pen: Pen, rect: Rect, unit: Entry, profile: Profile, number: int) -> None:
        pen.image(portrait(profile, self._draft.army, 0, round(34 * pen.scale)), rect.left + 18, rect.centery)
        pen.text(profile.name, rect.left + 44, rect.top + 10, BODY, width=rect.width - 164)
        pen.text(count(number * profile.points, "point"), rect.left + 44, rect.top + 27, SMALL, DIM)
        box, bar = Rect(rect.right - 112, rect.top + 2, 112, 32), self._draft.bar_to_joining(profile)
        pen.box(box, NIGHT)
        pen.text(str(number), *box.center, STRONG, TEXT, "centre")
        fewer = partial(self._resize, profile, -1) if len(unit.models) > 1 else None
        more = None if bar else partial(self._resize, profile, 1)
        Button("–", fewer, tip=_FIVE if fewer else "").draw(pen, box.move_to(width=32), f"Fewer {profile.key}")
        Button("+", more, tip=bar or _FIVE).draw(pen, Rect(box.right - 32, box.top, 32, 32), f"More {profile.key}")


def _choice(pen: Pen, rect: Rect, name: str, text: str, step: Callable[[int], object], bar: str) -> None:
    pen.text(name, rect.left - 96, rect.centery, BODY, DIM)
    if bar:
        pen.spot(rect, tip=bar)
        pen.box(rect, NIGHT)
        pen.text(text, *rect.center, STRONG, FAINT, "centre")
    else:
        stepper(pen, rect, name, text, step)
