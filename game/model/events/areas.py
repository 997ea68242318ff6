"""Events of the weapons that cover an area: blasts, flame and smoke."""

from typing import TypeAlias

from game.geometry.shapes.points import Point
from game.geometry.shapes.templates import Circle, FlameWedge
from game.model.events.parts import BaseEvent
from game.model.profiles import Weapon
from game.model.rolls import Roll

# Each unit or building that a circle or a wedge touches, with the models that it touches.
Touched: TypeAlias = tuple[tuple[int, tuple[int, ...]], ...]


class BlastLanded(BaseEvent, frozen=True, tag="BlastLanded"):
    """One shot of a blast was rolled to hit, and came down. `second` is a miss rolled again.

    After a miss, `die` gave the distance and `hour` the direction. Smoke has `touched` nobody.
    """

    unit: int
    model: int
    weapon: Weapon
    aimed: Point
    circle: Circle
    roll: Roll
    second: Roll | None = None
    die: int | None = None
    hour: int | None = None
    touched: Touched = ()


class FlameFired(BaseEvent, frozen=True, tag="FlameFired"):
    unit: int
    model: int
    weapon: Weapon
    wedge: FlameWedge
    touched: Touched


class GarrisonHitsRolled(BaseEvent, frozen=True, tag="GarrisonHitsRolled"):
    """A blast or a flame touched the building that `target` holds, and makes as many hits as the `die` shows."""

    unit: int
    target: int
    die: int


class AreaHit(BaseEvent, frozen=True, tag="AreaHit"):
    """`target`, which may be a friend, takes the hits from one weapon's circles or wedge. Its wounds follow."""

    unit: int
    target: int
    weapon: Weapon
    hits: int


class SmokeFired(BaseEvent, frozen=True, tag="SmokeFired"):
    """A unit used its shooting to fire smoke at the ground, and nothing else."""

    unit: int
    at: Point
    forbids_charge: bool


class SmokeAppeared(BaseEvent, frozen=True, tag="SmokeAppeared"):
    unit: int
    circle: Circle


AreaEvent: TypeAlias = BlastLanded | FlameFired | GarrisonHitsRolled | AreaHit | SmokeFired | SmokeAppeared
