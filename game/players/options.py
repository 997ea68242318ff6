"""An order that the computer is considering, with its value and its reason."""

from typing import NamedTuple

from game.model.orders import Order


class Option(NamedTuple):
    """A legal order. `value` is in army points, to compare with the unit's other options. `why` is one line."""

    value: float
    order: Order
    why: str


def ranked(options: list[Option]) -> list[Option]:
    """Sorts options with the best first. Equals keep their order."""
    return sorted(options, key=lambda option: -option.value)
