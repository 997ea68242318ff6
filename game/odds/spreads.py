"""Where blows take several states of a unit at once."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from game.geometry.points import Floats
from game.odds.chains import binomial
from game.odds.combatants import Combatant, Queue, Reach
from game.rules.attacks import Attack


class Onslaught(NamedTuple):
    """Blows that may find their target in any of the `starts`. `attacks` has them for each guard that it may put up."""

    starts: list[int]
    queue: Queue
    attacks: Sequence[Sequence[Attack]]


def effects(target: Combatant, states: list[int], guards: Mapping[int, int], onslaughts: list[Onslaught]) -> Floats:
    """For each onslaught, the chances of going from those of the `states` that it meets (rows) to any (columns)."""
    wounds = max(sum(attack.count for attack in attacks) for each in onslaughts for attacks in each.attacks)
    rows = {state: row for row, state in enumerate(states)}
    met: dict[Queue, set[int]] = {}
    for onslaught in onslaughts:
        met.setdefault(onslaught.queue, set()).update(onslaught.starts)
    spreads: dict[Queue, list[tuple[int, _Spread]]] = {queue: [] for queue in met}
    for reach in target.reaches(met, wounds):
        steps: dict[Hashable, Floats] = {}
        for guard, starts in groupby(sorted(reach.starts, key=guards.__getitem__), guards.__getitem__):
            spread = _Spread(reach, {start: rows[start] for start in starts}, steps)
            for queue in reach.queues:
                spreads[queue].append((guard, spread))
    tables = np.zeros((len(onslaughts), len(states), target.size))
    for table, onslaught in zip(tables, onslaughts, strict=True):
        for guard, spread in spreads[onslaught.queue]:
            table[spread.cells] = spread.of(onslaught.attacks[guard])
    return tables


class _Spread:
    """Some of a reach's starts, with their `rows`. It keeps where each number of steps leads, for the next attacks."""

    def __init__(self, reach: Reach, rows: dict[int, int], steps: dict[Hashable, Floats]) -> None:
        self.cells = np.array(list(rows.values()))[:, None], reach.states
        self._chain, self._steps = reach.steps, steps
        self._starts = reach.states.searchsorted(list(rows))
        self._start = np.zeros((len(rows), len(reach.states)))
        self._start[np.arange(len(rows)), self._starts] = 1.0
        self._powers: dict[Hashable, Floats] = {}

    def of(self, attacks: Sequence[Attack]) -> Floats:
        chances: Floats = self._start
        history: tuple[Hashable, ...] = ()
        landings = [(*self._chain.lands(attack), attack) for attack in attacks]
        for key, group in groupby(landings, lambda landing: landing[1]):
            # Attacks that differ only in their chance to land add up to one number of steps.
            (chance, _, first), *others = group
            landed = binomial(first.count, chance)
            for chance, _, attack in others:
                landed = np.convolve(landed, binomial(attack.count, chance))
            if (step := self._steps.get(key)) is None:
                step = self._steps[key] = self._chain.step(first)
            if (powers := self._powers.get((history, key))) is None:
                # From a state that is certain, the first step can be read off with no product.
                powers = chances[None] if history else np.array([chances, step[self._starts]])
            if len(powers) < len(landed):
                powers = _continued(powers, step, len(landed))
            self._powers[history, key] = powers
            chances = (landed @ powers[: len(landed)].reshape(len(landed), -1)).reshape(chances.shape)
            history += (key, landed.tobytes())
        return chances


def _continued(powers: Floats, step: Floats, count: int) -> Floats:
    more = np.empty((count, *powers.shape[1:]))
    more[: len(powers)] = powers
    last = powers[-1]
    for following in more[len(powers) :]:
        last = last.dot(step, following)
    return more
