"""Walks an engine through a lesson: it plays the enemy, and judges the player's orders."""

from collections.abc import Hashable

from msgspec.structs import replace

from game.cache import cached
from game.files.exercises.lessons import Lesson, LessonStep
from game.files.exercises.position import Task
from game.geometry.shapes.points import as_array
from game.i18n import tr
from game.match.positions import PHASE_FOR_TASK, opening, order_for, unit_with_key
from game.model import decisions as ask
from game.model import orders
from game.model.orders import Order
from game.model.units import Unit
from game.rules.dice import Dice, Purpose
from game.rules.engine import Engine, Refused

RING = 24.0  # Metres: how near to a step's place some model must end its move.
_MOVES = orders.Move | orders.Steer | orders.Disembark | orders.Arrive
_TASK_FOR_DECISION: dict[type[ask.Decision], Task] = {
    ask.ExtraMove: Task.MOVE,
    ask.GoToGround: Task.ACCEPT,
    ask.Overwatch: Task.ACCEPT,
    ask.Pursuit: Task.PURSUE,
}


class LessonRunner:
    """A lesson under way, at the step `index`. Whoever gives a step's order to `engine` then adds 1 to `index`."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.index, self.dice = lesson, 0, Dice(0)
        for step in lesson.steps:
            for purpose, faces in step.dice.items():
                self.dice.force(Purpose(purpose), *faces)
        self.engine = Engine(opening(lesson), self.dice)

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.index]

    @property
    def last(self) -> bool:
        """Whether this is the lesson's last step."""
        return self.index == len(self.lesson.steps) - 1

    @property
    def yours(self) -> bool:
        """Whether the step wants an order from the player."""
        return self.step.task is not None and self.step.side == 0

    def unit(self, key: str) -> Unit:
        return unit_with_key(self.engine.battle, key)

    def _is_about(self, step: LessonStep, decision: ask.Decision) -> bool:
        if step.task is None or step.side != decision.side:
            return False
        if isinstance(decision, ask.Act | ask.UsePowers):
            return step.task is Task.END or PHASE_FOR_TASK.get(step.task) is decision.phase
        return _TASK_FOR_DECISION.get(type(decision)) is step.task

    def default_order(self) -> Order | None:
        """The answer to a decision that the lesson is not about. While a step is being read, no phase ends."""
        decision = self.engine.decision
        coming = next((step for step in self.lesson.steps[self.index :] if step.task), self.step)
        if decision is None or self._is_about(coming, decision):
            return None
        if isinstance(decision, ask.Act | ask.UsePowers):
            return orders.EndPhase() if self.step.task else None
        return orders.Strike(decision.targets[0]) if isinstance(decision, ask.ChooseFoe) else orders.Decline()

    def answer(self) -> Order:
        """The order that the step has in mind."""
        return order_for(self.engine.battle, self.engine.decision, self.step)

    def objection(self, order: Order) -> str:
        """Why the step does not take this order, if it does not."""
        step = self.step
        if not self.yours:
            return tr("Read the lesson first, and then press Next.")
        not_that = " ".join((tr("Not that, for now."), step.ask))
        if not step.to and isinstance(order, orders.Shoot):
            if order.withheld:
                return (
                    not_that if step.split else tr("Every gun is needed here. Click them back on, on the unit's card.")
                )
            if replace(order, main=None, marks=()) != self.answer():
                return not_that
            return tr("You could, but this lesson needs the best place.") if order.marks and self._spoils(order) else ""
        if not step.to:
            return "" if order == self.answer() else not_that
        if not isinstance(order, _MOVES) or order.unit != self.unit(step.unit).id:
            return not_that
        if refusal := self.engine.check(order):
            return str(Refused(refusal))
        if self._after(order).unit(step.unit).bases.from_points(as_array([step.to])).min() > RING:
            return tr("That would end outside the ring. Click inside it.")
        return tr("Nearly! Try a plain click, nearer the middle of the ring.") if self._spoils(order) else ""

    def _after(self, order: Order) -> "LessonRunner":
        """A copy of the lesson, in which this legal order has done the step."""
        rehearsal = LessonRunner(self.lesson)
        for each in (*self.engine.record().orders, order):
            rehearsal.engine.give(each)
        rehearsal.index = self.index + 1
        return rehearsal

    def _spoils(self, order: Order) -> bool:
        """A move or a blast can be placed in endless ways, so the rest of the lesson is rehearsed from this one."""
        return self._after(order).play_to_end() != _ending(self.lesson)

    def play_to_end(self) -> Hashable:
        """Plays to the end. Returns what came of it, or None if some step could not be done."""
        try:
            while True:
                while order := self.default_order():
                    self.engine.give(order)
                if self.last:
                    break
                if self.step.task:
                    self.engine.give(self.answer())
                self.index += 1
        except Refused:
            return None
        battle = self.engine.battle
        units = tuple((tuple(sorted(m.profile.W for m in unit.models)), unit.fleeing) for unit in battle.units)
        return self.engine.record().pauses[-1].at.dice, battle.score, units


@cached
def _ending(lesson: Lesson) -> Hashable:
    """What comes of the lesson when every order is the one that it has in mind."""
    return LessonRunner(lesson).play_to_end()
