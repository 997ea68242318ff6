"""A lesson being played: a match that takes only the orders which the lesson wants, and is never saved."""

from game.files.exercises.lessons import Lesson
from game.i18n import tr
from game.model.orders import Order
from game.players.registry import HUMAN
from game.rules.engine import Refused
from game.ui.match_setup import BattleSetup
from game.ui.tutorial.lesson_runner import LessonRunner
from game.ui.tutorial.position_art import map_of
from game.ui.window import Window
from game.ui.window_match import WindowMatch


class LessonRefusal(Refused):
    """The rules might allow it, but the lesson wants something else."""

    def __init__(self, words: str) -> None:
        Exception.__init__(self, words)

    def __str__(self) -> str:
        return str(self.args[0])


class LessonMatch(WindowMatch):
    """The lesson answers for the enemy, and for the player in whatever it is not about."""

    autosaves = takes_planned_moves = False

    def __init__(self, window: Window, lesson: Lesson) -> None:
        self.runner = LessonRunner(lesson)
        setup = BattleSetup(map_of(lesson), lesson.armies, (HUMAN, "easy"), 0, lesson.field.rounds)
        super().__init__(window, setup, self.runner.engine)
        # The step of each order that the player gave, by the number of orders then.
        self._steps: dict[int, int] = {}

    def give(self, order: Order) -> None:
        if objection := self.runner.objection(order):
            raise LessonRefusal(objection)
        super().give(order)
        self._steps[self.orders_given] = self.runner.index
        self.runner.index += 1

    def next_step(self) -> None:
        """Moves past a step that wants no order from the player."""
        if self.runner.step.task:
            super().give(self.runner.answer())
        self.runner.index += 1
        self._asked = None

    def advance(self) -> bool:
        if order := self.runner.default_order():
            super().give(order)
        else:
            self._asked = self.engine.decision
        return order is not None

    @property
    def can_undo(self) -> bool:
        return self.orders_given in self._steps and super().can_undo

    @property
    def can_redo(self) -> bool:
        return self._steps.get(self.orders_given + 1) == self.runner.index and super().can_redo

    def undo(self) -> None:
        self.runner.index = self._steps[self.orders_given]
        super().undo()

    def redo(self) -> None:
        super().redo()
        self.runner.index += 1

    def save(self, name: str = "") -> None:
        self._window.notices.tell(tr("A lesson is short, so it is not saved. Your battles are."))
