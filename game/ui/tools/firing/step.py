"""A step in giving an order to fire, which takes over the pointer until it is done or the player backs out."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from game.model.battle import Battle
from game.model.units import Unit
from game.ui.table.canvas import TableCanvas
from game.ui.tools.async_result import AsyncResults
from game.ui.tools.firing.shot_sketch import ShotSketch
from game.ui.tools.pointer import Pointer
from game.ui.tools.prompts.prompt import Prompt
from game.ui.widgets.buttons import Button
from game.ui.widgets.cards import Rows


class Preview(NamedTuple):
    """The card beside the pointer, and what goes with it on the table."""

    rows: Rows = ()
    sketch: ShotSketch = ShotSketch()


class FiringStep(ABC):
    def __init__(self, battle: Battle, unit: Unit, results: AsyncResults) -> None:
        self.battle, self.unit, self.results = battle, unit, results

    @abstractmethod
    def point(self, pointer: Pointer | None) -> Preview:
        """What a click there would do. Under the pointer, a building that may be shot at is its `unit`."""

    @abstractmethod
    def click(self, pointer: Pointer) -> str:
        """Acts on a click, or returns why it does nothing."""

    @abstractmethod
    def instruction(self) -> str: ...

    def back(self) -> bool:
        """Undoes the last choice. Returns False if there was none, and the step should end."""
        return False

    def buttons(self) -> list[Button]:
        return []

    def prompt(self) -> Prompt | None:
        return None

    def sketches(self) -> list[ShotSketch]:
        """What is already settled."""
        return []

    def draw_under(self, canvas: TableCanvas) -> None:  # noqa: B027
        """Draws beneath the models."""

    def draw_over(self, canvas: TableCanvas) -> None:  # noqa: B027
        """Draws over everything else."""
