"""The values that events are made of."""

from enum import StrEnum

from msgspec import UNSET, Struct, UnsetType

from game.geometry.shapes.points import Path
from game.model.rolls import Reason
from game.model.units import Injuries


class Reaction(StrEnum):
    """A choice that a unit is offered in the middle of an order or a fight."""

    GO_TO_GROUND = "go to ground"
    OVERWATCH = "overwatch"
    FLEE = "flee a charge"
    PURSUIT = "pursuit"
    HIT_AND_RUN = "hit and run"
    JINK = "jink"
    DEATH_OR_GLORY = "death or glory"
    COMBAT_REFORM = "combat reform"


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
    SCOUT = "scout"
    POWER = "power"
    WITHDRAW = "withdraw"
    HIT_AND_RUN = "hit and run"
    AFTER_REFORM = "after a reform"


class KindOfTest(StrEnum):
    """What a test was taken for."""

    MORALE = "morale"
    BREAK = "break"
    RALLY = "rally"
    TURN_AND_FIGHT = "turn and fight"
    POWER = "power"
    CLIMB = "climb"
    REFORM = "reform"
    KEEP_FEET = "keep its feet"
    STAND_UP = "stand up"
    FEAR = "fear"
    PINNING = "pinning"
    WITHDRAW = "withdraw"
    HIT_AND_RUN = "hit and run"


class DamageResult(StrEnum):
    SHAKEN = "shaken"
    STUNNED = "stunned"
    WEAPON_DESTROYED = "weapon destroyed"
    IMMOBILISED = "immobilised"
    EXPLODES = "explodes"


class LossCause(StrEnum):
    """Why some models were lost without a wound."""

    LEFT_BEHIND = "left behind"
    CRUSHED = "crushed"
    NO_ROOM = "no room"
    FELL = "fell"


class DestructionCause(StrEnum):
    """Why a whole unit was lost at once."""

    CAUGHT = "caught"
    RUN_DOWN = "run down"
    LEFT_TABLE = "left the table"
    TRAPPED = "trapped"
    NEVER_ARRIVED = "never arrived"


class ModelMove(Struct, frozen=True):
    """One model's part in a move, and the way that it faces afterwards."""

    model: int
    path: Path
    facing: float
    cost: float
    allowance: float


class FightScore(Struct, frozen=True):
    """One side's score in a fight. Each part is a reason, whose first value is what it adds."""

    parts: tuple[Reason, ...]

    @property
    def total(self) -> int:
        return sum(part.values[0] for part in self.parts)


class PursuitRoll(Struct, frozen=True):
    """One unit's roll in a pursuit."""

    unit: int
    die: int
    initiative: int
    dropped: tuple[int, ...] | UnsetType = UNSET  # The lowest dice, if more were rolled than count.

    @property
    def total(self) -> int:
        return self.die + self.initiative


class Condition(Struct, frozen=True):
    """The values of a model that injuries can change."""

    WS: int
    BS: int
    I: int
    W: int
    injuries: Injuries


class BaseEvent(Struct, frozen=True):
    """The base of every event. A save knows each by its `tag`, which must never change."""
