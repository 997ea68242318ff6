"""The facts of a battle. Nothing else changes one. Units and models are named by id."""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from game.geometry.blocks import Block
from game.geometry.bodies import Body
from game.geometry.points import Path, Point, Pose
from game.model.battle import Phase, Result
from game.model.orders import Aim
from game.model.profiles import Weapon
from game.model.rolls import Limit, Reason, Roll
from game.model.units import Effect, Face, Grounded, Injuries, Part


class MoveKind(StrEnum):
    MOVE = "move"
    RUN = "run"
    CHARGE = "charge"
    CLOSE_IN = "close in"
    FALL_BACK = "fall back"
    FOLLOW_UP = "follow up"
    REFORM = "reform"
    COMBAT_REFORM = "combat reform"
    FORM_UP = "form up"
    FLAT_OUT = "flat out"
    SHOCK = "shock"
    STEP_ASIDE = "step aside"


class Trial(StrEnum):
    """What a test was taken for."""

    MORALE = "morale"
    BREAK = "break"
    RALLY = "rally"
    TURN_AND_FIGHT = "turn and fight"
    CLIMB = "climb"
    REFORM = "reform"
    KEEP_FEET = "keep its feet"
    STAND_UP = "stand up"


class Damage(StrEnum):
    SHAKEN = "shaken"
    STUNNED = "stunned"
    WEAPON_DESTROYED = "weapon destroyed"
    IMMOBILISED = "immobilised"
    EXPLODES = "explodes"


class Mishap(StrEnum):
    """Why some models were lost without a wound."""

    LEFT_BEHIND = "left behind"
    CRUSHED = "crushed"
    NO_ROOM = "no room"


class Fate(StrEnum):
    """Why a whole unit was lost at once."""

    CAUGHT = "caught"
    RUN_DOWN = "run down"
    LEFT_TABLE = "left the table"
    TRAPPED = "trapped"


class Step(Struct, frozen=True):
    """One model's part in a move, and the way that it faces afterwards."""

    model: int
    path: Path
    facing: float
    cost: float
    allowance: float


class Score(Struct, frozen=True):
    """One side's score in a fight. The first value of each part is what it adds."""

    parts: tuple[Reason, ...]

    @property
    def total(self) -> int:
        return sum(part.values[0] for part in self.parts)


class Dash(Struct, frozen=True):
    """One unit's roll in a pursuit."""

    unit: int
    die: int
    initiative: int

    @property
    def total(self) -> int:
        return self.die + self.initiative


class Condition(Struct, frozen=True):
    """Those of a model's values that injuries change."""

    WS: int
    BS: int
    I: int
    W: int
    injuries: Injuries


class _Event(Struct, frozen=True, tag=True):
    pass


class RolledOff(_Event, frozen=True):
    """Both sides' dice, once more for each tie."""

    dice: tuple[tuple[int, int], ...]
    winner: int


class Deployed(_Event, frozen=True):
    unit: int
    spots: tuple[Point, ...]
    facing: float
    block: Block | None = None


class FirstChosen(_Event, frozen=True):
    chooser: int
    first: int


class TurnBegan(_Event, frozen=True):
    round: int
    side: int


class PhaseBegan(_Event, frozen=True):
    phase: Phase


class Moved(_Event, frozen=True):
    """`steps` holds only the models that moved or turned. `poses` is the course of a block or a hull, if it kept one.

    `block` is a regiment's afterwards.
    """

    unit: int
    kind: MoveKind
    steps: tuple[Step, ...]
    block: Block | None = None
    poses: tuple[Pose, ...] = ()


class DistanceRolled(_Event, frozen=True):
    unit: int
    kind: MoveKind
    dice: tuple[int, ...]
    metres: float


class Tested(_Event, frozen=True):
    unit: int
    trial: Trial
    limit: Limit
    dice: tuple[int, ...]
    passed: bool
    model: int | None = None  # If one model took it, and not the unit.


class DangerTested(_Event, frozen=True):
    """One die for each entry of `models`."""

    unit: int
    models: tuple[int, ...]
    roll: Roll


class WentToGround(_Event, frozen=True):
    unit: int
    how: Grounded


class GotUp(_Event, frozen=True):
    unit: int


class OpenedFire(_Event, frozen=True):
    unit: int
    target: int
    overwatch: bool
    forbids_charge: bool
    aim: Aim | None = None


class HitRolled(_Event, frozen=True):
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


class WoundRolled(_Event, frozen=True):
    unit: int
    target: int
    roll: Roll


class SaveRolled(_Event, frozen=True):
    """A run of wounds on models of `unit` that have the same saves."""

    unit: int
    roll: Roll


class PainRolled(_Event, frozen=True):
    """Feel No Pain."""

    unit: int
    roll: Roll


