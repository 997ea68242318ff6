"""The list of lessons, which leads from one to the next and then to a first battle."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.files.exercises.lessons import lessons
from game.i18n import tr
from game.ui.art.icons import icon
from game.ui.forms.layout import page
from game.ui.tutorial.position_art import picture_of
from game.ui.tutorial.screen import LessonScreen
from game.ui.widgets.buttons import ENTER, ESCAPE, Button, columns
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BACKGROUND, BODY, BORDER, DIM, GOOD, HEADING, PANEL, RAISED, STRONG, TITLE
from game.ui.window import Screen, Window

_ACROSS = 3


class LessonListScreen(Screen):
    """A card for each lesson. `battle` starts a first battle against the computer player that it is given."""

    def __init__(self, window: Window, battle: Callable[[str], object]) -> None:
        super().__init__(window)
        self._battle = battle

    @property
    def _next(self) -> str | None:
        return next((key for key in lessons() if key not in self.window.settings.lessons_done), None)

    def _open(self, key: str) -> None:
        del self.window.screens[self.window.screens.index(self) + 1 :]
        self.window.push(LessonScreen(self.window, key, partial(self._after, key)))

    def _fight(self) -> None:
        self.window.return_to_main_menu()
        self._battle("easy")

    def _after(self, key: str) -> Button:
        """The button at the end of a lesson, which leads to the next one or to a battle."""
        keys = list(lessons())
        if later := keys[keys.index(key) + 1 :]:
            return Button("next lesson", tr("Next lesson"), partial(self._open, later[0]), ENTER, lit=True)
        return Button("to battle", tr("To battle"), self._fight, ENTER, lit=True)

    def draw(self, painter: Painter) -> None:
        painter.fill(painter.area, BACKGROUND)
        room, coming = page(painter), self._next
        taken = painter.text(tr("Learn to play"), room.left, room.top + 16, TITLE)
        about = tr("Each lesson takes a few minutes, and nothing that you click can spoil it.")
        painter.text(about, room.left + taken + 24, room.top + 21, BODY, DIM)
        pitch = (room.height - 88) // -(-len(lessons()) // _ACROSS)
        for index, key in enumerate(lessons()):
            row = Rect(room.left, room.top + 48 + pitch * (index // _ACROSS), room.width, pitch - 16)
            self._draw_lesson(painter, columns(row, _ACROSS, 16)[index % _ACROSS], index + 1, key)
        foot = Rect(room.left, room.bottom - 40, 144, 40)
        Button("back", tr("Back"), self.window.pop, ESCAPE).draw(painter, foot)
        foot = foot.move_to(width=280, right=room.right)
        if coming:
            label = tr("Start lesson {number}", number=list(lessons()).index(coming) + 1)
            Button("start lesson", label, partial(self._open, coming), ENTER, lit=True).draw(painter, foot)
            foot = foot.move(-296, 0)
        Button(
            "fight an easy battle", tr("Fight an easy battle"), self._fight, None if coming else ENTER, lit=not coming
        ).draw(painter, foot)

    def _draw_lesson(self, painter: Painter, rect: Rect, number: int, key: str) -> None:
        lesson = lessons()[key]
        over = painter.spot(rect, f"Lesson {number}", partial(self._open, key))
        painter.box(rect, RAISED if over else PANEL, ACCENT if over or key == self._next else BORDER, 8)
        y, frame = rect.top + 22, Rect(rect.left + 8, rect.top + 42, rect.width * 3 // 5, rect.height - 50)
        painter.text(f"{number}. {lesson.title}", rect.left + 12, y, HEADING, width=rect.width - 96)
        painter.image(picture_of(lesson, painter.pixels(frame).size), *frame.center)
        beside = Rect(frame.right + 12, frame.top, rect.right - frame.right - 20, frame.height)
        painter.paragraph(lesson.about, beside, BODY, DIM)
        if key in self.window.settings.lessons_done:
            taken = painter.text(tr("Done"), rect.right - 16, y, STRONG, GOOD, "right")
            painter.image(icon("done", round(16 * painter.scale), GOOD), rect.right - taken - 28, y)
        elif key == self._next:
            painter.text(tr("Next"), rect.right - 16, y, STRONG, ACCENT, "right")
