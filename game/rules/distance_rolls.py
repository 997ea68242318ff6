"""The distances that are rolled for: charges, runs, falling back, following up, hit and run, and explosions."""

import math
from collections.abc import Collection
from itertools import product
from typing import NamedTuple

from game.cache import cached
from game.model.events import MoveKind
from game.model.profiles import Profile
from game.model.rolls import DIE_FACES
from game.model.units import Unit
from game.rules.dice import PIP, Dice, Purpose
from game.rules.special.registry import unit_rules


def keep_best(faces: tuple[int, ...], count: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The highest so many faces, in the order in which they fell, and the rest."""
    kept, dropped = list(faces), sorted(faces)[: len(faces) - count]
    for face in dropped:
        kept.remove(face)
    return tuple(kept), tuple(dropped)


class DistanceRoll(NamedTuple):
    """A distance as a value: so many dice, at 15 m a pip. Any `extra` are rolled too, and the lowest dropped."""

    dice: int
    purpose: Purpose
    extra: int = 0

    def roll(self, dice: Dice) -> tuple[int, ...]:
        return dice.roll(self.dice + self.extra, self.purpose)

    def pips(self, faces: tuple[int, ...]) -> int:
        return sum(keep_best(faces, self.dice)[0])

    def metres(self, faces: tuple[int, ...]) -> float:
        return self.pips(faces) * PIP

    @property
    def outcomes(self) -> list[tuple[int, ...]]:
        """Every way that the dice can fall, each as likely as the next."""
        return list(product(DIE_FACES, repeat=self.dice + self.extra))

    @property
    def mean(self) -> float:
        """The mean distance, in metres."""
        return math.fsum(map(self.metres, self.outcomes)) / len(self.outcomes)


EXPLOSION_RADIUS = DistanceRoll(1, Purpose.BLAST)
_MOVES = {
    MoveKind.CHARGE: DistanceRoll(2, Purpose.CHARGE),
    MoveKind.RUN: DistanceRoll(1, Purpose.RUN),
    MoveKind.FALL_BACK: DistanceRoll(2, Purpose.FALL_BACK),
    MoveKind.HIT_AND_RUN: DistanceRoll(2, Purpose.HIT_AND_RUN),
    MoveKind.FOLLOW_UP: DistanceRoll(1, Purpose.FOLLOW_UP),
}


@cached
def extra_dice(unit: Unit) -> int:
    """How many more dice than usual the unit rolls to charge, to fall back, and in a pursuit."""
    return extra_dice_of([model.profile for model in unit.models])


def extra_dice_of(profiles: Collection[Profile]) -> int:
    return max([rule.extra_dice for rule in unit_rules(profiles)], default=0)


def distance_roll(kind: MoveKind, unit: Unit | None = None) -> DistanceRoll:
    """The roll for a move of this kind: by this unit, or by one with no special rules."""
    if unit and kind in (MoveKind.CHARGE, MoveKind.FALL_BACK) and (extra := extra_dice(unit)):
        return _MOVES[kind]._replace(extra=extra)
    return _MOVES[kind]
