"""The distances that are rolled for: charges, runs, falling back, following up and explosions."""

import math
from itertools import product
from typing import NamedTuple

from game.model.events import MoveKind
from game.model.rolls import DIE_FACES
from game.rules.dice import PIP, Dice, Purpose


class DistanceRoll(NamedTuple):
    """A distance as a value: so many dice, at 15 m a pip."""

    dice: int
    purpose: Purpose

    def roll(self, dice: Dice) -> tuple[int, ...]:
        return dice.roll(self.dice, self.purpose)

    def pips(self, faces: tuple[int, ...]) -> int:
        return sum(faces)

    def metres(self, faces: tuple[int, ...]) -> float:
        return self.pips(faces) * PIP

    @property
    def outcomes(self) -> list[tuple[int, ...]]:
        """Every way that the dice can fall, each as likely as the next."""
        return list(product(DIE_FACES, repeat=self.dice))

    @property
    def mean(self) -> float:
        """The mean distance, in metres."""
        return math.fsum(map(self.metres, self.outcomes)) / len(self.outcomes)


EXPLOSION_RADIUS = DistanceRoll(1, Purpose.BLAST)
_MOVES = {
    MoveKind.CHARGE: DistanceRoll(2, Purpose.CHARGE),
    MoveKind.RUN: DistanceRoll(1, Purpose.RUN),
    MoveKind.FALL_BACK: DistanceRoll(2, Purpose.FALL_BACK),
    MoveKind.FOLLOW_UP: DistanceRoll(1, Purpose.FOLLOW_UP),
}


def distance_roll(kind: MoveKind) -> DistanceRoll:
    """The roll for a move of this kind."""
    return _MOVES[kind]
