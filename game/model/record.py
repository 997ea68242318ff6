"""A battle from its first order to now: what was ordered, and what happened."""

from collections.abc import Iterator
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from game.model.apply import apply
from game.model.battle import Battle
from game.model.battlefield import Battlefield
from game.model.events import Event
from game.model.orders import Order
from game.model.profiles import Army

# The edition of the rules. A release in which the same orders can give another battle raises it.
RULES = 2


class RecordPosition(Struct, frozen=True, array_like=True):
    """A moment, by how many events, orders and dice had gone before it."""

    events: int
    orders: int
    dice: int


class DecisionPoint(Struct, frozen=True, array_like=True):
    """A moment at which the battle waited for `side`, or for nobody once it was over.

    A half-done procedure cannot be stored, so play resumes from `step`, where it began, and is given the same answers.
    """

    at: RecordPosition
    step: RecordPosition
    side: int | None


class Record(Struct, frozen=True, kw_only=True):
    """There is one pause before each order, and one more for now. The events alone give the battle.

    `rules` is the edition under which the battle began.
    """

    field: Battlefield
    armies: tuple[Army, Army]
    seed: int
    events: tuple[Event, ...]
    orders: tuple[Order, ...]
    pauses: tuple[DecisionPoint, ...]
    rules: int = RULES

    def battles(self) -> Iterator[Battle]:
        """The battle before the first event, and after each."""
        return accumulate(self.events, apply, initial=Battle.muster(self.field, self.armies))

    def battle(self) -> Battle:
        *_, last = self.battles()
        return last

    def pause_before(self, events: int) -> int:
        """The number of the last pause that came after no more than so many events."""
        return max((index for index, pause in enumerate(self.pauses) if pause.at.events <= events), default=0)

    def up_to(self, pause: int) -> "Record":
        """As it was at that pause."""
        at = self.pauses[pause].at
        return replace(
            self, events=self.events[: at.events], orders=self.orders[:pause], pauses=self.pauses[: pause + 1]
        )
