"""A question that a tool asks the player on a card."""

from dataclasses import dataclass

from game.geometry.shapes.points import Point
from game.ui.widgets.buttons import Button
from game.ui.widgets.cards import Rows


@dataclass(frozen=True)
class Prompt:
    """A question on a card, which keeps clear of the places in `about`."""

    side: int
    rows: Rows
    answers: tuple[Button, ...]
    about: tuple[Point, ...] = ()
    width: int = 416
