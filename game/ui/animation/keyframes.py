"""The battle as it was shown at any earlier moment, for undo and for replays."""

from collections.abc import Sequence
from copy import copy

from game.model.battle import Battle
from game.model.events import Event
from game.ui.animation.queue import AnimationQueue

_STRIDE = 16


class Keyframes:
    """It keeps a queue at every few events, so that any moment is only a few events' work away."""

    def __init__(self, opening: Battle) -> None:
        self._stills = [AnimationQueue(opening)]

    def after(self, events: Sequence[Event]) -> AnimationQueue:
        """A queue of its own that has shown these. They must agree with those of earlier calls, or be cut."""
        while (begin := _STRIDE * (len(self._stills) - 1)) + _STRIDE <= len(events):
            self._stills.append(_further(self._stills[-1], events[begin : begin + _STRIDE]))
        index = len(events) // _STRIDE
        return _further(self._stills[index], events[index * _STRIDE :])

    def cut(self, events: int) -> None:
        """Forgets what followed so many events."""
        del self._stills[events // _STRIDE + 1 :]


def _further(queue: AnimationQueue, events: Sequence[Event]) -> AnimationQueue:
    twin = copy(queue)
    vars(twin).update({name: copy(value) for name, value in vars(queue).items()})
    twin.add(events)
    twin.skip()
    return twin
