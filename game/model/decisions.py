"""What the battle is waiting for. `side` must answer, and it is not always the side whose turn it is."""

from typing import TypeAlias

from msgspec import Struct

from game.model.battle import Phase
from game.model.events import MoveKind
from game.model.orders import Shoot


class _Decision(Struct, frozen=True, tag=True):
    side: int


class Deployment(_Decision, frozen=True):
    """Answer: Deploy, with one of `units`."""

    units: tuple[int, ...]


class PlayFirst(_Decision, frozen=True):
    """Answer: Accept to take the first turn, or Decline to give it away."""


class Act(_Decision, frozen=True):
    """Answer: this phase's order (Move; Shoot or Run; Charge) for one of `units`, or EndPhase."""

    phase: Phase
    units: tuple[int, ...]


class ExtraMove(_Decision, frozen=True):
    """A run, or a move after a fight, whose distance has been rolled. Answer: Move, or Decline."""

    unit: int
    kind: MoveKind
    metres: float


class GoToGround(_Decision, frozen=True):
    """`unit` is about to be shot at. Answer: Accept or Decline."""

    unit: int
    shot: Shoot


class Overwatch(_Decision, frozen=True):
    """Answer: Accept, Decline, or a Shoot at the charger that withholds some weapons."""

    unit: int
    charger: int


class ChooseFoe(_Decision, frozen=True):
    """These models could strike any of `targets`. Answer: Strike."""

    unit: int
    models: tuple[int, ...]
    targets: tuple[int, ...]


class Pursuit(_Decision, frozen=True):
    """Answer: Pursue one of `targets`, or Decline."""

    unit: int
    targets: tuple[int, ...]


Decision: TypeAlias = Deployment | PlayFirst | Act | ExtraMove | GoToGround | Overwatch | ChooseFoe | Pursuit
