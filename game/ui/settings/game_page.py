"""The page of the settings for the language, display, motion, sound and reactions."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.files.languages import language_name, languages, use_language
from game.files.settings import AnimationSpeed, StandingAnswer
from game.i18n import tr, tr_context, translatable_context
from game.match.standing_answers import REACTION_NAMES
from game.text.quantities import METRES_TO_AN_INCH, percent, show_inches
from game.ui.forms.form import Form
from game.ui.widgets.buttons import caption, columns, radio_buttons
from game.ui.widgets.painter import Action, Painter
from game.ui.widgets.side_marks import side_mark
from game.ui.widgets.theme import BODY, DIM, SMALL, STRONG, TEXT
from game.ui.window import Window

_SCALES = (80, 90, 100, 110, 120)
_LABEL_WIDTH = 144
_SPEEDS = {
    AnimationSpeed.SLOW: translatable_context("animation speed", "Slow"),
    AnimationSpeed.NORMAL: translatable_context("animation speed", "Normal"),
    AnimationSpeed.FAST: translatable_context("animation speed", "Fast"),
    AnimationSpeed.INSTANT: translatable_context("animation speed", "Instant"),
}
_ANSWERS = {
    StandingAnswer.ASK: translatable_context("how a reaction is answered", "Ask"),
    StandingAnswer.WHEN_IT_MATTERS: translatable_context("how a reaction is answered", "When it matters"),
    StandingAnswer.ALWAYS: translatable_context("how a reaction is answered", "Always"),
    StandingAnswer.NEVER: translatable_context("how a reaction is answered", "Never"),
}
_REACTION_LABELS = {
    "go to ground": translatable_context("reaction", "Go to ground"),
    "overwatch": translatable_context("reaction", "Overwatch"),
    "flee a charge": translatable_context("reaction", "Flee a charge"),
    "hit and run": translatable_context("reaction", "Hit and run"),
    "pursuit": translatable_context("reaction", "Pursuit"),
    "jink": translatable_context("reaction", "Jink"),
    "death or glory": translatable_context("reaction", "Death or glory"),
    "combat reform": translatable_context("reaction", "Combat reform"),
    "play first": translatable_context("reaction", "Play first"),
}


def speed_label(speed: AnimationSpeed) -> str:
    return tr(_SPEEDS[speed])


class GamePage:
    """The first page of the settings. `sides` are those whose reactions can be set.

    `reconsider` is called when one of those has been set.
    """

    def __init__(
        self, window: Window, form: Form, sides: Sequence[int], name_of: Callable[[int], str], reconsider: Action
    ) -> None:
        self._window, self._form, self._sides, self._reconsider = window, form, sides, reconsider
        self._side, self._name_of = min(sides, default=0), name_of

    def _choose_side(self, side: int) -> None:
        self._side = side

    def _set(self, name: str, value: object) -> None:
        if getattr(self._window.settings, name) != value:
            setattr(self._window.settings, name, value)
            self._window.store.save()

    def _set_display(self, choice: str) -> None:
        if (choice == "full screen") != self._window.settings.full_screen:
            self._window.toggle_full_screen()

    def _set_motion(self, choice: str) -> None:
        self._set("reduced_motion", choice == "reduced")

    def _draw_switch(self, painter: Painter, place: Rect, name: str) -> None:
        """Draws the choice of on and off for the setting with this name."""
        labels = {True: tr("On"), False: tr("Off")}
        chosen = getattr(self._window.settings, name)
        radio_buttons(painter, place, name.capitalize(), labels, chosen, partial(self._set, name))

    def _set_language(self, code: str) -> None:
        self._set("language", code)
        use_language(code)

    def _set_distances(self, choice: str) -> None:
        self._set("inches", choice == "inches")
        show_inches(self._window.settings.inches)

    def _set_volume(self, share: float) -> None:
        self._set("volume", round(share * 20) / 20)

    def _set_standing_answer(self, side: int, reaction: str, standing_answer: StandingAnswer) -> None:
        self._window.settings.habits[side][reaction] = standing_answer
        self._window.store.save()
        self._reconsider()

    def draw(self, painter: Painter, room: Rect) -> None:
        left, right = columns(room, 2, 48)
        self._draw_game(painter, left.move_to(width=left.width - 16))
        self._draw_reactions(painter, Rect(right.left - 32, right.top, right.width + 32, right.height))

    def _draw_game(self, painter: Painter, room: Rect) -> None:
        settings = self._window.settings

        def row(y: int, heading: str) -> Rect:
            place = Rect(room.left + _LABEL_WIDTH, room.top + y, room.width - _LABEL_WIDTH, 32)
            painter.text(heading, room.left, place.centery, width=_LABEL_WIDTH - 8)
            return place

        caption(painter, tr("Display"), room.left, room.top + 8)
        names = {"": tr_context("the language", "System")} | {code: language_name(code) for code in languages()}
        radio_buttons(painter, row(28, tr("Language")), "Language", names, settings.language, self._set_language)
        displays = {"window": tr("Window"), "full screen": tr("Full screen")}
        display = "full screen" if settings.full_screen else "window"
        radio_buttons(painter, row(68, tr("Screen")), "Display", displays, display, self._set_display)
        place, tip = row(108, tr("Interface scale")), tr("It grows only as far as the window has room.")
        scales, rescale = {scale: percent(scale / 100) for scale in _SCALES}, partial(self._set, "interface_scale")
        radio_buttons(painter, place, "Scale", scales, settings.interface_scale, rescale, tip)
        place, tip = row(148, tr("Distances")), tr("An inch is {number} metres.", number=round(METRES_TO_AN_INCH))
        unit = "inches" if settings.inches else "metres"
        units = {"metres": tr("Metres"), "inches": tr("Inches")}
        radio_buttons(painter, place, "Distances", units, unit, self._set_distances, tip)

        caption(painter, tr("Animation"), room.left, room.top + 208)
        speeds = {speed: speed_label(speed) for speed in _SPEEDS}
        radio_buttons(painter, row(224, tr("Speed")), "Speed", speeds, settings.speed, partial(self._set, "speed"))
        place, tip = row(264, tr("Motion")), tr("Reduced motion keeps the screen calmer.")
        motions = {"full": tr_context("motion", "Full"), "reduced": tr_context("motion", "Reduced")}
        motion = "reduced" if settings.reduced_motion else "full"
        radio_buttons(painter, place, "Motion", motions, motion, self._set_motion, tip)
        self._draw_switch(painter, row(304, tr("Weather")), "weather")

        caption(painter, tr("Sound"), room.left, room.top + 364)
        self._draw_switch(painter, row(420, tr("Ambience")), "ambience")
        place = row(380, tr("Volume"))
        self._form.slider(painter, place.move_to(width=place.width - 56), "Volume", settings.volume, self._set_volume)
        painter.text(percent(settings.volume) if settings.volume else tr("Off"), *place.midright, STRONG, TEXT, "right")

    def _draw_reactions(self, painter: Painter, room: Rect) -> None:
        caption(painter, tr("Reactions"), room.left, room.top + 8)
        if not self._sides:
            painter.text(tr("You play neither side of this battle."), room.left, room.top + 48, BODY, DIM)
            return
        cell = Rect(room.left + _LABEL_WIDTH, room.top, room.width - _LABEL_WIDTH, 32)
        names = {side: self._name_of(side) for side in self._sides}
        if len(names) > 1:
            radio_buttons(painter, cell.move(0, -8), "Reactions of", names, self._side, self._choose_side)
        else:
            side_mark(painter, self._side, cell.left + 8, room.top + 8)
            painter.text(names[self._side], cell.left + 24, room.top + 8, STRONG, width=cell.width - 24)
        pitch = min(56, (room.height - 80) // len(REACTION_NAMES))
        answers = {answer: tr(message) for answer, message in _ANSWERS.items()}
        for row, reaction in enumerate(REACTION_NAMES):
            place = cell.move(0, 40 + pitch * row)
            painter.text(tr(_REACTION_LABELS[reaction]), room.left, place.centery, width=_LABEL_WIDTH - 8)
            chosen = self._window.settings.standing_answer(self._side, reaction)
            choose = partial(self._set_standing_answer, self._side, reaction)
            radio_buttons(painter, place, f"Side {self._side + 1} {reaction}", answers, chosen, choose)
        why = tr(
            "When it matters: you are asked only if much is at stake. Otherwise the better answer by the odds is "
            "given for you, and the log says so."
        )
        painter.paragraph(why, cell.move(0, 40 + pitch * len(REACTION_NAMES)), SMALL, DIM)
