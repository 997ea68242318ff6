"""The settings and the keys, which are also the menu of a battle."""

from collections.abc import Mapping
from functools import partial

from pygame import Rect

from game.files.settings import Habit, Speed
from game.ui.kit.pen import Action, Pen
from game.ui.kit.theme import BAD, BODY, BRASS, DIM, EDGE, HEADING, PANEL, SMALL, STRONG, TEXT, TITLE
from game.ui.kit.widgets import ENTER, ESCAPE, Button, button_row, caption, options, side_mark
from game.ui.match import REACTIONS
from game.ui.window import Screen, Window

_KEYS = (
    ("Click", "Choose, move, shoot, charge"),
    ("Shift-click", "Add a waypoint"),
    ("Drag a model", "Move it alone"),
    ("Right click, Esc", "Back out"),
    ("Tab", "Next unit"),
    ("Space", "End the phase, or skip ahead"),
    ("E", "Run"),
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

    def __init__(self, window: Window, question: str, detail: str, yes: str, action: Action) -> None:
        super().__init__(window)
        self._question, self._detail, self._yes = question, detail, Button(yes, action, ENTER, lit=True)

    def draw(self, pen: Pen) -> None:
        room = dialog(pen, 448, 168)
        pen.text(self._question, room.left, room.top + 12, HEADING)
        pen.text(self._detail, room.left, room.top + 44, BODY, DIM)
        buttons = Button("Keep playing", self.window.pop, ESCAPE), self._yes
        button_row(pen, Rect(room.left, room.bottom - 40, room.width, 40), buttons)


def confirm_quit(window: Window) -> None:
    window.push(Confirm(window, "Quit the game?", "This battle will be lost.", "Quit", window.quit))


class Options(Screen):
    """`sides` names those whose reactions can be set. `resume` is given in a battle, and is called on closing."""

    over = True

    def __init__(self, window: Window, sides: Mapping[int, str], resume: Action | None = None) -> None:
        super().__init__(window)
        self._sides, self._resume = sides, resume

    def may_close(self) -> bool:
        if self._resume:
            confirm_quit(self.window)
        return not self._resume

    def _close(self) -> None:
        self.window.pop()
        if self._resume:
            self._resume()

    def _leave(self) -> None:
        window = self.window
        window.push(Confirm(window, "Leave the battle?", "It will be lost.", "Leave", window.go_home))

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
        room, settings = dialog(pen, 1040, 536), self.window.settings
        pen.text("Paused" if self._resume else "Settings", room.left, room.top + 16, TITLE)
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
        buttons = [Button("Resume" if self._resume else "Done", self._close, ESCAPE, lit=True)]
        if self._resume:
            buttons += [Button("Main menu", self._leave), Button("Quit game", partial(confirm_quit, self.window))]
        for index, button in enumerate(buttons):
            button.draw(pen, Rect(room.left + 200 * index, room.bottom - 40, 192, 40))

    def _draw_habits(self, pen: Pen, left: int, top: int) -> None:
        if not self._sides:
            return
        caption(pen, "Reactions", left, top)
        for row, reaction in enumerate(REACTIONS.values()):
            pen.text(reaction.capitalize(), left, top + 36 + 40 * row)
        for column, (side, name) in enumerate(self._sides.items()):
            x = left + 128 + 240 * column
            side_mark(pen, side, x + 8, top)
            pen.text(name, x + 24, top, STRONG, width=200)
            for row, reaction in enumerate(REACTIONS.values()):
                place, habit = Rect(x, top + 20 + 40 * row, 224, 32), self.window.settings.habit(side, reaction)
                choose = partial(self._set_habit, side, reaction)
                options(pen, place, f"Side {side + 1} {reaction}", list(Habit), habit, choose)
