"""Events that can befall any unit."""

from typing import TypeAlias

from game.geometry.blocks import Block
from game.geometry.points import Point, Pose
from game.model.events.parts import Condition, Dash, Fact, Fate, Mishap, MoveKind, Step, Trial
from game.model.orders import Aim
from game.model.profiles import Weapon
from game.model.rolls import Limit, Reason, Roll
from game.model.units import Face, Grounded, Part


class Deployed(Fact, frozen=True, tag="Deployed"):
    unit: int
    spots: tuple[Point, ...]
    facing: float
    block: Block | None = None


class Moved(Fact, frozen=True, tag="Moved"):
    """`steps` holds only the models that moved or turned. `poses` is the course of a block or a hull, if it kept one.

    `block` is a regiment's afterwards.
    """

    unit: int
    kind: MoveKind
    steps: tuple[Step, ...]
    block: Block | None = None
    poses: tuple[Pose, ...] = ()


class DistanceRolled(Fact, frozen=True, tag="DistanceRolled"):
    unit: int
    kind: MoveKind
    dice: tuple[int, ...]
    metres: float


class Tested(Fact, frozen=True, tag="Tested"):
    unit: int
    trial: Trial
    limit: Limit
    dice: tuple[int, ...]
    passed: bool
    model: int | None = None  # If one model took it, and not the unit.


class DangerTested(Fact, frozen=True, tag="DangerTested"):
    """One die for each entry of `models`."""

    unit: int
    models: tuple[int, ...]
    roll: Roll


class WentToGround(Fact, frozen=True, tag="WentToGround"):
    unit: int
    how: Grounded


class GotUp(Fact, frozen=True, tag="GotUp"):
    unit: int


class OpenedFire(Fact, frozen=True, tag="OpenedFire"):
    unit: int
    target: int
    overwatch: bool
    forbids_charge: bool
    aim: Aim | None = None


class HitRolled(Fact, frozen=True, tag="HitRolled"):
    """The shots or blows of `models`. `initiative` is None for shooting, and `weapon` is None for plain blows.

    `second` is the misses rolled again, for BS 6 and up. `extras` are the reasons for extra attacks.
    """

    unit: int
    target: int
    models: tuple[int, ...]
    weapon: Weapon | None
    roll: Roll
    second: Roll | None = None
    initiative: int | None = None
    extras: tuple[Reason, ...] = ()

    @property
    def hits(self) -> int:
        return self.roll.passes + (self.second.passes if self.second else 0)


class WoundRolled(Fact, frozen=True, tag="WoundRolled"):
    unit: int
    target: int
    roll: Roll


class SaveRolled(Fact, frozen=True, tag="SaveRolled"):
    """A run of wounds on models of `unit` that have the same saves."""

    unit: int
    roll: Roll


class PainRolled(Fact, frozen=True, tag="PainRolled"):
    """Feel No Pain."""

    unit: int
    roll: Roll


class Wounded(Fact, frozen=True, tag="Wounded"):
    """A model lost W and lives."""

    unit: int
    model: int
    lost: int


class Slain(Fact, frozen=True, tag="Slain"):
    unit: int
    models: tuple[int, ...]


class Abandoned(Fact, frozen=True, tag="Abandoned"):
    unit: int
    models: tuple[int, ...]
    mishap: Mishap


class Assailed(Fact, frozen=True, tag="Assailed"):
    """These are now the foes on the regiment's flanks and rear."""

    unit: int
    faces: tuple[tuple[int, Face], ...]


class ChargeDeclared(Fact, frozen=True, tag="ChargeDeclared"):
    unit: int
    target: int


class ChargeRolled(Fact, frozen=True, tag="ChargeRolled"):
    """`cost` is that of the cheapest path into contact, or None if no roll could pay for one."""

    unit: int
    target: int
    dice: tuple[int, ...]
    metres: float
    cost: float | None
    reaches: bool


class Locked(Fact, frozen=True, tag="Locked"):
    """`unit` is now locked with just these foes, and they with it."""

    unit: int
    foes: tuple[int, ...]
    by_charge: bool = False


class Fled(Fact, frozen=True, tag="Fled"):
    unit: int


class Rallied(Fact, frozen=True, tag="Rallied"):
    unit: int


class BrokeRanks(Fact, frozen=True, tag="BrokeRanks"):
    unit: int


class Chased(Fact, frozen=True, tag="Chased"):
    quarry: Dash
    pursuers: tuple[Dash, ...]
    caught: bool


class Destroyed(Fact, frozen=True, tag="Destroyed"):
    unit: int
    fate: Fate


class Injured(Fact, frozen=True, tag="Injured"):
    """A wound landed on `part`: by `die`, or with none by aim. It counted as a hit on `counts_as`."""

    unit: int
    model: int
    die: int | None
    part: Part
    counts_as: Part
    condition: Condition


class ConditionChanged(Fact, frozen=True, tag="ConditionChanged"):
    """A model was knocked down, or stood up."""

    unit: int
    model: int
    condition: Condition


TroopEvent: TypeAlias = (
    Deployed
    | Moved
    | DistanceRolled
    | Tested
    | DangerTested
    | WentToGround
    | GotUp
    | OpenedFire
    | HitRolled
    | WoundRolled
    | SaveRolled
    | PainRolled
    | Wounded
    | Slain
    | Abandoned
    | ChargeDeclared
    | ChargeRolled
    | Locked
    | Assailed
    | Fled
    | Rallied
    | BrokeRanks
    | Chased
    | Destroyed
)
