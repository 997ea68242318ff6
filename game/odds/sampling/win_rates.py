"""How far a win rate or a mean from a number of battles can be trusted."""

import math
import statistics
from collections.abc import Sequence

# Student's t at 95%, for 1 and 2 degrees of freedom, where the series below is too far out.
_FEW = (12.71, 4.303)


def win_rate_interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for a win rate, which stays sound for few games and lopsided results."""
    if not games:
        return 0.0, 1.0
    z, rate = 1.96, wins / games
    middle, half = rate + z * z / (2 * games), z * math.sqrt(rate * (1 - rate) / games + (z / (2 * games)) ** 2)
    scale = 1 + z * z / games
    return max((middle - half) / scale, 0.0), min((middle + half) / scale, 1.0)


def mean_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Student's 95% confidence interval for the mean. One value gives none."""
    if (freedom := len(values) - 1) < 1:
        return None
    t = _FEW[freedom - 1] if freedom <= len(_FEW) else 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3
    mean, half = statistics.fmean(values), t * statistics.stdev(values) / math.sqrt(len(values))
    return mean - half, mean + half
