"""Events that concern vehicles, their passengers, and buildings."""

from typing import TypeAlias

from game.geometry.shapes.bodies import Body
from game.geometry.shapes.points import Path, Point
from game.model.events.parts import BaseEvent, DamageResult
from game.model.rolls import Reason, Roll
from game.model.units import VehicleEffect


class ArmourRolled(BaseEvent, frozen=True, tag="ArmourRolled"):
    """Dice were rolled against armour. One that equals the target number glances, and a higher one penetrates."""

    unit: int
    target: int
    roll: Roll


class DamageRolled(BaseEvent, frozen=True, tag="DamageRolled"):
    unit: int
    die: int
    total: int
    reasons: tuple[Reason, ...]
    damage: DamageResult


class CrashRolled(BaseEvent, frozen=True, tag="CrashRolled"):
    unit: int
    roll: Roll


class EffectBegan(BaseEvent, frozen=True, tag="Afflicted"):
    """A vehicle was hampered. `until` is the turn at whose end that passes, or None if it lasts."""

    unit: int
    effect: VehicleEffect
    until: int | None


class EffectEnded(BaseEvent, frozen=True, tag="Recovered"):
    unit: int
    effect: VehicleEffect


class WeaponLost(BaseEvent, frozen=True, tag="WeaponLost"):
    """A weapon was destroyed. `index` is its place among the vehicle's weapons."""

    unit: int
    index: int


class Wrecked(BaseEvent, frozen=True, tag="Wrecked"):
    """A vehicle was destroyed. One that exploded leaves nothing behind."""

    unit: int
    body: Body
    exploded: bool


class ExplosionRolled(BaseEvent, frozen=True, tag="BlastRolled"):
    """An explosion's radius was rolled. Every model within `metres` of the hull is hit."""

    unit: int
    body: Body
    dice: tuple[int, ...]
    metres: float


class BuildingDestroyed(BaseEvent, frozen=True, tag="Razed"):
    """The building whose id is `unit` fell to ruins."""

    unit: int


class WentFlatOut(BaseEvent, frozen=True, tag="WentFlatOut"):
    unit: int


class ShockDeclared(BaseEvent, frozen=True, tag="ShockDeclared"):
    unit: int
    metres: float


class Rammed(BaseEvent, frozen=True, tag="Rammed"):
    unit: int
    target: int


class DeathOrGloryTried(BaseEvent, frozen=True, tag="Defied"):
    """A model tries Death or Glory."""

    unit: int
    model: int
    tank: int


class Embarked(BaseEvent, frozen=True, tag="Embarked"):
    """A squad got into a vehicle, or into the building whose id is `transport`."""

    unit: int
    transport: int


class Disembarked(BaseEvent, frozen=True, tag="Disembarked"):
    unit: int
    transport: int
    spots: tuple[Point, ...]
    facing: float
    may_charge: bool
    paths: tuple[Path, ...] = ()  # Each model's, from the hull.


class Entered(BaseEvent, frozen=True, tag="Entered"):
    """A flyer is at its home edge, about to fly on."""

    unit: int
    at: Point
    facing: float


class FlewOff(BaseEvent, frozen=True, tag="FlewOff"):
    unit: int


VehicleEvent: TypeAlias = (
    ArmourRolled
    | DamageRolled
    | CrashRolled
    | EffectBegan
    | EffectEnded
    | WeaponLost
    | Wrecked
    | ExplosionRolled
    | BuildingDestroyed
    | WentFlatOut
    | ShockDeclared
    | Rammed
    | DeathOrGloryTried
    | Embarked
    | Disembarked
    | Entered
    | FlewOff
)
