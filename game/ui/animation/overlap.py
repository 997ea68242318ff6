"""Which events may play at the same time: moves that keep clear of each other, their rolls, and tests of nerve."""

from collections.abc import Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.model import events as ev
from game.model.battle import Battle
from game.model.events import Event, KindOfTest
from game.ui.animation.clips import Clip

# Each begins so many seconds after the last, so that the eye can follow them.
_STAGGER = 0.15


class UnderWay(NamedTuple):
    """An event whose clip has been playing for so many seconds."""

    event: Event
    clip: Clip
    elapsed: float

    @property
    def share(self) -> float:
        return min(self.elapsed / self.clip.seconds, 1.0) if self.clip.seconds else 0.0


def can_overlap(event: Event) -> bool:
    if isinstance(event, ev.Tested):
        return event.trial in (KindOfTest.MORALE, KindOfTest.RALLY)
    return isinstance(event, ev.Moved | ev.WentFlatOut | ev.DistanceRolled)


def may_begin(event: Event, under_way: Sequence[UnderWay], battle: Battle) -> bool:
    """Whether the event may begin before those that come before it have ended."""
    if not can_overlap(event) or not all(can_overlap(each.event) for each in under_way):
        return False
    if under_way[-1].elapsed < min(_STAGGER, under_way[-1].clip.seconds):
        return False
    return not any(_cross(event, each.event, battle) for each in under_way if each.elapsed < each.clip.seconds)


def _cross(first: Event, second: Event, battle: Battle) -> bool:
    """Whether both are moves, and a model of one goes where a model of the other does."""
    if not (isinstance(first, ev.Moved) and isinstance(second, ev.Moved) and first.steps and second.steps):
        return False
    bases = battle.units[first.unit].bases.extent + battle.units[second.unit].bases.extent
    return first.unit == second.unit or _ground_covered(first).distance(_ground_covered(second)) < bases


def _ground_covered(move: ev.Moved) -> BaseGeometry:
    return shapely.MultiPoint([point for step in move.steps for point in step.path]).convex_hull
