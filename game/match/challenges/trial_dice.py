"""The dice of the judge's trials. They are the same for every plan, and on every computer."""

import random
from collections import Counter
from functools import lru_cache

from game.model.battle import Phase
from game.rules.dice import Dice, Purpose


class TrialDice(Dice):
    """The dice of one trial among so many. Each trial's are fair and independent, but the trials are stratified.

    The nth die that a phase rolls for a purpose shows each face in an equal share of the trials. That takes much of
    the noise out of their mean, and an order that rolls no such die cannot change how it falls.
    """

    def __init__(self, trial: int, trials: int) -> None:
        super().__init__(0)
        self._trial, self._trials = trial, trials
        self.phase = Phase.MOVEMENT
        self._counts = Counter[tuple[Phase, Purpose]]()
        # The purpose, the number of faces and the result of each die since the step began.
        self.picked: list[tuple[Purpose, int, int]] = []

    def begin_step(self, phase: Phase) -> None:
        self.phase, self.picked = phase, []

    def put_back(self) -> None:
        """Goes back to the beginning of the step, so that its dice come again."""
        self._counts.subtract((self.phase, purpose) for purpose, _, _ in self.picked)
        self.picked = []

    def pick(self, choices: int, purpose: Purpose) -> int:
        self._counts[kind := (self.phase, purpose)] += 1
        face = int(_across_trials(kind, self._counts[kind], self._trials)[self._trial] * choices)
        self.picked.append((purpose, choices, face))
        return face


@lru_cache(maxsize=512)
def _across_trials(kind: tuple[Phase, Purpose], number: int, trials: int) -> list[float]:
    """Evenly spaced numbers between 0 and 1, shuffled. Only random() is the same in every version of Python."""
    draw = random.Random(f"trials {kind[0]} {kind[1]} {number}").random
    return sorted(((trial + 0.5) / trials for trial in range(trials)), key=lambda _: draw())
