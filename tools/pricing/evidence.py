"""How well a set of prices explains a file of battles, and the prices that explain it best.

There are two kinds of evidence. The dearer list should lead, allowing for its luck. That is what a price means, but
one battle says little. And each unit should do as much as it costs, which is a rougher idea but far better measured.
"""

from collections import Counter

import numpy as np

# What a unit did is the points that it earned, this share of those that it lost, since the enemy's fire was spent on
# it, and its objectives. In all, the objectives count for this share of all the points earned.
_FIRE_DRAWN, _OBJECTIVES = 0.35, 0.7
# What a unit does in one battle varies by about the square root of its price times this.
_SPREAD = 45.0
# However often a kind of unit is seen, it counts as so many, because no such measure is wholly fair to it.
_MOST_SIGHTINGS = 10
# With fewer, the battles' luck alone would explain them.
FEWEST_BATTLES = 30
_STEP, _ITERATIONS = 1e-4, 6


class Evidence:
    """Its methods take `costs`, which has a worth in points for each of its `units`."""

    def __init__(self, results):
        placed = [(at, side, unit) for at, each in enumerate(results) for side in (0, 1) for unit in each.sides[side]]
        self.units = [unit for *_, unit in placed]
        self.profiles = list(dict.fromkeys(profile for unit in self.units for profile, _ in unit.models))
        column = {profile: at for at, profile in enumerate(self.profiles)}
        cells = [(at, column[profile], n) for at, unit in enumerate(self.units) for profile, n in unit.models]
        self._unit, self._profile, self._count = np.array(cells).T
        self._side = np.array([2 * at + side for at, side, _ in placed])
        self.margins = np.array([each.margin for each in results])
        self._luck = np.array([each.luck for each in results])
        earned, lost, held, paid = np.array([(u.earned, u.lost, u.held, u.points) for u in self.units]).T
        self.done = earned + _FIRE_DRAWN * lost + _OBJECTIVES * held * earned.sum() / held.sum()
        self.done *= paid.sum() / self.done.sum()
        seen = Counter(unit.kind for unit in self.units)
        self._weights = np.sqrt([min(1, _MOST_SIGHTINGS / seen[unit.kind]) for unit in self.units] / (_SPREAD * paid))
        self._noise = self.explain_margins(paid)[2].std()

    def by_unit(self, values):
        """Adds up, for each unit's models, a value for each of the `profiles`."""
        return np.bincount(self._unit, self._count * np.asarray(values)[self._profile])

    def explain_margins(self, costs):
        """The lead that twice the points would buy, each battle's margin without its luck, and what is unexplained."""
        totals = np.log(np.bincount(self._side, costs))
        causes = np.column_stack(((totals[::2] - totals[1::2]) / np.log(2), self._luck))
        weights = np.linalg.lstsq(causes, self.margins)[0]
        return weights[0], self.margins - self._luck @ weights[1:], self.margins - causes @ weights

    def errors(self, costs):
        """Each battle's error and each unit's, in standard deviations."""
        by_unit = self._weights * (self.done - costs * self.done.sum() / costs.sum())
        return np.concatenate((self.explain_margins(costs)[2] / self._noise, by_unit))

    def best_factors(self, costs_with, doubts):
        """The logarithms of the factors that fit best, and their covariance, by Gauss-Newton.

        `costs_with` gives the costs for some factors. Each is first believed to be 1, to within its doubt.
        """
        logs, prior = np.zeros(len(doubts)), np.diag(1 / np.square(doubts))
        for _ in range(_ITERATIONS):
            errors = self.errors(costs_with(np.exp(logs)))
            nudged = (np.exp(logs + step) for step in _STEP * np.eye(len(logs)))
            slopes = np.array([self.errors(costs_with(factors)) - errors for factors in nudged]) / _STEP
            covariance = np.linalg.inv(slopes @ slopes.T + prior)
            logs -= (change := covariance @ (slopes @ errors + prior @ logs))
            if np.abs(change).max() < 0.02:
                break
        return logs, covariance
