"""Why an order cannot be given."""

from enum import Enum, auto

from msgspec import Struct


class Bar(Enum):
    BATTLE_OVER = auto()
    WRONG_ANSWER = auto()
    NO_SUCH_UNIT = auto()
    NOT_YOURS = auto()
    NOT_AN_ENEMY = auto()
    NOT_ON_TABLE = auto()
    NOT_THIS_UNIT = auto()
    NOT_A_CHOICE = auto()
    ALREADY_DEPLOYED = auto()
    WRONG_COUNT = auto()
    BAD_PATH = auto()
    OUTSIDE_ZONE = auto()
    NO_ROOM = auto()
    NO_ROOM_LEFT = auto()
    OFF_TABLE = auto()
    IMPASSABLE = auto()
    THROUGH_ENEMY = auto()
    OVERLAP = auto()
    NEAR_ENEMY = auto()
    TOO_FAR = auto()
    CHAIN = auto()
    CHAIN_NO_CLOSER = auto()
    LOCKED = auto()
    FLEEING = auto()
    GROUNDED = auto()
    RALLIED = auto()
    MOVED = auto()
    RAN = auto()
    FIRED = auto()
    FIRED_UNWIELDY = auto()
    DECLARED = auto()
    OVERWATCH_SPENT = auto()
    TARGET_LOCKED = auto()
    NO_WEAPON = auto()
    NO_SUCH_WEAPON = auto()
    OUT_OF_SIGHT = auto()
    OUT_OF_RANGE = auto()


class Refusal(Struct, frozen=True):
    """`name` is the unit or the thing that it is about. `metres` is by how much a limit was missed."""

    bar: Bar
    name: str = ""
    metres: float = 0.0
