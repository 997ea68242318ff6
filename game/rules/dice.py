"""The dice, which are the one source of chance in a battle."""

import random
from collections import defaultdict, deque
from collections.abc import Iterable
from enum import StrEnum

# The metres that one pip of a die is worth in a roll for distance.
PIP = 15.0


class Purpose(StrEnum):
    """What a die is rolled for. Tests and lessons force dice by it."""

    ROLL_OFF = "roll-off"
    LEADERSHIP = "leadership"
    CLIMB = "climb"
    INITIATIVE = "initiative"  # To withdraw, or to hit and run.
    DANGER = "danger"
    RUN = "run"
    SHOTS = "shots"
    HIT = "hit"
    GARRISON_HITS = "garrison hits"
    WOUND = "wound"
    SAVE = "save"
    FEEL_NO_PAIN = "feel no pain"
    CHARGE = "charge"
    PURSUIT = "pursuit"
    FALL_BACK = "fall back"
    FOLLOW_UP = "follow up"
    HIT_AND_RUN = "hit and run"
    LOCATION = "location"
    REGENERATION = "regeneration"
    TOUGHNESS = "toughness"
    STRENGTH = "strength"
    ARMOUR = "armour"
    DAMAGE = "damage"
    WEAPON = "weapon"
    CRASH = "crash"
    CAST = "cast"
    BLAST = "blast"
    SCATTER = "scatter"
    HOUR = "hour"  # The direction of a scatter, from 1 to 12.
    RECOVERY = "recovery"  # This and the next two are rolled between the battles of a campaign.
    FATE = "fate"
    LIMB = "limb"


def fresh_seed() -> int:
    """A random seed that is short enough to type."""
    return random.randrange(1_000_000)


class Dice:
    """Dice that follow from a seed or, with none, come from the system's randomness as each is rolled.

    Every die is a number from 0 up to 1, and `past` are those to come first. `drawn` counts the dice so far, forced
    ones too, so that a seed and a count say which come next.
    """

    def __init__(self, seed: int | None, past: Iterable[float] = ()) -> None:
        self.seed = seed
        self.drawn = 0
        # Only random() is promised to give the same numbers in every version of Python.
        self._random = (random.SystemRandom() if seed is None else random.Random(f"dice {seed}")).random
        # A seed's numbers keep their places, whatever has been rolled instead of the first of them.
        self._stream = list(past)
        if seed is not None:
            for _ in self._stream:
                self._random()
        self._forced: defaultdict[Purpose, deque[int]] = defaultdict(deque)

    def force(self, purpose: Purpose, *faces: int) -> None:
        """The next dice rolled for this purpose will show these faces."""
        most = 12 if purpose is Purpose.HOUR else 6
        if not all(1 <= face <= most for face in faces):
            raise ValueError(f"a die shows 1 to {most}, not {faces}")
        self._forced[purpose].extend(faces)

    @property
    def unused(self) -> dict[Purpose, tuple[int, ...]]:
        """Forced faces that have not been rolled."""
        return {purpose: tuple(faces) for purpose, faces in self._forced.items() if faces}

    @property
    def rolled(self) -> tuple[float, ...]:
        """The dice so far, from which the same rolls can be made again."""
        return tuple(self._stream[: self.drawn])

    def rewound(self, drawn: int) -> "Dice":
        """These dice as they were after so many: the same ones will come again."""
        dice = Dice(self.seed, self._stream)
        dice._stream += [dice._random() for _ in range(len(self._stream), drawn)]
        dice.drawn = drawn
        for purpose, faces in self.unused.items():
            dice.force(purpose, *faces)
        return dice

    def forked(self, seed: int) -> "Dice":
        """Dice that remember those already rolled, and know nothing of the ones that these will show."""
        dice = Dice(seed, self.rolled)
        dice.drawn = self.drawn
        return dice

    def pick(self, choices: int, purpose: Purpose) -> int:
        """Picks an index below `choices`, each as likely as the next. A forced face counts from 1."""
        if self.drawn == len(self._stream):
            forced, chance = self._forced[purpose], self._random()
            self._stream.append((forced.popleft() - 0.5) % choices / choices if forced else chance)
        self.drawn += 1
        return int(self._stream[self.drawn - 1] * choices)

    def roll(self, count: int, purpose: Purpose) -> tuple[int, ...]:
        return tuple([self.pick(6, purpose) + 1 for _ in range(count)])
