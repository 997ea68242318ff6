"""One model's blows in a round of a fight, as a value that special rules can change."""

from typing import NamedTuple

from game.model.rolls import Reason

# What stands for the Initiative of hits that are made before any blow.
BEFORE_BLOWS = 100


class Circumstances(NamedTuple):
    """How a model comes to strike. A `single` blow is one attack whatever its A, such as a supporting attack."""

    charged: bool
    first_round: bool
    single: bool


class Blows(NamedTuple):
    """A number of like blows. `again` is the reason for which misses are rolled again, if they are.

    `extra_S` is added to their usual S, and `reasons` explain whatever differs from the model's profile.
    """

    attacks: int
    extra_S: int = 0
    slow: bool = False
    again: Reason | None = None
    reasons: tuple[Reason, ...] = ()

    def because(self, reason: Reason) -> "Blows":
        return self._replace(reasons=(*self.reasons, reason))
