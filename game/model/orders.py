"""What a player can tell the rules. Units are named by id."""

from typing import TypeAlias

from msgspec import Struct

from game.geometry.shapes.points import Path, Point, Pose
from game.model.units import BodyPart


class _Order(Struct, frozen=True):
    """A save knows each by its `tag`, which must never change."""


class Deploy(_Order, frozen=True, tag="Deploy"):
    """A spot for each model, in the unit's order; for a regiment, one spot, the middle of its block.

    By default it faces across the table, with the frontage of its army list.
    """

    unit: int
    spots: tuple[Point, ...]
    facing: float | None = None
    files: int | None = None


class Board(_Order, frozen=True, tag="Board"):
    """Starts the battle aboard a transport that has deployed."""

    unit: int
    transport: int


class Move(_Order, frozen=True, tag="Move"):
    """A path for each living model, in the unit's order. Each starts where its model stands, and may end there.

    `facing` is the way that it turns at the end, which matters to a walker. `embark` is a transport to get into.
    """

    unit: int
    paths: tuple[Path, ...]
    facing: float | None = None
    embark: int | None = None


class Steer(_Order, frozen=True, tag="Steer"):
    """The poses that a regiment (the middle of its front edge) or a hull (its centre) goes through, from the present.

    Each leg is straight with no turn, a regiment's wheel about a front corner, or a hull's turn on the spot.
    Facings run on past 360 and below 0, so that they say which way it turns.
    """

    unit: int
    poses: tuple[Pose, ...]


class Reform(_Order, frozen=True, tag="Reform"):
    """A regiment's new facing and frontage. Only a combat reform may name a new `centre`."""

    unit: int
    facing: float
    files: int
    centre: Point | None = None


class BreakRanks(_Order, frozen=True, tag="BreakRanks"):
    """A regiment leaves its ranks, and may then move as a squad does. A later Reform forms it up again."""

    unit: int


class Fly(_Order, frozen=True, tag="Fly"):
    """A flyer turns to `facing` and flies straight. One that is entering starts at `entry`, on its home edge."""

    unit: int
    facing: float
    metres: float
    entry: Point | None = None


class Shock(_Order, frozen=True, tag="Shock"):
    """A tank turns to `facing` and drives straight, through infantry and into any vehicle or building."""

    unit: int
    facing: float
    metres: float


class Disembark(_Order, frozen=True, tag="Disembark"):
    unit: int
    spots: tuple[Point, ...]


class Run(_Order, frozen=True, tag="Run"):
    """A run, or a vehicle going flat out. The move itself is the next decision."""

    unit: int


class Aim(Struct, frozen=True):
    model: int
    part: BodyPart


class Shoot(_Order, frozen=True, tag="Shoot"):
    """Each model fires the first weapon that it lists which is in range and whose key is not in `withheld`.

    A vehicle fires all that it can, and `main` is the one that it fires at full BS if it can do that with only one.
    `target` may be a building.
    """

    unit: int
    target: int
    withheld: tuple[str, ...] = ()
    aim: Aim | None = None
    main: str | None = None


class Charge(_Order, frozen=True, tag="Charge"):
    unit: int
    target: int


class Strike(_Order, frozen=True, tag="Strike"):
    """Directs these models' blows at `target`; with none named, those of every model that was asked about."""

    target: int
    models: tuple[int, ...] = ()


class Pursue(_Order, frozen=True, tag="Pursue"):
    target: int


class Defy(_Order, frozen=True, tag="Defy"):
    """Death or Glory: this model attacks the tank with the weapon of this key, or with none."""

    model: int
    weapon: str | None


class EndPhase(_Order, frozen=True, tag="EndPhase"):
    pass


class Accept(_Order, frozen=True, tag="Accept"):
    """Yes, to a question: play first, go to ground, jink, fire overwatch."""


class Decline(_Order, frozen=True, tag="Decline"):
    """No, to a question, a pursuit, a reform, Death or Glory, or an extra move."""


UnitOrder: TypeAlias = (
    Deploy | Board | Move | Steer | Reform | BreakRanks | Fly | Shock | Disembark | Run | Shoot | Charge
)
Order: TypeAlias = UnitOrder | Strike | Pursue | Defy | EndPhase | Accept | Decline