class Wounded(_Event, frozen=True):
    """A model lost W and lives."""

    unit: int
    model: int
    lost: int


class Slain(_Event, frozen=True):
    unit: int
    models: tuple[int, ...]


class Abandoned(_Event, frozen=True):
    unit: int
    models: tuple[int, ...]
    mishap: Mishap


class Injured(_Event, frozen=True):
    """A wound landed on `part`: by `die`, or with none by aim. It counted as a hit on `counts_as`."""

    unit: int
    model: int
    die: int | None
    part: Part
    counts_as: Part
    condition: Condition


class ConditionChanged(_Event, frozen=True):
    """A model was knocked down, or stood up."""

    unit: int
    model: int
    condition: Condition


class ArmourRolled(_Event, frozen=True):
    """A die equal to what `roll` needs glances, and a higher one penetrates."""

    unit: int
    target: int
    roll: Roll


class DamageRolled(_Event, frozen=True):
    unit: int
    die: int
    total: int
    reasons: tuple[Reason, ...]
    damage: Damage


class CrashRolled(_Event, frozen=True):
    unit: int
    roll: Roll


class Afflicted(_Event, frozen=True):
    """`until` is the turn at whose end the effect passes, or None if it lasts."""

    unit: int
    effect: Effect
    until: int | None


class Recovered(_Event, frozen=True):
    unit: int
    effect: Effect


class WeaponLost(_Event, frozen=True):
    """`index` is its place among the vehicle's weapons."""

    unit: int
    index: int


class Wrecked(_Event, frozen=True):
    """A vehicle was destroyed. One that exploded leaves nothing behind."""

    unit: int
    body: Body
    exploded: bool


class BlastRolled(_Event, frozen=True):
    """Every model within `metres` of where the vehicle was is hit."""

    unit: int
    body: Body
    dice: tuple[int, ...]
    metres: float


class Razed(_Event, frozen=True):
    """The building whose id is `unit` fell to ruins."""

    unit: int


class WentFlatOut(_Event, frozen=True):
    unit: int


class ShockDeclared(_Event, frozen=True):
    unit: int
    metres: float


class Rammed(_Event, frozen=True):
    unit: int
    target: int


class Defied(_Event, frozen=True):
    """A model tries Death or Glory."""

    unit: int
    model: int
    tank: int


class Embarked(_Event, frozen=True):
    unit: int
    transport: int


class Disembarked(_Event, frozen=True):
    unit: int
    transport: int
    spots: tuple[Point, ...]
    facing: float
    may_charge: bool


class Entered(_Event, frozen=True):
    """A flyer is at its home edge, about to fly on."""

    unit: int
    at: Point
    facing: float


class FlewOff(_Event, frozen=True):
    unit: int


class Assailed(_Event, frozen=True):
    """These are now the foes on the regiment's flanks and rear."""

    unit: int
    faces: tuple[tuple[int, Face], ...]


class ChargeDeclared(_Event, frozen=True):
    unit: int
    target: int


class ChargeRolled(_Event, frozen=True):
    """`cost` is that of the cheapest path into contact, or None if no roll could pay for one."""

    unit: int
    target: int
    dice: tuple[int, ...]
    metres: float
    cost: float | None
    reaches: bool


class Locked(_Event, frozen=True):
    """`unit` is now locked with just these foes, and they with it."""

    unit: int
    foes: tuple[int, ...]
    by_charge: bool = False


class FightBegan(_Event, frozen=True):
    units: tuple[int, ...]


class FightScored(_Event, frozen=True):
    """`scores` and `wiped_out` are by side. `loser` is None for a draw, or when nobody is left."""

    units: tuple[int, ...]
    scores: tuple[Score, Score]
    wiped_out: tuple[bool, bool]
    loser: int | None
    tests: tuple[tuple[int, Limit], ...] = ()  # The break test that each losing unit faces.


class Fled(_Event, frozen=True):
    unit: int


class Rallied(_Event, frozen=True):
    unit: int


class Chased(_Event, frozen=True):
    quarry: Dash
    pursuers: tuple[Dash, ...]
    caught: bool


class Destroyed(_Event, frozen=True):
    unit: int
    fate: Fate


class ObjectivesScored(_Event, frozen=True):
    """`models` counts each side's models at each objective, and `gained` is by side."""

    models: tuple[tuple[int, int], ...]
    gained: tuple[int, int]


class BattleEnded(_Event, frozen=True):
    result: Result


SideEvent: TypeAlias = (
    RolledOff | FirstChosen | TurnBegan | PhaseBegan | FightBegan | FightScored | ObjectivesScored | BattleEnded
)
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
    | Chased
    | Destroyed
)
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
UnitEvent: TypeAlias = TroopEvent | VehicleEvent | Injured | ConditionChanged
Event: TypeAlias = SideEvent | UnitEvent
