"""Events that concern vehicles, their passengers, and buildings."""

from typing import TypeAlias

from game.geometry.bodies import Body
from game.geometry.points import Path, Point
from game.model.events.parts import Damage, Fact
from game.model.rolls import Reason, Roll
from game.model.units import Effect


class ArmourRolled(Fact, frozen=True, tag="ArmourRolled"):
    """A die equal to what `roll` needs glances, and a higher one penetrates."""

    unit: int
    target: int
    roll: Roll


class DamageRolled(Fact, frozen=True, tag="DamageRolled"):
    unit: int
    die: int
    total: int
    reasons: tuple[Reason, ...]
    damage: Damage


class CrashRolled(Fact, frozen=True, tag="CrashRolled"):
    unit: int
    roll: Roll


class Afflicted(Fact, frozen=True, tag="Afflicted"):
    """`until` is the turn at whose end the effect passes, or None if it lasts."""

    unit: int
    effect: Effect
    until: int | None


class Recovered(Fact, frozen=True, tag="Recovered"):
    unit: int
    effect: Effect


class WeaponLost(Fact, frozen=True, tag="WeaponLost"):
    """`index` is its place among the vehicle's weapons."""

    unit: int
    index: int


class Wrecked(Fact, frozen=True, tag="Wrecked"):
    """A vehicle was destroyed. One that exploded leaves nothing behind."""

    unit: int
    body: Body
    exploded: bool


class BlastRolled(Fact, frozen=True, tag="BlastRolled"):
    """Every model within `metres` of where the vehicle was is hit."""

    unit: int
    body: Body
    dice: tuple[int, ...]
    metres: float


class Razed(Fact, frozen=True, tag="Razed"):
    """The building whose id is `unit` fell to ruins."""

    unit: int


class WentFlatOut(Fact, frozen=True, tag="WentFlatOut"):
    unit: int


class ShockDeclared(Fact, frozen=True, tag="ShockDeclared"):
    unit: int
    metres: float


class Rammed(Fact, frozen=True, tag="Rammed"):
    unit: int
    target: int


class Defied(Fact, frozen=True, tag="Defied"):
    """A model tries Death or Glory."""

    unit: int
    model: int
    tank: int


class Embarked(Fact, frozen=True, tag="Embarked"):
    unit: int
    transport: int


class Disembarked(Fact, frozen=True, tag="Disembarked"):
    unit: int
    transport: int
    spots: tuple[Point, ...]
    facing: float
    may_charge: bool
    paths: tuple[Path, ...] = ()  # Each model's, from the hull.


class Entered(Fact, frozen=True, tag="Entered"):
    """A flyer is at its home edge, about to fly on."""

    unit: int
    at: Point
    facing: float


class FlewOff(Fact, frozen=True, tag="FlewOff"):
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
