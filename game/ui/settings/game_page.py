"""The page of the settings for the display, motion, sound and reactions."""

from collections.abc import Mapping
from functools import partial

from pygame import Rect

from game.files.settings import AnimationSpeed, StandingAnswer
from game.match.standing_answers import REACTIONS
from game.ui.forms.form import Form
from game.ui.widgets.buttons import caption, columns, radio_buttons
from game.ui.widgets.painter import Painter
from game.ui.widgets.side_marks import side_mark
from game.ui.widgets.theme import BODY, DIM, SMALL, STRONG, TEXT
from game.ui.window import Window

_SCALES = (80, 90, 100, 110, 120)
_LABELS = 120


class GamePage:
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

    def _set_habit(self, side: int, reaction: str, standing_answer: StandingAnswer) -> None:
        self._window.settings.habits[side][reaction] = standing_answer
        self._window.store.save()

    def draw(self, painter: Painter, room: Rect) -> None:
        left, right = columns(room, 2, 48)
        self._draw_game(painter, left.move_to(width=left.width - 48))
        self._draw_habits(painter, Rect(right.left - 48, right.top, right.width + 48, right.height))

    def _draw_game(self, painter: Painter, room: Rect) -> None:
        settings = self._window.settings

        def row(y: int, label: str, note: str = "") -> Rect:
            place = Rect(room.left + _LABELS, room.top + y, room.width - _LABELS, 32)
            painter.text(label, room.left, place.centery)
            painter.text(note, place.left, place.bottom + 12, SMALL, DIM, width=place.width)
            return place

        for y, title in ((8, "Display"), (184, "Animation"), (360, "Sound")):
            caption(painter, title, room.left, room.top + y)
        shown, scales, motion = ("window", "full screen"), [f"{scale}%" for scale in _SCALES], ("full", "reduced")
        radio_buttons(
            painter,
            row(32, "Screen"),
            "Display",
            {each: each.capitalize() for each in shown},
            shown[settings.full_screen],
            self._set_display,
        )
        place, scale = (
            row(84, "Interface scale", "It grows only as far as the window has room."),
            settings.interface_scale,
        )
        radio_buttons(
            painter,
            place,
            "Scale",
            {each: each.capitalize() for each in scales},
            f"{scale}%",
            lambda to: self._set("interface_scale", int(to[:-1])),
        )
        radio_buttons(
            painter,
            row(208, "Speed"),
            "Speed",
            {each: each.capitalize() for each in list(AnimationSpeed)},
            settings.speed,
            partial(self._set, "speed"),
        )
        place, reduced = row(260, "Motion", "Reduced motion keeps the screen calmer."), settings.reduced_motion
        radio_buttons(
            painter,
            place,
            "Motion",
            {each: each.capitalize() for each in motion},
            motion[reduced],
            lambda to: self._set("reduced_motion", to == motion[1]),
        )
        place = row(384, "Volume")
        track = place.move_to(width=place.width - 56)
        self._form.slider(
            painter, track, "Volume", settings.volume, lambda to: self._set("volume", round(to * 20) / 20)
        )
        painter.text(f"{settings.volume:.0%}" if settings.volume else "Off", *place.midright, STRONG, TEXT, "right")

    def _draw_habits(self, painter: Painter, room: Rect) -> None:
        caption(painter, "Reactions", room.left, room.top + 8)
        if not self._sides:
            painter.text("The computer plays both sides of this battle.", room.left, room.top + 48, BODY, DIM)
            return
        pitch = min(56, (room.height - 64) // len(REACTIONS))
        for row, reaction in enumerate(REACTIONS.values()):
            painter.text(reaction.capitalize(), room.left, room.top + 48 + pitch * row, width=_LABELS + 8)
        cells = columns(Rect(room.left + _LABELS + 16, room.top, room.width - _LABELS - 16, 0), len(self._sides), 16)
        for (side, name), cell in zip(self._sides.items(), cells, strict=True):
            side_mark(painter, side, cell.left + 8, room.top + 8)
            painter.text(name, cell.left + 24, room.top + 8, STRONG, width=cell.width - 24)
            for row, reaction in enumerate(REACTIONS.values()):
                place, standing_answer = (
                    Rect(cell.left, room.top + 32 + pitch * row, cell.width, 32),
                    self._window.settings.standing_answer,
                )
                choose = partial(self._set_habit, side, reaction)
                radio_buttons(
                    painter,
                    place,
                    f"Side {side + 1} {reaction}",
                    {each: each.capitalize() for each in list(StandingAnswer)},
                    standing_answer(side, reaction),
                    choose,
                )
        why = "A reaction set to always or never is answered without a prompt."
        painter.text(why, cells[0].left, room.top + 32 + pitch * len(REACTIONS), SMALL, DIM)
