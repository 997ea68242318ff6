"""What the battle is waiting for. `side` must answer, and it is not always the side whose turn it is."""

from typing import TypeAlias

from msgspec import Struct

from game.model.battle import Phase
from game.model.events import MoveKind
from game.model.orders import Shoot
from game.model.rolls import RollLimit


class _Decision(Struct, frozen=True, tag=True):
    side: int


class Deployment(_Decision, frozen=True):
    """Answer: Deploy, Board or Reserve, with one of `units`."""

    units: tuple[int, ...]


class PlayFirst(_Decision, frozen=True):
    """Answer: Accept to take the first turn, or Decline to give it away."""


class Act(_Decision, frozen=True):
    """Answer: an order of this phase for one of `units`, or EndPhase.

    Movement: Arrive, Move, Steer, Reform, BreakRanks, Fly, Shock or Disembark. Shooting: Shoot or Run. Charge: Charge.
    """

    phase: Phase
    units: tuple[int, ...]
    casters: tuple[int, ...] = ()  # The units that may Cast, whether or not they are among `units`.
    withdrawers: tuple[int, ...] = ()  # The locked squads that may Withdraw. They are not among `units`.


class Withdrawal(_Decision, frozen=True):
    """No unit can move but by leaving a fight. Answer: Withdraw for one of `units`, or Decline or EndPhase."""

    units: tuple[int, ...]


class UsePowers(_Decision, frozen=True):
    """Nothing is left to do in this phase but powers. Answer: Cast for one of `casters`, or EndPhase or Decline."""

    phase: Phase
    casters: tuple[int, ...]


class ExtraMove(_Decision, frozen=True):
    """A scout's move, a run, going flat out, or a move after a fight.

    Answer: Move, Steer or Fly, as suits the unit; or Decline.
    """

    unit: int
    kind: MoveKind
    metres: float


class GoToGround(_Decision, frozen=True):
    """`unit` is about to be shot at. Answer: Accept or Decline."""

    unit: int
    shot: Shoot


class Jink(_Decision, frozen=True):
    """`unit` is about to be shot at. Answer: Accept or Decline."""

    unit: int
    shot: Shoot


class DeathOrGlory(_Decision, frozen=True):
    """`unit` has stood its ground before a tank. Answer: Defy, or Decline."""

    unit: int
    tank: int


class CombatReform(_Decision, frozen=True):
    """Answer: Reform, or Decline. A regiment that lost must then pass a Leadership test on `test`."""

    unit: int
    test: RollLimit | None


class FormUp(_Decision, frozen=True):
    """A regiment has rallied. Answer: Reform."""

    unit: int


class Overwatch(_Decision, frozen=True):
    """`unit` is charged, and may fire, or flee, or do either.

    Answer: Accept to fire if it can, a Shoot at the charger that withholds some weapons, Decline to stand, or Flee.
    """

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


class LeaveFight(_Decision, frozen=True):
    """`unit` may hit and run. Answer: Accept or Decline."""

    unit: int


Reacting: TypeAlias = GoToGround | Jink | Overwatch | Pursuit | LeaveFight | DeathOrGlory | CombatReform
Decision: TypeAlias = (
    Deployment
    | PlayFirst
    | Act
    | UsePowers
    | Withdrawal
    | ExtraMove
    | GoToGround
    | Overwatch
    | ChooseFoe
    | Pursuit
    | LeaveFight
    | Jink
    | DeathOrGlory
    | CombatReform
    | FormUp
)
