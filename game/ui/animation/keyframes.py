"""The battle as it was shown at any earlier moment, for undo and for replays."""

from collections.abc import Sequence
from copy import copy

from game.model.battle import Battle
from game.model.events import Event
from game.ui.animation.queue import AnimationQueue

_STRIDE = 16


class Keyframes:
    """Keeps a copy of the queue every few events, so that any moment is only a few events away from one."""

    def __init__(self, opening: Battle) -> None:
        self._keyframes = [AnimationQueue(opening)]

    def after(self, events: Sequence[Event]) -> AnimationQueue:
        """A new queue that has shown these events. If they differ from those of earlier calls, call `cut` first."""
        while (begin := _STRIDE * (len(self._keyframes) - 1)) + _STRIDE <= len(events):
            self._keyframes.append(_advanced_copy(self._keyframes[-1], events[begin : begin + _STRIDE]))
        index = len(events) // _STRIDE
        return _advanced_copy(self._keyframes[index], events[index * _STRIDE :])

    def cut(self, events: int) -> None:
        """Forgets the keyframes that come after so many events."""
        del self._keyframes[events // _STRIDE + 1 :]


def _advanced_copy(queue: AnimationQueue, events: Sequence[Event]) -> AnimationQueue:
    twin = copy(queue)
    vars(twin).update({name: copy(value) for name, value in vars(queue).items()})
    twin.add(events)
    twin.skip()
    twin.take_messages()
    return twin
