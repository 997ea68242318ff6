"""The one source of chance."""

import random
from collections import defaultdict, deque
from enum import StrEnum

PIP = 15.0


class Purpose(StrEnum):
    ROLL_OFF = "roll-off"
    LEADERSHIP = "leadership"
    CLIMB = "climb"
    DANGER = "danger"
    RUN = "run"
    HIT = "hit"
    WOUND = "wound"
    SAVE = "save"
    FEEL_NO_PAIN = "feel no pain"
    CHARGE = "charge"
    PURSUIT = "pursuit"
    FALL_BACK = "fall back"
    FOLLOW_UP = "follow up"


class Dice:
    def __init__(self, seed: int) -> None:
        # Only random() is promised to give the same numbers in every version of Python.
        self._random = random.Random(f"dice {seed}").random
        self._forced: defaultdict[Purpose, deque[int]] = defaultdict(deque)

    def force(self, purpose: Purpose, *faces: int) -> None:
        """The next dice rolled for this purpose will show these faces."""
        if not all(1 <= face <= 6 for face in faces):
            raise ValueError(f"a die shows 1 to 6, not {faces}")
        self._forced[purpose].extend(faces)

    @property
    def unused(self) -> dict[Purpose, tuple[int, ...]]:
        """Forced faces that have not been rolled."""
        return {purpose: tuple(faces) for purpose, faces in self._forced.items() if faces}

    def roll(self, count: int, purpose: Purpose) -> tuple[int, ...]:
        forced = self._forced[purpose]
        return tuple([forced.popleft() if forced else int(self._random() * 6) + 1 for _ in range(count)])
