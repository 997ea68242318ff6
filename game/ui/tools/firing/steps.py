"""The steps that are under way in giving one order to fire."""

from collections.abc import Callable, Sequence

from game.geometry.shapes.points import Point
from game.model.orders import FireSmoke, Shoot
from game.model.profiles import Weapon
from game.model.units import Unit
from game.rules.wounds.attacks import Attack
from game.ui.tools.async_result import AsyncResults
from game.ui.tools.firing.placing import Placing
from game.ui.tools.firing.shot_sketch import ShotSketch
from game.ui.tools.firing.smoke import AimingSmoke
from game.ui.tools.firing.step import FiringStep
from game.ui.tools.selection import Selection


class FiringSteps:
    """A stack, since split fire waits while one of its weapons is placed. The `current` step has the pointer."""

    def __init__(self, selection: Selection, results: AsyncResults) -> None:
        self.selection, self.results, self.battle = selection, results, selection.match.engine.battle
        self.stack: list[FiringStep] = []

    @property
    def current(self) -> FiringStep | None:
        return self.stack[-1] if self.stack else None

    def sketches(self) -> list[ShotSketch]:
        return [sketch for step in self.stack for sketch in step.sketches()]

    def begin(self, step: FiringStep) -> None:
        self.stack.append(step)
        self.selection.refusal_text = ""

    def back(self) -> None:
        """Undoes the current step's last choice, or ends the step if it has made none."""
        self.selection.refusal_text = ""
        if not self.stack[-1].back():
            self.stack.pop()

    def place(self, order: Shoot, attacks: Sequence[Attack], start: Point, done: Callable[[Shoot], object]) -> None:
        """Has the player place the weapon of each attack in turn, and then passes the order to `done`."""

        def placed(order: Shoot, pointer: Point) -> None:
            self.stack.pop()
            self.place(order, attacks[1:], pointer, done)

        if attacks:
            self.begin(Placing(self.battle, self.results, order, attacks[0], start, placed))
        else:
            done(order)

    def aim_smoke(self, unit: Unit, weapon: Weapon, done: Callable[[FireSmoke], object]) -> None:
        def aimed(order: FireSmoke) -> None:
            self.stack.pop()
            done(order)

        self.begin(AimingSmoke(self.battle, unit, self.results, weapon, aimed))
