"""What a round of a fight asks of each unit's states. The plain answers are a vehicle's."""

from abc import abstractmethod
from collections.abc import Collection, Hashable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from game.geometry.points import Floats
from game.model.units import Unit
from game.odds.chains import Plights, Steps
from game.odds.tracks import Indices

# The order in which a unit's unhurt models would take wounds, by their places in its list of the living.
Queue: TypeAlias = tuple[int, ...]


class Reach(NamedTuple):
    """Where blows can lead from the `starts`, in any of the `queues`. `states` are those that `steps` counts from 0."""

    starts: list[int]
    queues: Collection[Queue]
    states: Indices
    steps: Steps


class Combatant(Plights):
    @abstractmethod
    def fighting(self, state: int) -> Hashable:
        """The same for states in which the unit strikes and is struck alike."""

    @abstractmethod
    def reaches(self, starts: Mapping[Queue, set[int]], wounds: int) -> Iterator[Reach]:
        """They cover the states that start in each queue, as far as so many wounds can go."""

    def scoring(self, state: int) -> Hashable:
        """As `ending`, but the same whichever of several like models have fallen."""
        return self.ending(state)

    def dead(self, state: int) -> int:
        """A bit for each model that has fallen, if that leaves others standing."""
        return 0

    def queue(self, foe: Unit) -> Queue:
        return ()

    def spent(self, state: int) -> Collection[int]:
        """The ids of models that were slowed after their turn to strike, and so must not strike again."""
        return ()

    def delays(self, states: list[int], initiative: int) -> dict[int, int]:
        """Those in which a model misses this step by having been slowed, with the states that remember that."""
        return {}

    def injuries(self, chances: Floats) -> list[tuple[list[int], list[int], Floats]]:
        """States that only count a model's wounds, those that they stand for, and the chances from each to each."""
        return []
