"""The settings and the keys, which are also the menu of a battle."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.files.settings import Habit, Speed
from game.ui.keeper import Keeper
from game.ui.kit.pen import Action, Pen
from game.ui.kit.theme import BAD, BODY, BRASS, DIM, EDGE, HEADING, PANEL, SMALL, STRONG, TEXT, TITLE
from game.ui.kit.widgets import ENTER, ESCAPE, Button, button_row, caption, options, side_mark
from game.ui.match import REACTIONS
from game.ui.window import Screen, Window

_UNSAVED = "Its latest orders could not be saved, and will be lost."
_KEYS = (
    ("Click", "Choose, move, shoot, charge"),
    ("Shift-click", "Add a waypoint"),
    ("Drag a model", "Move it alone"),
    ("Press and drag", "Place and face a block or a hull"),
    ("Right click, Esc", "Back out"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Ctrl+S", "Save"),
    ("Tab", "Next unit"),
    ("Space", "End the phase, or skip ahead"),
    ("E", "Run, or go flat out"),
    ("F, Q, [ and ]", "The chosen unit's buttons"),
    ("1, 2", "Answer a prompt"),
    ("R", "Ruler"),
    ("T", "The enemy's threat range"),
    ("Wheel, + and −", "Zoom"),
    ("Drag, arrows, WASD", "Pan"),
    ("Home", "The whole table"),
    ("F11", "Full screen"),
)


def dialog(pen: Pen, width: int, height: int) -> Rect:
    """Draws a panel in the middle of the window, and returns the room inside it."""
    rect = Rect(0, 0, width, height).move_to(center=pen.area.center)
    pen.box(rect, PANEL, EDGE, 8)
    return rect.inflate(-64, -48)


class Confirm(Screen):
    over = True

    def __init__(
        self, window: Window, question: str, detail: str, yes: str, action: Action, no: str = "Keep playing"
    ) -> None:
        super().__init__(window)
        self._question, self._detail, self._yes = question, detail, Button(yes, action, ENTER, lit=True)
        self._no = no

    def draw(self, pen: Pen) -> None:
        room = dialog(pen, 448, 184)
        pen.text(self._question, room.left, room.top + 12, HEADING)
        pen.paragraph(self._detail, Rect(room.left, room.top + 32, room.width, 40), BODY, DIM)
        buttons = Button(self._no, self.window.pop, ESCAPE), self._yes
        button_row(pen, Rect(room.left, room.bottom - 40, room.width, 40), buttons)


class InBattle(NamedTuple):
    """`resume` is called when the menu closes."""

    resume: Action
    save: Action
    keeper: Keeper


def may_quit(window: Window, safe: bool) -> bool:
    """If the battle is not safe on the disk, it asks instead."""
    if not safe:
        window.push(Confirm(window, "Quit the game?", _UNSAVED, "Quit", window.quit))
    return safe


class Options(Screen):
    """`sides` names those whose reactions can be set. `battle` is given in one."""

    over = True

    def __init__(self, window: Window, sides: Mapping[int, str], battle: InBattle | None = None) -> None:
        super().__init__(window)
        self._sides, self._battle = sides, battle

    def may_close(self) -> bool:
        return not self._battle or may_quit(self.window, self._battle.keeper.safe)

    def _quit(self) -> None:
        if self.may_close():
            self.window.quit()

    def _close(self) -> None:
        self.window.pop()
        if self._battle:
            self._battle.resume()

    def _leave(self) -> None:
        window = self.window
        if self._battle and not self._battle.keeper.safe:
            window.push(Confirm(window, "Leave the battle?", _UNSAVED, "Leave", window.go_home))
        else:
            window.go_home()

    def _set_speed(self, speed: Speed) -> None:
        self.window.settings.speed = speed
        self.window.store.save()

    def _set_display(self, choice: str) -> None:
        if (choice == "full screen") != self.window.settings.full_screen:
            self.window.toggle_full_screen()

    def _set_habit(self, side: int, reaction: str, habit: Habit) -> None:
        self.window.settings.habits[side][reaction] = habit
        self.window.store.save()

    def draw(self, pen: Pen) -> None:
        room, settings = dialog(pen, 1040, 608), self.window.settings
        pen.text("Paused" if self._battle else "Settings", room.left, room.top + 16, TITLE)
        x, y = room.left + 128, room.top + 64
        caption(pen, "The game", room.left, y)
        pen.text("Animation", room.left, y + 32)
        options(pen, Rect(x, y + 16, 464, 32), "Speed", list(Speed), settings.speed, self._set_speed)
        pen.text("Display", room.left, y + 72)
        shown = ("window", "full screen")
        options(pen, Rect(x, y + 56, 464, 32), "Display", shown, shown[settings.full_screen], self._set_display)
        self._draw_habits(pen, room.left, y + 128)
        keys = room.left + 632
        caption(pen, "Mouse and keys", keys, y)
        for row, (key, use) in enumerate(_KEYS):
            pen.text(key, keys, y + 28 + 26 * row, STRONG._replace(size=13), BRASS)
            pen.text(use, keys + 152, y + 28 + 26 * row, BODY._replace(size=13), TEXT)
        pen.paragraph(self.window.store.trouble, Rect(room.left, room.bottom - 96, 592, 48), SMALL, BAD)
        buttons = [Button("Resume" if self._battle else "Done", self._close, ESCAPE, lit=True)]
        if self._battle:
            keep = "The battle is saved after every order. This keeps a copy of it as it is now."
            buttons += [
                Button("Save", self._battle.save, tip=keep),
                Button("Main menu", self._leave),
                Button("Quit game", self._quit),
            ]
        for index, button in enumerate(buttons):
            button.draw(pen, Rect(room.left + 150 * index, room.bottom - 40, 142, 40))

    def _draw_habits(self, pen: Pen, left: int, top: int) -> None:
        if not self._sides:
            return
        caption(pen, "Reactions", left, top)
        for row, reaction in enumerate(REACTIONS.values()):
            pen.text(reaction.capitalize(), left, top + 31 + 28 * row)
        for column, (side, name) in enumerate(self._sides.items()):
            x = left + 128 + 240 * column
            side_mark(pen, side, x + 8, top)
            pen.text(name, x + 24, top, STRONG, width=200)
            for row, reaction in enumerate(REACTIONS.values()):
                place, habit = Rect(x, top + 18 + 28 * row, 224, 25), self.window.settings.habit(side, reaction)
                choose = partial(self._set_habit, side, reaction)
                options(pen, place, f"Side {side + 1} {reaction}", list(Habit), habit, choose)
