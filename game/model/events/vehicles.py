"""Events that concern vehicles, their passengers, and buildings."""

from typing import TypeAlias

from game.geometry.bodies import Body
from game.geometry.points import Point
from game.model.events.parts import Damage, Fact
from game.model.rolls import Reason, Roll
from game.model.units import Effect


class ArmourRolled(Fact, frozen=True):
    """A die equal to what `roll` needs glances, and a higher one penetrates."""

    unit: int
    target: int
    roll: Roll


class DamageRolled(Fact, frozen=True):
    unit: int
    die: int
    total: int
    reasons: tuple[Reason, ...]
    damage: Damage


class CrashRolled(Fact, frozen=True):
    unit: int
    roll: Roll


class Afflicted(Fact, frozen=True):
    """`until` is the turn at whose end the effect passes, or None if it lasts."""

    unit: int
    effect: Effect
    until: int | None


class Recovered(Fact, frozen=True):
    unit: int
    effect: Effect


class WeaponLost(Fact, frozen=True):
    """`index` is its place among the vehicle's weapons."""

    unit: int
    index: int


class Wrecked(Fact, frozen=True):
    """A vehicle was destroyed. One that exploded leaves nothing behind."""

    unit: int
    body: Body
    exploded: bool


class BlastRolled(Fact, frozen=True):
    """Every model within `metres` of where the vehicle was is hit."""

    unit: int
    body: Body
    dice: tuple[int, ...]
    metres: float


class Razed(Fact, frozen=True):
    """The building whose id is `unit` fell to ruins."""

    unit: int


class WentFlatOut(Fact, frozen=True):
    unit: int


class ShockDeclared(Fact, frozen=True):
    unit: int
    metres: float


class Rammed(Fact, frozen=True):
    unit: int
    target: int


class Defied(Fact, frozen=True):
    """A model tries Death or Glory."""

    unit: int
    model: int
    tank: int


class Embarked(Fact, frozen=True):
    unit: int
    transport: int


class Disembarked(Fact, frozen=True):
    unit: int
    transport: int
    spots: tuple[Point, ...]
    facing: float
    may_charge: bool


class Entered(Fact, frozen=True):
    """A flyer is at its home edge, about to fly on."""

    unit: int
    at: Point
    facing: float


class FlewOff(Fact, frozen=True):
    unit: int


VehicleEvent: TypeAlias = (
    ArmourRolled
    | DamageRolled
    | CrashRolled
    | Afflicted
    | Recovered
    | WeaponLost
    | Wrecked
    | BlastRolled
    | Razed
    | WentFlatOut
    | ShockDeclared
    | Rammed
    | Defied
    | Embarked
    | Disembarked
    | Entered
    | FlewOff
)
