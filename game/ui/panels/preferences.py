"""The page of the settings for the display, motion, sound and reactions."""

from collections.abc import Mapping
from functools import partial

from pygame import Rect

from game.files.settings import Habit, Speed
from game.ui.kit.forms import Form
from game.ui.kit.pen import Pen
from game.ui.kit.theme import BODY, DIM, SMALL, STRONG, TEXT
from game.ui.kit.widgets import caption, columns, options, side_mark
from game.ui.match import REACTIONS
from game.ui.window import Window

_SCALES = (80, 90, 100, 110, 120)
_LABELS = 120


class Preferences:
    """`sides` names those whose reactions can be set."""

    def __init__(self, window: Window, form: Form, sides: Mapping[int, str]) -> None:
        self._window, self._form, self._sides = window, form, sides

    def _set(self, name: str, value: object) -> None:
        if getattr(self._window.settings, name) != value:
            setattr(self._window.settings, name, value)
            self._window.store.save()

    def _set_display(self, choice: str) -> None:
        if (choice == "full screen") != self._window.settings.full_screen:
            self._window.toggle_full_screen()

    def _set_habit(self, side: int, reaction: str, habit: Habit) -> None:
        self._window.settings.habits[side][reaction] = habit
        self._window.store.save()

    def draw(self, pen: Pen, room: Rect) -> None:
        left, right = columns(room, 2, 48)
        self._draw_game(pen, left.move_to(width=left.width - 48))
        self._draw_habits(pen, Rect(right.left - 48, right.top, right.width + 48, right.height))

    def _draw_game(self, pen: Pen, room: Rect) -> None:
        settings = self._window.settings

        def row(y: int, label: str, note: str = "") -> Rect:
            place = Rect(room.left + _LABELS, room.top + y, room.width - _LABELS, 32)
            pen.text(label, room.left, place.centery)
            pen.text(note, place.left, place.bottom + 12, SMALL, DIM, width=place.width)
            return place

        for y, title in ((8, "Display"), (184, "Animation"), (360, "Sound")):
            caption(pen, title, room.left, room.top + y)
        shown, scales, motion = ("window", "full screen"), [f"{scale}%" for scale in _SCALES], ("full", "reduced")
        options(pen, row(32, "Screen"), "Display", shown, shown[settings.full_screen], self._set_display)
        place, scale = (
            row(84, "Interface scale", "It grows only as far as the window has room."),
            settings.interface_scale,
        )
        options(pen, place, "Scale", scales, f"{scale}%", lambda to: self._set("interface_scale", int(to[:-1])))
        options(pen, row(208, "Speed"), "Speed", list(Speed), settings.speed, partial(self._set, "speed"))
        place, reduced = row(260, "Motion", "Reduced motion keeps the screen calmer."), settings.reduced_motion
        options(pen, place, "Motion", motion, motion[reduced], lambda to: self._set("reduced_motion", to == motion[1]))
        place = row(384, "Volume")
        track = place.move_to(width=place.width - 56)
        self._form.slider(pen, track, "Volume", settings.volume, lambda to: self._set("volume", round(to * 20) / 20))
        pen.text(f"{settings.volume:.0%}" if settings.volume else "Off", *place.midright, STRONG, TEXT, "right")

    def _draw_habits(self, pen: Pen, room: Rect) -> None:
        caption(pen, "Reactions", room.left, room.top + 8)
        if not self._sides:
            pen.text("The computer plays both sides of this battle.", room.left, room.top + 48, BODY, DIM)
            return
        pitch = min(56, (room.height - 64) // len(REACTIONS))
        for row, reaction in enumerate(REACTIONS.values()):
            pen.text(reaction.capitalize(), room.left, room.top + 48 + pitch * row, width=_LABELS + 8)
        cells = columns(Rect(room.left + _LABELS + 16, room.top, room.width - _LABELS - 16, 0), len(self._sides), 16)
        for (side, name), cell in zip(self._sides.items(), cells, strict=True):
            side_mark(pen, side, cell.left + 8, room.top + 8)
            pen.text(name, cell.left + 24, room.top + 8, STRONG, width=cell.width - 24)
            for row, reaction in enumerate(REACTIONS.values()):
                place, habit = Rect(cell.left, room.top + 32 + pitch * row, cell.width, 32), self._window.settings.habit
                choose = partial(self._set_habit, side, reaction)
                options(pen, place, f"Side {side + 1} {reaction}", list(Habit), habit(side, reaction), choose)
        why = "A reaction set to always or never is answered without a prompt."
        pen.text(why, cells[0].left, room.top + 32 + pitch * len(REACTIONS), SMALL, DIM)
