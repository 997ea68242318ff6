"""Random choices that are the same in every version of Python."""

import math
import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def direction(degrees: float) -> complex:
    """The unit vector so many degrees clockwise from the x axis. Multiplying by it turns a point."""
    return complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def degrees_of(vector: complex) -> float:
    return math.degrees(math.atan2(vector.imag, vector.real))


class Chance:
    """Everything is drawn from random(), which alone is promised never to change."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed).random

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._random()

    def within(self, limit: float) -> float:
        return self.between(-limit, limit)

    def happens(self, probability: float) -> bool:
        return self._random() < probability

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._random() * len(choices))]

    def sign(self) -> int:
        return self.pick((-1, 1))

    def turn(self, degrees: float = 180) -> complex:
        """A rotation of up to so many degrees either way."""
        return direction(self.within(degrees))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())
