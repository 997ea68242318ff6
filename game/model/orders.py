"""What a player can tell the rules. Units are named by id."""

from typing import TypeAlias

from msgspec import Struct

from game.geometry.points import Path, Point


class _Order(Struct, frozen=True, tag=True):
    pass


class Deploy(_Order, frozen=True):
    """A spot for each model, in the unit's order."""

    unit: int
    spots: tuple[Point, ...]


class Move(_Order, frozen=True):
    """A path for each living model, in the unit's order. Each starts where its model stands, and may end there."""

    unit: int
    paths: tuple[Path, ...]


class Run(_Order, frozen=True):
    """Rolls for the distance. The move itself is the next decision."""

    unit: int


class Shoot(_Order, frozen=True):
    """Each model fires the first weapon that it lists which is in range and whose key is not in `withheld`."""

    unit: int
    target: int
    withheld: tuple[str, ...] = ()


class Charge(_Order, frozen=True):
    unit: int
    target: int


class Strike(_Order, frozen=True):
    """Directs these models' blows at `target`; with none named, those of every model that was asked about."""

    target: int
    models: tuple[int, ...] = ()


class Pursue(_Order, frozen=True):
    target: int


class EndPhase(_Order, frozen=True):
    pass


class Accept(_Order, frozen=True):
    """Yes, to a question: play first, go to ground, fire overwatch."""


class Decline(_Order, frozen=True):
    """No, to a question, a pursuit or an extra move."""


Order: TypeAlias = Deploy | Move | Run | Shoot | Charge | Strike | Pursue | EndPhase | Accept | Decline
