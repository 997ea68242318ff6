"""Where blows take several states of a unit at once."""

from collections.abc import Hashable, Sequence
from functools import reduce
from itertools import groupby

import numpy as np

from game.geometry.shapes.points import Floats
from game.odds.markov.unit_states import TroopStates, UnitStates, landings
from game.rules.wounds.attacks import Attack


class MeleeTransitions:
    """Where attacks lead from some of a unit's states. Each number of steps is worked out once, and kept."""

    def __init__(self, unit_states: UnitStates, starts: list[int]) -> None:
        self._unit_states, self.first = unit_states, unit_states.earliest(min(starts))
        self._start = np.zeros((len(starts), unit_states.size - self.first))
        self._start[np.arange(len(starts)), np.array(starts) - self.first] = 1.0
        self._powers: dict[Hashable, list[Floats]] = {}

    def of(self, attacks: Sequence[Attack]) -> Floats:
        """The chances of going from each of its states (rows) to any from the `first` on (columns)."""
        chances: Floats = self._start
        if isinstance(self._unit_states, TroopStates) and any(len(attack.pools) > 1 for attack in attacks):
            chances = np.pad(chances, ((0, 0), (self.first, 0)))
            return reduce(self._unit_states.after_pools, attacks, chances)[:, self.first :]
        history: tuple[Hashable, ...] = ()
        steps = [(*self._unit_states.lands(attack), attack) for attack in attacks]
        for key, group in groupby(steps, lambda step: step[1]):
            # Attacks that differ only in their chance to land add up to one number of steps.
            (chance, _, first), *others = group
            landed = landings(first, chance)
            for chance, _, attack in others:
                landed = np.convolve(landed, landings(attack, chance))
            powers = self._powers.setdefault((history, key), [chances])
            while len(powers) < len(landed):
                powers.append(powers[-1] @ self._unit_states.step_for(first, key)[self.first :, self.first :])
            chances = np.tensordot(landed, powers[: len(landed)], 1)
            history += (key, landed.tobytes())
        return chances
