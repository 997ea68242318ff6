"""Events that concern a side or the whole battle."""

from typing import TypeAlias

from game.model.battle import Phase, Result
from game.model.events.parts import BaseEvent, FightScore, Reaction
from game.model.rolls import RollLimit


class RolledOff(BaseEvent, frozen=True, tag="RolledOff"):
    """The sides rolled off. `dice` has a pair for each attempt, since a tie is rolled again."""

    dice: tuple[tuple[int, int], ...]
    winner: int


class FirstChosen(BaseEvent, frozen=True, tag="FirstChosen"):
    """The side that plays `first` begins with a score of `head_start`. With no `chooser`, the scenario said so."""

    chooser: int | None
    first: int
    head_start: int = 0


class TurnBegan(BaseEvent, frozen=True, tag="TurnBegan"):
    round: int
    side: int


class PhaseBegan(BaseEvent, frozen=True, tag="PhaseBegan"):
    phase: Phase


class SmokeCleared(BaseEvent, frozen=True, tag="SmokeCleared"):
    """All the smoke that this side fired is gone."""

    side: int


class FightBegan(BaseEvent, frozen=True, tag="FightBegan"):
    units: tuple[int, ...]


class FightScored(BaseEvent, frozen=True, tag="FightScored"):
    """A round of a fight was scored. `scores` and `wiped_out` are by side, and `loser` is None if neither lost."""

    units: tuple[int, ...]
    scores: tuple[FightScore, FightScore]
    wiped_out: tuple[bool, bool]
    loser: int | None
    tests: tuple[tuple[int, RollLimit], ...] = ()  # The break test that each losing unit faces.


class ObjectivesScored(BaseEvent, frozen=True, tag="ObjectivesScored"):
    """The objectives were counted. `models` has each side's models at each objective, and `gained` is by side."""

    models: tuple[tuple[int, int], ...]
    gained: tuple[int, int]


class AnsweredUnasked(BaseEvent, frozen=True, tag="AnsweredUnasked"):
    """A unit's reaction was taken or turned down without asking its player."""

    unit: int
    reaction: Reaction
    taken: bool


class Conceded(BaseEvent, frozen=True, tag="Conceded"):
    side: int


class BattleEnded(BaseEvent, frozen=True, tag="BattleEnded"):
    result: Result


SideEvent: TypeAlias = (
    RolledOff
    | FirstChosen
    | TurnBegan
    | PhaseBegan
    | SmokeCleared
    | FightBegan
    | FightScored
    | ObjectivesScored
    | AnsweredUnasked
    | Conceded
    | BattleEnded
)
