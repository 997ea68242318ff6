"""Events that concern a side or the whole battle."""

from typing import TypeAlias

from game.model.battle import Phase, Result
from game.model.events.parts import Fact, Score
from game.model.rolls import Limit


class RolledOff(Fact, frozen=True, tag="RolledOff"):
    """Both sides' dice, once more for each tie."""

    dice: tuple[tuple[int, int], ...]
    winner: int


class FirstChosen(Fact, frozen=True, tag="FirstChosen"):
    """The side that plays `first` begins with a score of `head_start`."""

    chooser: int
    first: int
    head_start: int = 0


class TurnBegan(Fact, frozen=True, tag="TurnBegan"):
    round: int
    side: int


class PhaseBegan(Fact, frozen=True, tag="PhaseBegan"):
    phase: Phase


class FightBegan(Fact, frozen=True, tag="FightBegan"):
    units: tuple[int, ...]


class FightScored(Fact, frozen=True, tag="FightScored"):
    """`scores` and `wiped_out` are by side. `loser` is None for a draw, or when nobody is left."""

    units: tuple[int, ...]
    scores: tuple[Score, Score]
    wiped_out: tuple[bool, bool]
    loser: int | None
    tests: tuple[tuple[int, Limit], ...] = ()  # The break test that each losing unit faces.


class ObjectivesScored(Fact, frozen=True, tag="ObjectivesScored"):
    """`models` counts each side's models at each objective, and `gained` is by side."""

    models: tuple[tuple[int, int], ...]
    gained: tuple[int, int]


class BattleEnded(Fact, frozen=True, tag="BattleEnded"):
    result: Result


SideEvent: TypeAlias = (
    RolledOff | FirstChosen | TurnBegan | PhaseBegan | FightBegan | FightScored | ObjectivesScored | BattleEnded
)
