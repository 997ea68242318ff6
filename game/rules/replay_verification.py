"""Playing a record's orders again, to see that they give the same battle."""

from itertools import zip_longest
from typing import NamedTuple

from msgspec import Struct

from game.geometry.paths.courses import turn_between
from game.model.events import Event
from game.model.record import Record
from game.model.refusals import Refusal
from game.rules.engine import Engine, Refused


class Difference(NamedTuple):
    """Where the rules and the record first part: an order is refused, or the event of this index differs."""

    order: int
    event: int
    recorded: Event | None = None
    replayed: Event | None = None
    refusal: Refusal | None = None


def verify_record(record: Record) -> Difference | None:
    number, seen = 0, 0
    try:
        engine = Engine.start(record.field, record.armies, record.seed)
        for number, pause in enumerate(record.pauses):
            if number:
                engine.give(record.orders[number - 1])
            for index, (old, new) in enumerate(
                zip_longest(record.events[seen : pause.at.events], engine.events[seen:]), seen
            ):
                if not nearly_equal(old, new):
                    return Difference(number, index, old, new)
            seen = pause.at.events
    except Refused as refused:
        return Difference(number, seen, refusal=refused.refusal)
    return None


def nearly_equal(old: object, new: object) -> bool:
    """Equal, but for the last digits of a distance, in which two machines' sines may differ."""
    if old == new:
        return True
    if isinstance(old, float) and isinstance(new, float):
        return abs(old - new) < 1e-6
    if isinstance(old, Struct) and isinstance(new, Struct) and type(old) is type(new):
        return all(
            (_same_way if name == "facing" else nearly_equal)(getattr(old, name), getattr(new, name))
            for name in old.__struct_fields__
        )
    return (
        isinstance(old, tuple) and isinstance(new, tuple) and len(old) == len(new) and all(map(nearly_equal, old, new))
    )


def _same_way(old: float, new: float) -> bool:
    """A hair short of 360° is 0°."""
    return nearly_equal(turn_between(old, new), 0.0)
