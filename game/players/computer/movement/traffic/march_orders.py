"""What the order of march tells one unit."""

from enum import Enum, auto
from typing import NamedTuple

from game.players.computer.movement.traffic.crossings import Crossing


class Role(Enum):
    """A unit's part in the order of march."""

    CROSSES = auto()
    WAITS = auto()  # It will cross when its turn comes.
    STAYS = auto()  # It is not sent: it can shoot from this side, does not fit, or would be too late or cut down.
    KEEPS_CLEAR = auto()  # It has crossed, or has no need to.


class MarchOrder(NamedTuple):
    """What a unit is to do about a crossing. Units move by their `place`, the lowest first.

    To stop in the way of those who have yet to cross costs `toll` points.
    """

    role: Role
    crossing: Crossing
    place: float = float("inf")
    toll: float = 0.0

    @property
    def sent(self) -> bool:
        return self.role in (Role.CROSSES, Role.WAITS)
