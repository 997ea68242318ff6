"""The facts of a battle. Nothing else changes one. Units and models are named by id."""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from game.geometry.points import Path, Point
from game.model.battle import Phase, Result
from game.model.profiles import Weapon
from game.model.rolls import Limit, Reason, Roll
from game.model.units import Grounded


class MoveKind(StrEnum):
    MOVE = "move"
    RUN = "run"
    CHARGE = "charge"
    CLOSE_IN = "close in"
    FALL_BACK = "fall back"
    FOLLOW_UP = "follow up"


class Trial(StrEnum):
    """What a test was taken for."""

    MORALE = "morale"
    BREAK = "break"
    RALLY = "rally"
    TURN_AND_FIGHT = "turn and fight"
    CLIMB = "climb"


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


class FirstChosen(_Event, frozen=True):
    chooser: int
    first: int


class TurnBegan(_Event, frozen=True):
    round: int
    side: int


class PhaseBegan(_Event, frozen=True):
    phase: Phase


class Moved(_Event, frozen=True):
    """`steps` holds only the models that left their places."""

    unit: int
    kind: MoveKind
    steps: tuple[Step, ...]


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
UnitEvent: TypeAlias = (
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
    | ChargeDeclared
    | ChargeRolled
    | Locked
    | Fled
    | Rallied
    | Chased
    | Destroyed
)
Event: TypeAlias = SideEvent | UnitEvent
