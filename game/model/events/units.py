"""Events that can happen to any unit."""

from typing import TypeAlias

from msgspec import UNSET, UnsetType

from game.geometry.formations.blocks import Block
from game.geometry.shapes.points import Point, Pose
from game.model.events.parts import (
    BaseEvent,
    Condition,
    DestructionCause,
    KindOfTest,
    LossCause,
    ModelMove,
    MoveKind,
    PursuitRoll,
)
from game.model.orders import Aim
from game.model.profiles import Weapon
from game.model.rolls import Reason, Roll, RollLimit
from game.model.units import BodyPart, Face, Grounded


class Deployed(BaseEvent, frozen=True, tag="Deployed"):
    unit: int
    spots: tuple[Point, ...]
    facing: float
    block: Block | None = None


class Moved(BaseEvent, frozen=True, tag="Moved"):
    """A unit moved. `steps` holds only the models that moved or turned.

    `poses` is the course of a block or a hull, if it followed one, and `block` is a regiment's block afterwards.
    """

    unit: int
    kind: MoveKind
    steps: tuple[ModelMove, ...]
    block: Block | None = None
    poses: tuple[Pose, ...] = ()
    already_there: bool = False  # It is getting into a transport or a building, and is near enough as it stands.


class DistanceRolled(BaseEvent, frozen=True, tag="DistanceRolled"):
    unit: int
    kind: MoveKind
    dice: tuple[int, ...]
    metres: float
    dropped: tuple[int, ...] | UnsetType = UNSET  # The lowest dice, if more were rolled than count.


class Tested(BaseEvent, frozen=True, tag="Tested"):
    unit: int
    trial: KindOfTest
    limit: RollLimit
    dice: tuple[int, ...]
    passed: bool
    model: int | None = None  # If one model took it, and not the unit.
    failed_dice: tuple[int, ...] = ()  # The first roll, if `dice` is the second.


class DangerTested(BaseEvent, frozen=True, tag="DangerTested"):
    """Dangerous terrain tests were rolled, with one die for each entry of `models`."""

    unit: int
    models: tuple[int, ...]
    roll: Roll


class WentToGround(BaseEvent, frozen=True, tag="WentToGround"):
    unit: int
    how: Grounded


class GotUp(BaseEvent, frozen=True, tag="GotUp"):
    unit: int


class OpenedFire(BaseEvent, frozen=True, tag="OpenedFire"):
    unit: int
    target: int
    overwatch: bool
    forbids_charge: bool
    aim: Aim | None = None
    split: bool = False


class HitRolled(BaseEvent, frozen=True, tag="HitRolled"):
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


class WoundRolled(BaseEvent, frozen=True, tag="WoundRolled"):
    unit: int
    target: int
    roll: Roll


class SaveRolled(BaseEvent, frozen=True, tag="SaveRolled"):
    """Saves were rolled for a run of wounds on models that have the same saves."""

    unit: int
    roll: Roll


class FeelNoPainRolled(BaseEvent, frozen=True, tag="PainRolled"):
    """Feel No Pain was rolled for a run of unsaved wounds."""

    unit: int
    roll: Roll


class Wounded(BaseEvent, frozen=True, tag="Wounded"):
    """A model lost W and lives."""

    unit: int
    model: int
    lost: int


class Slain(BaseEvent, frozen=True, tag="Slain"):
    unit: int
    models: tuple[int, ...]


class ModelsLost(BaseEvent, frozen=True, tag="Abandoned"):
    """Models were removed without being wounded."""

    unit: int
    models: tuple[int, ...]
    mishap: LossCause


class SideAttacked(BaseEvent, frozen=True, tag="Assailed"):
    """The foes on a regiment's flanks and rear changed to these."""

    unit: int
    faces: tuple[tuple[int, Face], ...]


class ChargeDeclared(BaseEvent, frozen=True, tag="ChargeDeclared"):
    unit: int
    target: int


class ChargeRolled(BaseEvent, frozen=True, tag="ChargeRolled"):
    """A charge's distance was rolled.

    `cost` is that of the cheapest path into contact, or None if no roll could pay it.
    """

    unit: int
    target: int
    dice: tuple[int, ...]
    metres: float
    cost: float | None
    reaches: bool
    dropped: tuple[int, ...] | UnsetType = UNSET  # The lowest dice, if more were rolled than count.


class Locked(BaseEvent, frozen=True, tag="Locked"):
    """`unit` is now locked with just these foes, and they with it."""

    unit: int
    foes: tuple[int, ...]
    by_charge: bool = False


class Fled(BaseEvent, frozen=True, tag="Fled"):
    unit: int
    from_charge: bool = False  # By choice, and not for failing a test.


class WithdrawalTried(BaseEvent, frozen=True, tag="WithdrawalTried"):
    unit: int


class Frightened(BaseEvent, frozen=True, tag="Frightened"):
    """A unit failed its fear test."""

    unit: int


class RuleLost(BaseEvent, frozen=True, tag="RuleLost"):
    """A special rule of the unit's models stopped working."""

    unit: int
    rule: str


class Rallied(BaseEvent, frozen=True, tag="Rallied"):
    unit: int


class BrokeRanks(BaseEvent, frozen=True, tag="BrokeRanks"):
    unit: int


class PursuitRolled(BaseEvent, frozen=True, tag="Chased"):
    quarry: PursuitRoll
    pursuers: tuple[PursuitRoll, ...]
    caught: bool


class Destroyed(BaseEvent, frozen=True, tag="Destroyed"):
    unit: int
    fate: DestructionCause


class Injured(BaseEvent, frozen=True, tag="Injured"):
    """A wound landed on `part`, by `die` or, if that is None, by an aimed shot. It counted as a hit on `counts_as`."""

    unit: int
    model: int
    die: int | None
    part: BodyPart
    counts_as: BodyPart
    condition: Condition


class ConditionChanged(BaseEvent, frozen=True, tag="ConditionChanged"):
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
    | FeelNoPainRolled
    | Wounded
    | Slain
    | ModelsLost
    | ChargeDeclared
    | ChargeRolled
    | Locked
    | SideAttacked
    | Fled
    | WithdrawalTried
    | Frightened
    | RuleLost
    | Rallied
    | BrokeRanks
    | PursuitRolled
    | Destroyed
)
