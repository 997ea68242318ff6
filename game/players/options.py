"""A candidate order."""

from typing import NamedTuple

from game.model.orders import Order


class Option(NamedTuple):
    """`value` is in army points, and can be compared with that of the unit's other options. `why` is one line."""

    value: float
    order: Order
    why: str


def ranked(options: list[Option]) -> list[Option]:
    """The best first. Equals keep their order."""
    return sorted(options, key=lambda option: -option.value)
