"""Playing a record's orders again, to see that they give the same battle."""

from itertools import zip_longest
from typing import NamedTuple

from msgspec import Struct

from game.geometry.paths.courses import turn_between
from game.model.events import Event
from game.model.record import Record
from game.model.refusals import Refusal
from game.rules.dice import Dice
from game.rules.engine import Engine, Refused


class Difference(NamedTuple):
    """Where the rules and the record first differ: an order is refused, or the event of this index differs."""

    order: int
    event: int
    recorded: Event | None = None
    replayed: Event | None = None
    refusal: Refusal | None = None


def verify_record(record: Record) -> Difference | None:
    """The first difference between the record and its orders played again, or None if there is none."""
    number, seen = 0, 0
    try:
        engine = Engine.start(record.field, record.armies, Dice(record.seed, record.rolled))
        for number, point in enumerate(record.pauses):
            if number:
                engine.give(record.orders[number - 1])
            for index, (old, new) in enumerate(
                zip_longest(record.events[seen : point.at.events], engine.events[seen:]), seen
            ):
                if not nearly_equal(old, new):
                    return Difference(number, index, old, new)
            seen = point.at.events
    except Refused as refused:
        return Difference(number, seen, refusal=refused.refusal)
    return None


def nearly_equal(old: object, new: object) -> bool:
    """Whether two values are equal but for the last digits of floats, in which two machines' sines may differ."""
    if old == new:
        return True
    if isinstance(old, float) and isinstance(new, float):
        return abs(old - new) < 1e-6
    if isinstance(old, Struct) and isinstance(new, Struct) and type(old) is type(new):
        return all(
            (_same_facing if name == "facing" else nearly_equal)(getattr(old, name), getattr(new, name))
            for name in old.__struct_fields__
        )
    return (
        isinstance(old, tuple) and isinstance(new, tuple) and len(old) == len(new) and all(map(nearly_equal, old, new))
    )


def _same_facing(old: float, new: float) -> bool:
    """Whether two facings are nearly equal. A hair short of 360° counts as 0°."""
    return nearly_equal(turn_between(old, new), 0.0)
