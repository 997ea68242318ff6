"""A battle from its first order to now: what was ordered, and what happened."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Annotated

from msgspec import Meta, Struct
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
    """A place in a record, given by how many events, orders and dice had gone before it."""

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
    """All that is needed to show a battle again, or to go on with it. The events alone give the battle.

    `pauses` has a decision point before each order, and one more for now. A battle with no `seed` keeps the dice that
    it has `rolled`, and nothing tells which are to come. `rules` is the edition under which the battle began.
    """

    field: Battlefield
    armies: tuple[Army, Army]
    seed: int | None
    rolled: tuple[Annotated[float, Meta(ge=0, lt=1)], ...] = ()
    events: tuple[Event, ...]
    orders: tuple[Order, ...]
    pauses: tuple[DecisionPoint, ...]
    rules: int = RULES

    def battles(self) -> Iterator[Battle]:
        """The battle before the first event, and after each."""
        return accumulate(self.events, apply, initial=Battle.muster(self.field, self.armies))

    def battle(self) -> Battle:
        """The battle after the last event."""
        *_, last = self.battles()
        return last

    def pause_before(self, events: int) -> int:
        """The number of the last decision point that came after no more than so many events."""
        return max((index for index, pause in enumerate(self.pauses) if pause.at.events <= events), default=0)

    def up_to(self, pause: int) -> "Record":
        """The record as it was at the decision point of this number."""
        at = self.pauses[pause].at
        return replace(
            self,
            rolled=self.rolled[: at.dice],
            events=self.events[: at.events],
            orders=self.orders[:pause],
            pauses=self.pauses[: pause + 1],
        )
