"""A lesson being played: a match in which the coach has the last word, and nothing is saved."""

from functools import cache

from game.files.lessons import Lesson
from game.model.orders import Order
from game.players.roster import HUMAN
from game.rules.engine import Refused
from game.ui.art.keepsake import Keepsake
from game.ui.match import Match, Setup
from game.ui.tutorial.coach import Coach
from game.ui.window import Window


class Reminder(Refused):
    """The rules might allow it, but the lesson wants something else."""

    def __init__(self, words: str) -> None:
        Exception.__init__(self, words)

    def __str__(self) -> str:
        return str(self.args[0])


@cache
def scene_of(lesson: Lesson) -> Keepsake:
    """Always the same one, so that its table is painted once."""
    return Keepsake(lesson.field, None)


class LessonMatch(Match):
    def __init__(self, window: Window, lesson: Lesson) -> None:
        self.coach = Coach(lesson)
        setup = Setup(scene_of(lesson), lesson.armies, (HUMAN, "easy"), 0, lesson.field.rounds)
        super().__init__(window, setup, self.coach.engine)
        # The step of each order that the player gave, by the number of orders then.
        self._steps: dict[int, int] = {}

    @property
    def _orders(self) -> int:
        return len(self._settled[0].orders)

    def give(self, order: Order) -> None:
        if objection := self.coach.objection(order):
            raise Reminder(objection)
        super().give(order)
        self._steps[self._orders] = self.coach.index
        self.coach.index += 1

    def read_on(self) -> None:
        """Past a step that wants no order from the player."""
        if self.coach.step.task:
            super().give(self.coach.answer())
        self.coach.index += 1
        self._asked = None

    def advance(self) -> bool:
        if order := self.coach.routine():
            super().give(order)
        else:
            self._asked = self.engine.decision
        return order is not None

    @property
    def can_undo(self) -> bool:
        return self._orders in self._steps and super().can_undo

    @property
    def can_redo(self) -> bool:
        return self._steps.get(self._orders + 1) == self.coach.index and super().can_redo

    def undo(self) -> None:
        self.coach.index = self._steps[self._orders]
        super().undo()

    def redo(self) -> None:
        super().redo()
        self.coach.index += 1

    def save(self) -> None:
        self._window.notices.tell("A lesson is short, so it is not saved. Your battles are.")

    def _settle(self) -> None:
        self._settled = self.engine.record(), self.engine.battle
