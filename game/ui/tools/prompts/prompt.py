"""A question that a tool asks the player on a card."""

from dataclasses import dataclass

from game.geometry.shapes.points import Point
from game.ui.widgets.buttons import Button
from game.ui.widgets.cards import Rows


@dataclass(frozen=True)
class Prompt:
    """A question for one side, with a button for each answer. The camera shows the points in `about`."""

    side: int
    rows: Rows
    answers: tuple[Button, ...]
    about: tuple[Point, ...] = ()
